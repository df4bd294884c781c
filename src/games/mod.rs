//! The games: their rules, their notation, and what it takes to play them well.

pub mod domineering;
pub mod draughts;
pub mod gomoku;
pub mod grid;
pub mod learned;
pub mod mnk;
pub mod proof;
pub mod rps;
