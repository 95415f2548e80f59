//! A lesson or a free ride, for a page to show.

use ca2rve::road_network::Aspect;
use ca2rve_drawing::Scenery;
use ca2rve_ride::{Controls, Ending};
use ca2rve_simulation::host::{Axes, Pose, Space};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::border::{Result, agent, plain, read, refusal};
use crate::{launch, poses};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Handling {
    pedal: f64,
    brake: f64,
    steer: f64,
    look: f64,
}

/// A trainee on a bicycle, as in `ca2rve ride`. Places are in the map's axes, from the origin of the scenery.
#[wasm_bindgen]
pub struct Ride {
    ride: ca2rve_ride::Ride,
    ending: Option<Ending>,
    scenery: Scenery,
    space: Space,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Ride {
    /// Sets up the lesson or the map that `options.input` names among `files`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Options | string")] options: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Files")] files: JsValue,
    ) -> Result<Self> {
        let (options, mut warnings) = (launch::options(&options, &files)?, Vec::new());
        let ride = ca2rve_ride::Ride::launch(&options, &mut |more| warnings.extend_from_slice(more));
        let ride = ride.map_err(refusal)?;
        let scenery = Scenery::of(ride.simulation());
        let [east, north] = scenery.origin();
        let space = Space::from(Axes::Map).with_origin([east, north, 0.0]).map_err(refusal)?;
        Ok(Self { ride, ending: None, scenery, space, warnings })
    }

    /// Rides on for one step, and says whether the ride is over.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "Controls")] controls: JsValue,
    ) -> Result<bool> {
        let Handling { pedal, brake, steer, look } =
            read::<Option<_>>("controls", &controls)?.unwrap_or_default();
        let controls =
            Controls::default().with_pedal(pedal).with_brake(brake).with_steer(steer).with_look(look);
        self.ending = self.ride.step(controls).map_err(refusal)?;
        Ok(self.ending.is_some())
    }

    /// What the rider is told afterwards. A ride that is not over counts as stopped.
    #[wasm_bindgen(unchecked_return_type = "Debrief")]
    pub fn debrief(&self) -> Result<JsValue> {
        plain(&self.ride.debrief(self.ending.unwrap_or(Ending::Stopped)))
    }

    /// Everybody who has a body, after the last step.
    #[wasm_bindgen(unchecked_return_type = "Poses")]
    pub fn poses(&self) -> Result<JsValue> {
        poses::columns(&Pose::all(self.ride.simulation(), &self.space), &self.space)
    }

    /// What somebody sees, believes and is about, in the map's own coordinates.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(&self, #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue) -> Result<JsValue> {
        plain(&self.ride.simulation().explain(agent(&id)?).map_err(refusal)?)
    }

    /// The streets and all that stands along them.
    #[wasm_bindgen(unchecked_return_type = "Scenery")]
    pub fn scenery(&self) -> Result<JsValue> {
        plain(&self.scenery)
    }

    /// A letter for each signal head of the scenery's posts: r, y, g, or o for off.
    pub fn aspects(&self) -> String {
        let letter = |aspect| match aspect {
            Aspect::Red => 'r',
            Aspect::Yellow => 'y',
            Aspect::Green => 'g',
            _ => 'o',
        };
        self.scenery.aspects(self.ride.simulation()).map(letter).collect()
    }

    /// The way to take, as a point every two metres. It is empty for a free ride.
    #[wasm_bindgen(unchecked_return_type = "[number, number, number][]")]
    pub fn course(&self) -> Result<JsValue> {
        plain(&Vec::from_iter(self.ride.course().iter().map(|&point| self.space.to_host(point))))
    }

    /// The ride is finished within so many metres of the last point of the course.
    #[wasm_bindgen(getter)]
    pub fn finish(&self) -> f64 {
        self.ride.finish()
    }

    /// The id of the rider's pose.
    #[wasm_bindgen(getter)]
    pub fn rider(&self) -> f64 {
        self.ride.rider().number() as f64
    }

    /// The simulation's clock, in seconds.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.ride.simulation().clock().now()
    }

    /// The seconds of one step.
    #[wasm_bindgen(getter)]
    pub fn dt(&self) -> f64 {
        self.ride.simulation().clock().dt()
    }

    /// The time that is left, if there is a limit.
    #[wasm_bindgen(getter, js_name = secondsLeft)]
    pub fn seconds_left(&self) -> Option<f64> {
        self.ride.seconds_left()
    }

    /// The scenario's `[lesson]` table, if it has one.
    #[wasm_bindgen(getter, unchecked_return_type = "Lesson | null")]
    pub fn lesson(&self) -> Result<JsValue> {
        plain(&self.ride.simulation().lesson())
    }

    /// What to tell the rider before they set off.
    #[wasm_bindgen(getter)]
    pub fn briefing(&self) -> String {
        self.ride.briefing()
    }

    /// What to tell the rider just now.
    #[wasm_bindgen(getter)]
    pub fn news(&self) -> Option<String> {
        self.ride.news()
    }

    /// The files that were read for it.
    #[wasm_bindgen(getter)]
    pub fn files(&self) -> Vec<String> {
        self.ride.files().iter().map(|path| path.display().to_string()).collect()
    }

    /// What was odd about the input.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}
