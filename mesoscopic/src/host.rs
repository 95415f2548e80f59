//! What the queues ask of the program that runs them.

use crate::{EdgeId, Handle};

/// What a vehicle does at the end of its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// It turns into this edge, whatever its class.
    Edge(EdgeId),
    /// It draws among the turns that are open to its class, and leaves if there is none.
    #[default]
    ByProbability,
    /// It leaves the graph.
    Leave,
}

/// A vehicle at the end of an edge, on its way out of the queues.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The handle that it has had until now.
    pub handle: Handle,
    /// The edge whose end it has reached.
    pub from: EdgeId,
    /// The time, which lies within the current step.
    pub time: f64,
    /// Its speed in m/s: 0 if it has been waiting.
    pub speed: f64,
}

/// Routes vehicles and receives them. `()` is a host that keeps every default.
pub trait Host<P> {
    /// Says where a vehicle goes after `edge`. It is asked once, as the vehicle enters `edge`.
    ///
    /// If no turn leads to the edge named, the vehicle goes by probability and
    /// [`Statistics::misrouted`](crate::Statistics::misrouted) counts it.
    fn next(&mut self, payload: &mut P, edge: EdgeId) -> Next {
        let _ = (payload, edge);
        Next::ByProbability
    }

    /// Offers a vehicle that is due to enter `to`, one of the [host's own
    /// edges](crate::Traffic::set_hosted). It has already spent the delay of its turn.
    ///
    /// # Errors
    /// Gives the payload back to refuse, which is the default. The vehicle then blocks its exit
    /// queue, and is offered again after [`Settings::with_retry`](crate::Settings::with_retry).
    fn offer(&mut self, payload: P, to: EdgeId, crossing: Crossing) -> Result<(), P> {
        let _ = (to, crossing);
        Err(payload)
    }

    /// Receives a vehicle that has left the graph. The default drops it.
    fn arrive(&mut self, payload: P, crossing: Crossing) {
        let _ = (payload, crossing);
    }
}

impl<P> Host<P> for () {}
