//! Wherever two bodies can touch, one follows the other or a conflict zone says so. The bodies are driven here, along
//! random ways, and not by the map's own sweeps.

use std::collections::{BTreeMap, HashMap};

use ca2rve_road_network::{
    Access, Dimensions, Network, NetworkBuilder, Point3, SegmentId, SegmentSpec, Side, Vector2,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

/// The length of a drive, the step in which it is followed, and the side of a cell of the search, in metres.
const DRIVE: f64 = 120.0;
const STEP: f64 = 0.1;
const CELL: f64 = 10.0;
/// A follower keeps at least this gap.
const GAP: f64 = 1.2;

/// Each segment of a drive, with the reading at which it begins.
type Stages = Vec<(SegmentId, f64)>;

struct Body {
    drive: usize,
    odometer: f64,
    centre: Point3<f64>,
    axis: Vector2<f64>,
    size: Dimensions,
}

impl Body {
    fn touches(&self, other: &Self) -> bool {
        let reach = |it: &Self, along: Vector2<f64>| {
            (it.size.length() * it.axis.dot(&along).abs() + it.size.width() * it.axis.perp(&along).abs())
                / 2.0
        };
        let apart = other.centre - self.centre;
        let mut sides = [self.axis, other.axis].into_iter().flat_map(|it| [it, Vector2::new(-it.y, it.x)]);
        apart.z.abs() < 2.0 && sides.all(|it| apart.xy().dot(&it).abs() < reach(self, it) + reach(other, it))
    }

    fn cell(&self) -> [i32; 2] {
        [self.centre.x, self.centre.y].map(|it| (it / CELL).floor() as i32)
    }
}

/// So many random drives, and the body at every metre of them. None turns round twice within four lengths.
fn drives(map: &Network, size: Dimensions, count: usize, rng: &mut Pcg64Mcg) -> (Vec<Stages>, Vec<Body>) {
    let is_open = |id: &SegmentId| map[*id].permissions().admits(Access::CAR);
    let lanes =
        Vec::from_iter(map.segments().filter(|(_, it)| it.road().is_some()).map(|it| it.0).filter(is_open));
    let (mut all, mut bodies) = (Vec::new(), Vec::new());
    for drive in 0..count {
        let first = *lanes.choose(rng).expect("the map has lanes");
        let (mut stages, mut end) = (vec![(first, 0.0)], map[first].length());
        let (from, mut turned_at) = ((end - DRIVE / 4.0).max(0.0), f64::MIN);
        while end < from + DRIVE {
            let may_turn = end - turned_at > 4.0 * size.length();
            let ways = map[stages[stages.len() - 1].0].successors().iter().copied().filter(is_open);
            let ways = Vec::from_iter(ways.filter(|&it| may_turn || !map.is_turnaround(it)));
            let Some(&next) = ways.choose(rng) else { break };
            if map.is_turnaround(next) {
                turned_at = end;
            }
            stages.push((next, end));
            end += map[next].length();
        }
        let (point, along) = map[first].line().at(from);
        let mut rear = point.xy() - along * size.wheelbase();
        for step in 0..((end - from).min(DRIVE) / STEP) as usize {
            let odometer = from + step as f64 * STEP;
            let &(segment, start) =
                stages.iter().rfind(|it| it.1 <= odometer).expect("the first begins at 0");
            let guide = map[segment].line().at(odometer - start).0;
            let axis = (guide.xy() - rear).normalize();
            rear = guide.xy() - axis * size.wheelbase();
            let centre = guide - (axis * (size.length() / 2.0 - Dimensions::OVERHANG)).push(0.0);
            if step % 10 == 0 && odometer > from + size.length() {
                bodies.push(Body { drive, odometer, centre, axis, size });
            }
        }
        all.push(stages);
    }
    (all, bodies)
}

/// The segments on which a vehicle of `size` and a car touch unforeseen, with the ways by which they have come.
fn gaps_in_zones(map: &Network, size: Dimensions, count: usize) -> BTreeMap<[&str; 2], String> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let [(own_drives, bodies), (car_drives, cars)] =
        [size, Dimensions::CAR].map(|size| drives(map, size, count, &mut rng));
    let mut cells: HashMap<_, Vec<_>> = HashMap::new();
    cars.iter().for_each(|car| cells.entry(car.cell()).or_default().push(car));
    let [class, car_class] = [size, Dimensions::CAR].map(|it| map.size_class(it));
    let is_foreseen = |(own, s): (SegmentId, f64), (other, other_s): (SegmentId, f64)| {
        let is_followed = own == other && (-5.0 - GAP..size.length() + GAP).contains(&(s - other_s));
        is_followed
            || map.conflicts_between(own, class, car_class).iter().any(|zone| {
                zone.other == other
                    && (zone.entry..=zone.exit).contains(&s)
                    && (zone.other_entry..=zone.other_exit).contains(&other_s)
            })
    };
    let mut gaps = BTreeMap::new();
    for body in &bodies {
        let [x, y] = body.cell();
        let near = (0..9).filter_map(|it| cells.get(&[x + it % 3 - 1, y + it / 3 - 1])).flatten();
        for car in near.filter(|car| car.touches(body)) {
            let [own, theirs] = [(&own_drives[body.drive], body), (&car_drives[car.drive], car)]
                .map(|(stages, it)| stages.iter().map(|&(segment, start)| (segment, it.odometer - start)));
            if own.clone().any(|own| theirs.clone().any(|theirs| is_foreseen(own, theirs))) {
                continue;
            }
            let [way, car_way] = [own, theirs].map(|stages| {
                Vec::from_iter(stages.rev().filter(|it| it.1 >= 0.0).map(|(id, s)| (map.name(id), s.round())))
            });
            gaps.entry([way[0].0, car_way[0].0]).or_insert(format!("{way:?} and {car_way:?}"));
        }
    }
    gaps
}

/// Three crossroads of lanes 3.2 m wide, with so many metres of street between them and a U-turn from every arm.
fn close_crossroads(street: f64) -> Network {
    let mut builder = NetworkBuilder::new(Side::Right);
    let pitch = street + 12.0;
    let mut lane = |[from, to]: [Vector2<f64>; 2]| {
        let (name, along) =
            (format!("{:.0},{:.0}>{:.0},{:.0}", from.x, from.y, to.x, to.y), (to - from).normalize());
        let right = Vector2::new(along.y, -along.x) * 1.6;
        let ends = [from + right + along * 6.0, to + right - along * 6.0].map(Into::into);
        let road = builder.road(&name);
        (from, to, builder.lane(road, SegmentSpec::through(name, &ends, 3.2)))
    };
    let centres = [0.0, 1.0, 2.0].map(|it| Vector2::new(it * pitch, 0.0));
    let mut streets = vec![[centres[0], centres[1]], [centres[1], centres[2]]];
    streets.extend([[centres[0], Vector2::new(-60.0, 0.0)], [centres[2], centres[2] + Vector2::x() * 60.0]]);
    streets.extend(centres.iter().flat_map(|&it| [-60.0, 60.0].map(|y| [it, it + Vector2::y() * y])));
    let lanes = Vec::from_iter(streets.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).map(&mut lane));
    for centre in centres {
        let junction = builder.junction(format!("{:.0}", centre.x));
        for (.., from) in lanes.iter().filter(|it| it.1 == centre) {
            for (.., to) in lanes.iter().filter(|it| it.0 == centre) {
                let curve = builder.curve(*from, *to);
                builder.connector(junction, *from, *to, curve);
            }
        }
    }
    builder.build().expect("it is sound")
}

#[test]
fn zones_cover_every_contact_between_close_crossroads_with_u_turns() {
    for street in [8.0, 13.0, 30.0] {
        let map = close_crossroads(street);
        for size in [Dimensions::CAR, Dimensions::TRUCK, Dimensions::BUS] {
            let gaps = gaps_in_zones(&map, size, 150);
            assert!(gaps.is_empty(), "{street} m of street, {size:?}: {:#?}", gaps.values());
        }
    }
}
