//! Hub, version 2: the protocol of Scan and of most draughts GUIs.
//!
//! The [`Adapter`] turns lines into a session's requests, and its printer turns events into lines.

mod adapter;
mod level;
mod line;
mod params;
mod printer;

pub use adapter::Adapter;
pub use line::HubLine;
#[cfg(feature = "cli")]
pub use params::hub_name;
