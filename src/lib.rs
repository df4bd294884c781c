//! Damier, a game engine for draughts, m,n,k games, Domineering and rock-paper-scissors.
//!
//! | For | Start at |
//! |---|---|
//! | The games, their boards and their squares' names | [`GameType`] |
//! | Pieces, legal moves, history and endings | [`Position`], [`Move`] |
//! | Searches, static scores and table values | [`Engine`], [`Limits`] |
//! | Games with variations and notes, and PDN | [`GameTree`], [`PdnReader`] |
//!
//! ```
//! use damier::{Engine, GameTree, GameType, Limits, Position};
//!
//! let game: GameType = "tictactoe".parse()?;
//! let (mut engine, mut position) = (Engine::for_game(game), Position::new(game));
//! while let Some(best) = engine.think(&position, &Limits::default().depth(9), |_| {}) {
//!     position.play(best.mv)?;
//! }
//! let mut record = GameTree::new(&position);
//! record.set_result(position.ending().map(|ending| ending.result()));
//! assert!(record.to_string().contains("[Result \"1/2-1/2\"]"));
//! # Ok::<(), damier::Error>(())
//! ```

// The lower layers hold a few things that only the full screen asks for.
#![cfg_attr(not(feature = "screen"), allow(dead_code, unused_imports))]
// The printing macros panic once their reader has gone, and take unsaved work with them.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

// `docs/architecture.md` has the layers, and which of them may import which.
mod analysis;
mod api;
#[cfg(feature = "cli")]
mod arena;
mod assets;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod engine;
mod error;
mod files;
mod games;
#[cfg(feature = "cli")]
mod os;
mod pdn;
mod position;
mod protocol;
mod search;
#[cfg(feature = "cli")]
mod solver;
#[cfg(feature = "cli")]
mod terminal;
mod text;
#[cfg(feature = "cli")]
mod training;
mod types;
mod workers;

// The tests compile it too, so that it cannot fall behind unseen.
#[cfg(any(test, fuzzing))]
pub mod fuzz;

pub use api::board::*;
pub use api::engine::*;
pub use api::pdn::*;
pub use api::review::*;
pub use api::rules::*;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
#[cfg(feature = "cli")]
pub use files::{FileError, FileFault};
#[cfg(feature = "cli")]
pub use training::{SelfPlayFile, SelfPlayGame, SelfPlayPly};
