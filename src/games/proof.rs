//! What a game can tell the solver. Unlike an evaluation, all of it is certain.

use std::ops::RangeInclusive;

use crate::types::Game;

/// The result of perfect play for the mover.
pub type Value = i8;

pub const LOSS: Value = -1;
pub const DRAW: Value = 0;
pub const WIN: Value = 1;

/// What a visit to every position below some position found.
pub struct Walked {
    pub value: Value,
    pub descendants: u64,
    /// The positions that have a move, the first among them.
    pub parents: u64,
}

pub trait Prover<G: Game>: Send {
    /// Stands for the position in the table, so it covers all that the value depends on.
    fn key(&self, position: &G::Position) -> u128;

    /// One key for the position and its mirror images.
    fn folded_key(&self, position: &G::Position) -> u128;

    /// One key for all the positions that the game's knowledge shows to have the same value.
    fn essential_key(&self, position: &G::Position) -> u128 {
        self.folded_key(position)
    }

    /// Whether lines can be so long that the solver should look for short proofs first.
    fn has_long_lines(&self, _position: &G::Position) -> bool {
        false
    }

    /// Limits on the value of an unfinished game that take no search.
    fn bounds(&mut self, _position: &G::Position) -> RangeInclusive<Value> {
        LOSS..=WIN
    }

    /// Appends moves to an empty list, likeliest first. A best move is among them.
    fn select(&mut self, position: &G::Position, moves: &mut G::Moves);

    /// Visits every position below an unfinished one, if the game has a faster way to than the
    /// solver's and it takes only a moment.
    fn visit_all(&self, _position: &G::Position) -> Option<Walked> {
        None
    }
}
