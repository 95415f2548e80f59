//! The Rust side of `bindings/bench/hosts.py`: `stepping OPTIONS`. For each line of input it takes
//! that many steps, reads every pose after each, and prints the sum of all x.

use ca2rve_simulation::host::{Axes, Host, Options, from_text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options: Options = from_text(&std::env::args().nth(1).unwrap_or_default())?;
    let mut host = Host::new(options.simulation(&mut |_| {})?.0, Axes::Map);
    for line in std::io::stdin().lines() {
        let mut sum = 0.0;
        for _ in 0..line?.parse::<u32>()? {
            host.step();
            sum += host.poses().iter().map(|pose| pose.position[0]).sum::<f64>();
        }
        println!("{sum}");
    }
    Ok(())
}
