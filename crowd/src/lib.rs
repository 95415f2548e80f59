//! Walking: paths on a navigation mesh, avoidance and queues.
