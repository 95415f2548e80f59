use ca2rve_personality::Factor::*;
use ca2rve_personality::{Factor, Profile};

use super::fuzzy::{Fuzzy, infer};
use super::{Datum, Kind, Sound, unit};
use crate::Tag;
use Behaviour::*;

/// How an agent takes a datum (section 3.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Behaviour {
    /// Get to it.
    Seek,
    /// Look around freely.
    Explore,
    /// Put up with congestion.
    Wait,
    /// Get through congestion.
    Impatience,
    /// Get away.
    Panic,
    /// Ask or tell.
    Communicate,
    /// Forget it.
    Ignore,
}

/// Situation assessment: the layers for goals, movement, audio and objects in turn (Eq. 1 to 4), until
/// one does not ignore the datum. `pace` is the agent's speed as a share of what it wants.
pub fn assess(datum: &Datum, goal: Option<Tag>, pace: f64, profile: &Profile) -> Behaviour {
    let of = |factor: Factor| Fuzzy::of(unit(profile, factor));
    let related = Fuzzy::of(datum.relatedness(goal));
    let found = |behaviour: Option<Behaviour>| behaviour.filter(|&it| it != Ignore);
    found(by_goal(related))
        .or_else(|| found(by_movement(datum, Fuzzy::of(pace), &of)))
        .or_else(|| found(by_audio(datum.sound, &of)))
        .or_else(|| found(by_object(datum, related, of(Extraversion))))
        .unwrap_or(Ignore)
}

fn by_goal(related: Fuzzy) -> Option<Behaviour> {
    infer(&[(&[related.high], Seek), (&[related.medium], Explore), (&[related.low], Ignore)])
}

/// Only silent people count as congestion, or nobody in a crush would heed a scream.
fn by_movement(datum: &Datum, pace: Fuzzy, of: &impl Fn(Factor) -> Fuzzy) -> Option<Behaviour> {
    if datum.kind != Kind::Agent || datum.sound.is_some() || pace.low == 0.0 {
        return None;
    }
    let (c, e, a) = (of(Conscientiousness), of(Extraversion), of(Agreeableness));
    // The traits pick the response, and the pace whether there is one.
    let response = infer(&[
        (&[a.high], Wait),
        (&[a.medium, c.high], Wait),
        (&[a.medium, c.medium, e.medium.max(e.low)], Wait),
        (&[a.medium, c.medium, e.high], Impatience),
        (&[a.medium, c.low], Impatience),
        (&[a.low], Impatience),
    ])?;
    infer(&[(&[pace.medium.max(pace.high)], Ignore), (&[pace.low], response)])
}

fn by_audio(sound: Option<Sound>, of: &impl Fn(Factor) -> Fuzzy) -> Option<Behaviour> {
    let (c, e, n) = (of(Conscientiousness), of(Extraversion), of(Neuroticism));
    match sound? {
        Sound::Scream => infer(&[
            (&[n.high], Panic),
            (&[n.medium, c.low.max(c.medium)], Panic),
            (&[n.medium, c.high], Ignore),
            (&[n.low, e.high], Communicate),
            (&[n.low, e.low.max(e.medium)], Ignore),
        ]),
        Sound::Talking => infer(&[(&[e.high], Communicate), (&[e.low.max(e.medium)], Ignore)]),
        Sound::Other => None,
    }
}

fn by_object(datum: &Datum, related: Fuzzy, e: Fuzzy) -> Option<Behaviour> {
    let is = |holds: bool| f64::from(u8::from(holds));
    let (booth, noise) =
        (is(datum.kind == Kind::Booth && !datum.familiar), is(datum.sound == Some(Sound::Other)));
    infer(&[
        (&[related.low, e.low.max(e.medium)], Ignore),
        (&[booth, related.low, e.high], Explore),
        (&[noise, e.high], Seek),
    ])
}
