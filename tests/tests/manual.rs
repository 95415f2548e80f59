//! Runs the Rust examples of the manual. Each stands here line for line, among what it leaves out.
#![allow(clippy::never_loop)]

use std::error::Error;
use std::path::Path;

// The manual names each crate as one who depends on it alone would.
use ca2rve::{
    behavior_tree as ca2rve_behavior_tree, crowd as ca2rve_crowd, deliberation as ca2rve_deliberation,
    emotion as ca2rve_emotion, personality as ca2rve_personality,
};
use ca2rve_simulation::mesoscopic as ca2rve_mesoscopic;

type Outcome = Result<(), Box<dyn Error>>;

/// It needs Bevy, whose plugin opens with an example of its own.
const ELSEWHERE: &str = "app.add_plugins";

/// This file, and the examples that `cargo test` runs.
const PROGRAMS: [&str; 5] = [
    include_str!("manual.rs"),
    include_str!("../../simulation/examples/own_attention.rs"),
    include_str!("../../simulation/examples/own_driver.rs"),
    include_str!("../../simulation/examples/own_following.rs"),
    include_str!("../../simulation/examples/own_leaf.rs"),
];

#[test]
fn every_example_of_the_manual_stands_here() -> Outcome {
    let mut examples = 0;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = std::fs::read_dir(root.join("docs"))?.map(|page| page.map(|page| page.path()));
    for page in pages.chain([Ok(root.join("README.md"))]) {
        let text = std::fs::read_to_string(page?).unwrap_or_default();
        for block in text.split("```rust").skip(1).filter(|block| !block.trim().starts_with(ELSEWHERE)) {
            let lines = || block.lines().map(str::trim).take_while(|&line| line != "```");
            let holds_it = |program: &&str| {
                let mut own = program.lines().map(str::trim);
                lines().all(|line| line.is_empty() || own.any(|own| own == line))
            };
            assert!(
                PROGRAMS.iter().any(holds_it),
                "missing or out of order: {:#?}",
                lines().collect::<Vec<_>>()
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
    Ok(())
}

/// They name files, so they take turns in a folder of their own.
#[test]
fn the_examples_run() -> Outcome {
    let (folder, before) = (tempfile::tempdir()?, std::env::current_dir()?);
    std::env::set_current_dir(&folder)?;
    let examples = [
        behavior_tree,
        engines,
        formats,
        levels,
        maps,
        mesoscopic,
        perception,
        physics,
        simulation,
        following,
        readme,
        crowd,
        deliberation,
        emotion,
        personality,
    ];
    examples.iter().try_for_each(|example| example())?;
    Ok(std::env::set_current_dir(before)?)
}

#[rustfmt::skip]
fn behavior_tree() -> Outcome {
    use ca2rve::behavior_tree::xml::{Document, Registry, Version};
    use ca2rve::behavior_tree::{Blackboard, Key};
    use ca2rve_behavior_tree::{Leaves, Node, Status, Tree};

    #[derive(Clone, PartialEq)]
    enum Task { LightIsRed, Stop, Cruise }
    struct Car { red: bool, speed: f64 }

    impl Leaves<Task> for Car {
        fn tick(&mut self, task: &Task) -> Status {
            match task {
                Task::LightIsRed => return self.red.into(),
                Task::Stop => self.speed = 0.0,
                Task::Cruise => self.speed = 14.0,
            }
            Status::Running
        }
    }

    let tree = Tree::new(Node::reactive_fallback([
        Node::reactive_sequence([Node::leaf(Task::LightIsRed), Node::leaf(Task::Stop)]),
        Node::leaf(Task::Cruise),
    ]))?;
    let (mut state, mut car) = (tree.new_state(), Car { red: false, speed: 0.0 });
    tree.tick(&mut state, 0.0, &mut car); // at 0 seconds
    assert_eq!(car.speed, 14.0);

    let registry = Registry::new().condition("LightIsRed", Task::LightIsRed);
    let registry = registry.action("Stop", Task::Stop).action("Cruise", Task::Cruise);
    let text = Document::from_tree(&tree, "Driver", &registry)?.to_xml(Version::V4)?;
    std::fs::write("driver.xml", text.replacen("<Cruise/>", "<Stop/>", 1))?;
    let edited = Document::load("driver.xml")?.build(&registry)?;
    edited.tick(&mut edited.new_state(), 0.1, &mut car);
    assert_eq!(car.speed, 0.0);

    let mut board = Blackboard::new();
    const TARGET: Key<[f64; 3]> = Key::new("target");
    board.set(&TARGET, [3.0, 0.0, 9.0])?;
    let target: Option<&[f64; 3]> = board.get(&TARGET)?;
    assert_eq!(target, Some(&[3.0, 0.0, 9.0]));
    Ok(())
}

#[rustfmt::skip]
fn engines() -> Outcome {
    use ca2rve::personality::Prototype;
    use ca2rve_simulation::host::{Individual, Thing};
    use ca2rve::road_network::Network;
    use ca2rve_simulation::Simulation;
    use ca2rve_simulation::host::{Axes, Host, Kind};

    let mut town = Host::new(Simulation::builder(Network::grid(4, 200.0)?).vehicles(200).build()?, Axes::Unity);
    let (position, yaw, speed) = ([50.0, 0.0, 50.0], 0.0, 0.0); // of the player, in the engine's axes
    let me = town.add_player("me", Kind::Car, position, yaw)?;
    for _frame in 0..60 {
        town.move_player(me, position, yaw, speed)?;
        town.advance(1.0 / 60.0)?;
        println!("{} poses to draw, {} events", town.poses().len(), town.events().len());
    }
    assert_eq!(town.poses().len(), 201);

    const THIEF: u16 = 0;
    let frame_seconds = 0.02;
    struct Open;
    impl Open {
        fn hits_anything_but(&self, _: [f64; 3], _: [f64; 3], _: u64) -> bool { false }
    }
    let (seed, eye, things, physics) = (1, [0.0, 1.7, 0.0], [Thing::new(7, [0.0, 1.0, -5.0])], Open);
    let mut guard = Individual::new(Prototype::Resilient.profile(), seed, Axes::Bevy);
    for _ in 0..50 {
        guard.update(frame_seconds, eye, yaw, &things, |ray| physics.hits_anything_but(ray.from, ray.to, ray.target))?;
    }
    if guard.percepts().any(|percept| percept.category == THIEF) {
        guard.feel(&[1.0, 0.0])?;
    }
    let warns_first = guard.parameter("politeness")? > 0.5;
    assert!(warns_first && !guard.emotions().is_neutral());
    Ok(())
}

#[rustfmt::skip]
fn physics() -> Outcome {
    use ca2rve_simulation::Simulation;
    use ca2rve_simulation::host::{Axes, BodyState, Chassis, Host};
    struct Engine(usize);
    impl Engine {
        fn hits(&self, _: [f64; 3], _: [f64; 3]) -> bool { false }
        fn drive<Id, Gear>(&mut self, _: Id, _: f64, _: f64, _: f64, _: Gear) { self.0 += 1 }
        fn step(&self, _: f64) {}
    }
    let mut town = Host::new(Simulation::builder(ca2rve::road_network::Network::grid(3, 200.0)?).vehicles(5).build()?, Axes::Map);
    let (pose, scenery, mut physics) = (town.poses()[0], Engine(0), Engine(0));
    let (car, position, yaw, velocity, frame_seconds) = (pose.id, pose.position, pose.yaw, [0.0; 3], 0.1);
    town.attach_chassis(car, Chassis::default())?;
    town.use_ray_casts(true);
    loop {
        town.report_bodies(&[BodyState::new(car, position, yaw, velocity)])?;
        let blocked: Vec<_> = town.sight_rays(200).iter().map(|ray| scenery.hits(ray.from, ray.to)).collect();
        town.answer_rays(&blocked)?;
        town.advance(frame_seconds)?;
        for (id, driver) in town.actuations() {
            physics.drive(id, driver.throttle, driver.brake, driver.steering, driver.gear);
        }
        physics.step(frame_seconds);
        break;
    }
    assert_eq!(physics.0, 1);
    Ok(())
}

fn formats() -> Outcome {
    use ca2rve::driver::{Driver as Mind, Motorist};
    use ca2rve::road::Vehicle as Legs;
    use ca2rve::{Agent, Clock};
    let map = ca2rve::road_network::Network::grid(2, 100.0)?;
    let mut town = ca2rve_simulation::Simulation::builder(map).vehicles(3).build()?;
    town.run(5.0);
    let (agent, clock) = (town.members()[0].agent(), town.clock());
    let bytes = ca2rve_stored::to_bytes(&(agent, clock))?;
    let (agent, clock): (Motorist, Clock) = ca2rve_stored::from_bytes(&bytes)?;
    let saved = serde_json::to_string(&(&agent, clock))?;
    let (agent, clock): (Agent<Mind, Legs>, Clock) = serde_json::from_str(&saved)?;
    assert_eq!((agent.body().centre(), clock), (town.members()[0].body().centre(), town.clock()));
    Ok(())
}

#[rustfmt::skip]
fn levels() -> Outcome {
    use ca2rve_simulation::{Skyline, Visibility};
    use ca2rve::road_network::{Network, Point3};
    use ca2rve_simulation::{Observer, Simulation};

    let (map, camera) = (Network::grid(6, 10_000.0)?, Point3::origin());
    let mut city = Simulation::builder(map).vehicles(100_000).observer(Observer::At(camera)).build()?;
    city.set_observers(&[Observer::At(camera)])?; // whenever the camera moves
    city.step();
    println!("{} vehicles to draw", city.members().len());
    assert!((1..10_000).contains(&city.members().len()));

    let mut city = Simulation::builder(Network::grid(3, 100.0)?).observer(Observer::At(camera)).build()?;
    let skyline = city.props().map(|(_, prop)| *prop).collect::<Skyline>().with_buildings(city.map());
    let sets = Visibility::bake(city.map(), &skyline, 50.0, 300.0)?; // cells of 50 m, rays of up to 300 m
    std::fs::write("city.visibility", sets.to_bytes()?)?;
    city.set_visibility(Some(sets))?;
    Ok(())
}

fn maps() -> Outcome {
    use ca2rve_road_network::Network;
    let road = r#"<OpenDRIVE><road id="1" length="50"><planView><geometry s="0" x="0" y="0" hdg="0" length="50"><line/></geometry></planView>
        <lanes><laneSection s="0"><right><lane id="-1" type="driving"><width sOffset="0" a="3" b="0" c="0" d="0"/></lane></right></laneSection></lanes></road></OpenDRIVE>"#;
    std::fs::write("town.xodr", road)?;
    let map = Network::open("town.xodr")?;
    for warning in map.warnings() {
        eprintln!("{warning}");
    }
    assert_eq!(map.roads().len(), 1);
    Ok(())
}

fn mesoscopic() -> Outcome {
    use ca2rve_mesoscopic::{Classes, Graph, Settings, Traffic, Vehicle};
    use rand::SeedableRng;

    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let mut traffic = Traffic::new(Graph::grid(10, 500.0)?, Settings::new())?;
    traffic.populate(1_000, Classes::CAR, &mut rng, |_edge| Vehicle::new("my payload"))?;
    traffic.advance(60.0, &mut (), &mut rng)?; // with `()` as the host, vehicles turn at random
    assert_eq!(traffic.len(), 1_000);
    Ok(())
}

#[rustfmt::skip]
fn perception() -> Outcome {
    use ca2rve_perception::*;
    use rand::SeedableRng;

    const INTRUDER: Category = Category(1);
    let mut scene = Scene::new();
    let thief = Object::new(ObjectId(7), Point3::new(6.0, 0.0, 0.9))?.with_category(INTRUDER);
    scene.insert(Prop::new(thief, Shape::capsule(0.3, 1.8)?, "a thief"))?;

    let senses = (Sight::default(), Hearing::default());    // shared by all guards, like the next two
    let (faculties, interests) = (Faculties::default(), Interests::new()); // limits and biases of attention
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let mut mind = Perceiver::new();                        // one for each guard
    let mut alarm = Subscription::new(Query::of(INTRUDER));

    for now in (0..10).map(|frame| 0.1 * f64::from(frame)) {
        let pose = Viewpoint::new(Point3::new(0.0, 0.0, 1.7), Vector3::x())?.with_body(ObjectId(0));
        mind.sense(&senses, &scene, &pose, &faculties, now);
        mind.attend(&Salience::default(), &interests, &pose, &faculties, now, &mut rng);
        alarm.update(mind.memory(), now, |event| println!("{event:?}"));
    }
    assert!(mind.memory().recall(ObjectId(7)).is_some());

    let (sight, pose, frame_seconds, mut suspicion) = (senses.0, Viewpoint::new(Point3::new(0.0, 0.0, 1.7), Vector3::x())?, 0.02, 0.0);
    suspicion += sight.exposure(&scene, &thief, &mind.gaze().apply(&pose)) * frame_seconds;
    assert!(suspicion > 0.5 * frame_seconds && suspicion < frame_seconds);
    Ok(())
}

fn simulation() -> Outcome {
    use ca2rve::road_network::Network;
    use ca2rve_simulation::Simulation;

    let mut town = Simulation::builder(Network::town()?).vehicles(60).cyclists(10).seed(7).build()?;
    for _ in 0..600 {
        town.step(); // 0.1 s
        for event in town.events() {
            println!("{event:?}");
        }
    }
    assert_eq!(town.running(), 70);
    Ok(())
}

fn following() -> Outcome {
    use ca2rve_traffic_models::{Idm, Leader, advance};

    let driver = Idm::default();
    let (mut speed, mut gap) = (14.0, 80.0);
    for _ in 0..600 {
        let acceleration = driver.adaptive(speed, 14.0, Leader::standing(gap));
        let (distance, next) = advance(speed, acceleration, 0.1);
        (speed, gap) = (next, gap - distance);
    }
    // It stands 2 m short of the obstacle.
    assert!(speed < 0.01 && (gap - 2.0).abs() < 0.2);
    Ok(())
}

#[rustfmt::skip]
fn readme() -> Outcome {
    use ca2rve_emotion::personality::{Prototype, TaskParameter};
    use ca2rve_emotion::{EmotionModel, Incident};

    fn main() -> ca2rve_emotion::Result<()> {
        let (driver, politeness) = (Prototype::Resilient.profile(), TaskParameter::politeness());
        let model = EmotionModel::crossroads();
        let mut feelings = model.neutral();
        model.experience(&mut feelings, &driver, &Incident::new(&[8.0, 0.0])?); // something annoying happens
        let annoyed = model.dynamic_profile(&feelings, &driver); // the personality, shifted by emotion
        println!("politeness falls from {:.2} to {:.2}", politeness.value(&driver), politeness.value(&annoyed));
        Ok(())
    }
    Ok(main()?)
}

#[rustfmt::skip]
fn crowd() -> Outcome {
    use ca2rve_crowd::{Crowd, Floor, Goal, NavMesh, Status, Walker};

    // A room of 10 m by 6 m, with a table in it.
    let floor = Floor::new().rectangle([0.0, 0.0], [10.0, 6.0]).block([4.0, 1.0], [6.0, 5.0]);
    let mut crowd = Crowd::new(NavMesh::new(&floor)?);
    let guest = crowd.add(Walker::new([1.0, 3.0]))?;
    crowd.set_goal(guest, Goal::point([9.0, 3.0]))?;
    for _ in 0..100 {
        crowd.step(0.1)?;
    }
    assert_eq!(crowd.get(guest).map(|it| it.status()), Some(Status::Arrived));
    Ok(())
}

#[rustfmt::skip]
fn deliberation() -> Outcome {
    use ca2rve_deliberation::choice::{Arbiter, Proposal, Repertoire};
    use ca2rve_deliberation::personality::Profile;

    let mut builder = Repertoire::builder();
    builder.action("tap").action("café").action("phone");
    builder.any_of("drink", ["tap", "café"]).any_of("chat", ["phone", "café"]);
    let (repertoire, profile) = (builder.build()?, Profile::default());
    let desires = [Proposal::new(repertoire.find("drink")?, 0.5)?, Proposal::new(repertoire.find("chat")?, 0.3)?];

    let mut arbiter = Arbiter::new(&repertoire, &profile, &());
    arbiter.hear(1.0, desires);
    assert_eq!(arbiter.preferred().map(|(action, _)| repertoire.name(action)), Some("café"));
    Ok(())
}

#[rustfmt::skip]
fn emotion() -> Outcome {
    use ca2rve_emotion::personality::{Factor, Prototype};
    use ca2rve_emotion::{EmotionModel, Incident};

    let (model, guard) = (EmotionModel::crossroads(), Prototype::Resilient.profile());
    let mut state = model.neutral();
    model.experience(&mut state, &guard, &Incident::new(&[8.0, 0.0])?); // negative and positive strength
    let angry = model.dynamic_profile(&state, &guard);
    assert!(angry.factor(Factor::Agreeableness) < guard.factor(Factor::Agreeableness));
    model.advance(&mut state, 600.0); // ten minutes later
    assert!(state.is_neutral());
    Ok(())
}

#[rustfmt::skip]
fn personality() -> Outcome {
    use ca2rve_personality::{Prototype, TaskParameter};

    // A base value, a coefficient for each of O, C, E, A and N, and a range.
    let courage = TaskParameter::linear(0.5, &[0.1, 0.0, 0.2, 0.0, -0.3], 0.0..=1.0)?;
    let (hero, clerk) = (Prototype::Resilient.profile(), Prototype::Overcontrolled.profile());
    assert!(courage.value(&hero) > 0.8 && courage.value(&clerk) < 0.1);
    Ok(())
}
