//! Five guests with the same rules and different characters.

use ca2rve_personality::{Population, Prototype, TaskParameter};
use rand::SeedableRng;

fn main() -> ca2rve_personality::Result<()> {
    // Coefficients are in the order O, C, E, A, N.
    let words = TaskParameter::linear(40.0, &[10.0, 0.0, 45.0, 0.0, 0.0], 0.0..=100.0)?;
    let tip = TaskParameter::linear(3.0, &[0.0, 1.0, 0.0, 4.0, 0.0], 0.0..=10.0)?;
    let guests = Population::from_prototypes(&Prototype::ALL, 0.15)?;
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..5 {
        let guest = guests.draw(&mut rng);
        let (words, tip) = (words.value(&guest), tip.value(&guest));
        let kind = Prototype::nearest(&guest);
        println!("{kind:>15}: says {words:2.0} words a minute, tips {tip:.0} coins");
    }
    Ok(())
}
