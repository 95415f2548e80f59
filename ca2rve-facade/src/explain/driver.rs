//! The explanation of the stock driver.

use std::f64::consts::PI;

use super::parts::Text;
use super::{Belief, Explanation, Gaze, Node};
use crate::behavior_tree::NodeInfo;
use crate::driver::{Driving, Motorist, Strategy, Wait};
use crate::perception::{LaneSensor, Region};
use crate::{Clock, ObjectId, Species};

impl Motorist {
    /// Explains this driver, whom others know as `id`. It changes nothing.
    ///
    /// The branch is the one that a copy of the driver takes now, on the percepts that it has.
    pub fn explain<A>(
        &self,
        id: ObjectId,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
    ) -> Explanation {
        let percepts = self.perceiver().memory().percepts().iter().map(|percept| Belief {
            speed: percept.data().speed(),
            ..Belief::of(percept, percept.data().role(), clock.now())
        });
        let explanation = Explanation::new(id, clock.now())
            .with_gaze(gaze(self, species.sensor()))
            .with_percepts(percepts)
            .with_character(self.character(), species.emotion())
            .with_politeness(driving.style(self.character().dynamic_profile()).politeness())
            .with_branch(branch(self, species, driving, clock));
        let giving_way = || self.intent().waits_for().map(|whom| (whom, Wait::RightOfWay));
        match self.waits_for().or_else(giving_way) {
            Some((whom, why)) => explanation.waiting_for(whom, in_words(why)),
            None => explanation,
        }
    }
}

fn gaze(driver: &Motorist, sensor: &LaneSensor) -> Gaze {
    let (survey, regions) =
        (driver.perceiver().memory().survey(), [Region::Ahead, Region::Left, Region::Right]);
    let last_look = regions.map(|region| survey.looked_at(region)).into_iter().fold(f64::MIN, f64::max);
    let is_in_view = |region: &Region| survey.looked_at(*region) == last_look && survey.reach(*region) > 0.0;
    let range = regions.into_iter().filter(is_in_view).map(|region| survey.reach(region)).fold(0.0, f64::max);
    let eyes = Gaze::new(driver.perceiver().gaze().yaw(), sensor.field_of_view(), range);
    // A driver who checks one side sees all of it, with the mirror.
    let right = if is_in_view(&Region::Right) { -PI } else { eyes.field[0] };
    let left = if is_in_view(&Region::Left) { PI } else { eyes.field[1] };
    Gaze { field: [right, left], is_averted: driver.is_looking_away(), ..eyes }
}

fn branch<A>(
    driver: &Motorist,
    species: &Species<LaneSensor, A>,
    driving: &Driving,
    clock: Clock,
) -> Vec<Node> {
    let (tree, trace) = driver.trace(species, driving, clock);
    // The ancestors of the node at hand, of which the first `listed` are in the branch already.
    let (mut branch, mut path, mut listed) = (Vec::new(), Vec::new(), 0);
    for node in tree.nodes() {
        let (position, depth) = (node.position(), node.depth());
        path.truncate(depth);
        path.push(node);
        listed = listed.min(depth);
        if trace.leaves.contains(&position) {
            let active = |it: &NodeInfo<'_, Strategy>| {
                Node::new(it.depth(), name(it), trace.decisive == Some(it.position()))
            };
            branch.extend(path[listed..].iter().map(active));
            listed = path.len();
        }
    }
    branch
}

fn name(node: &NodeInfo<'_, Strategy>) -> Text {
    let own = node.name().map(str::to_owned).or_else(|| node.leaf().map(|leaf| format!("{leaf:?}")));
    own.map_or(node.kind().into(), Text::from)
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
