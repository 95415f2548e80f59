use std::collections::VecDeque;

use crate::Tag;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::error::within;
use crate::error::{Result, duration, elapsed, instant};

/// Facts are kept for this many days, and never more than this many of them.
const DAYS_KEPT: f64 = 14.0;
const MOST_FACTS: usize = 256;
/// A fact belongs to a pattern if it falls within this share of a day of it: an hour and a half.
const TOLERANCE: f64 = 1.5 / 24.0;
/// A pattern of less confidence is no rule.
const CREDIBLE: f64 = 0.5;

/// Level 1: something happened. `T` says what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Fact<T> {
    /// What.
    pub topic: T,
    /// When it began, in seconds from a midnight.
    pub time: f64,
    /// For how many seconds.
    pub length: f64,
    /// Where, if that is known.
    pub site: Option<Tag>,
}

deserialize_checked!(
    Fact<T> as "Fact" { topic: T, time: f64, length: f64, site: Option<Tag> },
    |it| instant(it.time).and(elapsed(it.length))
);

/// Level 2: facts of one topic that fall at about the same time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pattern {
    /// Their mean start, in seconds after midnight.
    pub time_of_day: f64,
    /// Their mean length.
    pub length: f64,
    /// On how many days they fell.
    pub days: u32,
    /// Where, if it was always the same place.
    pub site: Option<Tag>,
}

/// Level 3: "each day, at this time".
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Rule {
    /// Seconds after midnight.
    pub time_of_day: f64,
    /// For how many seconds.
    pub length: f64,
    /// The days on which it held, over one more than the days on which it could have.
    pub confidence: f64,
}

deserialize_checked!(
    Rule as "Rule" { time_of_day: f64, length: f64, confidence: f64 },
    |it| {
        within("the time of day", it.time_of_day, 0.0..=1e9)?;
        elapsed(it.length)?;
        within("a confidence", it.confidence, 0.0..=1.0)
    }
);

/// Anticipatory learning at its three levels (section 4.2). The constants are this project's choice.
///
/// Patterns and rules are drawn from the last two weeks' facts, so a rule that stops holding is dropped.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Habits<T> {
    day: f64,
    /// The facts are complete from this time on.
    since: f64,
    facts: VecDeque<Fact<T>>,
}

deserialize_checked!(
    Habits<T> as "Habits" { day: f64, since: f64, facts: VecDeque<Fact<T>> },
    |it| {
        duration("the length of a day", it.day)?;
        instant(it.since)?;
        within("the number of facts", it.facts.len() as f64, 0.0..=MOST_FACTS as f64)
    }
);

impl<T: Copy + PartialEq> Habits<T> {
    /// Starts to watch at `now`, in a world whose `day` has so many seconds.
    ///
    /// # Errors
    /// Unless the day is from 0.001 to 10⁹ and the time within ±10¹².
    pub fn new(day: f64, now: f64) -> Result<Self> {
        Ok(Self { day: duration("the length of a day", day)?, since: instant(now)?, facts: VecDeque::new() })
    }

    /// Notes what has just ended, having begun at `time`.
    ///
    /// # Errors
    /// Unless the time is within ±10¹² and the length from 0 to 10¹².
    pub fn note(&mut self, topic: T, time: f64, length: f64, site: Option<Tag>) -> Result<()> {
        self.facts.push_back(Fact { topic, time: instant(time)?, length: elapsed(length)?, site });
        self.since = self.since.max(time - DAYS_KEPT * self.day);
        while let Some(oldest) = self.facts.front()
            && (oldest.time < self.since || self.facts.len() > MOST_FACTS)
        {
            self.since = self.since.max(oldest.time);
            self.facts.pop_front();
        }
        Ok(())
    }

    /// Adds `seconds` to every time, and so to the times of day. After loading into a game whose clock starts again at 0, pass minus the time of
    /// saving.
    ///
    /// # Errors
    /// If that takes a time beyond ±10¹². Nothing changes then.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<()> {
        crate::error::shift(self.times(), seconds)
    }

    pub(crate) fn times(&mut self) -> impl Iterator<Item = &mut f64> {
        self.facts.iter_mut().map(|fact| &mut fact.time).chain([&mut self.since])
    }

    /// The facts that are kept, in the order in which they were noted.
    pub fn facts(&self) -> impl Iterator<Item = &Fact<T>> {
        self.facts.iter()
    }

    fn recent(&self, topic: T, now: f64) -> impl Iterator<Item = &Fact<T>> {
        self.facts().filter(move |fact| fact.topic == topic && fact.time >= now - DAYS_KEPT * self.day)
    }

    fn watched(&self, now: f64) -> f64 {
        ((now - self.since) / self.day).clamp(0.0, DAYS_KEPT)
    }

    /// How often a day `topic` has happened up to `now`.
    pub fn per_day(&self, topic: T, now: f64) -> f64 {
        self.recent(topic, now).count() as f64 / self.watched(now).max(1.0)
    }

    /// The patterns of `topic` up to `now`, by time of day.
    pub fn patterns(&self, topic: T, now: f64) -> Vec<Pattern> {
        let mut found: Vec<(Pattern, f64)> = Vec::new();
        for fact in self.recent(topic, now) {
            let offset = |pattern: &Pattern| libm::remainder(fact.time - pattern.time_of_day, self.day);
            let nearest = found.iter_mut().min_by(|a, b| offset(&a.0).abs().total_cmp(&offset(&b.0).abs()));
            match nearest.filter(|(pattern, _)| offset(pattern).abs() <= TOLERANCE * self.day) {
                // A repeat on the same day confirms nothing.
                Some((_, latest)) if (fact.time - *latest).abs() < self.day / 2.0 => {}
                Some((pattern, latest)) => {
                    (pattern.days, *latest) = (pattern.days + 1, fact.time);
                    let count = f64::from(pattern.days);
                    pattern.time_of_day =
                        (pattern.time_of_day + offset(pattern) / count).rem_euclid(self.day);
                    pattern.length += (fact.length - pattern.length) / count;
                    pattern.site = pattern.site.filter(|_| pattern.site == fact.site);
                }
                None => {
                    let time_of_day = fact.time.rem_euclid(self.day);
                    found.push((
                        Pattern { time_of_day, length: fact.length, days: 1, site: fact.site },
                        fact.time,
                    ));
                }
            }
        }
        found.sort_by(|a, b| a.0.time_of_day.total_cmp(&b.0.time_of_day));
        found.into_iter().map(|(pattern, _)| pattern).collect()
    }

    /// The rules of `topic` up to `now`: its patterns of a confidence above a half, by time of day.
    pub fn rules(&self, topic: T, now: f64) -> Vec<Rule> {
        let rule = |Pattern { time_of_day, length, days, .. }| {
            let days = f64::from(days);
            Rule { time_of_day, length, confidence: days / (self.watched(now).max(days) + 1.0) }
        };
        self.patterns(topic, now).into_iter().map(rule).filter(|rule| rule.confidence > CREDIBLE).collect()
    }
}
