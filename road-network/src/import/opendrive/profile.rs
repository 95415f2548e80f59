//! Quantities that are given as one cubic after another along a road.

use crate::import::ImportError;
use crate::import::xml::Element;

/// Records that begin closer together than this begin at one place, and the later in the file wins.
const SAME_PLACE: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Cubic(pub [f64; 4]);

impl Cubic {
    pub fn read(element: Element<'_>, keys: [&str; 4]) -> Result<Self, ImportError> {
        let [a, b, c, d] = keys.map(|key| element.number_or(key, 0.0));
        Ok(Self([a?, b?, c?, d?]))
    }

    pub fn at(self, x: f64) -> f64 {
        let [a, b, c, d] = self.0;
        a + x * (b + x * (c + x * d))
    }

    pub fn slope(self, x: f64) -> f64 {
        let [_, b, c, d] = self.0;
        b + x * (2.0 * c + x * 3.0 * d)
    }
}

/// Records that each hold from their `s` to that of the next.
#[derive(Clone)]
pub(super) struct Records<T>(Vec<(f64, T)>);

impl<T> Records<T> {
    /// Each record begins at `origin` plus its attribute `key`.
    pub fn read<'a>(
        elements: impl Iterator<Item = Element<'a>>,
        (origin, key): (f64, &str),
        mut read: impl FnMut(Element<'a>) -> Result<T, ImportError>,
    ) -> Result<Self, ImportError> {
        let mut records: Vec<(f64, T)> = Vec::new();
        for element in elements {
            let s = origin + element.number_or(key, 0.0)?;
            records.pop_if(|(before, _)| (*before - s).abs() < SAME_PLACE);
            records.push((s, read(element)?));
        }
        records.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self(records))
    }

    /// The record in force at `s`. There is none before the first.
    pub fn holding(&self, s: f64) -> Option<&(f64, T)> {
        self.0[..self.0.partition_point(|record| record.0 <= s + SAME_PLACE)].last()
    }

    pub fn first(&self) -> Option<&(f64, T)> {
        self.0.first()
    }

    pub fn starts(&self) -> impl Iterator<Item = f64> + '_ {
        self.0.iter().map(|record| record.0)
    }
}

pub(super) type Profile = Records<Cubic>;

impl Profile {
    pub fn cubics<'a>(
        elements: impl Iterator<Item = Element<'a>>,
        start: (f64, &str),
    ) -> Result<Self, ImportError> {
        Self::read(elements, start, |element| Cubic::read(element, ["a", "b", "c", "d"]))
    }

    /// The value at `s`, or 0 before the first record.
    pub fn at(&self, s: f64) -> f64 {
        self.holding(s).map_or(0.0, |(from, cubic)| cubic.at(s - from))
    }

    /// The value at `s`, or the first value before the first record.
    pub fn extended(&self, s: f64) -> Option<f64> {
        self.first().map(|(first, _)| self.at(s.max(*first)))
    }
}
