//! The learned evaluation and policy. `docs/gomoku.md` describes the network.

pub mod head;
mod network;
pub mod patterns;
pub mod weights;

pub use network::{Network, POINTS_PER_LOGIT, Pooled};
pub use weights::Weights;
