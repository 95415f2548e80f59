//! Overtaking a cyclist or a halted vehicle on the opposing lane.

use super::speed::{FIRM, PLANNED, sidestep_speed};
use super::thought::Thought;
use crate::ObjectId;
use crate::perception::Region;
use crate::road::{Halting, Opposing, Passing, Seen, Sidestep, Slow, VehicleKind};
use crate::traffic_models::{stopping_distance, time_to_cover};

/// The room left beside a cyclist and beside a halted vehicle, and the distance to pull out over.
const MOVING: (f64, f64) = (1.5, 20.0);
const HALTED: (f64, f64) = (0.7, 11.0);
/// The share of pulling in after which the opposing lane is clear again.
const BACK_IN_LANE: f64 = 0.7;
/// The share of pulling out up to which a driver can still think better of it.
const ABORTABLE: f64 = 0.3;
/// The share of its range of sight that a driver uses, leaving the rest to whoever comes into view.
const OWN_SHARE: f64 = 0.62;
/// The metres beyond its plan at which a driver gives up, and the gap behind at which it pulls in.
const OVERDUE: f64 = 10.0;
const DROPPED_BACK: f64 = 3.0;
/// A driver overtakes only somebody who is this much slower than it can go, in m/s.
const WORTHWHILE: f64 = 2.5;

impl Thought<'_, '_> {
    #[inline]
    pub fn is_held_up(&self) -> bool {
        self.controls.passing.is_some()
            || self.percepts.iter().any(|percept| matches!(percept.data().0, Seen::Slow(_)))
    }

    #[cold]
    pub fn overtake(&mut self) {
        let (mut slow, mut opposing) = (None, None);
        for percept in self.percepts {
            match percept.data().0 {
                Seen::Slow(it)
                    if slow.is_none_or(|(_, nearer): (_, Slow)| it.rear.touch < nearer.rear.touch) =>
                {
                    slow = Some((percept.object(), it))
                }
                Seen::Opposing(it) if percept.time() == self.now => opposing = Some(it),
                _ => {}
            }
        }
        if let Some(passing) = self.controls.passing {
            return self.go_on_passing(passing, slow.map(|(_, it)| it), opposing);
        }
        let Some((id, slow)) = slow else { return };
        if let Some((passing, sidestep)) = opposing.and_then(|opposing| self.plan_pass(id, &slow, &opposing))
        {
            (self.controls.passing, self.controls.course.sidestep) =
                (Some(passing), Some(Box::new(sidestep)));
        } else if slow.halting != Halting::No {
            // Hanging back leaves room to pull out.
            let line = slow.rear.touch + stopping_distance(f64::from(slow.rear.speed), 3.5) - HALTED.1;
            if stopping_distance(self.speed, FIRM) < line - self.odometer + 1.0 {
                self.stop_before(line, PLANNED);
            }
        }
    }

    /// The reading from which the vehicle may pull in, were `slow` to stand still.
    fn past(&self, slow: &Slow) -> f64 {
        let head_start = if slow.halting == Halting::No { 2.0 } else { -0.5 };
        slow.rear.touch + f64::from(slow.length) + self.body.size().length() - head_start
    }

    fn plan_pass(&self, whom: ObjectId, slow: &Slow, opposing: &Opposing) -> Option<(Passing, Sidestep)> {
        let is_parked = slow.halting == Halting::Parked && slow.rear.speed == 0.0;
        let rides =
            slow.halting == Halting::No && slow.rear.speed > 2.0 && self.body.kind() != VehicleKind::Bicycle;
        let course = &self.controls.course;
        let steering = self.body.is_swerving()
            || course.sidestep.as_ref().is_some_and(|step| step.back + step.over > self.odometer);
        if !(is_parked || rides) || steering || !self.driving.habits().overtake || self.has_crossers_ahead() {
            return None;
        }
        let ((clearance, over), theirs) =
            if is_parked { (HALTED, 0.0) } else { (MOVING, f64::from(slow.top_speed)) };
        let lateral =
            f64::from(slow.edge) + clearance + self.body.size().width() / 2.0 + self.body.kerbward();
        let pace = sidestep_speed(lateral, over).min(self.desired_speed);
        let pull = self.wits.style.acceleration().min(self.body.greatest_acceleration());
        let seconds_for =
            |distance: f64, pull: f64| time_to_cover(distance, self.speed.min(pace), pull, pace);
        // It must be out before it has caught up, even at its briskest.
        let caught_up = 0.8 * over - f64::from(slow.rear.speed) * seconds_for(0.8 * over, pull);
        if pace < theirs + WORTHWHILE
            || self.speed > pace + 0.5
            || caught_up > slow.rear.touch - self.odometer
        {
            return None;
        }
        let (sight, to_gain) = (self.survey.reach(Region::Ahead), self.past(slow) - self.odometer);
        let mut distances = (over as u32..sight as u32).map(f64::from);
        let back =
            distances.find(|&distance| distance - theirs * seconds_for(distance, 0.8 * pull) >= to_gain)?;
        let needed = back + BACK_IN_LANE * over;
        let limit = self.map[opposing.lane].speed_limit(0.0);
        let unseen_can_stop =
            needed + stopping_distance(limit, FIRM) + 0.5 * limit < sight && needed < OWN_SHARE * sight;
        let seen_is_far =
            opposing.oncoming - self.odometer > needed + limit * seconds_for(needed, 0.8 * pull);
        let room =
            slow.room_to.min(opposing.usable_to).min(self.stop_line()) - self.odometer > back + over + 3.0;
        let sidestep = Sidestep {
            out: self.odometer,
            back: self.odometer + back,
            over,
            lateral: -self.map.driving_side().sign() * lateral,
        };
        let passing = Passing {
            whom,
            opposing: opposing.lane,
            opposing_start: opposing.start,
            clear_at: self.odometer + needed,
            give_up_at: sidestep.back + OVERDUE,
        };
        let (lane, s) = self.body.place();
        let is_straight = (0..=4).all(|part| {
            self.map[lane].bend_speed_squared(s + needed * f64::from(part) / 4.0)
                > (pace + WORTHWHILE).powi(2)
        });
        (unseen_can_stop && seen_is_far && room && is_straight).then_some((passing, sidestep))
    }

    fn go_on_passing(&mut self, passing: Passing, slow: Option<Slow>, opposing: Option<Opposing>) {
        let step = self.controls.course.sidestep.as_deref().copied();
        let Some(mut step) = step.filter(|step| self.odometer < step.back + step.over) else {
            self.controls.passing = None;
            return;
        };
        let soon = self.odometer + (self.speed + 4.0 * self.dt) * self.dt + 0.1;
        let behind = slow.filter(|slow| slow.rear.touch > self.odometer + 0.5);
        if let Some(slow) = slow.filter(|slow| self.odometer < step.back && self.past(slow) > soon) {
            let (gap, moves) = (slow.rear.touch - self.odometer, slow.halting == Halting::No);
            let too_slow = moves && self.odometer > passing.give_up_at;
            let in_time = moves && self.odometer < step.out + ABORTABLE * step.over;
            let has_dropped_back = too_slow && gap > DROPPED_BACK && self.speed < f64::from(slow.rear.speed);
            let surprised = in_time && opposing.is_some_and(|it| it.oncoming.is_finite());
            step.back = if surprised || has_dropped_back { self.odometer } else { step.back.max(soon) };
            if too_slow && slow.rear.speed > 1.0 {
                self.at_most(-PLANNED);
            }
        }
        if let Some(slow) = behind.filter(|_| self.odometer >= step.back) {
            self.keep_behind(slow.rear, 0.0);
        }
        self.controls.passing = Some(Passing { clear_at: step.back + BACK_IN_LANE * step.over, ..passing });
        if let Some(own) = &mut self.controls.course.sidestep {
            **own = step;
        }
    }
}
