//! Draughts, in all its variants.
//!
//! One generator serves them all. It reads a [`Variant`] through [`Rules`]: at run time from a
//! reference, or at compile time from a marker such as [`International`]. The rules also
//! name the [`Word`] of their bitboards.

mod bitboard;
pub mod board;
pub mod book;
mod capture;
mod colour;
mod draw;
pub mod endgame;
pub mod eval;
mod huff;
mod movegen;
mod moves;
pub mod notation;
mod position;
mod rules;
mod short;
pub mod stored;
#[cfg(test)]
mod tests;
mod variant;
mod variants;
mod walk;
pub mod wide;
mod word;

pub use bitboard::{Bitboard, SquareIndex};
pub use colour::Colour;
pub use moves::{Move, Moves};
pub use position::Position;
pub(crate) use rules::with_rules;
pub use rules::{
    AnyBoard, Brazilian, English, Frisian, International, Italian, Rules, Russian, Turkish,
};
pub use variant::{EndingLimits, Goal, Numbering, PdnStyle, Priority, Variant};
pub use word::Word;

use crate::types::{Game, GameResult, Side};

/// The game of one variant. Positions and moves have the same types for all `R` of one word.
#[derive(Clone, Copy, Debug)]
pub struct Draughts<R: Rules = &'static Variant>(pub R);

impl<R: Rules> Draughts<R> {
    #[inline(always)]
    pub fn variant(&self) -> &'static Variant {
        self.0.variant()
    }

    /// Whether `side` could capture if it were to move. Only huffing makes that optional.
    #[inline(always)]
    pub fn has_capture(&self, position: &Position<R::Word>, side: Side) -> bool {
        capture::capturers(self.variant(), position, side).any()
    }
}

impl<R: Rules> Game for Draughts<R> {
    type Position = Position<R::Word>;
    type Move = Move<R::Word>;
    type Moves = Moves<R::Word>;

    fn start(&self) -> Position<R::Word> {
        self.variant().start()
    }

    #[inline(always)]
    fn side(&self, position: &Position<R::Word>) -> Side {
        position.side()
    }

    #[inline(always)]
    fn generate(&self, position: &Position<R::Word>, moves: &mut Moves<R::Word>) {
        movegen::generate(self.0, position, moves);
    }

    #[inline(always)]
    fn play(&self, position: &Position<R::Word>, mv: Move<R::Word>) -> Position<R::Word> {
        position.after(self.variant(), mv)
    }

    #[inline(always)]
    fn key(&self, position: &Position<R::Word>) -> u64 {
        position.key(self.variant())
    }

    #[inline(always)]
    fn final_outcome(&self, position: &Position<R::Word>) -> GameResult {
        let mover = position.side();
        let mover_wins = match self.variant().goal {
            Goal::LastMove => false,
            Goal::NoMove => true,
            Goal::FirstKing => position.kings(mover).any() && position.kings(!mover).is_empty(),
        };
        GameResult::win(if mover_wins { mover } else { !mover })
    }

    #[inline(always)]
    fn is_drawn_by_count(&self, position: &Position<R::Word>) -> bool {
        self.variant().is_drawn_by_count(position)
    }

    #[inline(always)]
    fn plies_before_draw(&self, position: &Position<R::Word>) -> Option<usize> {
        self.variant().plies_before_draw(position)
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position<R::Word>) -> usize {
        position.king_plies()
    }

    #[inline(always)]
    fn repetition_limit(&self) -> Option<usize> {
        self.variant().draws.repetitions.map(usize::from)
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position<R::Word>) -> usize {
        movegen::count(self.0, position)
    }

    #[inline(always)]
    fn count_replies(&self, position: &Position<R::Word>) -> u64 {
        movegen::count_replies(self.0, position)
    }

    #[inline(always)]
    fn has_moves(&self, position: &Position<R::Word>) -> bool {
        movegen::has_moves(self.0, position)
    }
}
