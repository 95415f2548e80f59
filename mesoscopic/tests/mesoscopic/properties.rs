//! Random small graphs, with a host that inserts, takes and claims edges at random.

use std::collections::BTreeMap;

use ca2rve_mesoscopic::{
    Crossing, Edge, EdgeId, GraphBuilder, Handle, Host, Next, Overtaking, Settings, Traffic, Turn, Vehicle,
};
use proptest::prelude::{ProptestConfig, any, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::edge;

const STEP: f64 = 0.1;
const FASTEST: f64 = 20.0 * 1.3;

/// A vehicle's number, and the edges that it will still enter.
type Payload = (u32, u32);

#[derive(Clone, Default)]
struct Router {
    refuses: bool,
    left: Vec<(u32, Crossing)>,
}

impl Host<Payload> for Router {
    fn next(&mut self, (_, edges): &mut Payload, _: EdgeId) -> Next {
        *edges -= 1;
        if *edges == 0 { Next::Leave } else { Next::ByProbability }
    }

    fn offer(&mut self, payload: Payload, _: EdgeId, crossing: Crossing) -> Result<(), Payload> {
        if self.refuses {
            return Err(payload);
        }
        self.arrive(payload, crossing);
        Ok(())
    }

    fn arrive(&mut self, (number, _): Payload, crossing: Crossing) {
        self.left.push((number, crossing));
    }
}

#[derive(Clone)]
struct World {
    traffic: Traffic<Payload>,
    host: Router,
    rng: Pcg64Mcg,
    inserted: Vec<Handle>,
    taken: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Seen {
    edge: EdgeId,
    next: Option<EdgeId>,
    position: f64,
    speed: f64,
}

impl World {
    fn new(seed: u64, settings: Settings) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let nodes = rng.random_range(1..5);
        let ends: Vec<_> = (0..rng.random_range(1..9))
            .map(|_| (rng.random_range(0..nodes), rng.random_range(0..nodes)))
            .collect();
        let mut builder = GraphBuilder::new(nodes);
        for (index, &(from, to)) in ends.iter().enumerate() {
            // Round values make events coincide.
            let length = [0.5, 10.0, 20.0, 80.0][rng.random_range(0..4)];
            let road = Edge::new(length, [5.0, 10.0, 20.0][rng.random_range(0..3)])
                .with_lanes(rng.random_range(1..3));
            builder.edge(from, to, road.with_lane_capacity([0.125, 0.5][rng.random_range(0..2)]));
            for next in (0..ends.len()).filter(|&next| ends[next].0 == to) {
                let turn = Turn::new(edge(next)).with_delay([0.0, 3.0][rng.random_range(0..2)]);
                builder.turn(edge(index), turn.with_capacity([0.1, f64::INFINITY][rng.random_range(0..2)]));
            }
        }
        let traffic = Traffic::new(builder.build().unwrap(), settings).unwrap();
        Self { traffic, host: Router::default(), rng, inserted: Vec::new(), taken: Vec::new() }
    }

    fn any(seed: u64) -> Self {
        let overtaking =
            [Overtaking::Never, Overtaking::MultiLane, Overtaking::Everywhere][seed as usize % 3];
        let half_the_time = |bit: u32| (seed >> bit & 1) as f64;
        let settings =
            Settings::new().with_jitter(half_the_time(8) * 0.5).with_jam_avoidance(half_the_time(9));
        Self::new(seed, settings.with_overtaking(overtaking))
    }

    fn meddle(&mut self) {
        let rng = &mut self.rng;
        let id = edge(rng.random_range(0..self.traffic.graph().edges().len()));
        match rng.random_range(0..100) {
            0..30 => {
                let car = Vehicle::new((self.inserted.len() as u32, rng.random_range(1..8)));
                let car = car.with_speed_factor([0.4, 1.0, 1.3][rng.random_range(0..3)]);
                self.inserted.extend(self.traffic.insert(id, rng.random_range(-40.0..90.0), car, rng));
            }
            30..35 if !self.inserted.is_empty() => {
                let handle = self.inserted[rng.random_range(0..self.inserted.len())];
                self.taken.extend(self.traffic.take(handle).map(|payload| payload.0));
            }
            35..37 => self.traffic.set_hosted(id, rng.random_bool(0.3)).unwrap(),
            37 => self.host.refuses ^= true,
            _ => {}
        }
    }

    fn advance(&mut self, seconds: f64) {
        self.traffic.advance(self.traffic.time() + seconds, &mut self.host, &mut self.rng).unwrap();
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.meddle();
            self.advance(STEP);
        }
    }

    /// Keyed by the whole payload, so a vehicle has a new key on each edge.
    fn look(&self) -> BTreeMap<Payload, Seen> {
        let views = self.traffic.iter();
        views
            .map(|v| (*v.payload, Seen { edge: v.edge, next: v.next, position: v.position, speed: v.speed }))
            .collect()
    }

    fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.traffic).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn everybody_is_kept_within_storage_and_gets_out(seed in any::<u64>()) {
        let mut world = World::any(seed);
        for _ in 0..200 {
            world.run(5);
            prop_assert_eq!(world.traffic.iter().count(), world.traffic.len());
            for (id, edge) in world.traffic.graph().edges() {
                let storage = (edge.length() / 7.5).floor().max(1.0) * f64::from(edge.lanes());
                prop_assert!(world.traffic.vehicles_on(id).len() as f64 <= storage);
            }
        }
        world.host.refuses = false;
        world.advance(20_000.0);
        let mut out: Vec<u32> = world.host.left.iter().map(|left| left.0).chain(world.taken).collect();
        out.sort_unstable();
        prop_assert_eq!(out, (0..world.inserted.len() as u32).collect::<Vec<_>>());
    }

    #[test]
    fn outflow_keeps_to_the_capacities_of_edges_and_turns(seed in any::<u64>()) {
        let mut world = World::new(seed, Settings::new());
        let graph = world.traffic.graph().clone();
        let (mut edge_exits, mut turn_exits) = (BTreeMap::new(), BTreeMap::new());
        for _ in 0..1000 {
            world.meddle();
            let before = world.look();
            world.advance(STEP);
            let (after, now) = (world.look(), world.traffic.time());
            for (_, seen) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
                let last = edge_exits.insert(seen.edge, now).unwrap_or(f64::MIN);
                prop_assert!(now - last + STEP + 1e-6 >= 1.0 / graph.edge(seen.edge).unwrap().capacity());
                if let Some(next) = seen.next {
                    let last = turn_exits.insert((seen.edge, next), now).unwrap_or(f64::MIN);
                    prop_assert!(now - last + STEP + 1e-6 >= 1.0 / graph.turn(seen.edge, next).unwrap().capacity());
                }
            }
        }
    }

    #[test]
    fn without_overtaking_an_exit_queue_is_left_from_its_front(seed in any::<u64>()) {
        let mut world = World::new(seed, Settings::new().with_overtaking(Overtaking::Never));
        for _ in 0..1000 {
            world.meddle();
            let before = world.look();
            world.advance(STEP);
            let after = world.look();
            for (_, gone) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
                let mut queue = before.values().filter(|seen| (seen.edge, seen.next) == (gone.edge, gone.next));
                prop_assert!(queue.all(|seen| seen.position <= gone.position + 1e-4));
            }
        }
    }

    #[test]
    fn positions_move_forward_at_the_reported_speed(seed in any::<u64>()) {
        let mut world = World::any(seed);
        let (mut moved, mut mismatch) = (0.0, 0.0);
        for _ in 0..1000 {
            let untouched = world.look();
            world.meddle();
            let before = world.look();
            world.advance(STEP);
            let after = world.look();
            for (key, start) in &before {
                let nudge = untouched.get(key).map_or(0.0, |seen| start.position - seen.position);
                prop_assert!((-1e-9..1e-4).contains(&nudge), "pushed by {nudge}");
                let Some(end) = after.get(key) else { continue };
                let way = end.position - start.position;
                prop_assert!((-1e-9..FASTEST * STEP + 1e-3).contains(&way), "moved by {way}");
                // Where the speed changes within the step, the way lies between the two.
                let (least, most) = (start.speed.min(end.speed) * STEP, start.speed.max(end.speed) * STEP);
                moved += way;
                mismatch += (way - way.clamp(least, most)).abs();
            }
        }
        prop_assert!(mismatch <= 0.01 * moved + 0.5, "{mismatch} of {moved}");
    }

    #[test]
    fn a_saved_state_goes_on_bit_for_bit(seed in any::<u64>()) {
        let mut world = World::any(seed);
        world.run(500);
        let mut restored = World { traffic: postcard::from_bytes(&world.bytes()).unwrap(), ..world.clone() };
        for _ in 0..20 {
            world.run(500);
            restored.run(500);
            prop_assert_eq!(world.bytes(), restored.bytes());
        }
        prop_assert_eq!(world.host.left, restored.host.left);
    }

    #[test]
    fn the_length_of_a_step_changes_nothing(seed in any::<u64>()) {
        let mut fine = World::any(seed);
        fine.run(500);
        let mut coarse = fine.clone();
        (0..3000).for_each(|_| fine.advance(STEP));
        coarse.traffic.advance(fine.traffic.time(), &mut coarse.host, &mut coarse.rng).unwrap();
        prop_assert_eq!(fine.bytes(), coarse.bytes());
    }

    #[test]
    fn a_damaged_state_is_refused_or_keeps_its_vehicles(seed in any::<u64>()) {
        let mut world = World::any(seed);
        world.run(300);
        for _ in 0..100 {
            let mut bytes = world.bytes();
            let place = world.rng.random_range(1..bytes.len());
            bytes[place] ^= 1 << world.rng.random_range(0..8);
            let Ok(mut traffic) = postcard::from_bytes::<Traffic<Payload>>(&bytes) else { continue };
            let _ = traffic.advance(traffic.time() + 30.0, &mut (), &mut world.rng);
            prop_assert_eq!(traffic.iter().count(), traffic.len());
        }
    }
}
