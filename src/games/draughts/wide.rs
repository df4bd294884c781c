//! The types that hold a game on any board.
//!
//! Notation, records, books and training know only these, and so are compiled once. A square has
//! the same bit in both words, so a `cast` turns them into the 64-bit types for the search, perft
//! and the endgame tables, unless the board [is wide](super::board::Board::is_wide).

use super::AnyBoard;

pub type Bitboard = super::Bitboard<u128>;
pub type Draughts = super::Draughts<AnyBoard>;
pub type Move = super::Move<u128>;
pub type Moves = super::Moves<u128>;
pub type Position = super::Position<u128>;
