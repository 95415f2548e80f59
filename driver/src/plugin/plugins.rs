//! The bundle in which a user hands parts over.

use ca2rve_behavior_tree::Tree;
use ca2rve_decision::{DecisionModule, Error};
use ca2rve_perception::AttentionPolicy;
use ca2rve_road_network::Network;
use ca2rve_traffic::{Observation, Vehicle};
use ca2rve_traffic_models::{FollowingLaw, GapAcceptance, Gipps, Idm, Krauss, LaneChangeModel, Mobil};

use super::built_in::Styled;
use super::interface::{Leaf, Plugin};
use super::part::Part;
use super::parts::Parts;
use super::task::Task;

/// What takes the place of stock parts, for a group of drivers. Whatever it leaves out stays as it is.
///
/// ```
/// use ca2rve_driver::{Driver, Driving, Errand, Plugins};
/// use ca2rve_road_network::Network;
/// use ca2rve_traffic_models::{Gipps, Mobil};
///
/// let plugins = Plugins::new().with_following(Gipps::default()).with_lane_change(Mobil::default());
/// let driving = Driving::new(Network::grid(3, 200.0)?.into()).with_plugins(plugins)?;
/// let driver = Driver::new(&driving, Errand::Roam);
/// assert!(driver.plugin::<Gipps>().is_some());
/// # Ok::<(), ca2rve_decision::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, ca2rve_stored::Stored)]
#[must_use]
pub struct Plugins {
    pub(crate) parts: Parts,
    pub(crate) tree: Option<Tree<Task>>,
    /// The stock law was picked by name, so it holds against that of a base.
    has_stock_following: bool,
}

impl Plugins {
    /// The names that [`with_following_named`](Self::with_following_named) knows.
    pub const FOLLOWING_LAWS: &[&str] = &["idm", "gipps", "krauss"];

    /// Nothing replaced.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the following law. Its acceleration holds unless a bend, a line or somebody's right of way needs a
    /// lower one, or the driver could no longer stop behind a leader who brakes as hard as vehicles can.
    pub fn with_following(mut self, law: impl FollowingLaw + Plugin) -> Self {
        self.parts.following = Some(Part::new(law, |it| it, |it| it));
        Self { has_stock_following: false, ..self }
    }

    /// Picks one of the [`FOLLOWING_LAWS`](Self::FOLLOWING_LAWS), with each driver's own `headway` as its steady
    /// time gap and its own `acceleration`. `idm` is the stock law.
    ///
    /// # Errors
    /// For any other name.
    pub fn with_following_named(mut self, name: &str) -> Result<Self, Error> {
        self.parts.following = None;
        match name {
            "idm" => Ok(Self { has_stock_following: true, ..self }),
            "gipps" => Ok(self.with_following(Styled::<Gipps>::default())),
            "krauss" => Ok(self.with_following(Styled::<Krauss>::default())),
            _ => {
                let known = Self::FOLLOWING_LAWS.join(", ");
                Err(Error::Plugin(format!("there is no following law `{name}`, only {known}")))
            }
        }
    }

    /// Replaces the LMRS. The model is asked every few seconds about one side or the other, and at every step while
    /// the driver signals or needs a lane. It is not asked about a gap that is too short to stop in.
    pub fn with_lane_change(mut self, model: impl LaneChangeModel + Plugin) -> Self {
        self.parts.lane_change = Some(Part::new(model, |it| it, |it| it));
        self
    }

    /// Replaces the rule by which a driver goes ahead of traffic with priority.
    pub fn with_gap_acceptance(mut self, rule: impl GapAcceptance + Plugin) -> Self {
        self.parts.gap_acceptance = Some(Part::new(rule, |it| it, |it| it));
        self
    }

    /// Replaces the policy that turns the eyes while no task does.
    pub fn with_attention(mut self, policy: impl AttentionPolicy<Observation> + Plugin) -> Self {
        self.parts.attention = Some(Part::new(policy, |it| it, |it| it));
        self
    }

    /// Supplies a leaf for trees to call, in place of any of the same name.
    pub fn with_leaf<L: Leaf>(mut self, leaf: L) -> Self {
        self.parts.leaves.retain(|other| other.name() != L::NAME);
        self.parts.leaves.push(Part::new(leaf, |it| it, |it| it));
        self
    }

    /// Replaces the behaviour tree.
    pub fn with_tree(self, tree: Tree<Task>) -> Self {
        Self { tree: Some(tree), ..self }
    }

    /// Replaces the tree and all models by a whole mind, which reads a [`Picture`](crate::Picture) and sets the
    /// controls. The driver round it finds the route, turns the eyes unless the mind does, and makes a percept of
    /// everything that they see. Nothing keeps such a mind from a crash.
    pub fn with_mind(
        mut self,
        mind: impl DecisionModule<Vehicle, Percept = Observation, Knowledge = Network> + Plugin,
    ) -> Self {
        self.parts.mind = Some(Part::new(mind, |it| it, |it| it));
        self
    }

    /// These, and from `base` whatever these leave out.
    pub fn or(mut self, base: &Self) -> Self {
        self.parts.fill_from(&base.parts);
        self.parts.following.take_if(|_| self.has_stock_following);
        Self { tree: self.tree.or_else(|| base.tree.clone()), ..self }
    }

    /// Brings plug-ins that were deserialized back to life. `known` supplies their types, and nothing else: their
    /// settings are the saved ones. The models of `ca2rve-traffic-models` need no supplying.
    ///
    /// # Errors
    /// With the name of each that `known` lacks, or of one that cannot read its state.
    pub fn restore<'a>(saved: impl IntoIterator<Item = &'a mut Self>, known: &[Self]) -> Result<(), Error> {
        let built_in = [
            Self::new().with_following(Idm::default()).with_lane_change(Mobil::default()),
            Self::new().with_following(Gipps::default()),
            Self::new().with_following(Krauss::default()),
            Self::new().with_following(Styled::<Gipps>::default()),
            Self::new().with_following(Styled::<Krauss>::default()),
        ];
        let known: Vec<_> = known.iter().chain(&built_in).map(|plugins| &plugins.parts).collect();
        let mut saved: Vec<_> = saved.into_iter().map(|plugins| &mut plugins.parts).collect();
        saved.iter_mut().try_for_each(|parts| parts.revive(&known))?;
        Parts::check_live(saved.into_iter().map(|parts| &*parts))
    }
}
