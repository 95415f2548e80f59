//! The counting allocator takes over a whole program, so this test has one of its own.

use std::collections::BTreeMap;

use ca2rve::road_network::Network;
use ca2rve_simulation::{AgentId, Level, Simulation};

/// Whether somebody has just sensed or remembered more things at once than ever, which may need room.
fn breaks_a_record(town: &Simulation, records: &mut BTreeMap<AgentId, [usize; 2]>) -> bool {
    let broken = town.members().iter().filter(|member| {
        let (perceiver, record) = (member.agent().perceiver(), records.entry(member.id()).or_default());
        let held = [perceiver.store().stimuli().len(), perceiver.memory().percepts().len()];
        let new = [0, 1].map(|list| held[list].max(record[list]));
        std::mem::replace(record, new) != new
    });
    broken.count() > 0
}

#[test]
fn a_steady_step_allocates_nothing() -> Result<(), Box<dyn std::error::Error>> {
    for level in [Level::Cognitive, Level::Simplified] {
        let builder = Simulation::builder(Network::grid(4, 150.0)?).wandering().level(level);
        let (mut town, mut records) = (builder.vehicles(60).threads(1).build()?, BTreeMap::new());
        let mut steady = Vec::new();
        for step in 0..33_000 {
            let allocations = allocation_counter::measure(|| town.step()).count_total;
            if !breaks_a_record(&town, &mut records) && step >= 30_000 {
                steady.push(allocations);
            }
        }
        assert!(steady.len() > 2900 && town.statistics().waivers > 0);
        assert_eq!(steady.iter().sum::<u64>(), 0, "{level:?}");
    }
    Ok(())
}
