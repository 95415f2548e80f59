//! A collision in words. All that is said of what a driver knew comes from its [`Account`].

use ca2rve::explain::Explanation;
use ca2rve_simulation::{Account, AgentId, Simulation};
use serde::Serialize;

use super::cast::name;
use super::key;

/// Somebody slower than this has run into nobody, in m/s.
const STANDING: f64 = 0.2;
/// A percept that is older no longer counts as seeing.
const STALE: f64 = 1.0;

/// One party at the very step of a collision, which the samples before and after it would blur.
#[derive(Serialize)]
pub struct Impact {
    agent: i32,
    time: f64,
    /// A whole number of km/h, so that the page prints what the account does.
    speed: f64,
    mind: Option<Explanation>,
}

/// How fast everybody on foot is. It is kept from the step before, since a fall leaves somebody no speed.
#[derive(Default)]
pub struct Paces(Vec<(AgentId, f64)>);

impl Paces {
    pub fn of(simulation: &Simulation) -> Self {
        Self(simulation.walkers().map(|(id, it)| (id, it.velocity().norm())).collect())
    }
}

struct Party<'a> {
    id: AgentId,
    name: String,
    /// Nothing for an obstacle, or for somebody who has only just appeared.
    speed: Option<f64>,
    account: Option<&'a Account>,
}

impl<'a> Party<'a> {
    fn new(simulation: &Simulation, id: AgentId, accounts: &'a [Account], paces: &Paces) -> Self {
        let account = accounts.iter().find(|it| it.agent == id);
        let played = || simulation.players().find(|it| it.0 == id).map(|it| it.2.speed().abs());
        let walked = || paces.0.iter().find(|it| it.0 == id).map(|it| it.1);
        let speed = account.map(|it| it.speed).or_else(played).or_else(walked);
        Self { id, name: name(simulation, id), speed, account }
    }

    fn stands(&self) -> bool {
        self.speed.is_some_and(|speed| speed < STANDING)
    }

    /// What somebody who stood or was a wreck had seen has no bearing.
    fn headline(&self, other: &Self) -> Option<String> {
        let (who, whom) = (&self.name, &other.name);
        if self.account.is_some_and(|it| it.was_wrecked) {
            return Some(format!(" {who} had crashed already."));
        } else if self.stands() {
            return Some(format!(" {who} was standing."));
        }
        Some(match self.account?.sighting {
            None => format!(" {who} had not seen {whom}."),
            Some(it) if it.age > STALE => format!(" {who} had last seen {whom} {:.1} s before.", it.age),
            Some(_) => format!(" {who} had seen {whom}."),
        })
    }

    fn detail(&self) -> Option<String> {
        match (self.account, self.speed.filter(|_| !self.stands())?) {
            (Some(account), _) => (!account.was_wrecked).then(|| format!("{} {account}.", self.name)),
            (None, speed) => Some(format!("{} was doing {:.0} km/h.", self.name, speed * 3.6)),
        }
    }
}

/// The faster party comes first, so that a viewer looks through its eyes.
pub struct Collision<'a>([Party<'a>; 2]);

impl<'a> Collision<'a> {
    pub fn new(
        simulation: &Simulation,
        agents: [AgentId; 2],
        accounts: &'a [Account],
        paces: &Paces,
    ) -> Self {
        let [a, b] = agents.map(|id| Party::new(simulation, id, accounts, paces));
        Self(if b.speed > a.speed { [b, a] } else { [a, b] })
    }

    /// Only one, if it has hit the host's own scenery.
    fn parties(&self) -> &[Party<'a>] {
        &self.0[..if self.0[0].id == self.0[1].id { 1 } else { 2 }]
    }

    pub fn agents(&self) -> [AgentId; 2] {
        self.0.each_ref().map(|it| it.id)
    }

    pub fn text(&self) -> String {
        let [a, b] = self.parties() else { return format!("{} hits the scenery.", self.0[0].name) };
        let headlines: String = [a.headline(b), b.headline(a)].into_iter().flatten().collect();
        format!("{} and {} collide.{headlines}", a.name, b.name)
    }

    pub fn details(&self) -> Vec<String> {
        self.parties().iter().filter_map(Party::detail).collect()
    }

    pub fn impacts(&self, simulation: &Simulation) -> Vec<Impact> {
        let impact = |it: &Party<'_>| {
            let speed = if it.stands() { 0.0 } else { (it.speed? * 3.6).round_ties_even() / 3.6 };
            let (time, mind) = (simulation.clock().now(), simulation.explain(it.id).ok());
            Some(Impact { agent: key(it.id.object()), time, speed, mind })
        };
        self.parties().iter().filter_map(impact).collect()
    }
}
