//! Draughts, in all its variants.

pub mod endgame;
pub mod eval;
pub mod pdn;
