//! How each board game's own pieces and moves look from outside.

use std::sync::atomic::AtomicBool;

use super::Move;
use crate::games::domineering::Domineering;
use crate::games::draughts::{
    Draughts, English, Frisian, International, Russian, Turkish, Variant, wide,
};
use crate::games::gomoku::{self, Gomoku};
use crate::games::mnk::Mnk;
use crate::search::perft::{self, Cache};
use crate::types::{Notation, Piece, Side, Square};

/// A game that a [`Position`](super::Position) can hold.
pub trait BoardGame: Notation {
    /// Any square may be asked about, also one off the board.
    fn piece_at(&self, position: &Self::Position, square: Square) -> Option<Piece>;

    /// A legal move as the front ends know it. Different moves must stay different.
    fn export(&self, position: &Self::Position, mv: Self::Move) -> Move;

    /// The same for moves that follow one another.
    fn export_line(&self, start: &Self::Position, moves: &[Self::Move]) -> Vec<Move> {
        let mut position = *start;
        let export = |&mv: &Self::Move| {
            let exported = self.export(&position, mv);
            position = self.play(&position, mv);
            exported
        };
        moves.iter().map(export).collect()
    }

    /// See [`perft::count`].
    fn perft(
        &self,
        position: &Self::Position,
        depth: u32,
        cache: Option<&Cache>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        perft::count(self, position, depth, cache, stop)
    }
}

impl BoardGame for wide::Draughts {
    fn piece_at(&self, position: &Self::Position, square: Square) -> Option<Piece> {
        let square = self.variant().bit_index(square)?;
        let side = Side::BOTH.into_iter().find(|&side| position.pieces(side).contains(square))?;
        Some(if position.all_kings().contains(square) {
            Piece::King(side)
        } else {
            Piece::Man(side)
        })
    }

    fn export(&self, position: &Self::Position, mv: Self::Move) -> Move {
        Move::draughts(self.variant(), position, mv)
    }

    fn perft(
        &self,
        position: &Self::Position,
        depth: u32,
        cache: Option<&Cache>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        let (is, narrow) = (|variant: &Variant| self.variant() == variant, &position.cast());
        if is(&Variant::INTERNATIONAL) {
            perft::count(&Draughts(International), narrow, depth, cache, stop)
        } else if is(&Variant::ENGLISH) {
            perft::count(&Draughts(English), narrow, depth, cache, stop)
        } else if is(&Variant::RUSSIAN) {
            perft::count(&Draughts(Russian), narrow, depth, cache, stop)
        } else if is(&Variant::FRISIAN) {
            perft::count(&Draughts(Frisian), narrow, depth, cache, stop)
        } else if is(&Variant::TURKISH) {
            perft::count(&Draughts(Turkish), position, depth, cache, stop)
        } else if self.variant().board.is_wide() {
            perft::count(self, position, depth, cache, stop)
        } else {
            perft::count(&Draughts(self.variant()), narrow, depth, cache, stop)
        }
    }
}

impl BoardGame for Mnk {
    fn piece_at(&self, position: &Self::Position, square: Square) -> Option<Piece> {
        self.owner(position, self.size().cell_on(square)?).map(Piece::Mark)
    }

    fn export(&self, _: &Self::Position, cell: Self::Move) -> Move {
        Move::placement(self.size().square(cell.into()), None)
    }
}

impl BoardGame for Gomoku {
    fn piece_at(&self, position: &Self::Position, square: Square) -> Option<Piece> {
        self.piece_on(position, square)
    }

    fn export(&self, _: &Self::Position, cell: Self::Move) -> Move {
        Move::placement(gomoku::square_of(cell), None)
    }
}

impl BoardGame for Domineering {
    fn piece_at(&self, position: &Self::Position, square: Square) -> Option<Piece> {
        (position.free >> self.size().cell_on(square)? & 1 == 0).then_some(Piece::Covered)
    }

    fn export(&self, _: &Self::Position, domino: Self::Move) -> Move {
        let [first, second] = domino.cells.map(|cell| self.size().square(cell.into()));
        Move::placement(first, Some(second))
    }
}
