use crate::pupil::{careful, careless, launch, ride_out};

#[test]
fn probe() {
    let seeds: u64 = std::env::var("SEEDS").map_or(1, |it| it.parse().unwrap());
    for lesson in ["right-hook", "overlooked-priority", "double-parked-van"] {
        for kmh in [8.0, 12.0, 16.0, 20.0] {
            for seed in 0..seeds {
                for is_careful in [true, false] {
                    let ride = launch(lesson, seed);
                    let it = if is_careful {
                        ride_out(ride, careful(kmh / 3.6))
                    } else {
                        ride_out(ride, careless(kmh / 3.6))
                    };
                    println!(
                        "{lesson} {kmh} careful={is_careful} {:?} clean={} nm={} {:?} {:?} {:?}",
                        it.ending,
                        it.clean,
                        it.near_misses,
                        it.faults.iter().map(|it| it.kind).collect::<Vec<_>>(),
                        it.moments
                            .iter()
                            .filter(|it| it.kind == "near miss")
                            .map(|it| &it.text)
                            .collect::<Vec<_>>(),
                        it.critical.map(|it| it.text)
                    );
                }
            }
        }
    }
}
