//! The host layer for JavaScript. `types.d.ts` describes the plain objects that cross the border.
//!
//! ```js
//! import init, { Simulation } from "ca2rve";
//!
//! await init();
//! const town = new Simulation({ vehicles: 60 });
//! town.advance(1 / 60);
//! console.log(town.poses().position);
//! ```

mod border;
mod cast;
mod individual;
mod launch;
mod physics;
mod poses;
mod ride;
mod scene;
mod simulation;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// No input should cause a panic. If one does, it at least has a message.
#[wasm_bindgen(start, private)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("a fault in ca2rve: {panic}"))));
}
