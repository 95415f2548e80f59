use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

/// A straight road along x, with a crest that ends the view and a wall that hides odd ids.
struct Road {
    ahead: Vec<f64>,
    others: Vec<Point3<f64>>,
    crest: f64,
}

impl LaneWorld for Road {
    type Data = ();

    fn along(&self, reach: f64, mut report: impl FnMut(Stimulus<()>)) {
        for (id, &x) in (100..).zip(&self.ahead).filter(|(_, x)| **x <= reach) {
            report(Stimulus::new(ObjectId(id), Modality::Sight, polar(x, 0.0), ()));
        }
    }

    fn around(&self, _: &Field, mut report: impl FnMut(Stimulus<()>)) {
        (0..)
            .zip(&self.others)
            .for_each(|(id, &at)| report(Stimulus::new(ObjectId(id), Modality::Sight, at, ())));
    }

    fn clear_ahead(&self, _: Point3<f64>, _: f64) -> f64 {
        self.crest
    }

    fn is_hidden(&self, _: Point3<f64>, stimulus: &Stimulus<()>) -> bool {
        stimulus.object().0 % 2 == 1
    }
}

fn looking(yaw: f64, sensor: LaneSensor, road: &Road) -> Perceiver<()> {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    agent.look(yaw, &faculties, 0.0);
    agent.look(yaw, &faculties, 1.0);
    agent.sense(&sensor, road, &Viewpoint::default(), &faculties, 1.0);
    agent
}

#[test]
fn the_survey_tells_seen_empty_from_not_seen() {
    let road = Road { ahead: vec![30.0, 50.0], others: vec![], crest: 40.0 };
    let glancing = looking(LaneSensor::GLANCE, LaneSensor::default(), &road);
    let survey = glancing.store().survey();
    assert_eq!(ids(glancing.store().stimuli()), [100]);
    assert_eq!((survey.looked_at(Region::Ahead), survey.reach(Region::Ahead)), (1.0, 40.0));
    assert_eq!((survey.looked_at(Region::Left), survey.reach(Region::Left)), (1.0, 100.0));
    assert_eq!(survey.looked_at(Region::Right), f64::MIN);

    let away = looking(-1.4, LaneSensor::default(), &road);
    assert!(away.store().stimuli().is_empty());
    assert_eq!(away.store().survey().looked_at(Region::Ahead), f64::MIN);
}

#[test]
fn settings_and_poses_out_of_range_are_errors() {
    let message = LaneSensor::default().with_range(0.0).unwrap_err().to_string();
    assert_eq!(message, "the range of sight is 0, but must be from 1 to 1000");
    assert!(LaneSensor::default().with_field_of_view(f64::NAN).is_err());
    assert!(Faculties::default().with_dwell(0.5, 0.2).is_err());
    assert!(Viewpoint::new(Point3::new(f64::NAN, 0.0, 0.0), Vector3::x()).is_err());
    assert!(Viewpoint::new(Point3::origin(), Vector3::zeros()).is_err());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_lane_sensor_sees_just_what_range_and_gaze_allow(
        others in prop::collection::vec((1.0..150.0f64, -180.0..180.0f64), 0..20),
        ahead in prop::collection::vec(1.0..150.0f64, 0..5),
        (range, crest) in (1.0..150.0f64, 1.0..200.0f64),
        (gaze, view) in (-90.0..90.0f64, 10.0..350.0f64),
    ) {
        let sensor = LaneSensor::default().with_range(range).unwrap().with_field_of_view(view.to_radians()).unwrap();
        let in_view = |bearing: f64| ((bearing - gaze + 540.0) % 360.0 - 180.0).abs() <= view / 2.0;
        let in_mirror = |bearing: f64| gaze.abs() >= 50.0 && (bearing * gaze > 0.0 || bearing.abs() > 155.0);
        let around = (0..).zip(&others).filter(|(id, (d, b))| id % 2 == 0 && *d <= range && (in_view(*b) || in_mirror(*b)));
        let along = (100..).zip(&ahead).filter(|(_, x)| in_view(0.0) && **x <= range.min(crest));
        let expected: Vec<u64> = around.map(|(id, _)| id).chain(along.map(|(id, _)| id)).collect();
        let road = Road { ahead, others: others.iter().map(|&(d, b)| polar(d, b)).collect(), crest };
        prop_assert_eq!(ids(looking(gaze.to_radians(), sensor, &road).store().stimuli()), expected);
    }
}

#[test]
fn one_who_misses_nothing_knows_what_is_listed_and_nothing_older() {
    let road = Road { ahead: vec![30.0], others: vec![], crest: 100.0 };
    let mut agent = looking(0.5, LaneSensor::default(), &road);
    agent.request(&Faculties::default(), |_| true);
    let field = Field::all_round(Point3::origin(), 50.0);
    assert!([Region::Ahead, Region::Left, Region::Right].into_iter().all(|region| field.covers(region)));
    agent.know(1.1, |store| {
        let places = (0..).zip([polar(49.0, 3.0), polar(51.0, 0.0)]).filter(|&(_, at)| field.contains(at));
        places.for_each(|(id, at)| store.add(Stimulus::new(ObjectId(id), Modality::Sight, at, ())));
    });
    let known: Vec<_> = agent.memory().percepts().iter().map(|it| (it.object(), it.time())).collect();
    assert_eq!((known, agent.gaze().yaw()), (vec![(ObjectId(0), 1.1)], 0.0));
}
