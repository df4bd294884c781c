//! Engine against engine: `damier match` and `damier merge`.
//!
//! The [`runner`] hands the [`schedule`]'s games to its threads. Each plays a [`game`] between two
//! [`player`]s, and enters it in the [`ledger`], which keeps the [`results`] and the [`standings`].

mod adjudicate;
mod child;
mod config;
mod ending;
mod game;
mod ledger;
mod limit;
mod merge;
mod openings;
mod pdn;
mod player;
mod report;
mod results;
mod runner;
mod schedule;
mod spec;
mod standings;
pub mod statistics;
mod stop;

pub use adjudicate::{Adjudication, Streak};
pub use config::{MatchConfig, Patience};
pub use limit::{EngineLimit, TimeControl, seconds};
pub use merge::merge;
pub use openings::OpeningSource;
pub use runner::play;
pub use schedule::Tournament;
pub use spec::Spec;
pub use statistics::{EloModel, Sprt};

/// What a match came to.
pub struct Conclusion {
    pub report: String,
    /// Why the report is not that of the whole match, if it is not.
    pub shortfall: Option<crate::error::Failure>,
}
