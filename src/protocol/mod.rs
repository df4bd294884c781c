//! The wires: each turns lines into the engine's requests, and its events into lines.

// The match runner and DXP use more of these than the two text protocols do.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod dialect;
#[cfg(feature = "cli")]
pub mod dxp;
#[cfg(feature = "cli")]
pub mod gomocup;
pub mod hub;
pub mod native;
pub mod squares;
#[cfg(feature = "cli")]
pub mod stdio;
mod text_session;
pub mod transport;
mod wire;

pub use text_session::{SessionHost, TextSession};
pub use wire::Output;

pub fn nodes_per_second(nodes: u64, time: std::time::Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}
