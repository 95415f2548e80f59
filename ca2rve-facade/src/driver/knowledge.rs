//! What all drivers know and share: the map, the tree, the mapping and the habits.

use std::sync::{Arc, Mutex, PoisonError};

use super::style::Parameters;
use super::{Strategy, Style};
use crate::Error;
use crate::behavior_tree::{Flowchart, Tree};
use crate::emotion::Incident;
use crate::personality::{Mapping, Profile};
use crate::road_network::{Access, Network, Router, SegmentId};

/// The incident of each second spent waiting (Seele 2021, section 7.2.1).
const WAITING: [f64; 2] = [0.2, 0.0];
/// The incident of having waived right of way, which also leaves resentment. This is an extension.
const WAIVING: [f64; 3] = [3.0, 0.0, 1.8];

/// What drivers do beyond following the rules of the road. Each is a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Habits {
    /// In a deadlock the most polite driver waives its right of way (Seele 2021, section 7.2.1).
    pub waive: bool,
    /// Extension: having waived is annoying and is long resented, so that nobody does it again and again.
    pub resent_waiving: bool,
    /// Extension: a driver who has run out of patience edges in, and others let it.
    pub insist: bool,
    /// Extension: when a driver is let through, a few behind it slip through as well.
    pub tag_along: bool,
    /// Extension: a driver whose way stays blocked takes another.
    pub reroute: bool,
    /// Extension: drivers in a queue move up for one who blocks a junction behind them.
    pub move_up: bool,
    /// Extension: in a gridlock a driver edges past standing vehicles where it truly fits.
    pub squeeze: bool,
    /// Extension: a driver overtakes cyclists and halted vehicles on the opposing lane.
    pub overtake: bool,
    /// Extension: a driver predicts when a person will reach the road, and slows down where a
    /// crosswalk is hidden.
    pub anticipate: bool,
}

impl Habits {
    /// Everything on. This is the default.
    pub const ALL: Self = Self {
        waive: true,
        resent_waiving: true,
        insist: true,
        tag_along: true,
        reroute: true,
        move_up: true,
        squeeze: true,
        overtake: true,
        anticipate: true,
    };
    /// The thesis's drivers, without extensions.
    pub const THESIS: Self = Self { waive: true, ..Self::NONE };
    /// Drivers who follow the rules whatever comes of it.
    pub const NONE: Self = Self {
        waive: false,
        resent_waiving: false,
        insist: false,
        tag_along: false,
        reroute: false,
        move_up: false,
        squeeze: false,
        overtake: false,
        anticipate: false,
    };

    /// These habits without those by which drivers get out of a jam.
    #[must_use]
    pub fn lawful(self) -> Self {
        Self { overtake: self.overtake, anticipate: self.anticipate, ..Self::NONE }
    }
}

impl Default for Habits {
    fn default() -> Self {
        Self::ALL
    }
}

fn check(tree: &Tree<Strategy>) -> Result<(), Error> {
    match tree.parameters().iter().find(|it| Style::default().parameter(it.name()).is_none()) {
        Some(unknown) => {
            Err(Error::Tree(format!("reads {{{}}}, which is no task parameter of theirs", unknown.name())))
        }
        None if tree.scripts().is_empty() => Ok(()),
        None => Err(Error::Tree("has a script, which drivers cannot run".into())),
    }
}

/// The long-term knowledge of a group of drivers.
#[derive(Debug)]
#[must_use]
pub struct Driving {
    map: Arc<Network>,
    tree: Tree<Strategy>,
    other_trees: Vec<Tree<Strategy>>,
    /// The main tree and then the others, where they can be compiled.
    flowcharts: Vec<Option<Flowchart<Strategy>>>,
    pub(super) has_stock_tree: bool,
    parameters: Parameters,
    habits: Habits,
    pub(crate) waiting: Option<Incident>,
    pub(super) waiving: Option<Incident>,
    pub(super) destinations: Vec<SegmentId>,
    /// Scratch space, one for each thread that is routing at the same moment.
    routers: Mutex<Vec<Router>>,
}

impl Driving {
    /// The stock tree, mapping and habits on `map`.
    pub fn new(map: Arc<Network>) -> Self {
        let lanes = map
            .segments()
            .filter(|(_, lane)| lane.access().admits(Access::VEHICLES) && !lane.changeable().is_empty());
        Self {
            destinations: lanes.map(|(id, _)| id).collect(),
            map,
            tree: Strategy::stock_tree(),
            other_trees: Vec::new(),
            flowcharts: vec![Strategy::stock_tree().flowchart()],
            has_stock_tree: true,
            parameters: Parameters::default(),
            habits: Habits::ALL,
            waiting: Incident::new(&WAITING).ok(),
            waiving: Incident::new(&WAIVING).ok(),
            routers: Mutex::default(),
        }
    }

    /// Replaces the task parameters that `mapping` names. [`mapping`](Self::mapping) lists them.
    ///
    /// # Errors
    /// If it names a parameter that drivers do not have, or a range that they cannot drive by.
    pub fn with_mapping(self, mapping: &Mapping) -> Result<Self, Error> {
        Ok(Self { parameters: self.parameters.with(mapping)?, ..self })
    }

    /// Whether [`with_mapping`](Self::with_mapping) would accept `mapping`.
    ///
    /// # Errors
    /// As for that method.
    pub fn check_mapping(mapping: &Mapping) -> Result<(), Error> {
        Parameters::default().with(mapping).map(drop)
    }

    /// Replaces the behaviour tree. Make drivers after this.
    ///
    /// # Errors
    /// If it has a script, or reads a parameter that drivers do not have.
    pub fn with_tree(mut self, tree: Tree<Strategy>) -> Result<Self, Error> {
        check(&tree)?;
        self.flowcharts[0] = tree.flowchart();
        Ok(Self { tree, has_stock_tree: false, ..self })
    }

    /// Adds a tree for a group of drivers, and returns its number for [`Driver::with_tree`](super::Driver::with_tree).
    ///
    /// # Errors
    /// If it has a script, reads a parameter that drivers do not have, or is the 1,001st.
    pub fn add_tree(&mut self, tree: Tree<Strategy>) -> Result<u16, Error> {
        check(&tree)?;
        if self.other_trees.len() >= 1000 {
            return Err(Error::Tree("is one too many".into()));
        }
        self.flowcharts.push(tree.flowchart());
        self.other_trees.push(tree);
        Ok(self.other_trees.len() as u16)
    }

    #[inline]
    pub(super) fn tree_of(&self, number: u16) -> &Tree<Strategy> {
        self.other_trees.get(usize::from(number).wrapping_sub(1)).unwrap_or(&self.tree)
    }

    #[inline]
    pub(super) fn flowchart_of(&self, number: u16) -> Option<&Flowchart<Strategy>> {
        self.flowcharts.get(usize::from(number)).unwrap_or(&self.flowcharts[0]).as_ref()
    }

    /// Replaces the habits.
    pub fn with_habits(self, habits: Habits) -> Self {
        Self { habits, ..self }
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Network {
        &self.map
    }

    /// The behaviour tree.
    #[inline]
    pub fn tree(&self) -> &Tree<Strategy> {
        &self.tree
    }

    /// The habits.
    #[inline]
    pub fn habits(&self) -> Habits {
        self.habits
    }

    /// The task parameters in use.
    pub fn mapping(&self) -> Mapping {
        self.parameters.to_mapping()
    }

    /// The style of a driver with this dynamic profile.
    pub fn style(&self, dynamic: &Profile) -> Style {
        self.parameters.style(dynamic)
    }

    pub(super) fn route<T>(&self, search: impl FnOnce(&mut Router) -> T) -> T {
        let pool = || self.routers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut router = pool().pop().unwrap_or_default();
        let found = search(&mut router);
        pool().push(router);
        found
    }
}
