//! People with somewhere to go: residents, and the persons of a demand. Each keeps one identity and one character on foot, at
//! the wheel, on a bus and indoors. Only those who are on their way cost any time.

mod driving;
mod homes;
mod plans;
mod presence;
mod residents;
mod riding;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use ca2rve::Character;
use ca2rve::deliberation::life::{Journey, Lifestyle};
use ca2rve::pedestrian::Pedestrian;
use ca2rve::people::street::waiting_place;
use ca2rve::road::Walker;
use ca2rve::road_network::{Point3, RoadId, SegmentId};
pub use presence::{Doing, Presence};
use rand::Rng;
use residents::Dweller;
use serde::{Deserialize, Serialize};

use super::person::{Person, Role};
use crate::insertion::{Bays, Timetable};
use crate::levels::{Jams, Levels, Queues};
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, Event, Level, Trip};

/// A point by the pavement, and the spot from which a straight path leads there.
type Stand = (usize, Point3<f64>);
/// The metres along a lane.
type Kerb = (SegmentId, f64);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Stage {
    Walk {
        to: Stand,
        via: Vec<usize>,
        speed: Option<f64>,
    },
    Stay {
        seconds: f64,
        until: f64,
    },
    Ride(riding::Ride),
    /// It ends with a halt off the road.
    Drive(Box<Trip>),
}

impl Stage {
    fn walk(to: Stand) -> Self {
        Self::Walk { to, via: Vec::new(), speed: None }
    }
}

#[derive(Debug, Serialize, Deserialize)]
enum State {
    /// A person of a demand before their time.
    Expected,
    Staying,
    Walking,
    /// With where they mean to park.
    Driving(Kerb),
    Waiting(riding::Ride),
    Riding(AgentId, riding::Ride),
}

#[derive(Debug, Serialize, Deserialize)]
struct Itinerant {
    name: Box<str>,
    state: State,
    /// Where they are while they have no body.
    stand: Stand,
    stages: VecDeque<Stage>,
    /// Nothing while it is what the seed gives, or a body of theirs has it.
    character: Option<Box<Character>>,
    /// When they set out, while they are on their way.
    set_out: Option<f64>,
    dweller: Option<Box<Dweller>>,
}

/// A drive that has ended in this step.
#[derive(Debug)]
struct Alighting {
    id: AgentId,
    character: Option<Character>,
    /// Where, unless as planned.
    at: Option<Kerb>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Itinerants {
    all: BTreeMap<AgentId, Itinerant>,
    /// When each who stays goes on, by the bits of the time, which sort as the times do.
    agenda: BTreeSet<(u64, AgentId)>,
    /// Those who wait for a ride by each road, with when they last made sure that one is to come, and those on board.
    waiting: BTreeMap<RoadId, Vec<(AgentId, f64)>>,
    riders: BTreeSet<AgentId>,
    #[serde(skip)]
    alightings: Vec<Alighting>,
    #[serde(skip)]
    by_name: HashMap<Box<str>, AgentId>,
    /// One for each occupation.
    #[serde(skip)]
    lifestyles: Vec<Lifestyle>,
}

/// The rest of the simulation, while the itinerants are taken out of it.
struct Town<'a> {
    world: &'a mut World,
    timetable: &'a mut Timetable,
    queues: &'a Queues,
    jams: &'a Jams,
    bays: &'a Bays,
}

impl Itinerants {
    /// Derives the caches again, after a snapshot has been read.
    pub fn prepare(&mut self) -> Result<(), crate::SimulationError> {
        self.by_name = self.all.iter().map(|(&id, it)| (it.name.clone(), id)).collect();
        if self.all.values().any(|it| it.dweller.is_some()) {
            self.lifestyles = residents::lifestyles()?;
        }
        Ok(())
    }

    /// The drives that are still to come in their plans.
    pub fn trips(&self) -> impl Iterator<Item = &crate::Trip> {
        self.all.values().flat_map(|it| &it.stages).filter_map(|stage| match stage {
            Stage::Drive(trip) => Some(&**trip),
            _ => None,
        })
    }

    fn add(&mut self, id: AgentId, itinerant: Itinerant, due: f64) {
        self.by_name.insert(itinerant.name.clone(), id);
        self.all.insert(id, itinerant);
        self.agenda.insert((due.abs().to_bits(), id));
    }

    pub fn contains(&self, id: AgentId) -> bool {
        self.all.contains_key(&id)
    }

    pub fn named(&self, name: &str) -> Option<AgentId> {
        self.by_name.get(name).copied()
    }

    pub fn name_of(&self, id: AgentId) -> Option<&str> {
        self.all.get(&id).map(|it| &*it.name)
    }

    pub fn has_residents(&self) -> bool {
        !self.lifestyles.is_empty()
    }

    /// How many persons of a demand have yet to finish their plans.
    pub fn plans_to_come(&self) -> usize {
        self.all.values().filter(|it| it.dweller.is_none()).count()
    }

    /// Whether there was such a person. What else names them is passed over when it comes up.
    pub fn remove(&mut self, id: AgentId) -> bool {
        self.all.remove(&id).map(|it| self.by_name.remove(&it.name)).is_some()
    }

    /// That of somebody who has no body and no vehicle on the road, unless it is what the seed gives.
    pub fn character_of(&self, id: AgentId) -> Option<&Character> {
        self.all.get(&id)?.character.as_deref()
    }

    pub fn character_mut(&mut self, id: AgentId, setup: &crate::setup::Setup) -> Option<&mut Character> {
        Some(
            self.all
                .get_mut(&id)?
                .character
                .get_or_insert_with(|| Character::new(setup.profile_of(id)).into()),
        )
    }

    /// A vehicle has left the road, at a place other than planned if one is given.
    pub fn note_end_of_drive(&mut self, id: AgentId, character: Option<&Character>, at: Option<Kerb>) {
        if self.all.get(&id).is_some_and(|it| matches!(it.state, State::Driving(_))) {
            self.alightings.push(Alighting { id, character: character.cloned(), at });
        }
    }

    /// Lets all go on whose stage has ended.
    pub fn step(
        world: &mut World,
        timetable: &mut Timetable,
        Levels { queues, jams, .. }: &Levels,
        bays: &Bays,
    ) {
        if world.itinerants.all.is_empty() {
            return;
        }
        let (mut this, now) = (std::mem::take(&mut world.itinerants), world.now());
        let town = &mut Town { world, timetable, queues, jams, bays };
        for (id, journey) in std::mem::take(&mut town.world.people.outcomes) {
            this.go_on(id, journey, town);
        }
        for alighting in std::mem::take(&mut this.alightings) {
            this.get_out(alighting, town);
        }
        this.board_and_alight(town);
        let mut due = Vec::new();
        while this.agenda.first().is_some_and(|&(bits, _)| f64::from_bits(bits) <= now + 1e-6) {
            due.extend(this.agenda.pop_first());
        }
        due.into_iter().for_each(|(_, id)| this.go_on(id, Journey::Underway, town));
        town.world.itinerants = this;
    }

    /// Begins somebody's next stage, after one that ended as `journey` says.
    fn go_on(&mut self, id: AgentId, journey: Journey, town: &mut Town<'_>) {
        let (Some(it), now) = (self.all.get_mut(&id), town.world.now()) else { return };
        if journey == Journey::Barred {
            it.stages.clear();
            let at = town.world.people.position_of(id).unwrap_or(it.stand.1);
            let cause = format!("no pavement leads on from ({:.0}, {:.0})", at.x, at.y);
            town.world.journal.record(Event::stranded(id, Some(&it.name), cause));
        }
        if it.stages.is_empty() {
            it.go_in(id, town.world);
            let has_arrived = it.set_out.take().filter(|_| journey != Journey::Barred);
            has_arrived.into_iter().for_each(|time| {
                town.world.journal.record(Event::Reached { agent: id, seconds: now - time })
            });
            if it.dweller.is_none() {
                town.world.journal.note_leaver(id, Some(it.name.clone()));
                self.remove(id);
                return;
            }
            it.live_on(id, journey, &self.lifestyles, town);
        } else if matches!(it.state, State::Expected) {
            it.set_out(id, false, town.world);
        }
        let comes_out = matches!(it.stages.front(), Some(Stage::Walk { .. } | Stage::Ride(_)));
        if comes_out && town.world.people.get(id).is_none() && !it.finds_room(id, town.world) {
            it.state = State::Staying;
            self.agenda.insert(((now + 1.0).to_bits(), id));
            return;
        }
        match it.stages.pop_front() {
            Some(Stage::Walk { to, via, speed }) => {
                let is_for_a_ride = matches!(it.stages.front(), Some(Stage::Ride(_)));
                let place = || {
                    waiting_place(town.world.map(), to.0, &mut town.world.setup.rng(id.0, Purpose::Waiting))
                };
                let to = is_for_a_ride.then(place).flatten().unwrap_or(to);
                let Some(person) = it.come_out(id, town.world) else { return };
                person.role = Role::Itinerant(Some(to));
                let wayfarer = person.agent.mind_mut().wayfarer_mut();
                wayfarer.head_for_spot(to.0, to.1);
                wayfarer.go_by(via);
                wayfarer.set_speed(speed);
                if is_for_a_ride {
                    wayfarer.join_queue();
                }
                it.state = State::Walking;
            }
            Some(Stage::Stay { seconds, until }) => {
                it.go_in(id, town.world);
                self.agenda.insert(((now + seconds).max(until).to_bits(), id));
            }
            Some(Stage::Ride(ride)) => {
                it.come_out(id, town.world);
                town.world.map()[ride.from.0]
                    .road()
                    .into_iter()
                    .for_each(|road| self.waiting.entry(road).or_default().push((id, f64::MIN)));
                it.state = State::Waiting(ride);
            }
            Some(Stage::Drive(trip)) => it.get_in(id, *trip, town),
            None => {}
        }
    }
}

/// Whether somebody stands at `point`, or a long vehicle in a bend over it.
fn is_taken(point: Point3<f64>, world: &World) -> bool {
    world.people.walkers().any(|(_, it)| (it.position() - point).norm() < Walker::WIDTH)
        || world.vehicles.all().iter().any(|it| it.body().to_prop().outward(point).1 < Walker::WIDTH * 0.6)
}

impl Itinerant {
    fn new(name: &str, state: State, stand: Stand, stages: impl Into<VecDeque<Stage>>) -> Self {
        Self {
            name: name.into(),
            state,
            stand,
            stages: stages.into(),
            character: None,
            set_out: None,
            dweller: None,
        }
    }

    fn set_out(&mut self, id: AgentId, is_late: bool, world: &mut World) {
        let driven = self
            .stages
            .iter()
            .find_map(|it| if let Stage::Drive(trip) = it { Some(trip.kind.into()) } else { None });
        self.set_out = Some(world.now());
        let by = driven.unwrap_or(crate::host::Kind::Pedestrian);
        world.journal.record(Event::SetOut { agent: id, by, is_late });
        world.journal.count_trip(world.now(), by);
    }

    /// Whether they can come out now. Passengers take any free place nearby, and residents wait behind their door.
    fn finds_room(&mut self, id: AgentId, world: &World) -> bool {
        if !is_taken(self.stand.1, world) {
            return true;
        }
        let mut rng = world.setup.rng(id.0 ^ (world.clock.steps() << 32), Purpose::Waiting);
        let other =
            self.dweller.is_none().then(|| waiting_place(world.map(), self.stand.0, &mut rng)).flatten();
        other.filter(|it| !is_taken(it.1, world)).map(|it| self.stand = it).is_some()
    }

    /// Gives them a body where they are, unless they have one.
    fn come_out<'a>(&mut self, id: AgentId, world: &'a mut World) -> Option<&'a mut Person> {
        if world.people.get(id).is_none() {
            let (setup, (spot, point)) = (&world.setup, self.stand);
            let seed = setup.rng(id.0, Purpose::Mind).next_u64();
            let mut agent = Pedestrian::standing(spot, point, setup.profile_of(id), seed).ok()?;
            self.character.take().into_iter().for_each(|it| agent.set_character(*it));
            let person = Person::new(id, agent, Role::Itinerant(None), world.now());
            world.people.insert(person, setup.settings.level != Level::Mesoscopic);
        }
        world.people.get_mut(id)
    }

    /// Takes their body away, as they enter a house or a vehicle.
    fn go_in(&mut self, id: AgentId, world: &mut World) {
        self.state = State::Staying;
        if let Some(person) = world.people.take(id) {
            self.stand = (person.agent.mind().wayfarer().spot(), person.position());
            self.keep(id, Some(person.agent.character()), world);
        }
    }

    fn keep(&mut self, id: AgentId, character: Option<&Character>, world: &World) {
        let is_own = |it: &&Character| !it.is_calm() || *it.profile() != world.setup.profile_of(id);
        self.character = character.filter(is_own).map(|it| it.clone().into());
    }
}
