//! Skill at draughts: the evaluations, and what the search should know about captures.

mod evaluator;
pub mod features;
mod handwritten;
mod knowledge;
mod layers;
pub mod network;
mod tactics;
#[cfg(test)]
mod tests;
mod weights;

pub use evaluator::Evaluator;
pub use knowledge::DraughtsKnowledge;
pub use weights::{Weights, WeightsError};
