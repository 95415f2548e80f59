//! Traffic on a town of splines, moved by rapier's ray-cast vehicles, and seeing past its buildings by its ray casts.
//!
//! `cargo run --release -p ca2rve-physics --example physics_town -- --lag 0.3`
//!
//! It runs the same town with kinematic cars too, then shoves a car, and fails unless the drivers cope.

mod car;
mod game;
mod scenery;

use std::error::Error;

use ca2rve::road_network::{Access, Dimensions, Point3};
use clap::Parser;
use game::{Game, RATE};
use rapier3d::prelude::Vector;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 50)]
    cars: usize,
    #[arg(long, default_value_t = 600.0)]
    seconds: f64,
    /// The seconds by which pedals and steering answer late. The drivers are not told.
    #[arg(long, default_value_t = 0.0)]
    lag: f64,
    /// The most rays that are cast in a frame.
    #[arg(long, default_value_t = 200)]
    rays: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Of all poses, how many were within 0.5 m of the driver's path, and of a lane's centre line.
#[derive(Default)]
struct Tally {
    poses: f64,
    on_path: f64,
    on_line: f64,
}

fn run(game: &mut Game, seconds: f64) -> Result<Tally, Box<dyn Error>> {
    let mut tally = Tally::default();
    for _ in 0..(seconds * 10.0) as u64 {
        (0..RATE as u32 / 10).try_for_each(|_| game.frame())?;
        let simulation = game.town.simulation();
        for body in simulation.members().iter().map(|member| member.body()) {
            let axle =
                body.centre() + body.axis().push(0.0) * (body.size().length() / 2.0 - Dimensions::OVERHANG);
            tally.poses += 1.0;
            tally.on_line += f64::from(!simulation.map().lanes_near(axle, 0.5, Access::CAR).is_empty());
            tally.on_path +=
                f64::from(body.actuation().is_none_or(|it| it.deviation < 0.5 && !body.is_lost()));
        }
    }
    Ok(tally)
}

/// Spins the fastest car that has nobody near it. Returns how far off its path it got, and the seconds until it had
/// driven on by 50 m.
fn shove(game: &mut Game) -> Result<(f64, Option<f64>), Box<dyn Error>> {
    let members = game.town.simulation().members();
    let is_alone = |place: Point3<f64>| {
        members.iter().filter(|it| (it.body().centre() - place).norm() < 40.0).count() == 1
    };
    let alone = members.iter().filter(|member| is_alone(member.body().centre()));
    let id =
        alone.max_by(|a, b| a.body().speed().total_cmp(&b.body().speed())).ok_or("nobody is alone")?.id();
    let body = &mut game.world.bodies[game.cars[&id].body];
    let (left, tail) =
        (*body.rotation() * Vector::Y, body.translation() - *body.rotation() * Vector::X * 1.5);
    body.apply_impulse_at_point(left * body.mass() * -4.0, tail, true);

    let (began, mut farthest, mut astray_at) = (game.town.time(), 0.0_f64, 0.0);
    while game.town.time() < began + 120.0 {
        run(game, 0.5)?;
        let body = game.town.simulation().member(id).ok_or("the car was wrecked")?.body();
        let deviation = body.actuation().map_or(0.0, |it| it.deviation);
        farthest = farthest.max(deviation);
        if deviation > 0.5 || body.is_lost() || astray_at == 0.0 {
            astray_at = body.odometer();
        } else if body.odometer() > astray_at + 50.0 {
            return Ok((farthest, Some(game.town.time() - began)));
        }
    }
    Ok((farthest, None))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let (mut kinematic, mut game) = (Game::new(&arguments, false)?, Game::new(&arguments, true)?);
    let (usual, tally) = (run(&mut kinematic, arguments.seconds)?, run(&mut game, arguments.seconds)?);
    let [metres, usual_metres] = [&game, &kinematic].map(|it| it.town.simulation().metres_driven());
    let (contacts, on_path) = (game.contacts.len(), tally.on_path / tally.poses);
    let collisions = kinematic.town.simulation().statistics().collisions;
    let rays = game.rays_cast as f64 / (arguments.seconds * RATE);
    println!("{} cars among {} houses, with {rays:.0} rays a frame", arguments.cars, game.houses);
    println!("contacts: {contacts}, and {collisions} among kinematic cars");
    println!("poses within 0.5 m of the path: {:.2}%", 100.0 * on_path);
    let [on_line, usual_on_line] = [tally, usual].map(|it| 100.0 * it.on_line / it.poses);
    println!("poses within 0.5 m of a centre line: {on_line:.1}%, and {usual_on_line:.1}% of kinematic cars");
    println!(
        "distance: {:.1} km, or {:.1}% of the kinematic cars'",
        metres / 1e3,
        100.0 * metres / usual_metres
    );

    let (farthest, seconds) = shove(&mut game)?;
    let seconds = seconds.ok_or("the shoved car did not recover")?;
    println!("a shoved car got {farthest:.1} m off its path, and was 50 m on its way after {seconds:.0} s");
    if contacts > 0 || collisions > 0 || on_path < 0.99 || metres < 0.85 * usual_metres {
        return Err("the drivers did not cope".into());
    }
    Ok(())
}
