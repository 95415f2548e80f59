//! The body of a car, truck, bus or bicycle.

mod chassis;
mod foresight;
mod hosted;
mod motion;
mod pedals;
mod posture;
mod reckoning;
mod response;
mod tracking;

use ca2rve_decision::{Error, within};
use ca2rve_road_network::{Access, Dimensions, LanePosition, Network, Piece, SegmentId};
use ca2rve_traffic_models::Bicycle;
pub use chassis::{Actuation, Chassis, Motion};
use hosted::Hosted;
pub(crate) use motion::Swerve;
use nalgebra::{Point3, Vector2};

use crate::{Player, Prop, VehicleKind};

/// Deceleration from which the brake lights are on, m/s².
const BRAKE_LIGHTS: f64 = 0.6;

/// A vehicle that steers its front axle along its course, as a kinematic bicycle.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Vehicle {
    kind: VehicleKind,
    size: Dimensions,
    top_speed: f64,
    segment: SegmentId,
    s: f64,
    odometer: f64,
    speed: f64,
    acceleration: f64,
    /// How fast the heading turned in the last step, per metre.
    curvature: f64,
    frame: Bicycle,
    z: f64,
    pub(crate) swerve: Option<Swerve>,
    /// How far to the kerb side of the centre line it rides.
    kerbward: f64,
    /// The metres by which that grows for each metre driven.
    #[cfg_attr(feature = "serde", serde(default))]
    drift: f32,
    /// How far to the left its steering aims by mistake, and how far it has strayed.
    #[cfg_attr(feature = "serde", serde(default))]
    wander: [f32; 2],
    /// The speed at which it slides to the left, once an impact has shoved it off its line.
    #[cfg_attr(feature = "serde", serde(default))]
    skid: Option<f32>,
    /// How far to the left a sidestep had taken it after the last step. Nothing before the first.
    #[cfg_attr(feature = "serde", serde(default))]
    stepped: Option<f32>,
    /// After a slow manoeuvre: the metres until it lies along its lane again.
    #[cfg_attr(feature = "serde", serde(default))]
    settling: f32,
    /// A slow manoeuvre has taken it off its line, and whether that goes backward.
    #[cfg_attr(feature = "serde", serde(default))]
    is_off_course: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    is_reversing: bool,
    /// What it counts as on lanes, and its greatest acceleration, unless they are those of its kind.
    #[cfg_attr(feature = "serde", serde(default))]
    class: Option<Access>,
    #[cfg_attr(feature = "serde", serde(default))]
    pull: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    keeps_track: bool,
    /// The rise from the rear axle to the front one, for each metre.
    #[cfg_attr(feature = "serde", serde(default))]
    grade: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    steering: f32,
    /// It is too far from its course to steer back as it drives.
    #[cfg_attr(feature = "serde", serde(default))]
    is_lost: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    hosted: Option<Box<Hosted>>,
    /// Spares most steps a look at the map.
    #[cfg_attr(feature = "serde", serde(skip))]
    piece: Option<(SegmentId, Piece)>,
}

impl Vehicle {
    /// The hardest braking of any vehicle, in m/s². Drivers count on nobody stopping faster.
    pub const HARDEST_BRAKING: f64 = 8.0;

    /// A standing vehicle with its guide point (see [`Dimensions`]) `s` metres along `lane`.
    ///
    /// # Errors
    /// If `lane` is not a lane of `map` that this kind may use, or `s` is not on it.
    pub fn new(kind: VehicleKind, map: &Network, lane: SegmentId, s: f64) -> Result<Self, Error> {
        Self::of_class(kind, kind.access(), map, lane, s)
    }

    /// As [`new`](Self::new), for one that may use the lanes of `class`, such as [a map's taxis](Network::access_of).
    ///
    /// # Errors
    /// As for that function.
    pub fn of_class(
        kind: VehicleKind,
        class: Access,
        map: &Network,
        lane: SegmentId,
        s: f64,
    ) -> Result<Self, Error> {
        let misplaced = |cause| Error::misplaced(map.name(lane), cause);
        let segment = map.segment(lane).filter(|segment| segment.road().is_some());
        let segment = segment.ok_or_else(|| misplaced("it is not a lane of this map"))?;
        if !segment.permissions().admits(class) {
            return Err(misplaced("it is closed to this kind of vehicle"));
        }
        let size = kind.dimensions();
        let (point, _) = segment.line().at(within("the place on the lane", s, 0.0..=segment.length())?);
        let axis = point - segment.line().at(s - size.wheelbase()).0;
        let frame = Bicycle::new(point.xy(), axis.xy(), size.wheelbase())
            .map_err(|_| misplaced("it has no direction there"))?;
        Ok(Self {
            class: Some(class).filter(|&it| it != kind.access()),
            grade: (axis.z / size.wheelbase()) as f32,
            ..Self::standing(kind, size, (lane, s), frame, point.z)
        })
    }

    fn standing(
        kind: VehicleKind,
        size: Dimensions,
        (segment, s): (SegmentId, f64),
        frame: Bicycle,
        z: f64,
    ) -> Self {
        Self {
            kind,
            size,
            top_speed: kind.performance().0,
            segment,
            s,
            odometer: 0.0,
            speed: 0.0,
            acceleration: 0.0,
            curvature: 0.0,
            frame,
            z,
            swerve: None,
            kerbward: 0.0,
            drift: 0.0,
            wander: [0.0; 2],
            skid: None,
            stepped: None,
            settling: 0.0,
            is_off_course: false,
            is_reversing: false,
            class: None,
            pull: None,
            keeps_track: false,
            grade: 0.0,
            steering: 0.0,
            is_lost: false,
            hosted: None,
            piece: None,
        }
    }

    /// A vehicle with the pose of `player`, which steers onto the centre line from `place`.
    #[doc(hidden)]
    pub fn in_place_of(player: &Player, map: &Network, place: LanePosition, odometer: f64) -> Option<Self> {
        let (kind, [length, width], guide) = (player.kind()?, player.size(), player.guide());
        let size = Dimensions::new(length, width).ok()?;
        let frame = Bicycle::new(guide.xy(), player.axis(), size.wheelbase()).ok()?;
        let (speed, kerbward) = (player.speed().max(0.0), map.driving_side().sign() * place.lateral);
        let top_speed = kind.performance().0.max(speed);
        let standing = Self::standing(kind, size, (place.segment, place.s), frame, guide.z);
        Some(Self { top_speed, odometer, speed, kerbward, ..standing })
    }

    /// Begins to steer from wherever it is onto its centre line.
    #[doc(hidden)]
    pub fn rejoin(&mut self, map: &Network) {
        (self.kerbward, self.wander) = (0.0, [0.0; 2]);
        self.absorb(self.guide(), map[self.segment].line().at(self.s), None);
    }

    /// The same vehicle, moving at `speed`.
    ///
    /// # Errors
    /// Outside 0 to its top speed.
    pub fn with_speed(self, speed: f64) -> Result<Self, Error> {
        Ok(Self { speed: within("the speed", speed, 0.0..=self.top_speed)?, ..self })
    }

    /// The same vehicle with another top speed.
    ///
    /// # Errors
    /// Outside 0.1 to 100 m/s.
    pub fn with_top_speed(self, speed: f64) -> Result<Self, Error> {
        Ok(Self { top_speed: within("the top speed", speed, 0.1..=100.0)?, ..self })
    }

    /// The same vehicle in another size.
    #[must_use]
    pub fn with_size(self, size: Dimensions) -> Self {
        let frame =
            Bicycle::new(self.frame.front(), self.frame.axis(), size.wheelbase()).unwrap_or(self.frame);
        Self { size, frame, ..self }
    }

    /// The same vehicle with another greatest acceleration.
    ///
    /// # Errors
    /// Outside 0.1 to 10 m/s².
    pub fn with_greatest_acceleration(self, acceleration: f64) -> Result<Self, Error> {
        Ok(Self { pull: Some(within("the greatest acceleration", acceleration, 0.1..=10.0)? as f32), ..self })
    }

    /// The same vehicle as a tram, which neither overtakes, turns round nor pulls aside.
    #[must_use]
    pub fn on_track(self) -> Self {
        Self { keeps_track: true, ..self }
    }

    /// Whether it is a tram.
    #[inline]
    pub fn keeps_track(&self) -> bool {
        self.keeps_track
    }

    /// The same vehicle with the class, the engine and the top speed of `other`.
    #[doc(hidden)]
    pub fn built_like(self, other: &Self) -> Result<Self, Error> {
        Self { class: other.class, pull: other.pull, keeps_track: other.keeps_track, ..self }
            .with_top_speed(other.top_speed)
    }

    /// The lanes that it may use.
    #[inline]
    pub fn access(&self) -> Access {
        self.class.unwrap_or(self.kind.access())
    }

    /// What it is.
    #[inline]
    pub fn kind(&self) -> VehicleKind {
        self.kind
    }

    /// Its size.
    #[inline]
    pub fn size(&self) -> Dimensions {
        self.size
    }

    /// The segment under the guide point, and the metres along it.
    #[inline]
    pub fn place(&self) -> (SegmentId, f64) {
        (self.segment, self.s)
    }

    /// The centre of the footprint, on the ground.
    #[inline]
    pub fn centre(&self) -> Point3<f64> {
        let centre =
            self.frame.front() - self.frame.axis() * (self.size.length() / 2.0 - Dimensions::OVERHANG);
        Point3::new(centre.x, centre.y, self.z - self.rise_to_guide())
    }

    /// The unit direction in which it points.
    #[inline]
    pub fn axis(&self) -> Vector2<f64> {
        self.frame.axis()
    }

    /// That direction in radians anticlockwise from east.
    pub fn heading(&self) -> f64 {
        libm::atan2(self.axis().y, self.axis().x)
    }

    /// The speed in m/s, forward or backward.
    #[inline]
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Whether it is in reverse gear.
    #[inline]
    pub fn is_reversing(&self) -> bool {
        self.is_reversing
    }

    /// The speed along its axis, which is negative in reverse.
    #[inline]
    pub fn signed_speed(&self) -> f64 {
        if self.is_reversing { 0.0 - self.speed } else { self.speed }
    }

    /// The mean acceleration in the last step, in m/s².
    #[inline]
    pub fn acceleration(&self) -> f64 {
        self.acceleration
    }

    /// Whether the brake lights are on.
    pub fn is_braking(&self) -> bool {
        self.acceleration < -BRAKE_LIGHTS || self.speed == 0.0
    }

    /// The metres driven, less any that it has retraced in reverse.
    #[inline]
    pub fn odometer(&self) -> f64 {
        self.odometer
    }

    /// The greatest speed in m/s.
    #[inline]
    pub fn top_speed(&self) -> f64 {
        self.top_speed
    }

    #[inline]
    #[doc(hidden)]
    pub fn frame(&self) -> Bicycle {
        self.frame
    }

    #[inline]
    #[doc(hidden)]
    pub fn greatest_acceleration(&self) -> f64 {
        self.pull.map_or(self.kind.performance().1, f64::from)
    }

    #[inline]
    #[doc(hidden)]
    pub fn guide(&self) -> Point3<f64> {
        Point3::new(self.frame.front().x, self.frame.front().y, self.z)
    }

    #[inline]
    #[doc(hidden)]
    pub fn curvature(&self) -> f64 {
        self.curvature
    }

    #[inline]
    #[doc(hidden)]
    pub fn kerbward(&self) -> f64 {
        self.kerbward
    }

    /// An impact, which can only slow it down.
    #[doc(hidden)]
    pub fn slow_to(&mut self, speed: f64) {
        self.speed = self.speed.min(speed.max(0.0));
        self.skid = self.skid.map(|skid| if self.speed == 0.0 { 0.0 } else { skid });
    }

    /// Its velocity in plan view, with any skid.
    #[doc(hidden)]
    pub fn velocity(&self) -> Vector2<f64> {
        let axis = self.axis();
        axis * self.signed_speed() + Vector2::new(-axis.y, axis.x) * f64::from(self.skid.unwrap_or(0.0))
    }

    /// An impact that leaves it with `velocity`, of which its brakes take any part that is backward.
    #[doc(hidden)]
    pub fn push_to(&mut self, velocity: Vector2<f64>) {
        let (speed, skid) = (self.axis().dot(&velocity), self.axis().perp(&velocity) as f32);
        if speed.is_finite() && skid.is_finite() && self.hosted.is_none() {
            (self.speed, self.is_reversing) = (speed.max(0.0), false);
            self.skid = (self.is_shoved() || skid.abs() > 0.1).then_some(skid);
        }
    }

    #[inline]
    fn is_shoved(&self) -> bool {
        self.skid.is_some()
    }

    /// Whether it may reach into other lanes, after an impact or a slow manoeuvre.
    #[inline]
    pub(crate) fn is_askew(&self) -> bool {
        self.is_shoved()
            || self.settling > 0.0
            || self.is_lost
            || self.hosted.as_ref().is_some_and(|it| it.is_askew)
    }

    /// Whether it is on the middle of its line. Otherwise what it shows changes as it moves.
    #[inline]
    pub(crate) fn keeps_its_line(&self) -> bool {
        self.swerve.is_none() && self.kerbward == 0.0 && !self.is_askew()
    }

    /// Whether the host's physics has taken it so far from its path that the driver stops, and manoeuvres onto a lane.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    #[inline]
    #[doc(hidden)]
    pub fn to_prop(&self) -> Prop {
        let size = [self.size.length(), self.size.width(), self.kind.height()];
        Prop { centre: self.centre(), axis: self.axis(), size }
    }

    /// Whether it is still steering onto its centre line.
    #[inline]
    #[doc(hidden)]
    pub fn is_swerving(&self) -> bool {
        self.swerve.is_some()
    }
}
