//! Shows the first run of a scene to a viewer.

use ca2rve::ObjectId;
use ca2rve::crowd::{CrowdError, Walker};

use super::Scene;
use super::bottleneck::HALL;
use super::participants::STEP;
use super::walkway::{LENGTH, WIDTH};
use crate::replay::{Figure, Recorder, Set};

pub(super) fn play(scene: &Scene, seed: u64, recorder: &mut dyn Recorder) -> Result<(), CrowdError> {
    let ([[west, south], [east, north]], walls) = match scene {
        Scene::Walkway(_) => {
            ([[0.0, 0.0], [LENGTH, WIDTH]], [0.0, WIDTH].map(|y| vec![[0.0, y], [LENGTH, y]]).to_vec())
        }
        Scene::Bottleneck(bottleneck) => {
            (HALL, bottleneck.mesh()?.walls().map(|wall| wall.ends().map(Into::into).to_vec()).collect())
        }
    };
    let floors = vec![vec![[west, south], [east, south], [east, north], [west, north]]];
    recorder.set(&Set { step: STEP, floors, walls, ..Set::default() });
    let two_way = matches!(scene, Scene::Walkway(walkway) if walkway.two_way);
    let mut watch = |_, people: &[(u64, Walker)]| {
        recorder.step(&|| people.iter().map(|(number, walker)| figure(*number, walker, two_way)).collect());
    };
    scene.run(seed, 0, &mut watch).map(drop)
}

fn figure(number: u64, walker: &Walker, two_way: bool) -> Figure {
    let (name, heading) = (format!("walker {number}"), libm::atan2(walker.heading().y, walker.heading().x));
    let group = if two_way && walker.desired_velocity.x < 0.0 { "westward" } else { "eastward" };
    let person =
        Figure::person(ObjectId(number), name, walker.position.into(), heading, walker.velocity.norm());
    Figure { group: Some(group.to_owned()), size: [2.0 * walker.radius; 2], ..person }
}
