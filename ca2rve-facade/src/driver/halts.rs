//! Planned halts, such as those of a bus.

use super::thought::Thought;
use crate::Error;
use crate::error::within;
use crate::road::{Halting, Seen};
use crate::road_network::{Dimensions, Network, SegmentId, Side};

/// A halt is shown this far before it, and moving off this many seconds before.
const SHOWN_FROM: f64 = 60.0;
const WARNING: f64 = 3.0;
/// A vehicle that stands this near to its halt has reached it.
const REACHED: f64 = 1.5;

/// A place at which a driver halts for a while.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Halt {
    lane: SegmentId,
    front: f64,
    seconds: f64,
    until: f64,
}

impl Halt {
    /// A halt of `seconds` with the front bumper `front` metres along `lane`, or as near to there
    /// as a vehicle can stand clear of junctions.
    ///
    /// # Errors
    /// If `lane` is not a lane of `map`, `front` is not on it, or `seconds` is not 0 to 10⁸.
    pub fn new(map: &Network, lane: SegmentId, front: f64, seconds: f64) -> Result<Self, Error> {
        let segment = map.segment(lane).filter(|segment| segment.road().is_some());
        let segment = segment.ok_or_else(|| Error::Misplaced {
            lane: map.name(lane).into(),
            cause: "it is not a lane of this map",
        })?;
        let front = within("the place on the lane", front, 0.0..=segment.length())?;
        Ok(Self { lane, front, seconds: within("the length of a halt", seconds, 0.0..=1e8)?, until: 0.0 })
    }

    /// The same halt, lasting at least until `time`.
    ///
    /// # Errors
    /// Outside 0 to 10⁸.
    pub fn until(self, time: f64) -> Result<Self, Error> {
        Ok(Self { until: within("the end of a halt", time, 0.0..=1e8)?, ..self })
    }

    /// Its lane.
    pub fn lane(&self) -> SegmentId {
        self.lane
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Halts {
    pub to_come: Vec<Halt>,
    /// When the current one ends.
    leaving_at: Option<f64>,
}

impl Halts {
    pub fn put_first(&mut self, halt: Halt) {
        self.to_come.insert(0, halt);
        self.leaving_at = None;
    }

    pub fn drop_first(&mut self) {
        self.to_come.drain(..self.to_come.len().min(1));
        self.leaving_at = None;
    }
}

impl Thought<'_, '_> {
    /// The index and the place of the first halt on the course that the vehicle has not passed.
    fn next_halt(&self) -> Option<(usize, f64)> {
        let place = |halt: &Halt| {
            let road = self.map.segment(halt.lane)?.road();
            let stages =
                self.controls.course.stages.iter().filter(|stage| self.map[stage.segment].road() == road);
            let mut places = stages.map(|stage| {
                let (clear, s) = (self.map[stage.segment].changeable(), halt.front - Dimensions::OVERHANG);
                stage.start + if clear.is_empty() { s } else { s.clamp(clear.start, clear.end) }
            });
            places.find(|&place| place > self.odometer - REACHED)
        };
        self.wits
            .halts
            .to_come
            .iter()
            .take(2)
            .enumerate()
            .find_map(|(index, halt)| Some((index, place(halt)?)))
    }

    #[cold]
    pub fn keep_halts(&mut self) {
        let next = self.next_halt();
        self.controls.course.halt = next.map(|(_, place)| place);
        let near = next.is_some_and(|(_, place)| place - self.odometer < SHOWN_FROM);
        self.controls.halting = if near { Halting::Shortly } else { Halting::No };
        let Some((index, _)) = next.filter(|&(_, place)| place - self.odometer < REACHED && self.speed < 0.1)
        else {
            return;
        };
        let halts = &mut self.wits.halts;
        let halt = halts.to_come[index];
        let leaving_at = *halts.leaving_at.get_or_insert(halt.until.max(self.now + halt.seconds));
        if self.now < leaving_at - WARNING {
            self.controls.halting = Halting::Parked;
        } else if self.now >= leaving_at
            && !self.percepts.iter().any(|percept| matches!(percept.data().0, Seen::Overtaker(_)))
        {
            halts.to_come.drain(..=index);
            (halts.leaving_at, self.controls.course.halt, self.controls.halting) = (None, None, Halting::No);
        }
    }

    /// With a halt to come on this road: the side on which its lane lies, unless it is this one.
    #[inline]
    pub fn side_of_halt(&self) -> Option<Option<Side>> {
        self.controls.course.halt?;
        let (lane, wanted) = (self.body.place().0, self.wits.halts.to_come[self.next_halt()?.0].lane);
        let lies = |side: &Side| {
            let beside = |lane: &SegmentId| self.map[*lane].neighbour(*side);
            std::iter::successors(beside(&lane), beside).any(|other| other == wanted)
        };
        (self.map[lane].road() == self.map[wanted].road())
            .then(|| [Side::Left, Side::Right].into_iter().find(lies))
    }
}
