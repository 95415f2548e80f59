//! Stand-ins for the participants, whose own answers are unpublished.

use ca2rve::deliberation::Result;
use ca2rve::deliberation::bdi::Respondent;
use ca2rve::emotion::occ::Emotion;
use ca2rve::keyed_rng;
use rand::{Rng, RngExt};

use super::published::{EMOTIONS, TABLES, TRAITS};

/// The source gives no deviations for traits and emotions, so these are this project's choice.
const TRAIT_SPREAD: f64 = 1.2;
/// An emotion's deviation, as a share of how far its mean lies above "none".
const EMOTION_SPREAD: f64 = 0.4;

/// A normal draw (Box and Muller), kept on a scale.
fn around(mean: f64, deviation: f64, (least, most): (f64, f64), rng: &mut impl Rng) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    (mean + deviation * radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>())).clamp(least, most)
}

/// One participant, drawn round the published means. `haste` scales the slow speeds of virtual reality.
pub(super) fn draw(seed: u64, number: u64, haste: f64) -> Result<Respondent> {
    let (mut rng, [speed, deviation]) = (keyed_rng(seed, number, 1), TABLES[2].people);
    let traits = TRAITS.map(|mean| around(mean, TRAIT_SPREAD, (1.0, 7.0), &mut rng));
    let emotions = Emotion::ALL.map(|emotion| {
        let mean = EMOTIONS.iter().find(|row| row.0 == emotion).map_or(1.0, |row| row.1[0]);
        around(mean, EMOTION_SPREAD * (mean - 1.0), (1.0, 5.0), &mut rng)
    });
    Respondent::new(traits, emotions, haste * around(speed, deviation, (0.15, 0.49), &mut rng))
}

/// The agent for a participant in a `setting` such as "S-R-S".
pub(super) fn agent(participant: &Respondent, setting: &str, rng: &mut dyn Rng) -> Result<Respondent> {
    let random = Respondent::random(rng)?;
    let source = |part| if setting.split('-').nth(part) == Some("S") { participant } else { &random };
    Ok(Respondent::mixed(source(0), source(1), source(2)))
}
