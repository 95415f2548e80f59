//! Walks people through a hall of 300 m by 50 m, and prints one line of JSON. `bench/walking.py` runs
//! JuPedSim on the same hall beside it.
//!
//! `cargo bench -p ca2rve-crowd --bench hall -- [PEOPLE [STEPS [one-way|two-way]]]`

use std::error::Error;
use std::time::Instant;

use ca2rve_crowd::{Crowd, Floor, Goal, NavMesh, Walker};
use rand::{RngExt, SeedableRng};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let number = |index: usize, default: u32| arguments.get(index).map_or(Ok(default), |it| it.parse());
    let (people, steps) = (number(0, 5_000)?, number(1, 200)?);
    let two_way = arguments.get(2).is_some_and(|it| it == "two-way");

    let mut crowd = Crowd::new(NavMesh::new(&Floor::new().rectangle([0.0, 0.0], [300.0, 50.0]))?);
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let columns = people.div_ceil(30);
    let mut starts = Vec::new();
    for index in 0..people {
        // 30 rows over 240 m, with each person shifted by up to 0.4 m.
        let x = 30.0 + 240.0 * f64::from(index / 30) / f64::from(columns) + rng.random_range(-0.4..0.4);
        let y = 1.8 + 1.6 * f64::from(index % 30) + rng.random_range(-0.4..0.4);
        let (speed, exit) = (rng.random_range(1.0..1.6), if two_way && rng.random() { 0.5 } else { 299.5 });
        let id = crowd.add(Walker::new([x, y]))?;
        crowd.set_desired_speed(id, speed)?;
        crowd.set_goal(id, Goal::line([exit, 0.0], [exit, 50.0]))?;
        starts.push([x, y, speed, exit]);
    }

    let began = Instant::now();
    (0..steps).try_for_each(|_| crowd.step(0.1))?;
    let seconds = began.elapsed().as_secs_f64();
    let walked =
        crowd.people().iter().zip(&starts).map(|(person, start)| (person.position().x - start[0]).abs());
    let mean_speed = walked.sum::<f64>() / (0.1 * f64::from(people) * f64::from(steps));
    let rate = f64::from(people) * f64::from(steps) / seconds;
    eprintln!("{people} people: {rate:.0} updates a second, at a mean speed of {mean_speed:.2} m/s");
    if !arguments.is_empty() {
        println!("{}", serde_json::json!({ "mean_speed": mean_speed, "starts": starts }));
    }
    Ok(())
}
