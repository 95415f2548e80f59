//! How a scene answers the sensors.

use nalgebra::Point3;
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::BvhNode;
use parry3d::query::{self, Ray};
use parry3d::shape::Capsule;

use super::shape::{to_parry, to_point};
use super::{Prop, Scene};
use crate::{Clarity, Conditions, Modality, Object, ObjectId, ObjectWorld, RayWorld, SoundWorld, TouchWorld};

/// A ray stops this share of the way along, so that a point on a surface is not hidden by it.
const ALMOST: f64 = 1.0 - 1e-6;

impl<T> Scene<T> {
    /// The props whose bounds reach into a sphere.
    pub(super) fn within(&self, centre: Point3<f64>, radius: f64) -> impl Iterator<Item = &Prop<T>> {
        let centre = to_parry(centre.coords);
        let reaches = move |node: &BvhNode| {
            let outside = (node.mins() - centre).max(centre - node.maxs()).max(Vector::ZERO);
            outside.length_squared() <= radius * radius
        };
        self.tree.leaves(reaches).map(|leaf| &self.props[leaf as usize])
    }

    /// The props between two points, among those for which `counts` holds.
    #[inline]
    fn between(
        &self,
        from: Point3<f64>,
        to: Point3<f64>,
        counts: impl Fn(&Prop<T>) -> bool,
    ) -> impl Iterator<Item = &Prop<T>> {
        let ray = Ray::new(to_parry(from.coords), to_parry(to - from));
        let is_usable = ray.dir.length_squared().is_normal();
        // The slab test, with a huge number for 1 / 0 so that 0 times it is still a number.
        let inverse = ray.dir.recip().clamp(Vector::splat(-1e200), Vector::splat(1e200));
        let crosses = move |node: &BvhNode| {
            let (a, b) = ((node.mins() - ray.origin) * inverse, (node.maxs() - ray.origin) * inverse);
            is_usable && a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
        };
        let props = self.tree.leaves(crosses).map(|leaf| &self.props[leaf as usize]);
        props.filter(move |prop| counts(prop) && prop.cast(&ray, ALMOST).is_some())
    }
}

impl<T: Clone> ObjectWorld for Scene<T> {
    type Data = T;

    fn near(&self, centre: Point3<f64>, radius: f64, mut report: impl FnMut(&Object)) {
        self.within(centre, radius).for_each(|prop| report(&prop.object));
    }

    fn object(&self, id: ObjectId) -> Option<Object> {
        self.prop(id).map(|prop| prop.object)
    }

    fn read(&self, object: &Object, modality: Modality, clarity: Clarity) -> Option<T> {
        self.prop(object.id()).map(|prop| prop.reveal(modality, clarity).clone())
    }

    fn conditions(&self, at: Point3<f64>) -> Conditions {
        let zone = self.zones.iter().rfind(|([low, high], _)| *low <= at && at <= *high);
        zone.map_or(self.conditions, |&(_, conditions)| conditions)
    }
}

impl<T: Clone> RayWorld for Scene<T> {
    fn is_blocked(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> bool {
        self.between(from, to, |prop| prop.opaque && !ignored.contains(&prop.object.id())).next().is_some()
    }

    fn mass_point(&self, object: &Object, index: usize) -> Point3<f64> {
        self.prop(object.id()).map_or(object.position(), |prop| object.in_world(prop.shape.mass_point(index)))
    }
}

impl<T: Clone> SoundWorld for Scene<T> {
    fn muffling(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> f64 {
        self.between(from, to, |prop| !ignored.contains(&prop.object.id())).map(|prop| prop.muffling).sum()
    }
}

impl<T: Clone> TouchWorld for Scene<T> {
    fn contacts(
        &self,
        head: Point3<f64>,
        feet: Point3<f64>,
        radius: f64,
        mut report: impl FnMut(&Object, Point3<f64>),
    ) {
        let (middle, half) = (nalgebra::center(&head, &feet), to_parry(head - feet) / 2.0);
        if !(middle.coords.sum() + half.length() + radius).is_finite() {
            return;
        }
        let (pose, body) =
            (Pose::from_translation(to_parry(middle.coords)), Capsule::new(-half, half, radius));
        for prop in self.within(middle, half.length() + radius) {
            if let Ok(Some(contact)) = query::contact(&pose, &body, &prop.pose, &*prop.shape.solid, 0.0) {
                report(&prop.object, to_point(contact.point2));
            }
        }
    }
}
