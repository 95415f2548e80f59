//! Numbers for the words and branches that recur from sample to sample.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::NOBODY;

/// Later entries get no number, so that a mind with ever new words cannot fill the memory.
const MOST_ENTRIES: usize = 10_000;

/// It serializes as a list, in the order of the numbers.
#[derive(Default)]
pub struct Glossary<T>(BTreeMap<T, i32>);

impl<T: Ord> Glossary<T> {
    pub fn number<Q: Ord + ToOwned<Owned = T> + ?Sized>(&mut self, entry: &Q) -> i32
    where
        T: Borrow<Q>,
    {
        match self.0.get(entry) {
            Some(&number) => number,
            None if self.0.len() >= MOST_ENTRIES => NOBODY,
            None => {
                let number = self.0.len() as i32;
                self.0.insert(entry.to_owned(), number);
                number
            }
        }
    }
}

impl<T: Serialize> Serialize for Glossary<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_by_key(|(_, number)| **number);
        serializer.collect_seq(entries.into_iter().map(|(entry, _)| entry))
    }
}
