//! Learning an evaluation: self-play makes games, a network is fitted to them, and a
//! sequential test decides whether it plays the next generation's.

mod adam;
mod adjudicator;
mod archive;
mod backprop;
pub mod book;
mod branches;
mod draughts;
mod fit;
mod gate;
mod generations;
mod gomoku;
pub mod learn;
mod model;
mod patterns;
mod player;
mod repeats;
mod rows;
mod samples;
mod selfplay;
mod selfplay_file;
mod starts;
mod tensor;
#[cfg(test)]
mod tests;

pub use draughts::{DraughtsLearner, starting_weights};
pub use fit::{Recipe, fit};
pub use generations::{Generation, Learner, Training};
pub use gomoku::{GomokuLearner, GomokuRecipe};
pub use samples::Dataset;
pub use selfplay::SelfPlay;
pub use selfplay_file::{SelfPlayFile, SelfPlayGame, SelfPlayPly};
