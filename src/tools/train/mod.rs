//! Learning a draughts evaluation: self-play makes games, and training fits the network to them.

mod adam;
mod archive;
mod fit;
mod judge;
mod model;
mod samples;
mod selfplay;

pub use fit::{Recipe, fit};
pub use samples::Samples;
pub use selfplay::{Plan, play_games};
