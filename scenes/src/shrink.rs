//! Making a scene smaller while it still shows something.

use ca2rve::road::VehicleKind;
use ca2rve::road_network::Side;

use crate::Scene;

impl Scene {
    /// The simplest scene that was found for which `fails` holds. That has to hold for this one.
    #[must_use]
    pub fn shrink(mut self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        while let Some(simpler) = self.simpler().find(|it| *it != self && fails(it)) {
            self = simpler;
        }
        self
    }

    /// The boldest changes come first.
    fn simpler(&self) -> impl Iterator<Item = Self> + use<> {
        let (scene, count) = (self.clone(), self.departures.len());
        let sizes =
            std::iter::successors(Some(count / 2), |size| Some(size / 2)).take_while(|&size| size > 0);
        let cuts = sizes.flat_map(move |size| {
            (0..count).step_by(size).rev().map(move |from| Change::Cut(from..count.min(from + size)))
        });
        let settings = [Change::NoPeople, Change::NoFog, Change::UsualStep, Change::KeepRight].into_iter();
        let changes = settings
            .chain((0..self.parked.len()).map(Change::Unpark))
            .chain(cuts)
            .chain((0..count).map(Change::PlainCar));
        changes.map(move |change| change.apply(scene.clone()))
    }
}

enum Change {
    NoPeople,
    NoFog,
    UsualStep,
    KeepRight,
    Unpark(usize),
    Cut(std::ops::Range<usize>),
    PlainCar(usize),
}

impl Change {
    fn apply(self, mut scene: Scene) -> Scene {
        match self {
            Self::NoPeople => scene.pedestrians = 0,
            Self::NoFog => scene.fog = None,
            Self::UsualStep => scene.step = 0.1,
            Self::KeepRight => scene.side = Side::Right,
            Self::Unpark(index) => drop(scene.parked.remove(index)),
            Self::Cut(range) => drop(scene.departures.drain(range)),
            Self::PlainCar(index) => {
                let it = &mut scene.departures[index];
                (it.kind, it.length, it.breakdown, it.parks) = (VehicleKind::Car, None, None, false);
            }
        }
        scene
    }
}
