//! The flat and the street corner. The source gives pictures of both, and no measures.

use std::f64::consts::{FRAC_PI_2, PI};

use ca2rve_perception::*;

use super::walk::{DISTRACTOR, PACE, PERSON, RADIUS, SOUGHT, Stage, TASK, World, block, insistent};

fn scenery(object: Object) -> Result<Object, PerceptionError> {
    Ok(object.with_senses(&[]))
}

/// A wallet on the back of a sofa to the right of the way out, and a phone on a shelf to the left.
#[derive(Clone, Copy)]
pub(super) enum Flat {
    Quiet,
    PhoneBlinks,
    PhoneRings,
}

impl Stage for Flat {
    const PATH: (f64, f64) = (0.0, 7.0);
    const LABELS: &[&str] = &["wallet", "phone", "partition", "sofa", "shelf", "table", "lamp", "door"];

    fn build(&self) -> Result<World, PerceptionError> {
        let mut world = World::new();
        world.insert(block(SOUGHT, [5.0, -1.3, 0.93], [0.12, 0.1, 0.04], |wallet| {
            Ok(wallet.with_category(TASK))
        })?)?;
        world.insert(block(DISTRACTOR, [5.5, 1.8, 1.3], [0.08, 0.08, 0.15], Ok)?)?;
        world.insert(block(ObjectId(3), [2.5, -1.6, 1.25], [0.15, 2.5, 2.5], scenery)?)?;
        let furniture = [
            ([5.0, -1.6, 0.45], [1.6, 0.8, 0.9]),
            ([5.5, 1.9, 0.6], [1.2, 0.4, 1.2]),
            ([2.8, 1.7, 0.4], [1.2, 0.8, 0.8]),
            ([7.0, -1.8, 0.8], [0.3, 0.3, 1.6]),
            ([7.5, 0.0, 1.0], [0.1, 0.9, 2.0]),
        ];
        for (id, (centre, size)) in (4..).zip(furniture) {
            world.insert(block(ObjectId(id), centre, size, Ok)?)?;
        }
        Ok(world)
    }

    fn direct(&self, world: &mut World, now: f64) -> Result<(), PerceptionError> {
        // It begins just before the partition uncovers the wallet.
        let since = now - 0.5;
        world.update(DISTRACTOR, |phone| match self {
            Self::PhoneBlinks if since >= 0.0 => phone.with_saliency(insistent(since)),
            Self::PhoneRings if since >= 0.0 => {
                Ok(phone.with_sound(Some(Sound::new(80.0)?.with_saliency(insistent(since))?)))
            }
            _ => Ok(phone),
        })
    }
}

/// Two pavements that meet at the origin, behind a house. Both people would get there at once.
#[derive(Clone, Copy)]
pub(super) enum Corner {
    Quiet,
    CarPasses,
    CarPassesAndWindow,
}

const APPROACH: f64 = 10.0;
const PARKED: [f64; 3] = [14.0, -3.5, 0.75];
/// The car pulls out just before the house uncovers the other pedestrian.
const PULLS_OUT: f64 = (APPROACH - 5.0) / PACE;
const CAR_SPEED: f64 = 6.0;

impl Stage for Corner {
    const PATH: (f64, f64) = (-APPROACH, 2.0);
    const LABELS: &[&str] = &["pedestrian", "car", "house", "window", "sign", "lamp post", "bin"];
    const MOVING: &[&str] = &["pedestrian", "car"];

    fn build(&self) -> Result<World, PerceptionError> {
        let mut world = World::new();
        let other =
            Object::new(SOUGHT, Point3::new(0.0, APPROACH, 0.9))?.with_category(PERSON).with_saliency(4.0)?;
        world.insert(Prop::new(other, Shape::capsule(RADIUS, 1.8)?, Vector3::y() * -PACE))?;
        world.insert(block(DISTRACTOR, PARKED, [4.4, 1.8, 1.5], Ok)?)?;
        world.insert(block(ObjectId(3), [-7.0, 7.0, 4.0], [10.0, 10.0, 8.0], scenery)?)?;
        let window = |glass: Object| scenery(glass.with_heading(PI)?.with_reflectivity(0.5)?);
        world.insert(block(ObjectId(4), [8.0, 4.5, 1.6], [0.2, 6.0, 2.6], window)?)?;
        world.insert(block(ObjectId(5), [7.0, 0.0, 2.3], [0.2, 0.6, 0.6], |sign| {
            Ok(sign.with_category(TASK))
        })?)?;
        world.insert(block(ObjectId(6), [1.0, -1.3, 2.0], [0.2, 0.2, 4.0], Ok)?)?;
        world.insert(block(ObjectId(7), [-3.0, -1.2, 0.5], [0.5, 0.5, 1.0], Ok)?)?;
        Ok(world)
    }

    fn direct(&self, world: &mut World, now: f64) -> Result<(), PerceptionError> {
        world.update(SOUGHT, |other| other.with_position(Point3::new(0.0, APPROACH - PACE * now, 0.9)))?;
        let since = now - PULLS_OUT;
        if matches!(self, Self::Quiet) || since < 0.0 {
            return Ok(());
        }
        let place = Point3::from(PARKED) - Vector3::x() * CAR_SPEED * since;
        world.update(DISTRACTOR, |car| car.with_position(place)?.with_saliency(insistent(since)))
    }

    fn motion(&self, object: ObjectId, now: f64) -> (f64, f64) {
        let drives = !matches!(self, Self::Quiet) && now >= PULLS_OUT;
        if object == SOUGHT { (-FRAC_PI_2, PACE) } else { (PI, if drives { CAR_SPEED } else { 0.0 }) }
    }

    fn reads_reflections(&self) -> bool {
        matches!(self, Self::CarPassesAndWindow)
    }
}
