//! Sight past a host's own scenery, by ray casts that the host answers in batches between steps.
//!
//! A rehearsal of everybody's next look finds the lines of sight that it will test. The look itself then reads the
//! nearest answer, so it casts nothing and can run in parallel. A line without an answer is hidden.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ca2rve_perception::{Field, LaneWorld, ObjectId};
use nalgebra::{Point3, Vector3};

use crate::{Street, Traffic, View};

/// The height of eyes, and how far under its top a thing is looked at, in metres.
const EYE: f64 = 1.4;
const UNDER_THE_TOP: f64 = 0.1;
/// An answer stands for lines whose target and eye are within so many metres of its own, for so many seconds.
const NEAR: (f64, f64) = (3.0, 15.0);
const LIFETIME: f64 = 1.5;
/// A line is asked again once its answer is off by so many metres or seconds: the first close by, and the second from
/// a length of the third on.
const STALE: (f64, f64, f64) = (0.4, 1.0, 30.0);
/// Two lines of one look whose ends are this near are one, in metres.
const SAME: f64 = 0.3;

/// A line of sight that the host is asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sightline {
    /// Who looks.
    pub looker: ObjectId,
    /// The eye.
    pub from: Point3<f64>,
    /// The point that is looked at.
    pub to: Point3<f64>,
    time: f64,
}

impl Sightline {
    /// How badly this one stands for `other`, if it can.
    fn misfit(&self, other: &Self) -> Option<f64> {
        let target = Some((self.to - other.to).norm_squared()).filter(|&it| it < NEAR.0 * NEAR.0)?.sqrt();
        let (eye, age) = ((self.from - other.from).norm(), other.time - self.time);
        (eye < NEAR.1 && age < LIFETIME).then_some(target + eye / 2.0 + age)
    }
}

/// What a host has answered, for each looker. See [`Traffic::set_host_sight`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct HostSight {
    answers: BTreeMap<ObjectId, Vec<(Sightline, bool)>>,
}

impl HostSight {
    /// Takes the host's word on whether anything of its scenery lies on `line`.
    pub fn answer(&mut self, line: Sightline, is_blocked: bool) {
        self.answers.entry(line.looker).or_default().push((line, is_blocked));
    }

    /// The misfit, the number and the verdict of the best answer.
    fn nearest(&self, line: &Sightline) -> Option<(f64, usize, bool)> {
        let answers = self.answers.get(&line.looker)?.iter().enumerate();
        let fitting =
            answers.filter_map(|(number, (it, is_blocked))| Some((it.misfit(line)?, number, *is_blocked)));
        fitting.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

#[derive(Debug)]
struct Question {
    line: Sightline,
    /// The misfit and the number of the best answer so far.
    known: Option<(f64, usize)>,
}

impl Question {
    /// Over 1 if it is worth a ray.
    fn urgency(&self) -> f64 {
        let length = (self.line.to - self.line.from).norm();
        let allowed = STALE.0 + (STALE.1 - STALE.0) * (length / STALE.2).min(1.0);
        self.known.map_or(1e9 / (1.0 + length), |(misfit, _)| misfit / allowed)
    }
}

/// The answers, and while a rehearsal lasts its questions.
#[derive(Debug, Default)]
pub(crate) struct Sightlines {
    pub known: Option<HostSight>,
    pub now: f64,
    rehearsal: Option<Mutex<Vec<Question>>>,
}

impl Clone for Sightlines {
    fn clone(&self) -> Self {
        Self { known: self.known.clone(), now: self.now, rehearsal: None }
    }
}

impl Sightlines {
    /// Whether the host's scenery hides a thing of this height at `point`. Both points are on the ground.
    #[inline]
    pub fn hide(&self, looker: ObjectId, eye: Point3<f64>, point: Point3<f64>, height: f64) -> bool {
        self.known.as_ref().is_some_and(|known| self.look_up(known, self.line(looker, eye, point, height)))
    }

    /// Whether the host is asked, and has said nothing of that line.
    pub fn is_unanswered(&self, looker: ObjectId, eye: Point3<f64>, point: Point3<f64>, height: f64) -> bool {
        self.known
            .as_ref()
            .is_some_and(|known| known.nearest(&self.line(looker, eye, point, height)).is_none())
    }

    fn line(&self, looker: ObjectId, eye: Point3<f64>, point: Point3<f64>, height: f64) -> Sightline {
        let (from, to) = (eye + Vector3::z() * EYE, point + Vector3::z() * (height - UNDER_THE_TOP));
        Sightline { looker, from, to, time: self.now }
    }

    #[cold]
    fn look_up(&self, known: &HostSight, line: Sightline) -> bool {
        let nearest = known.nearest(&line);
        let Some(mut questions) = self.questions() else { return nearest.is_none_or(|it| it.2) };
        let mut own = questions.iter().rev().take_while(|it| it.line.looker == line.looker);
        if own.all(|it| {
            (it.line.to - line.to).norm_squared() + (it.line.from - line.from).norm_squared() > SAME * SAME
        }) {
            questions.push(Question { line, known: nearest.map(|it| (it.0, it.1)) });
        }
        // A look ends at the first thing that is hidden, and the rehearsal has to find what may come after.
        nearest.is_some_and(|it| it.2)
    }

    fn questions(&self) -> Option<MutexGuard<'_, Vec<Question>>> {
        Some(self.rehearsal.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Traffic {
    /// Lets the host's scenery block the view as props do, or with `None` no longer. After each
    /// [`freeze`](Self::freeze) the host then casts rays along the [`sightlines`](Self::sightlines), and
    /// [answers](HostSight::answer). Whatever it has not answered for 1.5 s is hidden.
    #[doc(hidden)]
    pub fn set_host_sight(&mut self, sight: Option<HostSight>) {
        self.scene.sightlines.known = sight;
    }

    /// What the host has answered, if it is asked.
    #[doc(hidden)]
    pub fn host_sight(&self) -> &Option<HostSight> {
        &self.scene.sightlines.known
    }

    /// The same, to answer more.
    #[doc(hidden)]
    pub fn host_sight_mut(&mut self) -> Option<&mut HostSight> {
        self.scene.sightlines.known.as_mut()
    }

    /// The lines of sight that lack a fresh answer, the most urgent first. `rehearse` calls [`View::rehearse`] for each
    /// driver who is going to look, and [`Street::rehearse`] for each person. Answers that nobody needs are dropped.
    #[doc(hidden)]
    pub fn sightlines(&mut self, rehearse: impl FnOnce(&Self)) -> Vec<Sightline> {
        if self.scene.sightlines.known.is_none() {
            return Vec::new();
        }
        self.scene.sightlines.rehearsal = Some(Mutex::default());
        rehearse(self);
        let Sightlines { known, rehearsal, .. } = &mut self.scene.sightlines;
        let questions = rehearsal.take().and_then(|it| it.into_inner().ok()).unwrap_or_default();
        let mut used: Vec<_> =
            questions.iter().filter_map(|it| Some((it.line.looker, it.known?.1))).collect();
        used.sort_unstable();
        used.dedup();
        let old = known.replace(HostSight::default()).unwrap_or_default().answers;
        for (line, is_blocked) in
            used.into_iter().filter_map(|(looker, number)| old.get(&looker)?.get(number))
        {
            known.iter_mut().for_each(|known| known.answer(*line, *is_blocked));
        }
        let mut open: Vec<_> =
            questions.iter().map(|it| (it.urgency(), it.line)).filter(|it| it.0 > 1.0).collect();
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        open.into_iter().map(|(_, line)| line).collect()
    }
}

impl View<'_> {
    /// Looks all round as far as `range`, for [`Traffic::sightlines`].
    #[doc(hidden)]
    pub fn rehearse(&self, range: f64) {
        self.along(self.clear_ahead(self.me.position, range).min(range), drop);
        self.around(&Field::all_round(self.me.position, range), drop);
    }
}

impl Street<'_> {
    /// Looks all round as far as `range`, for [`Traffic::sightlines`].
    #[doc(hidden)]
    pub fn rehearse(&self, range: f64) {
        self.along(range, drop);
        self.around(&Field::all_round(self.position, range), drop);
    }
}
