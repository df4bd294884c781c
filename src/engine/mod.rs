//! The one engine that every front end drives.
//!
//! [`Engine`] answers one call at a time. Its `loader` gets the weights, books and tables that the
//! [`options`] ask for, and gives them to one of the `players`. A [`BackgroundEngine`] runs it on a
//! thread of its own. A [`session`] turns the [`Request`]s of any protocol into [`Event`]s.

mod background;
mod bench;
#[cfg(test)]
mod conformance;
mod facade;
mod limits;
mod loader;
mod lookup;
pub mod options;
mod players;
mod report;
pub mod session;
mod think;

pub use background::{BackgroundEngine, Job};
pub use bench::Bench;
pub use facade::Engine;
pub use limits::{Limits, Stop};
pub use lookup::BookMove;
pub use options::{EvalSource, OptionInfo, OptionType, Options, Strategy, TablePath};
#[cfg(feature = "cli")]
pub use players::DraughtsSearch;
pub use report::{BestMove, Forecast, Line, Report};
pub use session::{Answer, Event, Go, Handshake, Printer, Query, Request, SentClock};
#[cfg(feature = "cli")]
pub use session::{Scoresheet, Session};

/// The name and version that the engine gives in a handshake.
pub const NAME: &str = concat!("Damier ", env!("CARGO_PKG_VERSION"));
pub const AUTHOR: &str = "the Damier developers";
