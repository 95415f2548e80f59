//! One agent in a world that the page owns.

use ca2rve_simulation::host::{self, Ray};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::border::{Result, bytes, number, plain, read, refusal, table};
use crate::cast::Cast;
use crate::launch;

#[derive(Deserialize)]
struct Thing {
    id: u64,
    position: [f64; 3],
    size: Option<[f64; 3]>,
    yaw: Option<f64>,
    saliency: Option<f64>,
    loudness: Option<f64>,
    category: Option<u16>,
}

impl From<Thing> for host::Thing {
    fn from(it: Thing) -> Self {
        let mut thing = Self::new(it.id, it.position);
        thing.size = it.size.unwrap_or(thing.size);
        thing.yaw = it.yaw.unwrap_or(thing.yaw);
        thing.saliency = it.saliency.unwrap_or(thing.saliency);
        thing.loudness = it.loudness.unwrap_or(thing.loudness);
        thing.category = it.category.unwrap_or(thing.category);
        thing
    }
}

#[derive(Deserialize)]
struct Hearsay {
    id: u64,
    position: [f64; 3],
    age: Option<f64>,
    saliency: Option<f64>,
    clarity: Option<f64>,
    category: Option<u16>,
}

impl From<Hearsay> for host::Percept {
    fn from(it: Hearsay) -> Self {
        let mut percept = Self::new(it.id, it.position);
        percept.age = it.age.unwrap_or(percept.age);
        percept.saliency = it.saliency.unwrap_or(percept.saliency);
        percept.clarity = it.clarity.unwrap_or(percept.clarity);
        percept.category = it.category.unwrap_or(percept.category);
        percept
    }
}

fn asking(cast: &Cast) -> impl Fn(&Ray) -> bool {
    |ray| cast.is_blocked(ray.from, ray.to, Some(ray.target))
}

/// A personality with emotions, sight, hearing, attention and memory. The page's own logic is its mind.
#[wasm_bindgen]
pub struct Individual(host::Individual);

#[wasm_bindgen]
impl Individual {
    /// Somebody calm.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Nature | string")] nature: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Space")] space: JsValue,
    ) -> Result<Self> {
        host::Individual::from_text(&table(&nature)?, launch::space(&space)?).map(Self).map_err(refusal)
    }

    /// The individual of a snapshot from any host.
    pub fn restore(#[wasm_bindgen(unchecked_param_type = "Bytes")] snapshot: JsValue) -> Result<Self> {
        host::Individual::restore(&bytes("snapshot", &snapshot)?).map(Self).map_err(refusal)
    }

    /// All of its state.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.0.snapshot().map_err(refusal)
    }

    /// Lets `seconds` pass, with its eyes at `eye` and its body facing `yaw`. If `isBlocked` throws, nothing changes.
    pub fn update(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] eye: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] yaw: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Thing[]")] things: JsValue,
        #[wasm_bindgen(js_name = isBlocked, unchecked_optional_param_type = "RayCast")] is_blocked: JsValue,
    ) -> Result<()> {
        let things = Vec::from_iter(read::<Vec<Thing>>("things", &things)?.into_iter().map(Into::into));
        let (seconds, eye, yaw) = (number("seconds", &seconds)?, read("eye", &eye)?, number("yaw", &yaw)?);
        let (cast, mut updated) = (Cast::new(is_blocked)?, self.0.clone());
        let work = updated.update(seconds, eye, yaw, &things, asking(&cast));
        cast.outcome(work).map(|()| self.0 = updated)
    }

    /// How exposed `thing` is to it, from 0 to 1, in a `light` from 0 to 1.
    pub fn exposure(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Thing")] thing: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] light: JsValue,
        #[wasm_bindgen(js_name = isBlocked, unchecked_optional_param_type = "RayCast")] is_blocked: JsValue,
    ) -> Result<f64> {
        let (thing, cast) = (read::<Thing>("thing", &thing)?.into(), Cast::new(is_blocked)?);
        let work = self.0.exposure(&thing, number("light", &light)?, asking(&cast));
        cast.outcome(work)
    }

    /// It feels a blow, and knows from where.
    #[wasm_bindgen(js_name = beHit)]
    pub fn be_hit(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Thing")] attacker: JsValue,
    ) -> Result<()> {
        self.0.be_hit(&read::<Thing>("attacker", &attacker)?.into()).map_err(refusal)
    }

    /// It hears of something, such as another's percept.
    #[wasm_bindgen(js_name = beTold)]
    pub fn be_told(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Hearsay")] percept: JsValue,
    ) -> Result<()> {
        self.0.be_told(&read::<Hearsay>("percept", &percept)?.into()).map_err(refusal)
    }

    /// Something happens that stirs it with these strengths.
    pub fn feel(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] negative: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] positive: JsValue,
    ) -> Result<()> {
        self.0.feel(&[number("negative", &negative)?, number("positive", &positive)?]).map_err(refusal)
    }

    /// What it is aware of.
    #[wasm_bindgen(unchecked_return_type = "Percept[]")]
    pub fn percepts(&self) -> Result<JsValue> {
        plain(&Vec::from_iter(self.0.percepts().map(|it| {
            json!({
                "id": it.id, "position": it.position, "age": it.age, "saliency": it.saliency,
                "clarity": it.clarity, "category": it.category, "sense": format!("{:?}", it.sense).to_lowercase(),
            })
        })))
    }

    /// The yaw of its gaze, for turning the head.
    #[wasm_bindgen(getter)]
    pub fn gaze(&self) -> f64 {
        self.0.gaze()
    }

    /// Its negative and its positive emotion, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn emotions(&self) -> Vec<f64> {
        [0, 1].map(|dimension| self.0.emotions().intensity(dimension)).into()
    }

    /// O, C, E, A and N, as emotion has shifted them.
    #[wasm_bindgen(getter)]
    pub fn profile(&self) -> Vec<f64> {
        self.0.dynamic_profile().values().to_vec()
    }

    /// The present value of a task parameter, such as `politeness`.
    pub fn parameter(&self, #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue) -> Result<f64> {
        self.0.parameter(&read::<String>("name", &name)?).map_err(refusal)
    }
}
