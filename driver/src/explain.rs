//! Why a driver does what it does. A step keeps no record of that, so a copy decides again.

use std::borrow::Cow;
use std::f64::consts::PI;

use ca2rve_behavior_tree::{Leaves, NodeInfo, Parameter, Status};
use ca2rve_decision::Situation;
use ca2rve_decision::explain::{Belief, Explanation, Gaze, Node};
use ca2rve_perception::{LaneSensor, ObjectId, Perceiver, Region};
use ca2rve_traffic::{Controls, Observation, Vehicle};

use crate::driver::Driver;
use crate::knowledge::Driving;
use crate::manoeuvre::Standstill;
use crate::pass::Pace;
use crate::picture::{WAITING, Wait};
use crate::plugin::{Lent, Parts};
use crate::repertoire::{Repertoire, Step};
use crate::strategy::Strategy;
use crate::ticking::Ticking;

const MANOEUVRING: &str = "is in a slow manoeuvre, to turn or to park";

impl Driver {
    /// Adds its percepts, its politeness, its branch, whom it waits for and why it stands to `explanation`.
    ///
    /// The branch is the one that a copy of the driver takes now, so lend it a `situation` whose character and
    /// random numbers are copies too.
    pub fn explain(
        &self,
        explanation: Explanation,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &Controls,
    ) -> Explanation {
        let (percepts, now) = (situation.memory().percepts(), situation.clock().now());
        let beliefs = percepts.iter().map(|percept| {
            let mut belief = Belief::of(percept, percept.data().role(), now);
            belief.speed = percept.data().speed();
            belief
        });
        let giving_way = || controls.waits_for().map(|whom| (whom, Wait::RightOfWay));
        let awaited = Wait::of(percepts, situation.body(), controls).or_else(giving_way);
        let stands = situation.body().speed() < WAITING;
        let explanation = explanation
            .with_percepts(beliefs)
            .with_politeness(self.style_for(driving, situation.character().dynamic_profile()).politeness())
            .with_causes(self.state.tactics.temper.mood.causes(situation));
        let (branch, standstill) = self.clone().rehearse(driving, situation, &mut controls.clone(), awaited);
        let (words, awaited) = match standstill {
            Standstill { words, awaited } if stands || self.has_crashed() => (Some(words), awaited),
            _ => (None, awaited),
        };
        let explanation = explanation.with_branch(branch).with_standstill(words);
        awaited.into_iter().fold(explanation, |it, (whom, why)| it.waiting_for(whom, in_words(why)))
    }

    /// What a driver with this `sensor` has had in view, mirrors included.
    pub fn gaze(perceiver: &Perceiver<Observation>, sensor: &LaneSensor) -> Gaze {
        let (survey, regions) = (perceiver.memory().survey(), [Region::Ahead, Region::Left, Region::Right]);
        let last_look = regions.map(|region| survey.looked_at(region)).into_iter().fold(f64::MIN, f64::max);
        let is_in_view =
            |region: &Region| survey.looked_at(*region) == last_look && survey.reach(*region) > 0.0;
        let range =
            regions.into_iter().filter(is_in_view).map(|region| survey.reach(region)).fold(0.0, f64::max);
        let mut eyes = Gaze::new(perceiver.gaze().yaw(), sensor.field_of_view(), range);
        // A driver who checks one side sees all of it, with the mirror.
        let right = if is_in_view(&Region::Right) { -PI } else { eyes.field[0] };
        let left = if is_in_view(&Region::Left) { PI } else { eyes.field[1] };
        eyes.field = [right, left];
        eyes
    }

    /// The branch that it takes, and why that would leave it standing.
    fn rehearse(
        mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
        awaited: Option<(ObjectId, Wait)>,
    ) -> (Vec<Node>, Standstill) {
        if !self.can_drive(driving, situation, controls) {
            let words = if self.has_crashed() { "has crashed" } else { "lacks its map or its plug-ins" };
            return (Vec::new(), Standstill::new(words));
        }
        if let Some(mind) = self.plugins.as_ref().and_then(|parts| parts.mind.as_ref()) {
            let standstill = Standstill::new(format!("is held by its own mind {}", mind.name()));
            return (vec![Node::new(0, mind.name().to_owned(), true)], Standstill { awaited, ..standstill });
        }
        let shunting = self.shunting(situation.body(), controls).map(Standstill::new);
        let (repertoire, now) = (driving.repertoire(self.group), situation.clock().now());
        let Lent { models, leaves, .. } = Parts::lend(&mut self.plugins);
        let decided = self.state.decide(driving, situation, controls, Pace::STEPWISE, models, |manoeuvre| {
            let ticking = Ticking { manoeuvre, leaves, own_parameters: &driving.parameters.own };
            let mut traced = Traced { ticking, trace: Trace::default(), ticked: None };
            repertoire.tree.tick(&mut self.tree, now, &mut traced as &mut dyn Leaves<Step>);
            let standstill =
                traced.ticking.manoeuvre.standstill(awaited, traced.trace.decisive_leaf(repertoire));
            Some((traced.trace.branch(repertoire), standstill))
        });
        // In a slow manoeuvre the tree is not asked.
        let (branch, standstill) = decided.unwrap_or_else(|| (Vec::new(), Standstill::new(MANOEUVRING)));
        (branch, shunting.unwrap_or(standstill))
    }

    fn shunting(&self, vehicle: &Vehicle, controls: &Controls) -> Option<&'static str> {
        if vehicle.is_lost() {
            Some("looks for a way back to its lane")
        } else if controls.backs > 0.0 {
            Some("backs off to make room")
        } else {
            self.state.tactics.shunting.is_under_way().then_some(MANOEUVRING)
        }
    }
}

/// The positions in a tree of what a decision went through.
#[derive(Default)]
struct Trace {
    /// The leaves that did not fail.
    leaves: Vec<usize>,
    /// The leaf that last changed the acceleration.
    decisive: Option<usize>,
}

struct Traced<'m, 'a, 's> {
    ticking: Ticking<'m, 'a, 's>,
    trace: Trace,
    /// Set from the tick of a leaf until its trace: whether it changed the acceleration.
    ticked: Option<bool>,
}

impl Leaves<Step> for Traced<'_, '_, '_> {
    fn tick(&mut self, step: &Step) -> Status {
        let before = self.ticking.manoeuvre.cx.control.wanted();
        let status = self.ticking.tick(step);
        let has_changed = self.ticking.manoeuvre.cx.control.wanted() != before;
        self.ticked = Some(matches!(step, Step::Stock(Strategy::FreeFlow)) || has_changed);
        status
    }

    fn halt(&mut self, step: &Step) {
        self.ticking.halt(step);
    }

    fn random(&mut self) -> Option<f64> {
        self.ticking.random()
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        self.ticking.parameter(parameter)
    }

    fn trace(&mut self, node: usize, status: Status) {
        if let Some(is_decisive) = self.ticked.take().filter(|_| status != Status::Failure) {
            self.trace.leaves.push(node);
            self.trace.decisive = is_decisive.then_some(node).or(self.trace.decisive);
        }
    }
}

impl Trace {
    /// A stock leaf, or else the name of one of the user's own.
    fn decisive_leaf<'a>(&self, repertoire: &'a Repertoire) -> Result<Strategy, &'a str> {
        let node = repertoire.tree.nodes().find(|node| Some(node.position()) == self.decisive);
        match node.as_ref().and_then(NodeInfo::leaf) {
            Some(&Step::Stock(strategy)) => Ok(strategy),
            Some(&Step::Own(index)) => Err(&repertoire.calls[index].name),
            None => Ok(Strategy::FreeFlow),
        }
    }

    fn branch(&self, repertoire: &Repertoire) -> Vec<Node> {
        // The ancestors of the node at hand, of which the first `listed` are in the branch already.
        let (mut branch, mut path, mut listed) = (Vec::new(), Vec::new(), 0);
        for node in repertoire.tree.nodes() {
            let (position, depth) = (node.position(), node.depth());
            path.truncate(depth);
            path.push(node);
            listed = listed.min(depth);
            if self.leaves.contains(&position) {
                let active = |it: &NodeInfo<'_, Step>| {
                    Node::new(it.depth(), name(it, repertoire), self.decisive == Some(it.position()))
                };
                branch.extend(path[listed..].iter().map(active));
                listed = path.len();
            }
        }
        branch
    }
}

fn name(node: &NodeInfo<'_, Step>, repertoire: &Repertoire) -> Cow<'static, str> {
    let of_leaf = |step: &Step| match *step {
        Step::Stock(strategy) => format!("{strategy:?}"),
        Step::Own(index) => repertoire.calls[index].name.clone(),
    };
    node.name().map(str::to_owned).or_else(|| node.leaf().map(of_leaf)).map_or(node.kind().into(), Cow::from)
}

fn in_words(why: Wait) -> &'static str {
    match why {
        Wait::Queue => "queue",
        Wait::RightOfWay => "right of way",
        Wait::Crossing => "crossing",
        Wait::Room => "room",
        Wait::LaneChange => "lane change",
    }
}
