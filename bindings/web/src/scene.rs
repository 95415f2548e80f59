//! The map, its furniture and the observers.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::border::{Result, number, plain, read, refusal};
use crate::simulation::Simulation;

#[wasm_bindgen]
impl Simulation {
    /// Every lane and every connector through a junction, to draw.
    #[wasm_bindgen(unchecked_return_type = "Lane[]")]
    pub fn lanes(&self) -> Result<JsValue> {
        plain(&Vec::from_iter(self.host.lanes()))
    }

    /// Every traffic light, always in the same order.
    #[wasm_bindgen(unchecked_return_type = "Light[]")]
    pub fn lights(&self) -> Result<JsValue> {
        let map = self.host.simulation().map();
        plain(&Vec::from_iter(self.host.lights().map(|it| {
            let aspect = format!("{:?}", it.aspect).to_lowercase();
            json!({ "lane": map.name(it.segment), "position": it.position, "yaw": it.yaw, "aspect": aspect })
        })))
    }

    /// Puts up a box that blocks the drivers' view, and returns its id. `size` is its length, width and height.
    #[wasm_bindgen(js_name = addProp)]
    pub fn add_prop(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] yaw: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] size: JsValue,
    ) -> Result<f64> {
        let added =
            self.host.add_prop(read("position", &position)?, number("yaw", &yaw)?, read("size", &size)?);
        Ok(added.map_err(refusal)?.number() as f64)
    }

    /// Blocks the lane at `position` with an obstacle of this length and width, and returns its id.
    #[wasm_bindgen(js_name = addObstacle)]
    pub fn add_obstacle(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] size: JsValue,
    ) -> Result<f64> {
        let added = self.host.add_obstacle(read("position", &position)?, read("size", &size)?);
        Ok(added.map_err(refusal)?.number() as f64)
    }

    /// Chooses the levels of detail around these points, such as the cameras.
    #[wasm_bindgen(js_name = setObservers)]
    pub fn set_observers(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Point[]")] points: JsValue,
    ) -> Result<()> {
        self.host.set_observers(&read::<Vec<_>>("points", &points)?).map_err(refusal)
    }
}
