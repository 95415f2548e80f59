//! A following law that a host computes for all drivers at once.

use ca2rve::driver::{Plugin, Plugins, TaskParameters};
use ca2rve::personality::Factor;
use ca2rve::traffic_models::{Follower, FollowingLaw, Idm, Leader};
use ca2rve_simulation::Simulation;
use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid};

/// An answer is taken for a leader within so many metres, and m/s, of the one that was asked about.
const SAME: f64 = 1.0;

/// One question to a law: a driver, on a free road or behind its leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Case {
    /// Its speed.
    pub speed: f64,
    /// Its speed on a free road.
    pub desired_speed: f64,
    /// The metres from bumper to bumper, which are infinite on a free road.
    pub gap: f64,
    /// The leader's speed, or on a free road its own.
    pub leader_speed: f64,
    /// The leader's acceleration.
    pub leader_acceleration: f64,
    /// The task parameter of this name.
    pub headway: f64,
    /// The task parameter of this name.
    pub acceleration: f64,
    /// Its O, C, E, A and N, as emotion has shifted them.
    pub traits: [f64; 5],
}

impl Case {
    fn free(self) -> Self {
        Self { gap: f64::INFINITY, leader_speed: self.speed, leader_acceleration: 0.0, ..self }
    }

    /// The same after `dt` seconds, in which the driver has come to `speed`.
    fn later(self, dt: f64, speed: f64) -> Self {
        let leader_speed = (self.leader_speed + self.leader_acceleration * dt).max(0.0);
        let gap = self.gap + (self.leader_speed + leader_speed - self.speed - speed) * dt / 2.0;
        Self { speed, gap: gap.max(0.01), leader_speed, ..self }
    }
}

/// The plug-in of drivers whose following law the host computes before each step, as from arrays in another language.
///
/// The host is asked about a free road, and about the leader that each driver perceived in the last step, moved on by
/// that step. Other questions, such as those that weigh a lane change or concern a leader who has only just come, are
/// answered by the stock law.
///
/// ```
/// use ca2rve::road_network::Network;
/// use ca2rve_laboratory::ArrayLaw;
/// use ca2rve_simulation::Simulation;
///
/// let mut town = Simulation::builder(Network::town()?).vehicles(20).plugins(ArrayLaw::plugins()).build()?;
/// for _ in 0..200 {
///     let cases = ArrayLaw::cases(&town);
///     let answers: Vec<_> = cases.iter().map(|it| (it.gap / 3.0).min(4.0) - it.speed).collect();
///     ArrayLaw::answer(&mut town, &answers)?;
///     town.step();
/// }
/// assert!(town.members().iter().all(|it| it.body().speed() < 4.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ArrayLaw {
    stock: Idm,
    /// As it was when the last step began. It has no desired speed before the first.
    case: Case,
    /// For that case on a free road, and as it is.
    answers: Option<[f64; 2]>,
}

impl ArrayLaw {
    /// What gives all drivers this law.
    pub fn plugins() -> Plugins {
        Plugins::new().with_following(Self::default())
    }

    fn present(simulation: &Simulation) -> impl Iterator<Item = Case> {
        let (dt, members) = (simulation.clock().dt(), simulation.members().iter());
        members
            .filter_map(move |it| Some(it.agent().mind().plugin::<Self>()?.case.later(dt, it.body().speed())))
    }

    fn questions(case: Case) -> impl Iterator<Item = Case> {
        let count = usize::from(case.desired_speed > 0.0) * (1 + usize::from(case.gap.is_finite()));
        [case.free(), case].into_iter().take(count)
    }

    /// The questions for the next step.
    pub fn cases(simulation: &Simulation) -> Vec<Case> {
        Self::present(simulation).flat_map(Self::questions).collect()
    }

    pub(crate) fn check(cases: &[Case], accelerations: &[f64]) -> Result<()> {
        if accelerations.len() != cases.len() {
            return Err(invalid(format!(
                "the law gave {} accelerations for {} rows",
                accelerations.len(),
                cases.len()
            )));
        }
        let fault = |(row, Case { speed, gap, .. })| {
            Err(invalid(format!(
                "the law gave NaN in row {row}, at a speed of {speed:.2} m/s and a gap of {gap:.2} m"
            )))
        };
        accelerations.iter().position(|it| it.is_nan()).map_or(Ok(()), |row| fault((row, cases[row])))
    }

    /// Gives the acceleration for each of the [`cases`](Self::cases). Call it once before each step.
    ///
    /// # Errors
    /// If there are more or fewer, or one is NaN.
    pub fn answer(simulation: &mut Simulation, accelerations: &[f64]) -> Result<()> {
        Self::check(&Self::cases(simulation), accelerations)?;
        let (cases, mut answers) = (Vec::from_iter(Self::present(simulation)), accelerations.iter().copied());
        for (law, case) in simulation.following_laws_mut::<Self>().zip(cases) {
            let mut own = answers.by_ref().take(Self::questions(case).count());
            (law.case, law.answers) = (case, own.next().map(|free| [free, own.next().unwrap_or(free)]));
        }
        Ok(())
    }
}

impl FollowingLaw for ArrayLaw {
    fn acceleration(&self, follower: Follower, leader: Option<Leader>) -> f64 {
        let case = &self.case;
        let is_asked =
            follower.speed() == case.speed && (follower.desired_speed() - case.desired_speed).abs() < SAME;
        match (self.answers.filter(|_| is_asked), leader) {
            (Some([free, _]), None) => free,
            (Some([_, behind]), Some(it))
                if (it.gap() - case.gap).abs().max((it.speed() - case.leader_speed).abs()) < SAME =>
            {
                behind
            }
            _ => FollowingLaw::acceleration(&self.stock, follower, leader),
        }
    }

    fn observe(&mut self, follower: Follower, leader: Option<Leader>, _: f64) {
        let free =
            Case { speed: follower.speed(), desired_speed: follower.desired_speed(), ..self.case }.free();
        let behind = |it: Leader| Case {
            gap: it.gap(),
            leader_speed: it.speed(),
            leader_acceleration: it.acceleration(),
            ..free
        };
        self.case = leader.map_or(free, behind);
    }
}

impl Plugin for ArrayLaw {
    const NAME: &'static str = "array law";

    fn take_parameters(&mut self, parameters: &TaskParameters<'_>) {
        let (style, case) = (parameters.style(), &mut self.case);
        (self.stock, case.headway, case.acceleration) =
            (style.following(), style.headway(), style.acceleration());
        case.traits = Factor::ALL.map(|factor| parameters.profile().factor(factor));
    }
}
