//! Damier, a game engine for draughts, m,n,k games, Domineering and rock-paper-scissors.
//!
//! Imports go one way: `cli → {tools, terminal} → protocol → engine → {search, games} → {game, cpu}`.

mod cli;
mod cpu;
mod engine;
mod files;
mod game;
mod games;
mod interrupt;
mod protocol;
mod search;
mod terminal;
mod text;
mod tools;
mod workers;

#[cfg(fuzzing)]
pub mod fuzz;

pub use cli::run_command_line;
pub use engine::embed::{Engine, Error, Evaluation, GameResult, Limits, Line, Stop};
