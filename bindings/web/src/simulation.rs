//! A whole simulation: its frames, its players, and what it reports.

use ca2rve::road_network::Side;
use ca2rve_simulation::host::{Host, Kind, Timed, Totals, from_text};
use wasm_bindgen::prelude::*;

use crate::border::{Result, agent, bytes, number, plain, read, refusal, table};
use crate::{launch, poses};

/// Traffic that a page drives at its own frame rate.
#[wasm_bindgen]
pub struct Simulation {
    pub(crate) host: Host,
    duration: Option<f64>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Simulation {
    /// Sets a run up as `ca2rve run` does. Every path leads to `setting.files`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Options | string")] options: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Setting")] setting: JsValue,
    ) -> Result<Self> {
        let (space, mut warnings) = (launch::space(&setting)?, Vec::new());
        let options = launch::options_in(&setting, &options)?;
        let (simulation, duration) =
            options.simulation(&mut |more| warnings.extend_from_slice(more)).map_err(refusal)?;
        Ok(Self { host: Host::new(simulation, space), duration, warnings })
    }

    /// Goes on from a snapshot of any host.
    pub fn restore(
        #[wasm_bindgen(unchecked_param_type = "Bytes")] snapshot: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Space")] space: JsValue,
    ) -> Result<Self> {
        let simulation =
            ca2rve_simulation::Simulation::restore(&bytes("snapshot", &snapshot)?, 1).map_err(refusal)?;
        Ok(Self { host: Host::new(simulation, launch::space(&space)?), duration: None, warnings: Vec::new() })
    }

    /// The whole state after the last step.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.host.simulation().snapshot().map_err(refusal)
    }

    /// Lets a frame of `seconds` pass, and returns how many steps that took.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: JsValue,
    ) -> Result<f64> {
        Ok(self.host.advance(number("seconds", &seconds)?).map_err(refusal)? as f64)
    }

    /// Takes exactly one step.
    pub fn step(&mut self) {
        self.host.step();
    }

    /// The page's time on the simulation's clock, in seconds.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.host.time()
    }

    /// The seconds of one step.
    #[wasm_bindgen(getter)]
    pub fn dt(&self) -> f64 {
        self.host.simulation().clock().dt()
    }

    /// The seconds for which the input asks to be run.
    #[wasm_bindgen(getter)]
    pub fn duration(&self) -> Option<f64> {
        self.duration
    }

    /// What was odd about the input.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// 16 hexadecimal digits, which are the same on every host.
    #[wasm_bindgen(js_name = stateHash)]
    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.host.simulation().state_hash())
    }

    /// Everybody who has a body, at the page's time.
    #[wasm_bindgen(unchecked_return_type = "Poses")]
    pub fn poses(&mut self) -> Result<JsValue> {
        let space = self.host.space();
        poses::columns(self.host.poses(), &space)
    }

    /// What happened in the last frame.
    #[wasm_bindgen(unchecked_return_type = "Happening[]")]
    pub fn events(&self) -> Result<JsValue> {
        plain(&Vec::from_iter(self.host.events().iter().map(Timed::to_json)))
    }

    /// The totals that `ca2rve run --json` prints.
    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue> {
        plain(&Totals::of(self.host.simulation()))
    }

    /// What somebody sees, believes and is about, in the map's own coordinates.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(&self, #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue) -> Result<JsValue> {
        plain(&self.host.simulation().explain(agent(&id)?).map_err(refusal)?)
    }

    /// The id of whoever has this name.
    pub fn find(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue,
    ) -> Result<Option<f64>> {
        let name: String = read("name", &name)?;
        Ok(self.host.simulation().find(&name.as_str().into()).map(|id| id.number() as f64))
    }

    /// Carries out a command of a scenario, such as `{ go: "van" }`.
    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, unknown> | string")] command: JsValue,
    ) -> Result<()> {
        let command = from_text(&table(&command)?).map_err(refusal)?;
        self.host.simulation_mut().command(&command).map_err(refusal)
    }

    /// Lets people enter, as `[[people]]` does in a scenario, and returns their ids.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn enter(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, unknown> | string")] people: JsValue,
    ) -> Result<JsValue> {
        let people = from_text(&table(&people)?).map_err(refusal)?;
        let ids = self.host.simulation_mut().enter(&people).map_err(refusal)?;
        plain(&Vec::from_iter(ids.into_iter().map(|id| id.number())))
    }

    /// Takes an agent, a player, an obstacle or a prop away.
    pub fn remove(&mut self, #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue) -> Result<()> {
        self.host.simulation_mut().remove(agent(&id)?).map_err(refusal)
    }

    /// Adds a standing body that the page moves, and returns its id.
    #[wasm_bindgen(js_name = addPlayer)]
    pub fn add_player(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Kind")] kind: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] yaw: JsValue,
    ) -> Result<f64> {
        let kind = read::<usize>("kind", &kind).ok().and_then(|index| Kind::ALL.get(index));
        let kind = *kind.ok_or_else(|| refusal("kind: expected one of `Kind`, such as `Kind.Car`"))?;
        let name: String = read("name", &name)?;
        let added = self.host.add_player(&name, kind, read("position", &position)?, number("yaw", &yaw)?);
        Ok(added.map_err(refusal)?.number() as f64)
    }

    /// Says where a player is at the page's time.
    #[wasm_bindgen(js_name = movePlayer)]
    pub fn move_player(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] yaw: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] speed: JsValue,
    ) -> Result<()> {
        let (yaw, speed) = (number("yaw", &yaw)?, number("speed", &speed)?);
        self.host.move_player(agent(&id)?, read("position", &position)?, yaw, speed).map_err(refusal)
    }

    /// Sets a player's indicator: 1 is left, -1 right, and 0 off.
    #[wasm_bindgen(js_name = setIndicator)]
    pub fn set_indicator(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue,
        #[wasm_bindgen(unchecked_param_type = "-1 | 0 | 1")] side: JsValue,
    ) -> Result<()> {
        let side = match read("side", &side)? {
            1_i8 => Some(Side::Left),
            0 => None,
            -1 => Some(Side::Right),
            _ => return Err(refusal("side: expected 1 for left, -1 for right, or 0")),
        };
        self.host.simulation_mut().set_indicator(agent(&id)?, side).map_err(refusal)
    }

    /// Takes a vehicle from its driver, and makes it a player.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&mut self, #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue) -> Result<()> {
        self.host.simulation_mut().take_over(agent(&id)?).map_err(refusal)
    }

    /// Returns it to its driver.
    #[wasm_bindgen(js_name = handBack)]
    pub fn hand_back(&mut self, #[wasm_bindgen(unchecked_param_type = "number")] id: JsValue) -> Result<()> {
        self.host.simulation_mut().hand_back(agent(&id)?).map_err(refusal)
    }
}
