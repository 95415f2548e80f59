//! What becomes of each element, attribute and option of SUMO's files. All that is not listed here is named in a warning.

/// Elements, their attributes and children that are modelled, and those that have no effect on traffic.
pub(super) const READ: &[(&str, &str, &str)] = &[
    (
        "edge",
        "id function from to length lane",
        "priority type name shape spreadType distance crossingEdges numLanes speed",
    ),
    (
        "lane",
        "id index allow disallow speed length width shape changeLeft changeRight",
        "type customShape outlineShape acceleration neigh",
    ),
    (
        "junction",
        "id type incLanes request",
        "x y z intLanes shape name radius fringe customShape rightOfWay",
    ),
    ("request", "index response", "foes cont"),
    (
        "connection",
        "from to fromLane toLane via tl linkIndex dir state allow disallow",
        "speed length shape uncontrolled type",
    ),
    ("tlLogic", "id type programID offset phase", ""),
    ("phase", "duration state minDur maxDur next", "name"),
    (
        "vType",
        "id refId vClass length width maxSpeed desiredMaxSpeed accel decel tau minGap speedFactor \
         speedDev probability scale",
        "color guiShape imgFile osgFile height mass emissionClass personCapacity containerCapacity",
    ),
    ("vTypeDistribution", "id vTypes probabilities vType", ""),
    ("route", "id refId edges repeat cycleTime probability stop", "color cost savings routeLength exitTimes"),
    ("routeDistribution", "id routes probabilities route", "last"),
    (
        "vehicle trip flow",
        "id type route routeDistribution stop from to via fromTaz toTaz fromJunction toJunction \
         viaJunctions fromXY toXY depart departLane departPos departSpeed departEdge arrivalLane \
         arrivalPos arrivalSpeed arrivalEdge speedFactor begin end number period vehsPerHour perHour \
         probability line",
        "color personNumber containerNumber",
    ),
    (
        "person personFlow",
        "id type depart departPos walk ride personTrip stop begin end number period personsPerHour perHour \
         probability",
        "color",
    ),
    (
        "walk ride personTrip",
        "edges route from to fromTaz toTaz fromJunction toJunction fromXY toXY busStop trainStop arrivalPos \
         speed lines modes",
        "intended depart",
    ),
    (
        "poly poi",
        "id type shape x y",
        "color fill layer lineWidth angle imgFile name width height icon geo lon lat lane pos posLat",
    ),
    ("interval", "begin end flow", ""),
    (
        "stop",
        "lane edge busStop trainStop containerStop parkingArea chargingStation startPos endPos \
         friendlyPos duration until parking speed",
        "actType tripId line arrival",
    ),
    (
        "busStop trainStop containerStop chargingStation parkingArea",
        "id lane startPos endPos friendlyPos",
        "name lines color personCapacity containerCapacity access space width length angle power \
         efficiency",
    ),
    ("taz", "id edges tazSource tazSink", "shape color name center fill"),
    ("tazSource tazSink", "id", "weight"),
    ("include", "href", ""),
];

/// Elements that only draw, measure or serve netconvert.
pub(super) const WITHOUT_EFFECT: &str = "location type roundabout prohibition e1Detector inductionLoop instantInductionLoop \
         e2Detector laneAreaDetector e3Detector entryExitDetector edgeData laneData routeProbe vTypeProbe \
         timedEvent";

/// The elements whose `<param>` children can bear on traffic. Those of others are notes for other programs.
pub(super) const WITH_PARAMETERS: [&str; 5] = ["tlLogic", "vType", "vehicle", "trip", "flow"];
/// The one parameter that is modelled.
pub(super) const SIREN: &str = "has.bluelight.device";

/// An option that has one of these in its name only concerns SUMO's outputs, messages, window or threads.
const WORDS_OF_OUTPUT: &str = "output log gui verbose validation warnings precision human-readable threads statistic summary dump print-options window breakpoints quit-on-end";

pub(super) fn is_without_effect(option: &str) -> bool {
    WORDS_OF_OUTPUT.split_whitespace().any(|word| option.contains(word))
        || matches!(option, "start" | "delay")
}
