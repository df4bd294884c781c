//! What each room exports.

pub mod board;
pub mod engine;
pub mod pdn;
pub mod review;
pub mod rules;
