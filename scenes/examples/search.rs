//! Looks for faults in random scenes: `cargo run --release -p ca2rve-scenes --example search -- sweep 0 100`.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use ca2rve_scenes::{Fault, Outcome, Scene};
use clap::Parser;
use rayon::prelude::*;

#[derive(Parser)]
enum Task {
    /// Runs the scenes of so many seeds, names those that fail, and prints the counts.
    Sweep { first: u64, count: u64 },
    /// Prints the smallest scene that fails as that of this seed does.
    Shrink { seed: u64 },
    /// Runs a scene that `shrink` has printed, or that of a seed, and prints every vehicle at every step as CSV.
    Trace { scene: PathBuf },
    /// Likewise, and prints what the driver of this number has in mind at every step as JSON.
    Explain { scene: PathBuf, driver: String },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Task::parse() {
        Task::Sweep { first, count } => sweep(first..first.saturating_add(count)),
        Task::Shrink { seed } => {
            let failure =
                |scene: &Scene| scene.run().ok().map(|it| (it.fault, it.fault.is_none() && it.given_up > 0));
            let scene = Scene::draw(seed)?;
            let first =
                failure(&scene).filter(|&it| it != (None, false)).ok_or("this scene does not fail")?;
            let small = scene.shrink(|scene| failure(scene) == Some(first));
            println!("{}", serde_json::to_string(&small)?);
            eprintln!("{:#?}", small.run()?);
            Ok(())
        }
        Task::Trace { scene } => trace(&read(&scene)?),
        Task::Explain { scene, driver } => {
            read(&scene)?.watch(|simulation| {
                let mind = simulation
                    .find(&format!("v{driver}").as_str().into())
                    .and_then(|id| simulation.explain(id).ok());
                if let Some(Ok(mind)) = mind.as_ref().map(serde_json::to_string) {
                    println!("{:.2} {mind}", simulation.clock().now());
                }
            })?;
            Ok(())
        }
    }
}

fn read(path: &Path) -> Result<Scene, Box<dyn Error>> {
    if let Some(seed) = path.to_str().and_then(|it| it.parse().ok()) {
        return Ok(Scene::draw(seed)?);
    }
    Ok(serde_json::from_str(&std::fs::read_to_string(path)?)?)
}

fn sweep(seeds: std::ops::Range<u64>) -> Result<(), Box<dyn Error>> {
    let run = |seed| {
        let run = Scene::draw(seed).and_then(|scene| Ok((scene.run()?, scene)));
        let (outcome, scene) = run.map_err(|error| format!("seed {seed}: {error}"))?;
        if outcome.fault.is_some() || outcome.given_up > 0 {
            let Outcome { seconds, given_up, fault, report, .. } = &outcome;
            let (layout, report) = (scene.layout.name(), report[..report.len().min(4)].join(" / "));
            println!("{seed} {layout} at {seconds:.0} s: {fault:?}, {given_up} given up. {report}");
        }
        Ok((scene, outcome))
    };
    let runs: Vec<_> = seeds.into_par_iter().map(run).collect::<Result<_, String>>()?;
    let mut counts = BTreeMap::<_, [u64; 5]>::new();
    for (scene, it) in &runs {
        let has = |fault| u64::from(it.fault == Some(fault));
        let own = [1, has(Fault::Collision), has(Fault::Lock), scene.departures.len() as u64, it.given_up];
        counts.entry(scene.layout.name()).or_default().iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
    }
    for (layout, [scenes, collisions, locks, trips, given_up]) in counts {
        println!(
            "{layout}: {scenes} scenes, {collisions} with a collision, {locks} locked; {given_up} of {trips} trips given up"
        );
    }
    Ok(())
}

fn trace(scene: &Scene) -> Result<(), Box<dyn Error>> {
    println!("time,id,lane,s,x,y,heading,speed,acceleration,length,width");
    let outcome = scene.watch(|simulation| {
        for member in simulation.members() {
            let (time, id, body) = (simulation.clock().now(), member.id(), member.body());
            let ((lane, s), at, size) = (body.place(), body.centre(), body.size());
            let pose = format!(
                "{},{s:.2},{:.2},{:.2},{:.3}",
                simulation.map().name(lane),
                at.x,
                at.y,
                body.heading()
            );
            println!(
                "{time:.2},{id},{pose},{:.2},{:.2},{},{}",
                body.signed_speed(),
                body.acceleration(),
                size.length(),
                size.width()
            );
        }
    })?;
    eprintln!("{outcome:#?}");
    Ok(())
}
