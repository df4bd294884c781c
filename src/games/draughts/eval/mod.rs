//! Skill at draughts: the evaluations, and what the search should know about captures.

pub mod features;
mod handwritten;
mod knowledge;
mod layers;
pub mod network;
mod scorer;
mod tactics;
#[cfg(test)]
mod tests;
mod weights;

pub use knowledge::Evaluation;
pub use scorer::Scorer;
pub use weights::{Weights, WeightsError};
