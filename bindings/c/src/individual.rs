//! Single agents in the host's own world.

use std::ffi::{c_char, c_void};

use ca2rve::perception::Modality;
use ca2rve_simulation::host::{Individual, Percept, Ray, Thing};

use crate::boundary::{Ca2rveStatus, array, call, fill, give_bytes, input, output, text};
use crate::handles::Handles;
use crate::types::{self, Ca2rveIndividual, Ca2rveRayCast, Ca2rveSpace, Ca2rveVector};

static INDIVIDUALS: Handles<Individual> = Handles::new("individual");

/// Something in the host's world that can be seen or heard.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveThing {
    /// The host's own number for it.
    pub id: u64,
    /// The centre of its box.
    pub position: Ca2rveVector,
    /// The length, width and height of its box. It is seen if its centre or a corner is.
    pub size: Ca2rveVector,
    /// The way that it faces.
    pub yaw: f64,
    /// How much it draws the eye. 1 is usual.
    pub saliency: f64,
    /// The decibels that it gives off, or 0 for silence.
    pub loudness: f64,
    /// The host's own number for its kind.
    pub category: u16,
}

impl From<&Ca2rveThing> for Thing {
    fn from(it: &Ca2rveThing) -> Self {
        let mut thing = Self::new(it.id, it.position.into());
        (thing.size, thing.yaw, thing.category) = (it.size.into(), it.yaw, it.category);
        (thing.saliency, thing.loudness) = (it.saliency, it.loudness);
        thing
    }
}

/// How something was sensed.
#[repr(C)]
pub enum Ca2rveSense {
    /// It was seen.
    Sight = 0,
    /// It was heard.
    Hearing = 1,
}

/// As a percept's sense: the individual was hit by the thing.
pub const CA2RVE_SENSE_TOUCH: u8 = 2;
/// As a percept's sense: an ally told of the thing.
pub const CA2RVE_SENSE_TOLD: u8 = 3;

/// What an individual remembers of a thing. It goes stale, and fades after 5 s.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rvePercept {
    /// The thing's id.
    pub id: u64,
    /// Where it was.
    pub position: Ca2rveVector,
    /// The seconds since.
    pub age: f64,
    /// How much it stood out.
    pub saliency: f64,
    /// From 0 to 1.
    pub clarity: f64,
    /// The thing's category.
    pub category: u16,
    /// A `Ca2rveSense`, `CA2RVE_SENSE_TOUCH` or `CA2RVE_SENSE_TOLD`.
    pub sense: u8,
}

impl From<Percept> for Ca2rvePercept {
    fn from(Percept { id, position, age, saliency, clarity, category, sense, .. }: Percept) -> Self {
        let sense = match sense {
            Modality::Hearing => Ca2rveSense::Hearing as u8,
            Modality::Touch => CA2RVE_SENSE_TOUCH,
            Modality::Told => CA2RVE_SENSE_TOLD,
            _ => Ca2rveSense::Sight as u8,
        };
        Self { id, position: position.into(), age, saliency, clarity, category, sense }
    }
}

/// How an individual is just now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveState {
    /// The yaw of its gaze, for turning the head.
    pub gaze: f64,
    /// Its negative emotion, from 0 to 1.
    pub negative: f64,
    /// Its positive emotion, from 0 to 1.
    pub positive: f64,
    /// O, C, E, A and N from -1 to 1, as emotion has shifted them.
    pub profile: [f64; 5],
}

/// Makes an individual from TOML or JSON with the optional keys `profile`, `seed`, `body`, `range`,
/// `field_of_view`, `capacity`, `interests` and `mapping`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_new(
    nature: *const c_char,
    space: *const Ca2rveSpace,
    individual: *mut Ca2rveIndividual,
) -> Ca2rveStatus {
    call(|| {
        let (handle, space) = unsafe { (output(individual, "individual")?, types::space(space)?) };
        handle.write(INDIVIDUALS.add(Individual::from_text(unsafe { text(nature, "nature") }?, space)?));
        Ok(())
    })
}

/// Makes the individual of a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_restore(
    bytes: *const u8,
    length: usize,
    individual: *mut Ca2rveIndividual,
) -> Ca2rveStatus {
    call(|| {
        let (handle, bytes) = unsafe { (output(individual, "individual")?, array(bytes, length, "bytes")?) };
        handle.write(INDIVIDUALS.add(Individual::restore(bytes)?));
        Ok(())
    })
}

/// Gives all of an individual, for a saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_snapshot(
    individual: Ca2rveIndividual,
    bytes: *mut *const u8,
    length: *mut usize,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| unsafe { give_bytes(it.snapshot()?, bytes, length) })
}

/// Ends an individual.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_individual_free(individual: Ca2rveIndividual) -> Ca2rveStatus {
    INDIVIDUALS.free(individual)
}

/// Lets `seconds` pass, with its eyes at `eye` and its body facing `yaw`. Emotions fade, and it senses
/// `things` and attends to them. Every 0.1 s `is_blocked`, unless it is null, is asked about those in view.
/// A sound is noticed as it begins, even if it lasts for this one frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_update(
    individual: Ca2rveIndividual,
    seconds: f64,
    eye: Ca2rveVector,
    yaw: f64,
    things: *const Ca2rveThing,
    count: usize,
    is_blocked: Ca2rveRayCast,
    context: *mut c_void,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| {
        let things: Vec<_> = unsafe { array(things, count, "things") }?.iter().map(Thing::from).collect();
        let cast =
            |ray: &Ray| is_blocked.is_some_and(|is_blocked| unsafe { is_blocked(context, &ray.into()) });
        Ok(it.update(seconds, eye.into(), yaw, &things, cast)?)
    })
}

/// Gives how plainly `thing` shows to it as of the last update, from 0 to 1, for a meter of suspicion.
/// `light` is that on the thing, from 0 to 1. `is_blocked` is asked up to nine times, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_exposure(
    individual: Ca2rveIndividual,
    thing: *const Ca2rveThing,
    light: f64,
    is_blocked: Ca2rveRayCast,
    context: *mut c_void,
    exposure: *mut f64,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| {
        let (thing, exposure) = unsafe { (input(thing, "thing")?.into(), output(exposure, "exposure")?) };
        let cast =
            |ray: &Ray| is_blocked.is_some_and(|is_blocked| unsafe { is_blocked(context, &ray.into()) });
        exposure.write(it.exposure(&thing, light, cast)?);
        Ok(())
    })
}

/// It is hit by `attacker`, and knows at once from where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_be_hit(
    individual: Ca2rveIndividual,
    attacker: *const Ca2rveThing,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| Ok(it.be_hit(&unsafe { input(attacker, "attacker") }?.into())?))
}

/// An ally tells it one of its own percepts, which it then has, half as clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_be_told(
    individual: Ca2rveIndividual,
    percept: *const Ca2rvePercept,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| {
        let given = unsafe { input(percept, "percept") }?;
        let mut told = Percept::new(given.id, given.position.into());
        (told.age, told.saliency, told.clarity, told.category) =
            (given.age, given.saliency, given.clarity, given.category);
        Ok(it.be_told(&told)?)
    })
}

/// Lets it experience an incident. A second of waiting at a junction is a negative 0.2.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_individual_feel(
    individual: Ca2rveIndividual,
    negative: f64,
    positive: f64,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| Ok(it.feel(&[negative, positive])?))
}

/// Fills `percepts` with what it is aware of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_percepts(
    individual: Ca2rveIndividual,
    percepts: *mut Ca2rvePercept,
    capacity: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    INDIVIDUALS
        .call(individual, |it| unsafe { fill(it.percepts().map(Into::into), (percepts, capacity), count) })
}

/// Gives its gaze, emotions and personality.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_state(
    individual: Ca2rveIndividual,
    state: *mut Ca2rveState,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| {
        let [negative, positive] = [0, 1].map(|dimension| it.emotions().intensity(dimension));
        let profile = it.dynamic_profile().values().try_into().unwrap_or_default();
        unsafe { output(state, "state") }?.write(Ca2rveState {
            gaze: it.gaze(),
            negative,
            positive,
            profile,
        });
        Ok(())
    })
}

/// Gives the present value of a task parameter, such as "politeness".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_individual_parameter(
    individual: Ca2rveIndividual,
    name: *const c_char,
    value: *mut f64,
) -> Ca2rveStatus {
    INDIVIDUALS.call(individual, |it| {
        unsafe { output(value, "value")?.write(it.parameter(text(name, "name")?)?) };
        Ok(())
    })
}
