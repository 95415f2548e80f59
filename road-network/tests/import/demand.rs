use ca2rve_road_network::{
    Access, Demand, DepartLane, DepartPosition, DepartSpeed, Dimensions, Network, Spacing, SumoConfig,
};

use crate::sumo::NET;

pub const ROUTES: &str = r#"<routes>
<vTypeDistribution id="mix"><vType id="van" length="6" width="2" maxSpeed="30" probability="3" sigma="0"/>
  <vType id="coach" vClass="bus" sigma="0"/></vTypeDistribution>
<busStop id="market" lane="CN_0" endPos="-12"/>
<route id="left" edges="WC CN"/>
<vehicle id="late" type="mix" route="left" depart="1:00:30" departLane="1" departPos="20" departSpeed="max">
  <stop busStop="market" duration="15"/></vehicle>
<trip id="early" depart="2" from="WC" to="CE"/>
<flow id="stream" route="left" begin="5" end="65" vehsPerHour="120"/>
<container id="a"/><container id="b"/><person id="c" depart="3"><walk edges="WC CE" arrivalPos="9"/></person>
</routes>"#;

fn read(content: &str) -> Result<Demand, String> {
    let map = Network::from_sumo(NET).unwrap();
    Demand::from_sumo(&format!("<routes>{content}</routes>"), &map).map_err(|error| error.to_string())
}

#[test]
fn vehicles_come_in_order_of_time_with_their_types_routes_and_stops() {
    let map = Network::from_sumo(NET).unwrap();
    let demand = Demand::from_sumo(ROUTES, &map).unwrap();
    assert_eq!((demand.persons[0].time, demand.persons[0].stages.len()), (3.0, 1));
    let [trip, _, vehicle] = &demand.departures[..] else { panic!("not three departures") };
    let roads =
        |index: usize| demand.itineraries[index].roads.iter().map(|&id| map[id].name()).collect::<Vec<_>>();

    assert_eq!((trip.name.as_str(), roads(trip.itineraries[0].0)), ("early", vec!["WC", "CE"]));
    assert!(!demand.itineraries[trip.itineraries[0].0].complete);
    assert_eq!(demand.types[trip.types[0].0].size, Dimensions::CAR);
    assert_eq!(
        (trip.lane, trip.position, trip.speed),
        (DepartLane::Best, DepartPosition::Base, DepartSpeed::Max)
    );

    assert_eq!((vehicle.time, roads(vehicle.itineraries[0].0)), (3630.0, vec!["WC", "CN"]));
    assert_eq!(
        (vehicle.lane, vehicle.position, vehicle.speed),
        (DepartLane::Index(1), DepartPosition::At(20.0), DepartSpeed::Max)
    );
    let types = vehicle.types.iter().map(|&(index, share)| (&demand.types[index], share));
    let types: Vec<_> = types.map(|(kind, share)| (kind.class, kind.size.length(), share)).collect();
    assert_eq!(types, [(Access::CAR, 6.0, 0.75), (Access::BUS, 12.0, 0.25)]);
    let stop = &demand.itineraries[vehicle.itineraries[0].0].stops[0];
    assert_eq!((map.name(stop.lane), stop.position, stop.duration), ("CN_0", 80.0, 15.0));

    let warnings: Vec<_> = demand.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["<container>: not modelled", "<vType>: not modelled: sigma"]);
    assert_eq!(postcard::from_bytes::<Demand>(&postcard::to_stdvec(&demand).unwrap()).unwrap(), demand);
}

#[test]
fn flows_stay_unexpanded() {
    for (attributes, spacing, end, count) in [
        (r#"end="70" period="4""#, Spacing::Period(4.0), Some(70.0), None),
        (r#"vehsPerHour="720" number="9""#, Spacing::Period(5.0), None, Some(9)),
        (r#"end="70" number="20""#, Spacing::Period(3.0), None, Some(20)),
        (r#"probability="0.25""#, Spacing::Probability(0.25), Some(86_410.0), None),
        (r#"end="70" period="exp(0.5)""#, Spacing::Poisson(0.5), Some(70.0), None),
    ] {
        let demand = read(&format!(r#"<flow id="f" from="WC" to="CE" begin="10" {attributes}/>"#)).unwrap();
        let flow = demand.departures[0].flow.unwrap();
        assert_eq!(
            (demand.departures[0].time, flow.spacing, flow.end, flow.count),
            (10.0, spacing, end, count)
        );
    }
}

#[test]
fn faults_name_the_vehicle_and_the_cause() {
    for (content, cause) in [
        (r#"<vehicle id="v" depart="0"><route edges="WC gone"/></vehicle>"#, "no edge gone"),
        (r#"<route id="r" edges="gone"/><vehicle id="v" depart="0" route="r"/>"#, "no edge gone"),
        (r#"<trip id="v" depart="0" from="WC" to="gone"/>"#, "no edge gone"),
        (
            r#"<vehicle id="v" depart="0"><route edges="SC CE"/></vehicle>"#,
            "edge SC does not lead to edge CE",
        ),
        (
            r#"<vehicle id="v" depart="0"><route edges="SC"/><stop lane="CE_0"/></vehicle>"#,
            "not on its route",
        ),
        (r#"<vehicle id="v" depart="0" route="r"/>"#, "no route r"),
        (r#"<trip id="v" depart="0" from="WC"/>"#, "from and to"),
        (r#"<trip id="v" type="t" depart="0" from="WC" to="CE"/>"#, "no type t"),
        (r#"<trip id="v" depart="soon" from="WC" to="CE"/>"#, "not a time"),
        (r#"<trip id="v" depart="0" departLane="2" from="WC" to="CE"/>"#, "not a lane of edge WC"),
        (r#"<flow id="v" period="0" from="WC" to="CE"/>"#, "period"),
        (r#"<flow id="v" from="WC" to="CE"/>"#, "needs a number"),
    ] {
        let error = read(content).unwrap_err();
        assert!(error.contains(r#"id="v""#) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_configuration_names_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let config = r#"<configuration><input><net-file value="a.net.xml"/><route-files value="a.rou.xml"/>
        <additional-files value="t.add.xml"/></input><time><begin value="10"/><end value="0:10:00"/>
        <step-length value="0.5"/></time><processing><time-to-teleport value="-1"/></processing></configuration>"#;
    let trips = r#"<routes><trip id="v" type="t" depart="0" from="WC" to="CE"/></routes>"#;
    let types = r#"<additional><vType id="t" vClass="truck"/></additional>"#;
    for (name, text) in
        [("a.sumocfg", config), ("a.net.xml", NET), ("a.rou.xml", trips), ("t.add.xml", types)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let config = SumoConfig::open(folder.path().join("a.sumocfg")).unwrap();
    assert_eq!((config.begin, config.end, config.step), (10.0, Some(600.0), Some(0.5)));
    assert_eq!(config.warnings[0].cause(), "not modelled: time-to-teleport");
    let map = Network::open(&config.network).unwrap();
    assert_eq!(Demand::open(&config.demand, &map).unwrap().types[0].size, Dimensions::TRUCK);
    let without_types = Demand::open(&config.demand[1..], &map).unwrap_err();
    assert_eq!(without_types.file(), Some(config.demand[1].as_path()));
}

#[test]
fn a_vehicle_that_is_too_long_drives_shortened_with_a_warning() {
    let demand =
        read(r#"<vType id="t" length="40"/><trip id="v" type="t" depart="0" from="WC" to="CE"/>"#).unwrap();
    assert_eq!(demand.types[demand.departures[0].types[0].0].size.length(), 25.0);
    assert!(demand.warnings.iter().any(|it| it.to_string().contains("measures 40 by")));
}
