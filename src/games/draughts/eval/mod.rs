//! Skill at draughts: the evaluations, and what the search should know about captures.

mod evaluator;
pub mod features;
mod first_layer;
mod handwritten;
mod history_keys;
mod knowledge;
mod network;
pub mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod version1;
mod view;
mod weights;
pub mod windows;

pub use evaluator::{DEFAULT_POINTS_PER_LOGIT, Evaluator};
pub use knowledge::DraughtsKnowledge;
pub use view::View;
pub use weights::{WEIGHT_BITS, Weights, WeightsFile};
