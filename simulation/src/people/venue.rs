//! The floor or the streets, as minds on foot sense and know them.

use ca2rve::deliberation::needs::Activities;
use ca2rve::emotion::Affect;
use ca2rve::emotion::occ::OccModel;
use ca2rve::explain::Explanation;
use ca2rve::people::daily::Occupation;
use ca2rve::people::{Explain, Fair, Fixture, Grounds, Park, PeopleError, Premises, Senses, Storey};
use ca2rve::{Clock, Species};

use super::mind::{Lore, Thinker};
use super::place::EXIT;
use crate::setup::Setup;

/// Where fear spreads, those who heed nothing else see faces this far, in metres.
const FACES: f64 = 4.0;

/// All of it follows from the settings, but for the seating and what the floor shows.
pub(super) struct Venue {
    pub premises: Premises,
    pub lore: Lore,
    /// Of those who look about, and of those who heed only signs and faces.
    species: [Species<Senses>; 2],
}

impl Venue {
    pub fn new(
        grounds: Grounds,
        storey: Option<Storey>,
        mut fixtures: Vec<Fixture>,
        setup: &Setup,
    ) -> Result<Self, PeopleError> {
        let contagion = storey.is_some() && setup.settings.floor.as_ref().is_some_and(|it| it.contagion);
        for (number, (name, outside)) in storey.iter().flat_map(|it| it.exits().enumerate()) {
            let middle =
                outside.iter().map(|it| it.coords).sum::<nalgebra::Vector2<f64>>() / outside.len() as f64;
            let point = storey.as_ref().and_then(|it| it.way_into(number, middle.into()));
            fixtures.extend(point.map(|point| Fixture::new(name, EXIT, point)));
        }
        let mut premises = Premises::new(&grounds);
        fixtures.iter().try_for_each(|it| premises.place(it.clone()).map(drop))?;
        let occ = if contagion { OccModel::builder() } else { OccModel::builder().contagion(0.0, FACES) };
        let occ = occ.build().map_err(|error| PeopleError::Plan(error.to_string()))?;
        let feeling = |senses: Senses| {
            let species = senses.species().with_emotion(setup.people.emotion().cloned());
            setup.people.occ().cloned().map(Affect::from).into_iter().fold(species, Species::with_affect)
        };
        let lore = Lore {
            park: Park::new(grounds.clone(), Activities::playground()?),
            fair: Fair::new(grounds.clone(), occ, EXIT).with_directory(fixtures),
            lifestyle: Occupation::FullTime.lifestyle()?,
            storey,
            grounds,
        };
        let heedless = Senses::default().with_sight(if contagion { FACES } else { 0.0 })?;
        Ok(Self { premises, lore, species: [feeling(Senses::default()), feeling(heedless)] })
    }

    fn species_of(&self, thinker: &Thinker) -> &Species<Senses> {
        &self.species[usize::from(!thinker.mind().looks_about())]
    }

    pub fn think(&self, thinker: &mut Thinker, clock: Clock) {
        thinker.think(self.species_of(thinker), &self.lore, self.premises.surroundings(), clock);
        thinker.act(&(), clock);
    }

    pub fn explain(&self, thinker: &Thinker, now: f64) -> Explanation {
        let (species, perceiver) = (self.species_of(thinker), thinker.perceiver());
        let explanation = Explanation::new(thinker.body().id(), now)
            .with_gaze(self.species[0].sensor().gaze(perceiver.gaze().yaw()))
            .with_percepts(perceiver.memory().percepts().iter().map(|it| self.premises.belief(it, now)))
            .with_character(thinker.character(), species.emotion());
        thinker.body().explain(thinker.intent(), thinker.mind().explain(&self.lore, explanation))
    }
}
