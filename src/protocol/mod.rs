//! The wires: each turns lines into the engine's requests, and its events into lines.

pub mod dialect;
pub mod dxp;
pub mod hub;
pub mod native;
pub mod squares;
pub mod transport;

pub fn nodes_per_second(nodes: u64, time: std::time::Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}
