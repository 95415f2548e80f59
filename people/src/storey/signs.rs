//! What can be seen of exits, their queues and doors.

use ca2rve_deliberation::Tag;
use ca2rve_perception::{Modality, ObjectId, SensoryStore, Stimulus, Viewpoint};

use super::{Door, Doors, LEAF, Storey};
use crate::{Cue, Grounds, Point, Sort, Surroundings, at_head};

/// Exits and doors have ids from here on.
const FIRST_EXIT: u64 = 1 << 40;
const FIRST_DOOR: u64 = 1 << 41;
/// They are signed, and people look round for them, so they are seen all round and this far, in metres.
const RANGE: f64 = 40.0;
/// Somebody this near to an exit is in its queue.
const QUEUE: f64 = 8.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Signs {
    /// The mouth of each exit, and in order the distances of those who are in its sight and nearer to it than to any other.
    exits: Vec<(Point, Vec<f64>)>,
    /// Each with whether it is closed.
    doors: Vec<(Door, bool)>,
}

impl Signs {
    pub fn new(storey: &Storey, closed: &Doors) -> Self {
        let doors =
            storey.doors.iter().enumerate().map(|(number, door)| (door.clone(), closed.contains(&number)));
        Self { exits: storey.exits.iter().map(|it| (it.mouth, Vec::new())).collect(), doors: doors.collect() }
    }

    /// The number of the exit or the door that a percept is of.
    pub fn number(id: ObjectId) -> usize {
        (id.0 % FIRST_EXIT) as usize
    }

    pub fn count_queues(&mut self, grounds: &Grounds, people: impl Iterator<Item = Point>) {
        self.exits.iter_mut().for_each(|(_, queue)| queue.clear());
        // A doorway has the number of its door.
        let is_shut = |exit: usize, mouth: Point| {
            self.doors
                .get(exit)
                .is_some_and(|(door, is_closed)| *is_closed && (door.before(mouth, 0.0) - mouth).norm() < 0.5)
        };
        let open: Vec<_> = self
            .exits
            .iter()
            .map(|it| it.0)
            .enumerate()
            .filter(|&(exit, mouth)| !is_shut(exit, mouth))
            .collect();
        for position in people {
            let nearest = open
                .iter()
                .map(|&(exit, mouth)| ((mouth - position).norm(), exit, mouth))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((distance, exit, _)) =
                nearest.filter(|it| it.0 < QUEUE && grounds.in_sight(position, it.2))
            {
                self.exits[exit].1.push(distance);
            }
        }
        self.exits.iter_mut().for_each(|(_, queue)| queue.sort_unstable_by(f64::total_cmp));
    }

    pub fn report(&self, world: &Surroundings, viewpoint: &Viewpoint, store: &mut SensoryStore<Cue>) {
        let eye = viewpoint.position().xy();
        let mut show = |id: u64, point: Point, cue: &dyn Fn() -> Cue| {
            if (point - eye).norm() < RANGE && world.grounds.in_sight(eye, point) {
                store.add(Stimulus::new(ObjectId(id), Modality::Semantic, at_head(point), cue()));
            }
        };
        for (id, (mouth, queue)) in (FIRST_EXIT..).zip(&self.exits) {
            let ahead = || queue.partition_point(|&distance| distance < (mouth - eye).norm());
            show(id, *mouth, &|| Cue::new(Sort::Exit, Tag(u16::try_from(ahead()).unwrap_or(u16::MAX))));
        }
        for (id, (door, is_closed)) in (FIRST_DOOR..).zip(&self.doors) {
            let sort = if *is_closed { Sort::ClosedDoor } else { Sort::OpenDoor };
            show(id, door.before(eye, LEAF), &|| Cue::new(sort, Tag(u16::MAX)));
        }
    }
}
