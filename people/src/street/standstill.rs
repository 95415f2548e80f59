//! Why somebody in the street stands still, in plain words.

use ca2rve_decision::explain::Explanation;
use ca2rve_deliberation::life::Journey;
use ca2rve_perception::{Perceiver, Region};
use ca2rve_traffic::protocol::Noticed;
use ca2rve_traffic::{Glimpse, Walker};

use super::Wayfarer;
use super::crossing::{AT_KERB, Stage};
use super::errand::Errand;
use crate::explaining::{NO_WAY, NOWHERE_TO_GO, SETTING_OFF, STANDING};

/// Somebody or something this near is in the way, in metres.
const IN_THE_WAY: f64 = 1.2;

impl Wayfarer {
    /// Adds to `explanation` whom they wait for, and why they stand if `body` does.
    pub fn explain(
        &self,
        explanation: Explanation,
        body: &Walker,
        perceiver: &Perceiver<Glimpse>,
    ) -> Explanation {
        let stands = self.has_fallen || body.velocity().norm() < STANDING;
        let explanation =
            explanation.with_standstill(stands.then(|| self.standstill(body, perceiver).into()));
        let awaited = self.waits_for.filter(|_| !self.has_fallen);
        awaited.into_iter().fold(explanation, |it, whom| it.waiting_for(whom, "crossing"))
    }

    fn standstill(&self, body: &Walker, perceiver: &Perceiver<Glimpse>) -> &'static str {
        let (memory, here) = (perceiver.memory(), body.position());
        let noticed = || memory.percepts().iter().map(|percept| percept.data().0);
        let hindrance = noticed().find_map(|it| match it {
            Noticed::Person(other) if (other.position - here.xy()).norm() < IN_THE_WAY => {
                Some("is held up by somebody in the way")
            }
            Noticed::Thing(thing, _) if thing.outward(here).1 < IN_THE_WAY => {
                Some("is held up by a vehicle or a thing in the way")
            }
            Noticed::NeedsRoom(_) => Some("leaves room for a vehicle that swings over the pavement"),
            _ => None,
        });
        let looked = memory.survey().looked_at(Region::Left).min(memory.survey().looked_at(Region::Right));
        match (self.stage, &self.errand) {
            _ if self.has_fallen => "lies hurt after a collision",
            (Stage::Crossing, _) if self.waits_for.is_some() => "stops on the road to let a vehicle pass",
            (Stage::Crossing, _) => hindrance.unwrap_or("steps out to cross"),
            _ if self.waits_for.is_some() => "waits at the kerb for a vehicle to pass",
            (Stage::Waiting { .. }, _) if noticed().any(|it| it == Noticed::Light(false)) => {
                "waits to cross at a red light"
            }
            (Stage::Waiting { since }, _) if looked <= since => "looks both ways before crossing",
            (Stage::Waiting { .. }, _) if (here - self.way.line().0).xy().norm() >= AT_KERB => {
                hindrance.unwrap_or("cannot get to the kerb")
            }
            (Stage::Waiting { .. }, _) => "waits for a standing vehicle to clear the crossing",
            (_, Errand::Stand(journey)) if self.way.has_ended() => match journey {
                Journey::Arrived => "has arrived",
                Journey::Barred => NO_WAY,
                _ => NOWHERE_TO_GO,
            },
            _ if self.way.has_ended() => "chooses where to go next",
            _ if self.set_speed.is_some_and(|speed| speed < STANDING) => "has been told to walk this slowly",
            _ => hindrance.unwrap_or(SETTING_OFF),
        }
    }
}
