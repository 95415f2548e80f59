//! Runs a scenario without a window: `headless SCENARIO FRAMES_PER_SECOND SECONDS`.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use ca2rve_bevy::simulation::{Event, Scenario};
use ca2rve_bevy::{Agent, Ca2rvePlugin, Happened, Traffic};

/// A game would add a mesh here.
fn dress(newcomers: Query<&Agent, Added<Agent>>) {
    for agent in &newcomers {
        println!("{} {} appears", agent.kind.name(), agent.id);
    }
}

fn narrate(mut happened: MessageReader<Happened>) {
    for happening in happened.read() {
        if let Event::Triggered(name) = &happening.event {
            println!("{:.1} s: {name}", happening.time);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [scenario, rate, seconds] = arguments.as_slice() else {
        return Err("usage: headless SCENARIO FRAMES_PER_SECOND SECONDS".into());
    };
    let (rate, seconds): (u32, u32) = (rate.parse()?, seconds.parse()?);
    let frame = Duration::from_secs(1).checked_div(rate).ok_or("the frame rate is 0")?;
    let mut app = App::new();
    app.add_plugins((TimePlugin, Ca2rvePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
        .insert_resource(Traffic::new(Scenario::open(scenario)?.build()?))
        .add_systems(Update, (dress, narrate));
    // No time passes in Bevy's first frame.
    (0..=rate * seconds).for_each(|_| app.update());
    println!("{:016x}", app.world().resource::<Traffic>().simulation().state_hash());
    Ok(())
}
