//! Finds captures for all the pieces at once, by shifting bitboards.
//!
//! That tells who can capture. [`super::short`] and [`super::walk`] turn them into moves.

use super::board::{self, Direction, squares};
use super::{Position, Variant};
use crate::types::Side;

/// The jumps over an adjacent piece that one kind of piece could make, wherever it stood.
#[derive(Clone, Copy)]
pub struct Jumps {
    /// The pieces that may be jumped toward the top, and toward the bottom.
    targets: [u64; 2],
    empty: u64,
    orthogonal: bool,
}

impl Jumps {
    #[inline(always)]
    pub fn of_men(variant: &Variant, position: &Position, side: Side) -> Self {
        let all =
            if variant.men_capture_kings { position.pieces(!side) } else { position.men(!side) };
        let toward = |owner| if variant.men_capture_backward | (side == owner) { all } else { 0 };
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
    pub fn victims(&self, direction: Direction) -> u64 {
        self.targets[usize::from(direction.step() > 0)] & direction.behind(self.empty)
    }

    /// The same jumps, once the capturing pieces have left their squares.
    #[inline(always)]
    pub fn vacating(self, capturers: u64) -> Self {
        Self { empty: self.empty | capturers, ..self }
    }

    #[inline(always)]
    pub fn empty(&self) -> u64 {
        self.empty
    }

    /// The squares from which a jump in `direction` can start.
    #[inline(always)]
    pub fn starts(&self, direction: Direction) -> u64 {
        direction.behind(self.victims(direction))
    }

    /// The union of a set over the directions of capture.
    #[inline(always)]
    pub fn union(&self, set: impl Fn(Direction) -> u64) -> u64 {
        let mut union = 0;
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| union |= set(direction),
        );
        union
    }

    /// The squares from which any jump can start.
    #[inline(always)]
    pub fn all_starts(&self) -> u64 {
        self.union(
            #[inline(always)]
            |direction| self.starts(direction),
        )
    }

    /// The squares from which two jumps or more can start.
    #[inline(always)]
    pub fn forks(&self) -> u64 {
        let (mut seen, mut forks) = (0, 0);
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
    pub fn landings(&self, from: u64, direction: Direction) -> u64 {
        direction.ahead(direction.ahead(from & self.starts(direction)))
    }

    /// The sizes of a set, added up over the directions of capture.
    #[inline(always)]
    pub fn total(&self, set: impl Fn(Direction) -> u64) -> usize {
        let mut total = 0;
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| total += set(direction).count_ones() as usize,
        );
        total
    }
}

/// The pieces of `side` that could capture.
#[inline(always)]
pub fn capturers(variant: &Variant, position: &Position, side: Side) -> u64 {
    capturing_men(variant, position, side) | capturing_kings(variant, position, side)
}

#[inline(always)]
pub fn capturing_men(variant: &Variant, position: &Position, side: Side) -> u64 {
    position.men(side) & Jumps::of_men(variant, position, side).all_starts()
}

#[inline(always)]
pub fn capturing_kings(variant: &Variant, position: &Position, side: Side) -> u64 {
    let kings = position.kings(side);
    if kings == 0 {
        return 0;
    }
    let jumps = Jumps::of_kings(variant, position, side);
    if !variant.flying_kings {
        return kings & jumps.all_starts();
    }
    let mut capturers = 0;
    for king in squares(kings) {
        let victims = jumps.union(
            #[inline(always)]
            |direction| board::blocker(king, direction, jumps.empty) & jumps.victims(direction),
        );
        capturers |= u64::from(victims != 0) << king;
    }
    capturers
}
