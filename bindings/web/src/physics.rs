//! The page's own physics and ray casts.

use ca2rve_simulation::host::{BodyState, from_text};
use js_sys::Float64Array;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::border::{Result, agent, plain, read, refusal, table};
use crate::cast::Cast;
use crate::simulation::Simulation;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    id: u64,
    position: [f64; 3],
    yaw: f64,
    velocity: [f64; 3],
}

#[wasm_bindgen]
impl Simulation {
    /// Lets the page's physics move a driver's vehicle.
    #[wasm_bindgen(js_name = attachChassis)]
    pub fn attach_chassis(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Chassis")] chassis: JsValue,
    ) -> Result<()> {
        let chassis = from_text(&table(&chassis)?).map_err(refusal)?;
        self.host.attach_chassis(agent(&id)?, chassis).map_err(refusal)
    }

    /// Lets the vehicle move by itself again.
    #[wasm_bindgen(js_name = detachChassis)]
    pub fn detach_chassis(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue,
    ) -> Result<()> {
        self.host.detach_chassis(agent(&id)?).map_err(refusal)
    }

    /// Says where vehicles with a chassis are at the page's time.
    #[wasm_bindgen(js_name = reportBodies)]
    pub fn report_bodies(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "BodyState[]")] bodies: JsValue,
    ) -> Result<()> {
        let bodies = read::<Vec<Body>>("bodies", &bodies)?.into_iter();
        let states = bodies.map(|it| BodyState::new(it.id.into(), it.position, it.yaw, it.velocity));
        self.host.report_bodies(&Vec::from_iter(states)).map_err(refusal)
    }

    /// What the driver of each vehicle with a chassis does.
    #[wasm_bindgen(unchecked_return_type = "Actuation[]")]
    pub fn actuations(&self) -> Result<JsValue> {
        plain(&Vec::from_iter(self.host.actuations().map(|(id, actuation)| {
            let mut fields = json!(actuation);
            fields["id"] = id.number().into();
            fields
        })))
    }

    /// Says that a vehicle has crashed into another body, or else into the scenery.
    #[wasm_bindgen(js_name = reportContact)]
    pub fn report_contact(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] other: JsValue,
    ) -> Result<()> {
        let other: Option<u64> = read("other", &other)?;
        self.host.report_contact(agent(&id)?, other.map(Into::into)).map_err(refusal)
    }

    /// Lets the page's ray casts say what scenery hides from the drivers.
    #[wasm_bindgen(js_name = useRayCasts)]
    pub fn use_ray_casts(&mut self, #[wasm_bindgen(js_name = isOn)] is_on: bool) {
        self.host.use_ray_casts(is_on);
    }

    /// At most `budget` rays that the next step needs, each as the six coordinates of its two ends.
    #[wasm_bindgen(js_name = sightRays)]
    pub fn sight_rays(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] budget: JsValue,
    ) -> Result<Float64Array> {
        let rays = self.host.sight_rays(read("budget", &budget)?);
        Ok(Vec::from_iter(rays.iter().flat_map(|ray| [ray.from, ray.to]).flatten())[..].into())
    }

    /// Says of each of those rays whether scenery is in its way.
    #[wasm_bindgen(js_name = answerRays)]
    pub fn answer_rays(
        &mut self,
        #[wasm_bindgen(js_name = isBlocked, unchecked_param_type = "boolean[]")] is_blocked: JsValue,
    ) -> Result<()> {
        self.host.answer_rays(&read::<Vec<_>>("isBlocked", &is_blocked)?).map_err(refusal)
    }

    /// Bakes and uses visibility sets, for cells of this size and as far as `range`.
    #[wasm_bindgen(js_name = bakeVisibility)]
    pub fn bake_visibility(
        &mut self,
        #[wasm_bindgen(js_name = isBlocked, unchecked_param_type = "(from: number[], to: number[]) => boolean")]
        is_blocked: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] cell: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] range: JsValue,
    ) -> Result<()> {
        let (cast, cell, range) = (Cast::new(is_blocked)?, read("cell", &cell)?, read("range", &range)?);
        let baked = self.host.bake_visibility(|from, to| cast.is_blocked(from, to, None), cell, range);
        if cast.has_thrown() {
            // Sets from half of the answers would hide what is in plain view.
            self.host.simulation_mut().set_visibility(None).map_err(refusal)?;
        }
        cast.outcome(baked)
    }
}
