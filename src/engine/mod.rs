//! The one engine that every front end drives.
//!
//! [`Engine`] answers one call at a time. Its `loader` finds the files that the [`options`] name, and
//! gives what they hold to one of the `players`. A [`Session`] runs an engine's searches in the
//! background, and turns the [`Request`]s of any protocol into [`Event`]s.

pub mod bench;
#[cfg(test)]
mod conformance;
mod facade;
mod limits;
mod loader;
pub mod options;
mod own_game;
mod players;
mod report;
mod scoresheet;
mod session;

pub use facade::Engine;
pub use limits::{Limits, Stop};
pub use options::{Options, Strategy, TablePath};
pub use report::{BestMove, Forecast, Line, Report};
pub use scoresheet::Scoresheet;
pub use session::go::{Go, SentClock};
pub use session::message::{Answer, Event, Handshake, Query, Request};
pub use session::{Printer, Session};

/// The name and version that the engine gives in a handshake.
pub const NAME: &str = concat!("Damier ", env!("CARGO_PKG_VERSION"));
pub const AUTHOR: &str = "the Damier developers";
