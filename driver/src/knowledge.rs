//! What all drivers know and share: the map, the trees and plug-ins, the mapping and the habits.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ca2rve_behavior_tree::Tree;
use ca2rve_decision::Error;
use ca2rve_emotion::Incident;
use ca2rve_personality::{Individuality, Mapping, Profile};
use ca2rve_road_network::{Network, RoadId, SegmentId};

use crate::appraise::{Appraisals, Incidents};
use crate::baseline::Baseline;
use crate::habits::Habits;
use crate::human_factors::HumanFactors;
use crate::plugin::{Plugins, Task, TaskParameters};
use crate::repertoire::Repertoire;
use crate::route::{Routing, room_to_follow};
use crate::strategy::Strategy;
use crate::style::{Parameters, Style};

/// The long-term knowledge of a group of drivers.
#[derive(Debug)]
#[must_use]
pub struct Driving {
    pub(crate) routing: Routing,
    tree: Tree<Strategy>,
    /// What drivers run unless they are of one of the groups, which are numbered from 1.
    main: Repertoire,
    groups: Vec<Repertoire>,
    pub(crate) parameters: Parameters,
    pub(crate) habits: Habits,
    pub(crate) human_factors: HumanFactors,
    pub(crate) incidents: Incidents,
    pub(crate) appraisals: Appraisals,
}

impl Driving {
    /// The stock tree, mapping and habits on `map`.
    pub fn new(map: Arc<Network>) -> Self {
        Self {
            routing: Routing::new(map),
            tree: Strategy::stock_tree(),
            main: Repertoire::default(),
            groups: Vec::new(),
            parameters: Parameters::default(),
            habits: Habits::ALL,
            human_factors: HumanFactors::default(),
            incidents: Incidents::default(),
            appraisals: Appraisals::default(),
        }
    }

    /// Replaces the stock task parameters that `mapping` names, and adds its others for trees and plug-ins to read.
    /// [`warnings`](Self::warnings) tells of those that nothing reads.
    ///
    /// # Errors
    /// If it gives a stock parameter a range that drivers cannot drive by.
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

    /// Replaces the behaviour tree. Give the mapping before this, and make drivers after it.
    ///
    /// # Errors
    /// If it has a script, or reads a parameter that drivers do not have.
    pub fn with_tree(self, tree: Tree<Strategy>) -> Result<Self, Error> {
        let plugins = Plugins::new().with_tree(tree.clone().map_leaves(Task::from));
        Ok(Self { tree, ..self.with_plugins(plugins)? })
    }

    /// Replaces the parts that `plugins` holds. Give the mapping before this, and add groups and make drivers
    /// after it.
    ///
    /// # Errors
    /// If two plug-ins of different types have one name, or if the tree has a script, calls a leaf or sets a port
    /// that is not there, or reads a parameter that drivers do not have.
    pub fn with_plugins(self, plugins: Plugins) -> Result<Self, Error> {
        Ok(Self { main: self.compile(plugins)?, ..self })
    }

    /// Adds a tree for a group of drivers, and returns its number for [`Driver::with_tree`](crate::Driver::with_tree).
    ///
    /// # Errors
    /// If it has a script, reads a parameter that drivers do not have, or is the 1,001st.
    pub fn add_tree(&mut self, tree: Tree<Strategy>) -> Result<u16, Error> {
        self.add_plugins(Plugins::new().with_tree(tree.map_leaves(Task::from)))
    }

    /// Adds a group of drivers who have `plugins`, and for the rest what all others have. Returns its number for
    /// [`Driver::with_tree`](crate::Driver::with_tree).
    ///
    /// # Errors
    /// As for [`with_plugins`](Self::with_plugins), and for the 1,001st group.
    pub fn add_plugins(&mut self, plugins: Plugins) -> Result<u16, Error> {
        let repertoire = self.compile(plugins)?;
        if self.groups.len() >= 1000 {
            return Err(Error::Tree("is one too many".into()));
        }
        self.groups.push(repertoire);
        Ok(self.groups.len() as u16)
    }

    fn compile(&self, plugins: Plugins) -> Result<Repertoire, Error> {
        // Saved state finds its type by name alone.
        let mut types = BTreeMap::new();
        for (name, plugin) in
            self.repertoires().map(|it| &it.plugins).chain([&plugins]).flat_map(|it| it.parts.identities())
        {
            let kind = plugin.map(|plugin| plugin.type_id());
            if kind.is_some() && *types.entry(name).or_insert(kind) != kind {
                return Err(Error::Plugin(format!("two plug-ins of different types are called `{name}`")));
            }
        }
        Repertoire::new(plugins.or(&self.main.plugins), &self.parameters)
    }

    fn repertoires(&self) -> impl Iterator<Item = &Repertoire> {
        [&self.main].into_iter().chain(&self.groups)
    }

    #[inline]
    pub(crate) fn repertoire(&self, number: u16) -> &Repertoire {
        self.groups.get(usize::from(number).wrapping_sub(1)).unwrap_or(&self.main)
    }

    /// A sentence for each added task parameter that no tree names and no plug-in asks for, with the nearest name
    /// that is read.
    pub fn warnings(&self) -> Vec<String> {
        let (asked, profile) = (RefCell::new(BTreeSet::new()), Profile::default());
        let (style, own) = (self.style(&profile), &self.parameters.own);
        let parameters = TaskParameters { asked: Some(&asked), ..TaskParameters::new(&style, own, &profile) };
        for repertoire in self.repertoires() {
            repertoire.parts.clone().unwrap_or_default().take_parameters(parameters, &repertoire.calls);
        }
        let mut read = asked.take();
        read.extend(self.repertoires().flat_map(Repertoire::read_by_tree).map(String::from));
        read.extend(Parameters::stock_names().map(String::from));
        let warning = |(name, _): (&str, _)| {
            let nearest = read.iter().min_by_key(|other| strsim::damerau_levenshtein(name, other))?;
            (nearest != name).then(|| {
                format!("nothing reads the task parameter `{name}`; the nearest that is read is `{nearest}`")
            })
        };
        own.iter().filter_map(warning).collect()
    }

    /// Replaces the habits.
    pub fn with_habits(self, habits: Habits) -> Self {
        Self { habits, ..self }
    }

    /// Replaces the limits that drivers have as people.
    pub fn with_human_factors(self, human_factors: HumanFactors) -> Self {
        Self { human_factors, ..self }
    }

    /// Those limits.
    pub fn human_factors(&self) -> HumanFactors {
        self.human_factors
    }

    /// Replaces what each occasion stirs in a driver.
    pub fn with_appraisals(self, appraisals: Appraisals) -> Self {
        Self { appraisals, ..self }
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Network {
        &self.routing.map
    }

    /// The stock tree, or the one that [`with_tree`](Self::with_tree) gave.
    #[inline]
    pub fn tree(&self) -> &Tree<Strategy> {
        &self.tree
    }

    /// The habits.
    #[inline]
    pub fn habits(&self) -> Habits {
        self.habits
    }

    /// The metres from the start of `lane` within which a driver of this `class` has to change out of it, to take
    /// `roads`, of which the first is the lane's own. It is infinite if the lane leads on, and negative if no change would help.
    #[doc(hidden)]
    pub fn room_to_follow(
        &self,
        lane: SegmentId,
        roads: &[RoadId],
        class: ca2rve_road_network::Access,
    ) -> f64 {
        let is_of_the_map =
            self.map().segment(lane).is_some() && roads.iter().all(|&road| self.map().road(road).is_some());
        if is_of_the_map { room_to_follow(self.map(), lane, roads, class) } else { f64::NEG_INFINITY }
    }

    /// The task parameters in use.
    pub fn mapping(&self) -> Mapping {
        self.parameters.to_mapping()
    }

    /// The style that this dynamic profile explains.
    pub fn style(&self, dynamic: &Profile) -> Style {
        self.parameters.style(dynamic, |_| 0.0)
    }

    /// The style of one `person`, round `baseline`. Where that states a speed factor, it has said how speeds spread.
    #[doc(hidden)]
    pub fn personal_style(
        &self,
        dynamic: &Profile,
        person: Option<Individuality>,
        baseline: &Baseline,
    ) -> Style {
        let spread = person.filter(|_| self.human_factors.spread);
        let is_stated = |name: &str| baseline.speed_factor.is_some() && name == "speed_factor";
        let residual =
            |name: &str| spread.filter(|_| !is_stated(name)).map_or(0.0, |person| person.residual(name));
        let mut style = self.parameters.style(dynamic, residual);
        (style.individuality, style.has_spread) = (person, spread.is_some());
        if *baseline == Baseline::default() { style } else { style.around(baseline) }
    }

    /// The incident that each second of waiting is.
    #[doc(hidden)]
    pub fn waiting_incident(&self) -> Option<&Incident> {
        self.incidents.waiting.as_ref()
    }
}
