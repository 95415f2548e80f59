//! Parts of the driver that a user supplies.

use ca2rve::behavior_tree::xml::{Document, Version};
use ca2rve::behavior_tree::{Node, Status, Tree};
use ca2rve::driver::{Errand, Leaf, Manoeuvre, Motorist, Plugin, Plugins, Task, TaskParameters};
use ca2rve::perception::{Gaze, Interests, SensoryStore};
use ca2rve::personality::{Mapping, Population, TaskParameter};
use ca2rve::road::{Controls, Observation, Vehicle};
use ca2rve::road_network::{Dimensions, Network, NetworkBuilder, SegmentSpec, Side};
use ca2rve::traffic_models::{
    Follower, FollowingLaw, Gap, GapAcceptance, Idm, LaneChangeModel, Leader, Prospect,
};
use ca2rve::{AttentionPolicy, DecisionModule, ObjectId, Situation};
use ca2rve_simulation::{AgentId, Command, Drivers, Group, Level, Scenario, Simulation, SimulationBuilder};
use serde::{Deserialize, Serialize};

use crate::support::{car, refusal, straight_roads};

/// It fills every role but the mind's, and counts how often it is asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Counter<const ROLE: usize>(u64);

impl<const ROLE: usize> Plugin for Counter<ROLE> {
    const NAME: &'static str = ["law", "lanes", "gaps", "eyes", "Count"][ROLE];
}

impl FollowingLaw for Counter<0> {
    /// It depends on the count, so that a state that is lost shows in the motion.
    fn acceleration(&self, follower: Follower, leader: Option<Leader>) -> f64 {
        let law = Idm::new(1.0 + 0.01 * (self.0 % 50) as f64, 2.0, 2.0, 2.0).unwrap();
        FollowingLaw::acceleration(&law, follower, leader)
    }

    fn observe(&mut self, _: Follower, _: Option<Leader>, _: f64) {
        self.0 += 1;
    }
}

impl LaneChangeModel for Counter<1> {
    fn changes_lane(&mut self, prospect: &Prospect) -> bool {
        self.0 += 1;
        prospect.needed_within.is_some() || !prospect.is_toward_kerb
    }
}

impl GapAcceptance for Counter<2> {
    fn accepts(&mut self, gap: &Gap) -> bool {
        self.0 += 1;
        gap.arrival > gap.clearing + 2.0
    }
}

impl AttentionPolicy<Observation> for Counter<3> {
    fn select(
        &self,
        _: &SensoryStore<Observation>,
        _: &Interests,
        _: &Gaze,
        _: &mut dyn rand::Rng,
    ) -> Option<ObjectId> {
        None
    }

    fn observe(&mut self, _: &SensoryStore<Observation>, _: &Gaze, _: f64) {
        self.0 += 1;
    }
}

impl Leaf for Counter<4> {
    fn tick(&mut self, _: &mut Manoeuvre<'_, '_>) -> Status {
        self.0 += 1;
        Status::Success
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Limit(f64);

impl Plugin for Limit {
    const NAME: &'static str = "Limit";

    fn take_parameters(&mut self, parameters: &TaskParameters<'_>) {
        self.0 = parameters.get("speed").unwrap_or(7.0);
    }
}

impl Leaf for Limit {
    const PORTS: &'static [&'static str] = &["speed"];

    fn tick(&mut self, manoeuvre: &mut Manoeuvre<'_, '_>) -> Status {
        manoeuvre.limit_speed(self.0);
        Status::Success
    }
}

/// A mind that only ever speeds up.
#[derive(Clone, Serialize, Deserialize)]
struct Flat(f64);

impl Plugin for Flat {
    const NAME: &'static str = "flat out";
}

impl DecisionModule<Vehicle> for Flat {
    type Percept = Observation;
    type Knowledge = Network;

    fn decide(&mut self, _: &Network, _: &mut Situation<'_, Observation, Vehicle>, controls: &mut Controls) {
        controls.set_acceleration(self.0);
    }
}

fn after_stock(task: Task) -> Tree<Task> {
    Tree::new(Node::sequence([Task::stock_tree(), Node::leaf(task)])).unwrap()
}

fn counters() -> Plugins {
    Plugins::new()
        .with_following(Counter::<0>(0))
        .with_lane_change(Counter::<1>(0))
        .with_gap_acceptance(Counter::<2>(0))
        .with_attention(Counter::<3>(0))
        .with_leaf(Counter::<4>(0))
        .with_tree(after_stock(Task::of::<Counter<4>>()))
}

fn count<const ROLE: usize>(agent: &Motorist) -> u64 {
    agent.mind().plugin::<Counter<ROLE>>().map_or(0, |counter| counter.0)
}

fn counts(agent: &Motorist) -> [u64; 5] {
    [count::<0>(agent), count::<1>(agent), count::<2>(agent), count::<3>(agent), count::<4>(agent)]
}

fn mixed_town() -> SimulationBuilder {
    let group = |plugins| Group::new(Population::default(), 1.0).with_plugins(plugins);
    let krauss = Plugins::new().with_following_named("krauss").unwrap();
    let town = Simulation::builder(Network::town().unwrap()).vehicles(60).threads(1);
    town.group(group(counters())).group(group(krauss)).group(group(Plugins::new()))
}

fn mapping(name: &str, value: f64) -> Mapping {
    let mut mapping = Mapping::new();
    mapping.insert(name, TaskParameter::linear(value, &[0.0; 5], 0.5..=9.0).unwrap());
    mapping
}

/// One car on a long road, with a limit of 20 m/s.
fn alone(builder: impl FnOnce(SimulationBuilder) -> SimulationBuilder) -> (Simulation, AgentId) {
    let road = Simulation::builder(straight_roads(1, 5000.0, 20.0)).drivers(Drivers::Rule).threads(1);
    let mut simulation = builder(road).build().unwrap();
    let id = simulation.add(car(&simulation, "0", 100.0), Errand::Wander).unwrap();
    (simulation, id)
}

fn speed(simulation: &Simulation, id: AgentId) -> f64 {
    simulation.member(id).unwrap().body().speed()
}

#[test]
fn each_level_asks_the_parts_that_the_manual_says() {
    for (level, is_asked) in
        [(Level::Cognitive, [true; 5]), (Level::Simplified, [true, true, true, false, false])]
    {
        let mut town = mixed_town().level(level).build().unwrap();
        town.run(90.0);
        let all: Vec<_> = town.members().iter().map(|member| counts(member.agent())).collect();
        assert_eq!(
            [0, 1, 2, 3, 4].map(|role| all.iter().any(|counts| counts[role] > 0)),
            is_asked,
            "{level:?}"
        );
        assert!((10..30).contains(&all.iter().filter(|counts| counts[0] > 0).count()));
        assert!(all.iter().any(|counts| counts[0] == 900) && all.iter().all(|counts| counts[0] <= 900));
        assert_eq!(town.statistics().collisions, 0);
    }
}

#[test]
fn a_restored_run_goes_on_bit_for_bit_and_needs_the_plugins() {
    let mut town = mixed_town().build().unwrap();
    town.run(20.3);
    let saved = town.snapshot().unwrap();
    let missing = refusal(Simulation::restore(&saved, 1));
    assert!(
        missing.contains("`Count`, `eyes`, `gaps`, `lanes`, `law`") && !missing.contains("krauss"),
        "{missing}"
    );
    let most = Plugins::new().with_leaf(Counter::<4>(0)).with_attention(Counter::<3>(0));
    assert!(
        refusal(Simulation::restorer().threads(1).plugins(most).restore(&saved))
            .contains("`gaps`, `lanes`, `law`")
    );

    let mut copy = Simulation::restorer().threads(2).plugins(counters()).restore(&saved).unwrap();
    let states = |town: &Simulation| town.members().iter().map(|it| counts(it.agent())).collect::<Vec<_>>();
    assert_eq!(states(&town), states(&copy));
    town.run(20.0);
    copy.run(20.0);
    assert_eq!(town.state_hash(), copy.state_hash());
}

#[test]
fn state_that_does_not_fit_the_plugin_is_refused() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Changed(String, bool);
    impl Plugin for Changed {
        const NAME: &'static str = "gaps";
    }
    impl GapAcceptance for Changed {
        fn accepts(&mut self, _: &Gap) -> bool {
            self.1
        }
    }
    let changed = Plugins::new().with_gap_acceptance(Changed(String::new(), true));
    let (simulation, _) = alone(|road| road.plugins(counters()));
    let restored = Simulation::restorer()
        .threads(1)
        .plugins(changed.clone().or(&counters()))
        .restore(&simulation.snapshot().unwrap());
    assert!(refusal(restored).contains("`gaps` cannot read its saved state"));
    let both = mixed_town().plugins(changed).build();
    assert!(refusal(both).contains("two plug-ins of different types are called `gaps`"));
}

#[test]
fn state_outlasts_the_queues_and_a_snapshot_in_them() {
    let grid = Simulation::builder(Network::grid(3, 300.0).unwrap()).level(Level::Mesoscopic);
    let mut town = grid.vehicles(4).plugins(counters()).build().unwrap();
    let id = town.queued_vehicles().next().unwrap().id();
    town.pin(id, Some(Level::Cognitive)).unwrap();
    town.run(30.0);
    town.pin(id, Some(Level::Mesoscopic)).unwrap();
    let mut steps = 0;
    while let Some(member) = town.member(id).filter(|_| town.clock().now() < 100.0) {
        steps = count::<0>(member.agent());
        town.step();
    }
    town.run(60.0);
    assert_eq!(town.level_of(id), Some(Level::Mesoscopic));
    let mut town =
        Simulation::restorer().threads(1).plugins(counters()).restore(&town.snapshot().unwrap()).unwrap();
    town.pin(id, Some(Level::Cognitive)).unwrap();
    while town.member(id).is_none() && town.clock().now() < 400.0 {
        town.step();
    }
    town.run(1.0);
    assert!(
        steps >= 100 && (steps + 10..=steps + 12).contains(&count::<0>(town.member(id).unwrap().agent()))
    );
}

#[test]
fn named_laws_keep_each_drivers_own_headway() {
    for law in Plugins::FOLLOWING_LAWS {
        let plugins = Plugins::new().with_following_named(law).unwrap();
        let (mut road, leader) = alone(|road| road.mapping(mapping("headway", 1.8)).plugins(plugins));
        let follower = road.add(car(&road, "0", 50.0), Errand::Wander).unwrap();
        road.command(&Command::speed(leader, Some(10.0))).unwrap();
        road.run(90.0);
        let x = |id| road.member(id).unwrap().body().centre().x;
        let gap = x(leader) - x(follower) - Dimensions::CAR.length();
        assert!((gap - (2.0 + 1.8 * 10.0)).abs() < 0.5, "{law}: {gap}");
    }
    assert!(refusal(Plugins::new().with_following_named("gips")).contains("only idm, gipps, krauss"));
}

#[test]
fn a_town_flows_under_each_named_law() {
    for law in ["gipps", "krauss"] {
        let text = format!("version = 1\nfollowing = '{law}'\n[demand]\nvehicles = 60\n");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("town.toml"), text).unwrap();
        let mut town = Scenario::open(folder.path().join("town.toml")).unwrap().build().unwrap();
        assert!(format!("{:?}", town.members()[0].agent().mind()).contains(law));
        town.run(240.0);
        assert!(
            town.statistics().collisions == 0 && town.statistics().arrived > 60,
            "{law}: {:?}",
            town.statistics()
        );
    }
}

#[test]
fn a_lane_change_model_has_reasons_of_its_own() {
    let lane_after = |plugins| {
        let mut map = NetworkBuilder::new(Side::Right);
        let road = map.road("road");
        for (name, y) in [("0", 0.0), ("1", 3.5), ("2", 7.0)] {
            map.lane(road, SegmentSpec::through(name, &[[0.0, y], [5000.0, y]], 3.5).speed_limit(25.0));
        }
        let mut road = Simulation::builder(map.build().unwrap()).plugins(plugins).build().unwrap();
        let id = road.add(car(&road, "1", 50.0), Errand::Wander).unwrap();
        road.run(90.0);
        road.map().name(road.member(id).unwrap().body().place().0).to_owned()
    };
    assert_eq!([lane_after(Plugins::new()), lane_after(counters())], ["0", "2"]);
}

#[test]
fn a_stricter_gap_rule_gets_fewer_drivers_through() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Critical(f64);
    impl Plugin for Critical {
        const NAME: &'static str = "critical gap";
    }
    impl GapAcceptance for Critical {
        fn accepts(&mut self, gap: &Gap) -> bool {
            gap.arrival > self.0
        }
    }
    let metres = |seconds| {
        let plugins = Plugins::new().with_gap_acceptance(Critical(seconds));
        let mut grid = Simulation::builder(Network::grid(3, 150.0).unwrap())
            .vehicles(40)
            .plugins(plugins)
            .build()
            .unwrap();
        grid.run(200.0);
        assert_eq!(grid.statistics().collisions, 0);
        grid.metres_driven()
    };
    assert!(metres(15.0) < 0.9 * metres(2.0));
}

#[test]
fn a_port_holds_a_number_or_a_task_parameter_in_rust_and_in_xml() {
    let leaf = Plugins::new().with_leaf(Limit::default());
    let call = Task::of::<Limit>;
    for (task, expected) in
        [(call(), 7.0), (call().with_port("speed", 5.0), 5.0), (call().with_port_from("speed", "crawl"), 3.0)]
    {
        let tree = after_stock(task);
        let xml =
            Document::from_tree(&tree, "Driver", &leaf.registry()).unwrap().to_xml(Version::V4).unwrap();
        let in_xml = Group::new(Population::default(), 1.0).with_tree(&xml);
        let roads = [
            alone(|road| road.mapping(mapping("crawl", 3.0)).plugins(leaf.clone().with_tree(tree))),
            alone(|road| road.mapping(mapping("crawl", 3.0)).plugins(leaf.clone()).group(in_xml)),
        ];
        for (mut road, id) in roads {
            road.run(30.0);
            assert!((speed(&road, id) - expected).abs() < 0.01, "{}", speed(&road, id));
            assert_eq!(road.warnings().is_empty(), expected == 3.0);
            let explanation = road.explain(id).unwrap();
            assert!(explanation.branch.iter().any(|node| node.name == "Limit" && node.is_decisive));
        }
    }
}

#[test]
fn a_tree_that_asks_for_what_is_not_there_is_refused() {
    let refused =
        |plugins: Plugins, task| refusal(mixed_town().plugins(plugins.with_tree(after_stock(task))).build());
    let (leaf, call) = (|| Plugins::new().with_leaf(Limit::default()), Task::of::<Limit>);
    assert!(refused(Plugins::new(), call()).contains("calls `Limit`, which is not among the plug-ins"));
    assert!(refused(leaf(), call().with_port("sped", 1.0)).contains("no port `sped`"));
    assert!(refused(leaf(), call().with_port("speed", f64::NAN)).contains("finite"));
    assert!(refused(leaf(), call().with_port_from("speed", "crawl")).contains("{crawl}"));
}

#[test]
fn a_node_reads_a_parameter_of_the_users_own() {
    let xml = r#"<root><BehaviorTree><Sequence><RunOnce><Sleep msec="{reaction_ms}"/></RunOnce><FreeFlow/></Sequence></BehaviorTree></root>"#;
    let mut mapping = Mapping::new();
    mapping.insert("reaction_ms", TaskParameter::linear(2000.0, &[0.0; 5], 0.0..=5000.0).unwrap());
    let (mut road, id) =
        alone(|road| road.mapping(mapping).plugins(Plugins::new().with_xml_tree(xml).unwrap()));
    road.run(1.9);
    assert_eq!((speed(&road, id), road.warnings()), (0.0, vec![]));
    road.run(0.5);
    assert!(speed(&road, id) > 0.5);
}

#[test]
fn a_parameter_that_nothing_reads_gets_the_nearest_name() {
    let warnings =
        |name, plugins| alone(|road| road.mapping(mapping(name, 2.0)).plugins(plugins)).0.warnings();
    let leaf = Plugins::new().with_leaf(Limit::default()).with_tree(after_stock(Task::of::<Limit>()));
    assert_eq!(
        warnings("headwya", Plugins::new()),
        ["nothing reads the task parameter `headwya`; the nearest that is read is `headway`"]
    );
    assert!(warnings("sped", leaf.clone())[0].ends_with("`speed`"));
    assert!(warnings("speed", leaf).is_empty());
}

#[test]
fn a_whole_mind_gets_what_it_asks_for_at_both_levels_even_a_crash() {
    for level in [Level::Cognitive, Level::Simplified] {
        let (mut road, id) = alone(|road| road.level(level).plugins(Plugins::new().with_mind(Flat(1.0))));
        road.run(25.0);
        assert!((speed(&road, id) - 25.0).abs() < 1e-6);
        let branch = road.explain(id).unwrap().branch;
        assert!(level == Level::Simplified || branch[0].name == "flat out");
        road.add(car(&road, "0", 700.0), Errand::Wander).unwrap();
        road.run(20.0);
        assert_eq!(road.statistics().collisions, 1);
    }
}
