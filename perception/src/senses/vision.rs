//! Visual focus, nimbus and clarity (Herrero and de Antonio, sections 2 and 3).

use std::f64::consts::PI;

use nalgebra::{Point3, Vector3};

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::{Clarity, Object, PerceptionError};

/// What is less clear than this is not seen.
const FAINTEST: f64 = 0.01;

/// How clearly eyes see, by an object's size, distance and angle from the gaze.
///
/// The focus is a double cone. Clarity is `2^-(distance / resolving distance)^falloff` in the
/// foreground cone, and is scaled from there in a straight line down to a share at the edge of the
/// lateral cone. The source gives no formulas; these are this project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Vision {
    /// The resolving distance of an object 1 m across.
    resolving: f64,
    falloff: f64,
    foreground: f64,
    lateral: f64,
    edge: f64,
}

deserialize_checked!(
    Vision as "Vision" { resolving: f64, falloff: f64, foreground: f64, lateral: f64, edge: f64 },
    |it| it.with_resolving_distance(it.resolving, it.falloff)?.with_focus(it.foreground, it.lateral, it.edge)
);

impl Default for Vision {
    /// 20/20 acuity, half-angles of 30° and 65°, a falloff of 2, and a fifth of the clarity at the edge.
    fn default() -> Self {
        let (foreground, lateral) = (30f64.to_radians(), 65f64.to_radians());
        Self { resolving: resolving(1.0), falloff: 2.0, foreground, lateral, edge: 0.2 }
    }
}

fn resolving(arc_minutes: f64) -> f64 {
    1.0 / libm::tan((arc_minutes / 60.0).to_radians())
}

impl Vision {
    /// The soldier of the source's section 5.1, who resolves 7 m at 64.2 m. That is not physical. The
    /// falloff and the edge are fitted to the clarities that it reports.
    pub fn herrero() -> Self {
        Self { resolving: 64.2 / 7.0, falloff: 9.74, edge: 0.537, ..Self::default() }
    }

    /// Sets the acuity as a Snellen fraction: 20/20 resolves one minute of arc, and 20/40 two.
    ///
    /// # Errors
    /// Unless both numbers are positive, and the fraction is 0.001 to 100.
    pub fn with_snellen(self, numerator: f64, denominator: f64) -> Result<Self, PerceptionError> {
        within("the Snellen numerator", numerator, 0.0..=f64::MAX)?;
        let acuity = within("the Snellen fraction", numerator / denominator, 0.001..=100.0)?;
        Ok(Self { resolving: resolving(1.0 / acuity), ..self })
    }

    /// In place of an acuity: an object 1 m across is half clear at `metres`. The higher `falloff`,
    /// the more abruptly clarity falls around that distance.
    ///
    /// # Errors
    /// Unless `metres` is 0.01 to 1,000,000 and `falloff` 0.1 to 100.
    pub fn with_resolving_distance(self, metres: f64, falloff: f64) -> Result<Self, PerceptionError> {
        let resolving = within("the resolving distance", metres, 0.01..=1e6)?;
        Ok(Self { resolving, falloff: within("the falloff", falloff, 0.1..=100.0)?, ..self })
    }

    /// Sets the half-angles of the two cones, in radians, and the share of clarity at the edge.
    ///
    /// # Errors
    /// Unless 0 ≤ `foreground` ≤ `lateral` ≤ π, and `edge` is 0 to 1.
    pub fn with_focus(self, foreground: f64, lateral: f64, edge: f64) -> Result<Self, PerceptionError> {
        let foreground = within("the foreground half-angle", foreground, 0.0..=PI)?;
        let lateral = within("the lateral half-angle", lateral, foreground..=PI)?;
        Ok(Self { foreground, lateral, edge: within("the clarity at the edge", edge, 0.0..=1.0)?, ..self })
    }

    /// The distance at which an object `size` metres across is half clear in the foreground.
    pub fn resolving_distance(&self, size: f64) -> f64 {
        size * self.resolving
    }

    /// The clarity of an object `size` metres across, `angle` radians from the gaze.
    pub fn clarity(&self, size: f64, distance: f64, angle: f64) -> Clarity {
        let share = match angle.abs() {
            angle if angle <= self.foreground => 1.0,
            angle if angle <= self.lateral => {
                1.0 - (1.0 - self.edge) * (angle - self.foreground) / (self.lateral - self.foreground)
            }
            _ => 0.0,
        };
        Clarity::new(share * libm::exp2(-libm::pow(distance / self.resolving_distance(size), self.falloff)))
    }

    /// The size of `object` to a `viewer`: the narrowest width of the outline of its nimbus, which is
    /// the ellipsoid in its box. So a flat sign vanishes edge-on, and a point is never seen.
    pub fn nimbus(object: &Object, viewer: Point3<f64>) -> f64 {
        let toward = object.in_own_frame(viewer).try_normalize(0.0).unwrap_or_else(Vector3::x);
        let (toward, axes) =
            (toward.component_mul(&toward), object.half_size.component_mul(&object.half_size));
        // The outline's two squared half-axes have this sum and this product.
        let sum = axes.sum() - axes.dot(&toward);
        let product = Vector3::new(axes.y * axes.z, axes.x * axes.z, axes.x * axes.y).dot(&toward);
        let widest = (sum + (sum * sum - 4.0 * product).max(0.0).sqrt()) / 2.0;
        if widest > 0.0 { 2.0 * (product / widest).sqrt() } else { 0.0 }
    }

    pub(super) fn perceive(&self, size: f64, distance: f64, angle: f64) -> Option<Clarity> {
        Some(self.clarity(size, distance, angle)).filter(|clarity| clarity.value() >= FAINTEST)
    }
}
