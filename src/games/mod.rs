//! The games: their rules, their notation, and what it takes to play them well.

pub mod domineering;
pub mod draughts;
pub mod mnk;
pub mod rps;
