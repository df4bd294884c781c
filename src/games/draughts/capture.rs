//! Finds captures for all the pieces at once, by shifting bitboards.
//!
//! That tells who can capture. [`super::short`] and [`super::walk`] turn them into moves.

use super::board::{self, Direction};
use super::{Bitboard, Position, Variant};
use crate::types::Side;

/// The jumps over an adjacent piece that one kind of piece could make, wherever it stood.
#[derive(Clone, Copy)]
pub struct Jumps {
    /// The pieces that may be jumped toward the top, and toward the bottom.
    targets: [Bitboard; 2],
    empty: Bitboard,
    orthogonal: bool,
}

impl Jumps {
    #[inline(always)]
    pub fn of_men(variant: &Variant, position: &Position, side: Side) -> Self {
        let all =
            if variant.men_capture_kings { position.pieces(!side) } else { position.men(!side) };
        let toward = |owner| {
            if variant.men_capture_backward | (side == owner) { all } else { Bitboard::EMPTY }
        };
        let targets = [toward(Side::First), toward(Side::Second)];
        Self { targets, ..Self::of_kings(variant, position, side) }
    }

    #[inline(always)]
    pub fn of_kings(variant: &Variant, position: &Position, side: Side) -> Self {
        Self {
            targets: [position.pieces(!side); 2],
            empty: variant.empty(position),
            orthogonal: variant.orthogonal_captures,
        }
    }

    /// The pieces that can be jumped in `direction`: those with an empty square behind them.
    #[inline(always)]
    pub fn victims(&self, direction: Direction) -> Bitboard {
        self.targets[usize::from(direction.step() > 0)] & direction.behind(self.empty)
    }

    /// The same jumps, once the capturing pieces have left their squares.
    #[inline(always)]
    pub fn vacating(self, capturers: Bitboard) -> Self {
        Self { empty: self.empty | capturers, ..self }
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The squares from which a jump in `direction` can start.
    #[inline(always)]
    pub fn starts(&self, direction: Direction) -> Bitboard {
        direction.behind(self.victims(direction))
    }

    /// The union of a set over the directions of capture.
    #[inline(always)]
    pub fn union(&self, set: impl Fn(Direction) -> Bitboard) -> Bitboard {
        let mut union = Bitboard::EMPTY;
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| union |= set(direction),
        );
        union
    }

    /// The squares from which any jump can start.
    #[inline(always)]
    pub fn all_starts(&self) -> Bitboard {
        self.union(
            #[inline(always)]
            |direction| self.starts(direction),
        )
    }

    /// The squares from which two jumps or more can start.
    #[inline(always)]
    pub fn forks(&self) -> Bitboard {
        let (mut seen, mut forks) = (Bitboard::EMPTY, Bitboard::EMPTY);
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| {
                forks |= seen & self.starts(direction);
                seen |= self.starts(direction);
            },
        );
        forks
    }

    /// Where the pieces on `from` land by a jump in `direction`.
    #[inline(always)]
    pub fn landings(&self, from: Bitboard, direction: Direction) -> Bitboard {
        direction.ahead(direction.ahead(from & self.starts(direction)))
    }

    /// The sizes of a set, added up over the directions of capture.
    #[inline(always)]
    pub fn total(&self, set: impl Fn(Direction) -> Bitboard) -> usize {
        let mut total = 0;
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| total += set(direction).count() as usize,
        );
        total
    }
}

/// The pieces of `side` that could capture.
#[inline(always)]
pub fn capturers(variant: &Variant, position: &Position, side: Side) -> Bitboard {
    capturing_men(variant, position, side) | capturing_kings(variant, position, side)
}

#[inline(always)]
pub fn capturing_men(variant: &Variant, position: &Position, side: Side) -> Bitboard {
    position.men(side) & Jumps::of_men(variant, position, side).all_starts()
}

#[inline(always)]
pub fn capturing_kings(variant: &Variant, position: &Position, side: Side) -> Bitboard {
    let kings = position.kings(side);
    if kings.is_empty() {
        return kings;
    }
    let jumps = Jumps::of_kings(variant, position, side);
    if !variant.flying_kings {
        return kings & jumps.all_starts();
    }
    let mut capturers = Bitboard::EMPTY;
    for king in kings.squares() {
        let victims = jumps.union(
            #[inline(always)]
            |direction| board::blocker(king, direction, jumps.empty) & jumps.victims(direction),
        );
        capturers |= Bitboard::of(king).only_if(victims.any());
    }
    capturers
}
