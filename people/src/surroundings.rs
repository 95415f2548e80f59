//! The frozen world that people sense.

use std::collections::BTreeMap;

use ca2rve_crowd::{Manner, NeighbourGrid, Walker};
use ca2rve_deliberation::Tag;
use ca2rve_perception::{
    Category, Clarity, Conditions, Modality, Object, ObjectId, ObjectWorld, Point3, RayWorld, Sound,
    SoundWorld, TouchWorld,
};

use crate::seating::Seating;
use crate::storey::Signs;
use crate::{Conduct, Cue, Face, Fixture, Grounds, OnFoot, Point, Sort, Voice, at_head};

/// Decibels that any walls between two points take off a sound.
const MUFFLING: f64 = 10.0;

/// The people and fixtures of the [`Premises`](crate::Premises) as a step began. Walls hide and muffle;
/// people do not. Any stock sensor for a world of objects can read it, but for false colour.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub(crate) grounds: Grounds,
    pub(crate) signs: Signs,
    /// In order of id.
    things: Vec<(Object, Cue)>,
    grid: NeighbourGrid,
    /// Those that make a sound, so that hearing passes over the silent.
    sources: Vec<usize>,
    source_grid: NeighbourGrid,
    pub(crate) ambience: Conditions,
    pub(crate) conditions: Vec<Tag>,
}

impl Surroundings {
    pub(crate) fn new(grounds: Grounds) -> Self {
        let grid = |cell| NeighbourGrid::new(cell).unwrap_or_default();
        let (signs, things, sources, ambience, conditions) = Default::default();
        Self {
            grounds,
            signs,
            things,
            grid: grid(4.0),
            sources,
            source_grid: grid(16.0),
            ambience,
            conditions,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.things.clear();
    }

    fn add(&mut self, id: ObjectId, point: Point, cue: Cue) {
        let sound = cue.voice.and_then(|voice| Sound::new(voice.decibels()).ok());
        let object =
            Object::new(id, at_head(point)).map(|it| it.with_category(Category(cue.tag.0)).with_sound(sound));
        self.things.extend(object.map(|object| (object, cue)));
    }

    /// People must come in order of id.
    pub(crate) fn add_person(&mut self, body: &OnFoot, conduct: &Conduct, seating: &Seating) {
        let (Conduct { voice, face, .. }, is_pushing) = (*conduct, conduct.manner == Manner::Pushing);
        let cue = Cue { voice, face, is_pushing, ..Cue::new(Sort::Person, Tag(u16::MAX)) };
        self.add(
            body.id(),
            body.position(),
            conduct.invitation.map_or(cue, |_| seating.advertise(body.id(), cue)),
        );
    }

    /// Adds the fixtures, whose ids follow those of people, and indexes everything.
    pub(crate) fn freeze(
        &mut self,
        fixtures: &BTreeMap<ObjectId, (Fixture, Option<Voice>)>,
        seating: &Seating,
    ) {
        for (&id, (fixture, voice)) in fixtures {
            let cue = Cue { voice: *voice, ..Cue::new(fixture.sort, fixture.tag()) };
            self.add(id, fixture.position(), seating.advertise(id, cue));
        }
        let people = self.things.iter().filter(|it| it.1.sort == Sort::Person).map(|it| it.0.position().xy());
        self.signs.count_queues(&self.grounds, people);
        self.sources.clear();
        self.sources.extend((0..self.things.len()).filter(|&index| self.things[index].1.voice.is_some()));
        self.grid.rebuild(self.things.iter().map(|(object, _)| object.position().xy()));
        self.source_grid.rebuild(self.sources.iter().map(|&index| self.things[index].0.position().xy()));
    }

    fn find(&self, id: ObjectId) -> Option<&(Object, Cue)> {
        self.things.binary_search_by_key(&id, |(object, _)| object.id()).ok().map(|index| &self.things[index])
    }
}

impl ObjectWorld for Surroundings {
    type Data = Cue;

    fn near(&self, centre: Point3<f64>, radius: f64, mut report: impl FnMut(&Object)) {
        self.grid.near(centre.xy(), radius).for_each(|index| report(&self.things[index].0));
    }

    fn object(&self, id: ObjectId) -> Option<Object> {
        self.find(id).map(|thing| thing.0)
    }

    fn read(&self, object: &Object, modality: Modality, _: Clarity) -> Option<Cue> {
        let cue = self.find(object.id())?.1;
        let face = if modality == Modality::Sight { cue.face } else { Face::default() };
        Some(Cue { voice: cue.voice.filter(|_| modality == Modality::Hearing), face, ..cue })
    }

    fn conditions(&self, _: Point3<f64>) -> Conditions {
        self.ambience
    }
}

impl RayWorld for Surroundings {
    fn is_blocked(&self, from: Point3<f64>, to: Point3<f64>, _: &[ObjectId]) -> bool {
        !self.grounds.in_sight(from.xy(), to.xy())
    }

    fn mass_point(&self, object: &Object, _: usize) -> Point3<f64> {
        object.position()
    }
}

impl SoundWorld for Surroundings {
    fn muffling(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> f64 {
        if self.is_blocked(from, to, ignored) { MUFFLING } else { 0.0 }
    }
}

impl TouchWorld for Surroundings {
    fn contacts(
        &self,
        head: Point3<f64>,
        _: Point3<f64>,
        radius: f64,
        mut report: impl FnMut(&Object, Point3<f64>),
    ) {
        self.near(head, radius + Walker::RADIUS, |object| report(object, object.position()));
    }
}

/// The same world with only what makes a sound.
pub(crate) struct Audible<'a>(pub &'a Surroundings);

impl ObjectWorld for Audible<'_> {
    type Data = Cue;

    fn near(&self, centre: Point3<f64>, radius: f64, mut report: impl FnMut(&Object)) {
        let Surroundings { things, sources, source_grid, .. } = self.0;
        source_grid.near(centre.xy(), radius).for_each(|index| report(&things[sources[index]].0));
    }

    fn object(&self, id: ObjectId) -> Option<Object> {
        self.0.object(id)
    }

    fn read(&self, object: &Object, modality: Modality, clarity: Clarity) -> Option<Cue> {
        self.0.read(object, modality, clarity)
    }

    fn conditions(&self, at: Point3<f64>) -> Conditions {
        self.0.conditions(at)
    }
}

impl SoundWorld for Audible<'_> {
    fn muffling(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> f64 {
        self.0.muffling(from, to, ignored)
    }
}
