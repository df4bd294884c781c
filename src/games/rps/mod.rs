//! Repeated rock-paper-scissors: the rules, and two ways of reading an opponent.
//!
//! This is no [`Game`](crate::types::Game), since a tree search would show one player the other's
//! throw. A [`Reader`](reader::Reader) is told of finished rounds and nothing else.

mod bankroll;
mod ensemble;
mod lean;
mod matcher;
mod minasi;
mod mixers;
mod predictors;
mod reader;
mod rounds;
mod throw;

pub use ensemble::Ensemble;
pub use minasi::Minasi;
pub use reader::{Follower, MixedStrategy};
pub use rounds::{DEFAULT_ROUNDS, MAX_ROUNDS, Rounds, Sent, Tally};
pub use throw::Throw;
