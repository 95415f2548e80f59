//! Cognitive traffic and characters for Bevy.
//!
//! With the [`Ca2rvePlugin`] and a [`Traffic`] resource, every body is an entity with an [`Agent`]
//! and a `Transform`. Give your own entities a [`Player`], an [`Onlooker`] or a [`Prop`], and read
//! [`Happened`]. An agent that is [`Driven`] is moved by your physics. For characters of your own, see [`Perception`].
//!
//! ```
//! use bevy_app::App;
//! use ca2rve_bevy::ca2rve::road_network::Network;
//! use ca2rve_bevy::simulation::Simulation;
//! use ca2rve_bevy::{Agent, Ca2rvePlugin, Traffic};
//!
//! let town = Simulation::builder(Network::grid(3, 200.0)?).vehicles(20).build()?;
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, Ca2rvePlugin)).insert_resource(Traffic::new(town));
//! app.update();
//! assert_eq!(app.world_mut().query::<&Agent>().iter(app.world()).count(), 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agents;
mod perception;
mod physics;
mod players;
mod scene;
mod traffic;

pub use agents::Agent;
use bevy_app::{App, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
pub use ca2rve;
pub use ca2rve_simulation as simulation;
pub use perception::{Perceivable, Perception, Senses, Sightline};
pub use physics::Driven;
pub use players::Player;
pub use scene::{Onlooker, Prop};
pub use traffic::{Happened, Refused, Traffic};

/// Runs the [`Traffic`] by Bevy's virtual time, while there is one.
pub struct Ca2rvePlugin;

/// The plugin's systems. They run in `PreUpdate`, so `Update` sees this frame's poses and events.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SystemSet)]
pub struct Ca2rveSystems;

impl Plugin for Ca2rvePlugin {
    fn build(&self, app: &mut App) {
        let reading = (
            agents::drop_strays,
            players::release,
            players::steer,
            physics::report,
            scene::place_props,
            scene::look_on,
        );
        let frame = (reading.chain(), traffic::advance, physics::actuate, agents::show).chain();
        app.add_message::<Happened>()
            .add_message::<Refused>()
            .add_systems(PreUpdate, frame.in_set(Ca2rveSystems).run_if(resource_exists::<Traffic>));
    }
}
