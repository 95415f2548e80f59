//! Named, typed values that an agent's leaves share.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// The name of an entry of a [`Blackboard`], and its type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key<T> {
    name: Cow<'static, str>,
    of: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    /// A key that is known when the program is written.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), of: PhantomData }
    }

    /// One that is not, such as that of a port.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), of: PhantomData }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A value of any type that a [`Blackboard`] holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Entry {
    /// A `bool`, which is 1 or 0 as a parameter.
    Flag(bool),
    /// An `i64`.
    Whole(i64),
    /// An `f64`.
    Number(f64),
    /// A `u64`, such as an entity.
    Id(u64),
    /// An `[f64; 3]`.
    Point([f64; 3]),
    /// A `String`.
    Text(String),
}

/// A type that a [`Blackboard`] holds.
pub trait EntryType: Sized {
    /// Wraps it.
    fn into_entry(self) -> Entry;

    /// Unwraps it, unless `entry` is of another type.
    fn from_entry(entry: &Entry) -> Option<&Self>;
}

macro_rules! entry_types {
    ($($variant:ident($type:ty)),*) => {$(
        impl EntryType for $type {
            fn into_entry(self) -> Entry {
                Entry::$variant(self)
            }

            fn from_entry(entry: &Entry) -> Option<&Self> {
                if let Entry::$variant(value) = entry { Some(value) } else { None }
            }
        }
    )*};
}

entry_types!(Flag(bool), Whole(i64), Number(f64), Id(u64), Point([f64; 3]), Text(String));

/// A key was used with a type other than that of its entry.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the blackboard's `{key}` holds {found:?}, which is no {wanted}")]
pub struct TypeMismatch {
    key: String,
    found: Entry,
    wanted: &'static str,
}

/// One agent's values. An entry keeps its type until it is removed. An agent that gives it in
/// [`Leaves::blackboard`](crate::Leaves::blackboard) lets its tree read counts, times, scores and cases from it.
///
/// ```
/// use ca2rve_behavior_tree::{Blackboard, Key, Leaves, Node, Period, Status, Tree};
///
/// const PATIENCE: Key<f64> = Key::new("patience");
///
/// struct Guard(Blackboard);
/// impl Leaves<()> for Guard {
///     fn tick(&mut self, _: &()) -> Status {
///         self.0.set(&PATIENCE, 2.5).map_or(Status::Error, |()| Status::Success)
///     }
///
///     fn blackboard(&self) -> Option<&Blackboard> {
///         Some(&self.0)
///     }
/// }
///
/// let tree = Tree::new(Node::sequence([Node::leaf(()), Node::sleep(Period::seconds_from("patience"))]))?;
/// let (mut state, mut guard) = (tree.new_state(), Guard(Blackboard::new()));
/// let statuses = [0.0, 2.4, 2.5].map(|now| tree.tick(&mut state, now, &mut guard));
/// assert_eq!(statuses, [Status::Running, Status::Running, Status::Success]);
/// assert!(guard.0.get(&Key::<bool>::new("patience")).is_err());
/// # Ok::<(), ca2rve_behavior_tree::BuildError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blackboard {
    pub(crate) entries: BTreeMap<String, Entry>,
}

impl Blackboard {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value under `key`, if there is one.
    ///
    /// # Errors
    /// If it is of another type.
    pub fn get<T: EntryType>(&self, key: &Key<T>) -> Result<Option<&T>, TypeMismatch> {
        let Some(entry) = self.entries.get(key.name()) else { return Ok(None) };
        let mismatch = || TypeMismatch {
            key: key.name().into(),
            found: entry.clone(),
            wanted: std::any::type_name::<T>(),
        };
        T::from_entry(entry).map(Some).ok_or_else(mismatch)
    }

    /// Puts `value` under `key`. Only a new key allocates.
    ///
    /// # Errors
    /// If that holds another type. Nothing changes then.
    pub fn set<T: EntryType>(&mut self, key: &Key<T>, value: T) -> Result<(), TypeMismatch> {
        self.get(key)?;
        match self.entries.get_mut(key.name()) {
            Some(entry) => *entry = value.into_entry(),
            None => drop(self.entries.insert(key.name().into(), value.into_entry())),
        }
        Ok(())
    }

    /// Takes out whatever is under `key`.
    pub fn remove<T>(&mut self, key: &Key<T>) -> Option<Entry> {
        self.entries.remove(key.name())
    }

    /// All entries, in the order of their names.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|(name, entry)| (name.as_str(), entry))
    }

    pub(crate) fn number(&self, name: &str) -> Option<f64> {
        match *self.entries.get(name)? {
            Entry::Flag(flag) => Some(flag.into()),
            Entry::Whole(whole) => Some(whole as f64),
            Entry::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn holds_text(&self, name: &str, text: &str) -> bool {
        matches!(self.entries.get(name), Some(Entry::Text(held)) if held == text)
    }
}
