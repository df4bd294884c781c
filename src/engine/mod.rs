//! Any game behind one interface, in which moves and positions are text.
//!
//! A [`Referee`] knows a game's rules and a [`Player`] also chooses moves. [`Core`] adds the options
//! and answers one call at a time. A [`Session`] runs its searches in the background, and turns the
//! [`Request`]s of any protocol into [`Event`]s.

mod board;
pub mod catalog;
#[cfg(test)]
mod conformance;
mod core;
pub mod embed;
mod go;
mod message;
pub mod options;
mod player;
mod referee;
mod replay;
mod session;
mod signals;

pub use self::core::Core;
pub use board::{BoardPlayer, Expert};
pub use go::{Clock, Go};
pub use message::{Answer, Event, Handshake, Query, Request};
pub use options::{Options, Strategy, TablePath};
pub use player::{Choice, Info, Job, Player, Report};
pub use referee::{Ending, Reason, Referee};
pub use session::{Printer, Session};

pub use crate::search::Signals;

/// The name and version that the engine gives in a handshake.
pub const NAME: &str = concat!("Damier ", env!("CARGO_PKG_VERSION"));
pub const AUTHOR: &str = "the Damier developers";
