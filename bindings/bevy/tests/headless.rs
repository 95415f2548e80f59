//! The plugin in an app without a window.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use ca2rve::personality::Profile;
use ca2rve_bevy::*;
use ca2rve_simulation::host::{Axes, Individual, Kind, Options, from_text};
use ca2rve_simulation::{Event, Simulation};

/// A car on the road that runs east from the origin, whose lane is at z = 1.75.
const SPAWN: &str = "spawn = { name = 'a', lane = '0.0-1.0_0', at = 10, route = ['0.0-1.0'] }";
const EMPTY: &str = "input = 'grid:2:200'\nvehicles = 0";

#[derive(Default, Resource)]
struct Log(Vec<Event>, Vec<String>);

fn app(options: &str) -> App {
    let simulation = from_text::<Options>(options).unwrap().simulation(&mut |_| {}).unwrap().0;
    let log =
        |mut log: ResMut<Log>, mut happened: MessageReader<Happened>, mut refused: MessageReader<Refused>| {
            log.0.extend(happened.read().map(|it| it.event.clone()));
            log.1.extend(refused.read().map(|it| it.error.to_string()));
        };
    let mut app = App::new();
    app.add_plugins((TimePlugin, Ca2rvePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(25)))
        .insert_resource(Traffic::new(simulation))
        .init_resource::<Log>()
        .add_systems(Update, log);
    app
}

fn run(app: &mut App, seconds: u32) {
    (0..40 * seconds).for_each(|_| app.update());
}

fn agents(app: &mut App) -> Vec<(Entity, Transform)> {
    let mut query = app.world_mut().query_filtered::<(Entity, &Transform), With<Agent>>();
    query.iter(app.world()).map(|(entity, transform)| (entity, *transform)).collect()
}

fn simulation(app: &App) -> &Simulation {
    app.world().resource::<Traffic>().simulation()
}

fn spawn_car(app: &mut App) -> Entity {
    app.world_mut().resource_mut::<Traffic>().simulation_mut().command(&from_text(SPAWN).unwrap()).unwrap();
    app.update();
    agents(app)[0].0
}

fn facing_east(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 1.75).looking_to(Vec3::X, Vec3::Y)
}

#[test]
fn an_entity_faces_the_way_that_it_moves_and_goes_when_its_agent_does() {
    let mut app = app(EMPTY);
    spawn_car(&mut app);
    run(&mut app, 3);
    let before = agents(&mut app)[0].1;
    app.update();
    let moved = agents(&mut app)[0].1.translation - before.translation;
    assert!(moved.normalize().dot(*before.forward()) > 0.999 && moved.x > 0.0);
    run(&mut app, 30);
    assert_eq!(agents(&mut app), []);
    let log = app.world().resource::<Log>();
    assert!(matches!(log.0[..], [Event::Departed(_), Event::Arrived { .. }, Event::Left(_)]), "{:?}", log.0);
}

#[test]
fn a_driver_stops_for_a_player_until_the_entity_is_despawned() {
    let mut app = app(EMPTY);
    let parent = app.world_mut().spawn(Transform::from_xyz(50.0, 0.0, 0.0)).id();
    let player =
        app.world_mut().spawn((Player::new("me", Kind::Car), facing_east(10.0), ChildOf(parent))).id();
    spawn_car(&mut app);
    run(&mut app, 7);
    let [(_, car)] = agents(&mut app)[..] else { panic!("the player has a second entity") };
    assert!((30.0..55.0).contains(&car.translation.x), "{car:?}");
    app.world_mut().despawn(player);
    run(&mut app, 6);
    assert!(agents(&mut app)[0].1.translation.x > 65.0);
    assert_eq!((simulation(&app).players().count(), simulation(&app).statistics().collisions), (0, 0));
}

#[test]
fn the_game_takes_a_car_over_and_hands_it_back_elsewhere() {
    let mut app = app(EMPTY);
    let car = spawn_car(&mut app);
    app.world_mut().entity_mut(car).insert((Player::new("", Kind::Car), facing_east(90.0)));
    run(&mut app, 1);
    assert_eq!((agents(&mut app)[0].1, simulation(&app).members().len()), (facing_east(90.0), 0));
    app.world_mut().entity_mut(car).remove::<Player>();
    // The driver takes a moment to react.
    run(&mut app, 4);
    let (entity, transform) = agents(&mut app)[0];
    assert!(entity == car && (92.0..120.0).contains(&transform.translation.x), "{transform:?}");
    app.world_mut().despawn(car);
    app.update();
    assert_eq!((simulation(&app).running(), app.world().resource::<Log>().1.len()), (0, 0));
}

#[test]
fn bodies_gather_round_an_onlooker_and_a_restored_snapshot_replaces_them() {
    let mut app = app("input = 'grid:8:200'\nvehicles = 150\nobserver = [0, 0]\nvisible = 150");
    let camera = Vec3::new(1400.0, 30.0, -1400.0);
    app.world_mut().spawn((Onlooker, Transform::from_translation(camera)));
    run(&mut app, 8);
    let near = agents(&mut app);
    assert!(!near.is_empty() && near.iter().all(|(_, it)| it.translation.distance(camera) < 700.0));
    let restored = Simulation::restore(&simulation(&app).snapshot().unwrap(), 1).unwrap();
    app.insert_resource(Traffic::new(restored)).update();
    assert_eq!(agents(&mut app).len(), simulation(&app).members().len());
}

#[test]
fn props_follow_their_entities_and_a_faulty_one_is_reported() {
    let mut app = app(EMPTY);
    let house = app.world_mut().spawn((Prop { size: Vec3::new(4.0, 6.0, 10.0) }, facing_east(30.0))).id();
    app.world_mut().spawn(Prop { size: Vec3::NAN });
    app.update();
    let (_, prop) = simulation(&app).props().next().unwrap();
    assert!(prop.size() == [10.0, 4.0, 6.0] && prop.axis().x > 0.999 && prop.centre().y == -1.75);
    assert!(app.world().resource::<Log>().1[0].contains("a side of a prop"));
    app.world_mut().despawn(house);
    app.update();
    assert_eq!(simulation(&app).props().count(), 0);
}

#[test]
fn a_character_sees_what_the_ray_casts_of_the_game_leave_open() {
    let mut app = app(EMPTY);
    app.add_systems(Update, |mut perception: Perception| perception.update(|line| line.to.x > 0.0).unwrap());
    let senses = Senses(Individual::new(Profile::five_factor([0.0; 5]).unwrap(), 1, Axes::Bevy));
    let guard = app.world_mut().spawn((senses, Perceivable::default())).id();
    let [open, _hidden, _behind] = [(-2.0, -9.0), (2.0, -9.0), (-1.0, 9.0)]
        .map(|(x, z)| app.world_mut().spawn((Perceivable::default(), Transform::from_xyz(x, 0.0, z))).id());
    run(&mut app, 3);
    let known: Vec<_> = app.world().get::<Senses>(guard).unwrap().percepts().map(|it| it.0).collect();
    assert_eq!(known, [open]);
}

#[test]
fn the_games_physics_moves_a_car_that_sees_by_its_ray_casts() {
    fn roll(mut cars: Query<(&mut Transform, &mut Driven)>, mut traffic: ResMut<Traffic>) {
        traffic.cast_rays(20, |_, _| false);
        for (mut transform, mut car) in &mut cars {
            let driver = car.actuation;
            let speed = (car.velocity.length() + 0.025 * (3.5 * driver.throttle - 8.0 * driver.brake) as f32)
                .max(0.0);
            transform.rotate_y(0.025 * speed * driver.steering.tan() as f32 / 2.8);
            car.velocity = transform.forward() * speed;
            transform.translation += 0.025 * car.velocity;
        }
    }
    let mut app = app(EMPTY);
    app.add_systems(Update, roll);
    app.world_mut().resource_mut::<Traffic>().simulation_mut().command(&from_text(SPAWN).unwrap()).unwrap();
    app.update();
    let (car, mut transform) = agents(&mut app)[0];
    transform.translation.z += 1.0;
    app.world_mut().entity_mut(car).insert((Driven::default(), transform));
    run(&mut app, 8);
    let place = agents(&mut app)[0].1.translation;
    assert!(place.x > 40.0 && (place.z - 1.75).abs() < 0.5, "{place}");
    app.world_mut().entity_mut(car).remove::<Driven>();
    run(&mut app, 2);
    assert!(
        agents(&mut app)[0].1.translation.x > place.x + 15.0 && app.world().resource::<Log>().1.is_empty()
    );
}

#[test]
fn a_guard_is_hit_and_knows_how_exposed_the_attacker_is() {
    use bevy_ecs::system::RunSystemOnce;
    let mut app = app(EMPTY);
    let guard = app
        .world_mut()
        .spawn(Senses(Individual::new(Profile::five_factor([0.0; 5]).unwrap(), 0, Axes::Bevy)))
        .id();
    let sniper = app.world_mut().spawn((Perceivable::default(), Transform::from_xyz(0.0, 0.0, -24.0))).id();
    let shoot = move |mut perception: Perception| {
        perception.hit(guard, sniper).unwrap();
        perception.exposure(guard, sniper, 1.0, |_| false).unwrap()
    };
    assert!((app.world_mut().run_system_once(shoot).unwrap() - 0.76).abs() < 1e-6);
    assert_eq!(app.world().get::<Senses>(guard).unwrap().percepts().next().unwrap().0, sniper);
}
