//! Who waits for whom (Seele 2021, section 3.2.4).

use std::collections::BTreeMap;

use ca2rve::driver::Wait;

use crate::{AgentId, Simulation};

impl Simulation {
    /// Each standing driver who waits for somebody, with whom and why, as the driver sees it.
    pub fn waits(&self) -> BTreeMap<AgentId, (AgentId, Wait)> {
        let waits = self.members().iter().filter_map(|member| Some((member.id, member.agent.waits_for()?)));
        waits.map(|(id, (whom, why))| (id, (AgentId(whom.0), why))).collect()
    }

    /// The rings of drivers in which each waits for the next, and the last for the first.
    pub fn wait_cycles(&self) -> Vec<Vec<AgentId>> {
        let (mut waits, mut cycles) = (self.waits(), Vec::new());
        while let Some((first, (mut next, _))) = waits.pop_first() {
            let mut chain = vec![first];
            while let Some((after, _)) = waits.remove(&next) {
                chain.push(std::mem::replace(&mut next, after));
            }
            cycles.extend(chain.iter().position(|&id| id == next).map(|start| chain.split_off(start)));
        }
        cycles
    }
}
