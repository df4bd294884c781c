//! The wires: each turns lines into requests for the engine, and its events into lines.

pub mod dxp;
pub mod hub;
pub mod native;
