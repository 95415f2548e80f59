//! Step times on the grid of Seele (2021, section 7.4.1).
//!
//! `cargo bench -p ca2rve-mesoscopic --bench grid` runs the cases of the manual;
//! `-- SIZE VEHICLES` runs one.

use std::error::Error;
use std::time::Instant;

use ca2rve_mesoscopic::{Classes, Graph, Settings, Traffic, Vehicle};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const STEP: f64 = 0.1;
const STEPS: usize = 1200;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let cases = match numbers[..] {
        [size, vehicles] => vec![(size, vehicles)],
        _ => vec![(92, 100_000), (692, 100_000), (692, 1_000_000)],
    };
    println!("grid  vehicles  set-up s  ms per simulated s  p50 ms  p99 ms  max ms  ns per move");
    cases.into_iter().try_for_each(|(size, vehicles)| run(size, vehicles))?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak_memory| println!("{peak_memory}"));
    Ok(())
}

fn run(size: usize, vehicles: usize) -> Result<(), Box<dyn Error>> {
    let (mut rng, mut drivers) = (Pcg64Mcg::seed_from_u64(1), Pcg64Mcg::seed_from_u64(2));
    let began = Instant::now();
    let mut traffic = Traffic::new(Graph::grid(size, 500.0)?, Settings::new())?;
    let vehicle = |_| Vehicle::new([0_u64; 2]).with_speed_factor(drivers.random_range(0.9..1.1));
    traffic.populate(vehicles, Classes::CAR, &mut rng, vehicle)?;
    let set_up = began.elapsed().as_secs_f64();
    let mut times = Vec::with_capacity(STEPS);
    for step in 1..=STEPS {
        let began = Instant::now();
        traffic.advance(step as f64 * STEP, &mut (), &mut rng)?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let total: f64 = times.iter().sum();
    let [median, p99, max] = [STEPS / 2, STEPS * 99 / 100, STEPS - 1].map(|rank| times[rank]);
    let (per_second, per_move) = (total / traffic.time(), total * 1e6 / traffic.statistics().moves as f64);
    println!(
        "{size:4} {vehicles:9} {set_up:9.2} {per_second:19.3} {median:7.3} {p99:7.3} {max:7.3} {per_move:12.0}"
    );
    Ok(())
}
