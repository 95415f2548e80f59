//! Runs the map's traffic-light programs.

use ca2rve_road_network::{
    Aspect, Conflict, Network, Phase, PlanId, Precedence, SegmentId, Sign, SignalPlan,
};

use crate::Scene;

/// An actuated green goes on while somebody is this many seconds from the line, or this near.
const EXTENSION_SECONDS: f64 = 3.0;
const EXTENSION_METRES: f64 = 12.0;
/// It does so too for whoever has passed the detector, which lies so many seconds at the limit before the line, as in SUMO.
const DETECTOR_SECONDS: f64 = 2.0;
/// No step of a clock is longer, in seconds.
const LONGEST_STEP: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Controller {
    plan: PlanId,
    phase: usize,
    since: f64,
    held: bool,
    connectors: Vec<SegmentId>,
    /// Where a phase has a choice of successors: when each of those last began.
    #[cfg_attr(feature = "serde", serde(default))]
    chosen: Vec<(usize, f64)>,
}

/// The phase that each signal plan of a map is in.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Lights {
    controllers: Vec<Controller>,
    now: f64,
    /// The connectors, in order, that a block signal holds at red.
    #[cfg_attr(feature = "serde", serde(skip))]
    barred: Vec<SegmentId>,
}

impl Lights {
    pub(crate) fn new(map: &Network) -> Self {
        let start = |(id, plan): (PlanId, &SignalPlan)| {
            let cycle = cycle_time(map, id);
            Controller {
                plan: id,
                phase: 0,
                since: -(-plan.offset()).rem_euclid(cycle),
                held: false,
                connectors: Vec::new(),
                chosen: Vec::new(),
            }
        };
        let mut controllers: Vec<_> = map.signal_plans().map(start).collect();
        for (id, segment) in map.segments() {
            if let Some((plan, _)) = segment.light() {
                controllers[plan.index()].connectors.push(id);
            }
        }
        Self { controllers, now: 0.0, barred: Vec::new() }
    }

    /// Whether each plan is one of `map`, and is in a phase that it has.
    #[doc(hidden)]
    pub fn fit(&self, map: &Network) -> bool {
        let fits = |(it, (id, plan)): (&Controller, (PlanId, &SignalPlan))| {
            it.plan == id && it.phase < plan.phases().len()
        };
        self.controllers.len() <= map.signal_plans().len()
            && self.controllers.iter().zip(map.signal_plans()).all(fits)
    }

    /// What the light at the start of `connector` shows, if it has one. One that leads onto a single track stays red
    /// while somebody is coming the other way.
    #[inline]
    pub fn aspect(&self, map: &Network, connector: SegmentId) -> Option<Aspect> {
        let (plan, light) = map.segment(connector)?.light()?;
        let planned = map[plan].phases().get(self.phase(plan)?)?.aspect(light);
        Some(if self.barred.binary_search(&connector).is_ok() { Aspect::Red } else { planned })
    }

    /// The right of way that goes with the light of `connector` just now.
    #[inline]
    pub(crate) fn sign(&self, map: &Network, connector: SegmentId) -> Option<Sign> {
        map.sign_on_green(connector, self.phase(map.segment(connector)?.light()?.0)?)
    }

    /// Whether traffic on `segment` gives way in `zone`. What two greens say goes before the junction's own rules.
    #[inline]
    pub(crate) fn gives_way(&self, map: &Network, segment: SegmentId, zone: &Conflict) -> bool {
        let rank = |connector| {
            self.sign(map, connector)
                .map(|sign| [Sign::Priority, Sign::GiveWay].iter().take_while(|&&it| it != sign).count())
        };
        match rank(segment).and_then(|own| Some((own, rank(zone.other)?))) {
            Some((own, other)) if own != other => own > other,
            _ => zone.precedence == Precedence::Theirs,
        }
    }

    /// The number of the phase that `plan` is in.
    #[inline]
    pub fn phase(&self, plan: PlanId) -> Option<usize> {
        self.controllers.get(plan.index()).map(|controller| controller.phase)
    }

    /// Holds `plan` in a phase, or with `None` lets its program run on from the current one.
    ///
    /// # Errors
    /// If the map has no such plan, or the plan no such phase.
    pub fn hold(
        &mut self,
        map: &Network,
        plan: PlanId,
        phase: Option<usize>,
    ) -> Result<(), ca2rve_decision::Error> {
        let last_plan = map.signal_plans().len().min(self.controllers.len()) as f64 - 1.0;
        ca2rve_decision::within("the signal plan's number", plan.index() as f64, 0.0..=last_plan)?;
        let controller = &mut self.controllers[plan.index()];
        let number = phase.unwrap_or(controller.phase);
        ca2rve_decision::within(
            "the phase's number",
            number as f64,
            0.0..=map[plan].phases().len() as f64 - 1.0,
        )?;
        (controller.phase, controller.held, controller.since) = (number, phase.is_some(), self.now);
        Ok(())
    }

    pub(crate) fn advance(&mut self, scene: &Scene, now: f64) {
        let before = std::mem::replace(&mut self.now, now);
        self.barred.clear();
        self.barred.extend(scene.single_tracks.barred(scene));
        for controller in self.controllers.iter_mut().filter(|controller| !controller.held) {
            let phases = scene.map[controller.plan].phases();
            // The clock has jumped, as it does when a run begins late.
            let has_jumped = now - before > LONGEST_STEP;
            if has_jumped {
                let cycle = cycle_time(&scene.map, controller.plan);
                controller.since += cycle * (((now - controller.since) / cycle).floor() - 1.0).max(0.0);
            }
            for _ in 0..3 * phases.len() {
                let (phase, elapsed) = (&phases[controller.phase], now - controller.since + 1e-6);
                let in_use = |&connector: &SegmentId| {
                    let green = scene.map[connector]
                        .light()
                        .is_some_and(|(_, light)| phase.aspect(light) == Aspect::Green);
                    green && is_approached(scene, connector)
                };
                if elapsed < phase.shortest()
                    || !has_jumped && elapsed < phase.longest() && controller.connectors.iter().any(in_use)
                {
                    break;
                }
                let fixed = has_jumped || phase.shortest() == phase.longest();
                controller.since = if fixed { controller.since + phase.shortest() } else { now };
                controller.phase = controller.next_phase(scene, now);
            }
        }
    }
}

impl Controller {
    /// Of several that may follow, the one that lets waiting traffic go and has not run for longest.
    fn next_phase(&mut self, scene: &Scene, now: f64) -> usize {
        let (map, phases) = (&scene.map, scene.map[self.plan].phases());
        let after = |phase| map.phases_after(self.plan, phase);
        let usual = after(self.phase).next().unwrap_or(0);
        if after(self.phase).nth(1).is_none() {
            return usual;
        }
        let is_green = |phase: &Phase, connector: SegmentId| {
            map[connector].light().is_some_and(|(_, light)| phase.aspect(light) == Aspect::Green)
        };
        let is_called = |&first: &usize| {
            let way = std::iter::successors(Some(first), |&it| after(it).next())
                .take(phases.len())
                .map(|it| &phases[it]);
            let opens = |phase: &Phase, connector| {
                is_green(phase, connector) && !is_green(&phases[self.phase], connector)
            };
            let target = way.into_iter().find(|phase| self.connectors.iter().any(|&it| opens(phase, it)));
            target.is_some_and(|phase| {
                self.connectors.iter().any(|&it| opens(phase, it) && is_approached(scene, it))
            })
        };
        let last = |phase: usize| self.chosen.iter().find(|it| it.0 == phase).map_or(f64::MIN, |it| it.1);
        let next =
            after(self.phase).filter(is_called).min_by(|&a, &b| last(a).total_cmp(&last(b))).unwrap_or(usual);
        self.chosen.retain(|it| it.0 != next);
        self.chosen.push((next, now));
        next
    }
}

fn cycle_time(map: &Network, plan: PlanId) -> f64 {
    map.cycle(plan).iter().map(|phase| phase.shortest()).sum()
}

fn is_approached(scene: &Scene, connector: SegmentId) -> bool {
    let (_, before) = scene.occupancy.split(connector, 0.0);
    before.last().is_some_and(|entry| {
        let vehicle = scene.who(entry);
        let lane = scene.map[connector].predecessors().first();
        let detector = DETECTOR_SECONDS * lane.map_or(0.0, |&lane| scene.map[lane].speed_limit(0.0));
        -entry.s < EXTENSION_METRES.max(detector).max(EXTENSION_SECONDS * f64::from(vehicle.speed))
            && vehicle.stance != crate::Stance::NeedsRoom
    })
}
