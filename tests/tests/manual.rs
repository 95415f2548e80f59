//! Runs the Rust examples of the manual. Each stands here line for line, among what it leaves out.
#![allow(clippy::never_loop)]

use std::error::Error;
use std::path::Path;

use rand::SeedableRng;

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
    for page in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"))? {
        let text = std::fs::read_to_string(page?.path()).unwrap_or_default();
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
    ];
    examples.iter().try_for_each(|example| example())?;
    Ok(std::env::set_current_dir(before)?)
}

#[rustfmt::skip]
fn behavior_tree() -> Outcome {
    use ca2rve::behavior_tree::xml::{Document, Registry, Version};
    use ca2rve::behavior_tree::{Blackboard, Key, Leaves, Node, Status, Tree};
    #[derive(Clone, Debug, PartialEq)]
    enum Task { LightIsRed, Stop, Cruise }
    struct Car(Vec<Task>);
    impl Leaves<Task> for Car {
        fn tick(&mut self, task: &Task) -> Status {
            self.0.push(task.clone());
            (*task != Task::LightIsRed).into()
        }
    }
    let (mut car, now_seconds) = (Car(Vec::new()), 0.0);
    let tree = Tree::new(Node::reactive_fallback([
        Node::reactive_sequence([Node::leaf(Task::LightIsRed), Node::leaf(Task::Stop)]),
        Node::leaf(Task::Cruise),
    ]))?;
    let mut state = tree.new_state();
    let status = tree.tick(&mut state, now_seconds, &mut car);
    assert_eq!((status, &car.0[..]), (Status::Success, &[Task::LightIsRed, Task::Cruise][..]));

    let registry = Registry::new().condition("LightIsRed", Task::LightIsRed);
    let registry = registry.action("Stop", Task::Stop).action("Cruise", Task::Cruise);
    let text = Document::from_tree(&tree, "Driver", &registry)?.to_xml(Version::V4)?;
    std::fs::write("driver.xml", text.replacen("<Cruise/>", "<Stop/>", 1))?;
    let edited = Document::load("driver.xml")?.build(&registry)?;
    edited.tick(&mut edited.new_state(), now_seconds, &mut car);
    assert_eq!(car.0.last(), Some(&Task::Stop));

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
    use ca2rve_simulation::Simulation;
    use ca2rve_simulation::host::{Axes, Host, Individual, Kind, Pose, Thing, Timed};
    let (map, position, yaw, speed, frame_seconds) = (ca2rve::road_network::Network::grid(4, 200.0)?, [50.0, 0.0, 50.0], 0.0, 0.0, 0.02);
    let (draw, react) = (|poses: &[Pose]| assert_eq!(poses.len(), 201), |_: &[Timed]| ());
    let mut town = Host::new(Simulation::builder(map).vehicles(200).build()?, Axes::Unity);
    let me = town.add_player("me", Kind::Car, position, yaw)?;
    loop {
        town.move_player(me, position, yaw, speed)?;
        town.advance(frame_seconds)?;
        draw(town.poses());
        react(town.events());
        break;
    }

    const THIEF: u16 = 0;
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
    use ca2rve::road_network::{Network, Point3};
    use ca2rve_simulation::{Member, Observer, Simulation, Skyline, Visibility};
    let (map, camera) = (Network::grid(6, 10_000.0)?, Point3::origin());
    let draw = |members: &[Member]| assert!((1..10_000).contains(&members.len()));
    let mut city = Simulation::builder(map).vehicles(100_000).observer(Observer::At(camera)).build()?;
    loop {
        city.set_observers(&[Observer::At(camera)])?;
        city.step();
        draw(city.members()); // those who have a body
        break;
    }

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
    use ca2rve_simulation::mesoscopic::{Classes, Graph, Settings, Traffic, Vehicle};
    let (mut rng, payload) = (rand_pcg::Pcg32::seed_from_u64(1), "car");
    let mut traffic = Traffic::new(Graph::grid(10, 500.0)?, Settings::new())?;
    traffic.populate(1_000, Classes::CAR, &mut rng, |_edge| Vehicle::new(payload))?;
    traffic.advance(60.0, &mut (), &mut rng)?; // the host `()` moves everybody by turn probabilities
    assert_eq!(traffic.len(), 1_000);
    Ok(())
}

#[rustfmt::skip]
fn perception() -> Outcome {
    use ca2rve::perception::*;
    const INTRUDER: Category = Category(1);
    let (head, facing, own_id, mut scene) = (Point3::new(0.0, 0.0, 1.7), Vector3::x(), ObjectId(0), Scene::new());
    let thief = Object::new(ObjectId(7), Point3::new(6.0, 0.0, 0.9))?.with_category(INTRUDER);
    scene.insert(Prop::new(thief, Shape::capsule(0.3, 1.8)?, "a thief"))?;
    let senses = (Sight::default(), Hearing::default());    // shared by all guards, like the next two
    let (faculties, interests) = (Faculties::default(), Interests::new());
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);        // with rand::SeedableRng
    let mut mind = Perceiver::new();                        // one for each guard
    let mut alarm = Subscription::new(Query::of(INTRUDER)); // a Category of your own

    // Every frame:
    for now in (0..10).map(|step| 0.1 * f64::from(step)) {
        let pose = Viewpoint::new(head, facing)?.with_body(own_id);
        mind.sense(&senses, &scene, &pose, &faculties, now);
        mind.attend(&Salience::default(), &interests, &pose, &faculties, now, &mut rng);
        mind.request(&faculties, |stimulus| stimulus.modality() == Modality::Hearing); // or short sounds go unnoticed
        alarm.update(mind.memory(), now, |event| println!("{event:?}"));
    }
    assert!(mind.memory().recall(ObjectId(7)).is_some());

    let (sight, pose, frame_seconds, mut suspicion) = (senses.0, Viewpoint::new(head, facing)?, 0.02, 0.0);
    suspicion += sight.exposure(&scene, &thief, &mind.gaze().apply(&pose)) * frame_seconds;
    assert!(suspicion > 0.5 * frame_seconds && suspicion < frame_seconds);
    Ok(())
}

fn simulation() -> Outcome {
    use ca2rve::road_network::Network;
    use ca2rve_simulation::Simulation;
    let mut town = Simulation::builder(Network::town()?).vehicles(60).cyclists(10).seed(7).build()?;
    for _ in 0..600 {
        town.step();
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
