//! The wires: each turns lines into the engine's requests, and its events into lines.

pub mod dxp;
pub mod hub;
pub mod native;
pub mod transport;
