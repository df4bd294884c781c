//! Learning a draughts evaluation: self-play makes games, a network is fitted to them, and a
//! sequential test decides whether it plays the next generation's.

mod adam;
mod archive;
mod backprop;
mod fit;
mod gate;
mod generations;
mod judge;
mod model;
mod player;
mod samples;
mod selfplay;
mod starts;
#[cfg(test)]
mod tests;

pub use fit::{Recipe, fit};
pub use generations::{Generation, Training};
pub use samples::Dataset;
pub use selfplay::SelfPlay;
