//! Driving other engines: `damier match`, `merge`, `tune`, `suite` and `check-engine`.
//!
//! The [`runner`] hands the [`schedule`]'s games to its threads. Each plays a [`game`] between the
//! [`player`]s in two [`slot`]s, and gives it to the [`recorder`], which keeps the [`results`] and
//! the [`standings`]. A [`suite`] and the [`check`]s drive one player by itself.

mod adjudicate;
mod builds;
mod check;
mod child;
mod config;
mod ending;
mod game;
mod limit;
mod list_file;
mod merge;
mod openings;
mod pause;
mod pdn;
mod player;
mod recorder;
mod repeats;
mod report;
mod results;
mod resume;
mod runner;
mod schedule;
pub mod shard;
mod slot;
mod spec;
mod standings;
pub mod statistics;
mod stop;
mod suite;
mod traffic;
mod tune;

pub use adjudicate::{Adjudication, Streak};
pub use check::{CheckConfig, check_engine};
pub use child::OwnCommand;
pub use config::{MatchConfig, Timeouts};
pub use limit::{EngineLimit, TimeControl, seconds};
pub use merge::{MergeConfig, merge};
pub use openings::OpeningSource;
#[cfg(any(test, fuzzing))]
pub use openings::file::parse as parse_openings;
pub use openings::file::read as read_openings;
pub use runner::play;
pub use schedule::Tournament;
pub use spec::Spec;
pub use statistics::{EloModel, Sprt};
pub use suite::{SuiteConfig, run_suite};
pub use tune::{Parameter, read_parameters, tune};

use crate::error::remark;

/// The end of a match or a merge.
pub struct MatchSummary {
    pub report: String,
    /// Why the report is not that of the whole match, if it is not.
    pub failure: Option<anyhow::Error>,
}
