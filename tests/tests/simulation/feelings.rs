//! What happens to a driver, what it feels, and what it does then.

use ca2rve::driver::{Appraisals, Driver, Occasion, Stirring};
use ca2rve::explain::Explanation;
use ca2rve::road_network::{Network, Point3, Side};
use ca2rve_simulation::{
    AgentId, Command, Event, Level, Playback, Simulation, SimulationBuilder, Spawn, Walk,
};

use crate::support::{events_of, straight_roads, two_lanes};

const AVERAGE: [f64; 5] = [0.0; 5];
const IRRITABLE: [f64; 5] = [0.0, -0.3, 0.0, -0.7, 0.9];
const LIMIT: f64 = 15.0;

/// Ideal drivers, so that any change of behaviour comes from emotion.
fn on(map: Network) -> SimulationBuilder {
    Simulation::builder(map).ideal(true).threads(1)
}

fn one_lane() -> SimulationBuilder {
    on(straight_roads(1, 9000.0, LIMIT))
}

fn spawn(simulation: &mut Simulation, name: &str, (lane, at): (&str, f64), traits: [f64; 5]) -> AgentId {
    simulation.command(&Spawn::new(name, lane, at).with_speed(12.0).with_profile(traits).into()).unwrap();
    simulation.find(&name.into()).unwrap()
}

/// Ada has settled at her own speed, which is returned.
fn with_ada(builder: SimulationBuilder, traits: [f64; 5]) -> (Simulation, AgentId, f64) {
    let mut simulation = builder.build().unwrap();
    let lane = if simulation.map().segment_named("0").is_some() { "0" } else { "right" };
    let ada = spawn(&mut simulation, "Ada", (lane, 60.0), traits);
    simulation.run(20.0);
    let speed = speed(&simulation, ada);
    (simulation, ada, speed)
}

fn speed(simulation: &Simulation, id: AgentId) -> f64 {
    simulation.member(id).unwrap().body().speed()
}

fn x(simulation: &Simulation, id: AgentId) -> f64 {
    simulation.member(id).unwrap().body().centre().x
}

fn felt(simulation: &Simulation, id: AgentId, name: &str) -> f64 {
    simulation.explain(id).unwrap().emotions.iter().filter(|it| it.name == name).map(|it| it.intensity).sum()
}

fn causes(simulation: &Simulation, id: AgentId) -> String {
    simulation.explain(id).unwrap().causes().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// A player in the lane at y = 0, `ahead` metres from the centre of `id`, for so many `seconds`.
fn intrude(simulation: &mut Simulation, id: AgentId, ahead: f64, speed: f64, seconds: f64) -> AgentId {
    let (from, name) = (x(simulation, id) + ahead, format!("intruder at {}", simulation.clock().now()));
    let poses = [0.0, seconds].map(|time| [time, from + speed * time, 0.0, 0.0, speed]);
    simulation.command(&Playback::new(&name, poses).into()).unwrap();
    simulation.find(&name.as_str().into()).unwrap()
}

fn cut_off(simulation: &mut Simulation, id: AgentId) -> AgentId {
    let speed = speed(simulation, id);
    intrude(simulation, id, 5.0 + 0.55 * speed, speed, 2.0)
}

fn horns(events: &[Event]) -> Vec<[AgentId; 2]> {
    events
        .iter()
        .filter_map(|it| if let Event::Horn { agent, to, .. } = it { Some([*agent, *to]) } else { None })
        .collect()
}

#[test]
fn being_cut_off_angers_and_the_irritable_honk_speed_up_and_calm_down() {
    for level in [Level::Cognitive, Level::Simplified] {
        let (mut simulation, ada, usual) = with_ada(one_lane().level(level), IRRITABLE);
        simulation.pin(ada, None).unwrap();
        let rude = cut_off(&mut simulation, ada);
        assert_eq!(horns(&events_of(&mut simulation, 8.0)), [[ada, rude]]);
        assert!(causes(&simulation, ada).starts_with(&format!("angry: cut off by v{rude}, 8 s ago")));
        simulation.run(12.0);
        assert!(speed(&simulation, ada) > 1.015 * usual);
        simulation.run(150.0);
        assert!(causes(&simulation, ada).is_empty() && (speed(&simulation, ada) - usual).abs() < 0.01);
    }
    let (mut simulation, ada, _) = with_ada(one_lane(), AVERAGE);
    cut_off(&mut simulation, ada);
    assert!(horns(&events_of(&mut simulation, 8.0)).is_empty());
    // A strength of 2.5, of which everybody feels a tenth (Seele 2021, Eq. 4.16).
    assert!((felt(&simulation, ada, "negative") - 0.25).abs() < 1e-3);
}

#[test]
fn the_occ_model_drives_the_same_behaviour() {
    let (mut simulation, ada, usual) = with_ada(one_lane().affect(Driver::occ_model()), IRRITABLE);
    let rude = cut_off(&mut simulation, ada);
    assert_eq!(horns(&events_of(&mut simulation, 15.0)), [[ada, rude]]);
    let anger = felt(&simulation, ada, "anger");
    assert!(
        anger > 0.1
            && speed(&simulation, ada) > 1.005 * usual
            && causes(&simulation, ada).contains("cut off")
    );
    let mut resumed = Simulation::restore(&simulation.snapshot().unwrap(), 1).unwrap();
    [&mut simulation, &mut resumed].into_iter().for_each(|it| it.run(100.0));
    assert!(felt(&simulation, ada, "anger") < anger / 4.0 && simulation.state_hash() == resumed.state_hash());
}

#[test]
fn a_user_decides_what_each_occasion_stirs() {
    let timid = Appraisals::default().with(Occasion::CutOff, Stirring::new(0.0, 5.0, 0.0).unwrap());
    for (appraisals, fear) in [(timid, 0.5), (Appraisals::none(), 0.0)] {
        let (mut simulation, ada, _) = with_ada(one_lane().appraisals(appraisals), AVERAGE);
        cut_off(&mut simulation, ada);
        simulation.run(3.0);
        assert!(
            felt(&simulation, ada, "negative") == 0.0 && (felt(&simulation, ada, "fear") - fear).abs() < 1e-3
        );
    }
}

#[test]
fn a_tailgater_is_seen_in_the_mirror_and_drives_a_driver_on() {
    for is_ideal in [true, false] {
        let (mut simulation, ada, usual) = with_ada(one_lane().ideal(is_ideal), AVERAGE);
        let other = intrude(&mut simulation, ada, -10.0, usual, 20.0);
        simulation.run(15.0);
        assert!(causes(&simulation, ada).starts_with(&format!("angry: tailgated by v{other}")));
        assert!(speed(&simulation, ada) > 1.005 * usual);
    }
}

#[test]
fn behind_a_crawler_a_driver_closes_up_grows_late_and_enjoys_the_free_road() {
    let held_up = |builder| {
        let (mut simulation, ada, _) = with_ada(builder, IRRITABLE);
        let crawler = intrude(&mut simulation, ada, 70.0, 5.0, 300.0);
        simulation.run(85.0);
        let gap = simulation.players().next().unwrap().2.centre().x - x(&simulation, ada);
        (simulation, ada, crawler, gap)
    };
    let calm = held_up(one_lane().appraisals(Appraisals::none())).3;
    let (mut simulation, ada, crawler, gap) = held_up(one_lane());
    assert!(causes(&simulation, ada).starts_with(&format!("angry: held up by v{crawler}")));
    assert!(felt(&simulation, ada, "negative") > 0.4 && gap < calm - 0.3, "{gap}, {calm}");
    simulation.run(235.0);
    assert!(
        causes(&simulation, ada).contains("relieved: a free road")
            && felt(&simulation, ada, "positive") > 0.1
    );

    // Behind one who stands, nothing but the time is lost.
    let (mut simulation, ada, usual) = with_ada(one_lane(), AVERAGE);
    intrude(&mut simulation, ada, 70.0, 0.0, 440.0);
    simulation.run(300.0);
    assert_eq!(causes(&simulation, ada), "");
    simulation.run(130.0);
    assert!(causes(&simulation, ada).starts_with("angry: late"));
    simulation.run(22.0);
    assert!(speed(&simulation, ada) > usual);
}

#[test]
fn after_a_fright_a_driver_is_careful() {
    let (mut simulation, ada, usual) = with_ada(one_lane(), AVERAGE);
    let path = [-1.0, 9.0].map(|y| Point3::new(x(&simulation, ada) + 24.0, y, 0.0));
    let child = simulation.add_walker(Walk::new(&path, 1.5).unwrap());
    let events = events_of(&mut simulation, 25.0);
    assert!(
        events.iter().filter(|it| **it == Event::NearCrash(ada)).count() == 1
            && simulation.statistics().collisions == 0
    );
    assert!(causes(&simulation, ada).contains(&format!("afraid: nearly hit by v{child}")));
    let headway = simulation.member(ada).unwrap().agent().mind().style().headway();
    assert!(
        speed(&simulation, ada) < 0.975 * usual
            && headway > 1.05 * ca2rve::driver::Style::default().headway()
    );
}

#[test]
fn a_crash_frightens_those_in_it_and_slows_those_who_pass() {
    let (mut simulation, ada, usual) = with_ada(on(two_lanes(LIMIT)), AVERAGE);
    let (at, victim) = (x(&simulation, ada) + 250.0, "victim");
    let victim = spawn(&mut simulation, victim, ("left", at), AVERAGE);
    simulation.command(&Command::distract(victim, 3.0)).unwrap();
    simulation.step();
    let wall = [0.0, 2.0].map(|time| [time, x(&simulation, victim) + 15.0, 3.5, 0.0, 0.0]);
    simulation.command(&Playback::new("wall", wall).into()).unwrap();
    simulation.run(30.0);
    assert!(simulation.statistics().collisions == 1 && felt(&simulation, victim, "fear") > 0.9);
    assert!(causes(&simulation, victim).contains("afraid: crashed"));
    assert!(
        causes(&simulation, ada).starts_with("afraid: passed a crash")
            && speed(&simulation, ada) < 0.98 * usual
    );
}

/// Bo has to leave the left lane, beside Ada. Returns who is then in front.
fn merge(simulation: &mut Simulation, ada: AgentId) -> (AgentId, AgentId) {
    let at = x(simulation, ada) + 24.0;
    let bo = spawn(simulation, "Bo", ("left", at), AVERAGE);
    let end = ca2rve::road::Obstacle::new(
        simulation.map(),
        crate::support::lane(simulation, "left"),
        at + 70.0,
        0.0,
        ca2rve::road_network::Dimensions::CAR,
    );
    simulation.place(end.unwrap()).unwrap();
    simulation.run(15.0);
    (bo, if x(simulation, bo) > x(simulation, ada) { bo } else { ada })
}

#[test]
fn one_who_is_let_in_thanks_and_both_grow_politer_but_the_angry_let_nobody_in() {
    let (mut simulation, ada, _) = with_ada(on(two_lanes(LIMIT)), AVERAGE);
    let (bo, first) = merge(&mut simulation, ada);
    assert_eq!(first, bo);
    assert!(causes(&simulation, bo).contains(&format!("relieved: let in by v{ada}")));
    assert!(causes(&simulation, ada).contains(&format!("relieved: thanked by v{bo}")));
    assert!([ada, bo].iter().all(|&id| simulation.explain(id).unwrap().politeness > Some(0.52)));

    let (mut simulation, ada, _) = with_ada(on(two_lanes(LIMIT)), AVERAGE);
    simulation.command(&Command::incident(ada, 6.0, 0.0)).unwrap();
    assert_eq!(merge(&mut simulation, ada).1, ada);
}

#[test]
fn a_horn_passes_anger_on() {
    let (mut simulation, ada, _) = with_ada(on(two_lanes(LIMIT)), IRRITABLE);
    let at = x(&simulation, ada) + 28.0;
    let bo = spawn(&mut simulation, "Bo", ("left", at), AVERAGE);
    // Bo changes lanes as if nobody were there.
    for command in [
        Command::speed(bo, Some(9.0)),
        Command::overlook(bo, Some(ada.into())),
        Command::lane(bo, Side::Right),
    ] {
        simulation.command(&command).unwrap();
    }
    let mut events = Vec::new();
    while horns(&events).is_empty() && simulation.clock().now() < 30.0 {
        events = events_of(&mut simulation, 0.1);
    }
    assert_eq!(horns(&events), [[ada, bo]]);
    simulation.command(&Command::overlook(bo, None)).unwrap();
    simulation.run(1.0);
    assert!(causes(&simulation, bo).starts_with(&format!("angry: honked at by v{ada}")));
    assert!(simulation.explain(bo).unwrap().politeness < Some(0.47));
}

#[test]
fn one_rude_driver_leaves_anger_behind_which_dies_away() {
    let anger = |is_rude: bool| {
        let mut simulation =
            Simulation::builder(straight_roads(1, 9000.0, LIMIT)).threads(1).build().unwrap();
        let ids: Vec<_> = (0..12)
            .map(|place| {
                spawn(
                    &mut simulation,
                    &format!("car{place}"),
                    ("0", 720.0 - 50.0 * f64::from(place)),
                    [0.0, 0.0, 0.0, -0.3, 0.3],
                )
            })
            .collect();
        simulation.run(10.0);
        let total = |simulation: &Simulation| {
            ids.iter().map(|&id| felt(simulation, id, "negative")).collect::<Vec<_>>()
        };
        if is_rude {
            // It cuts in, and then dawdles.
            let (from, fast) = (x(&simulation, ids[0]) + 14.0, speed(&simulation, ids[0]));
            let dense = (0..=430).map(|tick| 0.1 * f64::from(tick)).map(|time| {
                let braked = time.min(3.0);
                [
                    time,
                    from + fast * braked - (fast - 6.0) * braked * braked / 6.0 + 6.0 * (time - braked),
                    0.0,
                    0.0,
                    fast - (fast - 6.0) * braked / 3.0,
                ]
            });
            simulation.command(&Playback::new("rude", dense).into()).unwrap();
        }
        simulation.run(60.0);
        let soon = total(&simulation);
        simulation.run(240.0);
        (soon, total(&simulation))
    };
    let ((soon, later), (undisturbed, _)) = (anger(true), anger(false));
    let sum = |all: &[f64]| all.iter().sum::<f64>();
    assert!(soon[0] > 0.3 && sum(&soon[1..]) > sum(&undisturbed) + 0.8, "{soon:?} {undisturbed:?}");
    assert!(sum(&later) < sum(&soon) / 3.0, "{later:?}");
}

#[test]
fn an_explanation_with_causes_is_stored_with_and_without_names() {
    let (mut simulation, ada, _) = with_ada(one_lane(), AVERAGE);
    let calm = simulation.explain(ada).unwrap();
    cut_off(&mut simulation, ada);
    simulation.run(1.0);
    let both = [calm, simulation.explain(ada).unwrap()];
    assert_eq!(both.each_ref().map(|it| it.version), [1, 2]);
    assert_eq!(postcard::from_bytes::<[Explanation; 2]>(&postcard::to_stdvec(&both).unwrap()).unwrap(), both);
    let standing = both.map(|it| it.with_standstill(Some("is parked".into())));
    assert_eq!(
        postcard::from_bytes::<[Explanation; 2]>(&postcard::to_stdvec(&standing).unwrap()).unwrap(),
        standing
    );
    let frozen = r#"{"version": 2, "agent": 0, "time": 9.0, "percepts": [], "traits": [], "dynamic_traits": [], "emotions": [],
        "branch": [], "goals": [], "causes": [{"feeling": "angry", "what": "cut off", "by": 12, "age": 8.0}]}"#;
    assert_eq!(
        serde_json::from_str::<Explanation>(frozen).unwrap().causes()[0].to_string(),
        "angry: cut off by v12, 8 s ago"
    );
}
