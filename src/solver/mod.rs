//! Exhaustive work: proofs, endgame tables and perft.

pub mod perft;
pub mod solve;
pub mod tablegen;
