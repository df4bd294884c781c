//! Finds captures for all the pieces at once, by shifting bitboards.
//!
//! That tells who can capture. [`super::short`] and [`super::walk`] turn them into moves.

use super::board::{self, Direction, Lines};
use super::{Bitboard, Position, SquareIndex, Variant, Word};
use crate::types::Side;

/// The jumps over an adjacent piece that one kind of piece could make, wherever it stood.
#[derive(Clone, Copy)]
pub struct Jumps<W: Word = u64> {
    /// The pieces that may be jumped toward the top, and toward the bottom. On a full board, both serve along a row.
    targets: [Bitboard<W>; 2],
    empty: Bitboard<W>,
    lines: Lines,
}

impl<W: Word> Jumps<W> {
    #[inline(always)]
    pub fn of_men(variant: &Variant, position: &Position<W>, side: Side) -> Self {
        let all =
            if variant.men_capture_kings { position.pieces(!side) } else { position.men(!side) };
        let toward = |owner| {
            if variant.men_capture_backward | (side == owner) { all } else { Bitboard::EMPTY }
        };
        let targets = [toward(Side::First), toward(Side::Second)];
        Self { targets, ..Self::of_kings(variant, position, side) }
    }

    #[inline(always)]
    pub fn of_kings(variant: &Variant, position: &Position<W>, side: Side) -> Self {
        Self {
            targets: [position.pieces(!side); 2],
            empty: variant.empty(position),
            lines: variant.capture_lines::<W>(),
        }
    }

    /// The pieces that can be jumped in `direction`: those with an empty square behind them.
    #[inline(always)]
    pub fn victims(&self, direction: Direction) -> Bitboard<W> {
        let targets = match direction {
            Direction::Left | Direction::Right if W::IS_WIDE => self.targets[0] | self.targets[1],
            _ => self.targets[usize::from(direction.step() > 0)],
        };
        targets & direction.behind(self.empty)
    }

    /// The pieces next to `square` that can be jumped from it.
    #[inline(always)]
    pub fn adjacent_victims(&self, square: SquareIndex) -> Bitboard<W> {
        self.union(
            #[inline(always)]
            |direction| direction.ahead(Bitboard::of(square)) & self.victims(direction),
        )
    }

    /// The same jumps, once some pieces have left their squares.
    #[inline(always)]
    pub fn vacating(self, squares: Bitboard<W>) -> Self {
        Self { empty: self.empty | squares, ..self }
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard<W> {
        self.empty
    }

    /// The squares from which a jump in `direction` can start.
    #[inline(always)]
    pub fn starts(&self, direction: Direction) -> Bitboard<W> {
        direction.behind(self.victims(direction))
    }

    /// The union of a set over the directions of capture.
    #[inline(always)]
    pub fn union(&self, set: impl Fn(Direction) -> Bitboard<W>) -> Bitboard<W> {
        self.lines.union(set)
    }

    /// The squares from which any jump can start.
    #[inline(always)]
    pub fn all_starts(&self) -> Bitboard<W> {
        self.union(
            #[inline(always)]
            |direction| self.starts(direction),
        )
    }

    /// The squares from which two jumps or more can start.
    #[inline(always)]
    pub fn forks(&self) -> Bitboard<W> {
        let (mut seen, mut forks) = (Bitboard::EMPTY, Bitboard::EMPTY);
        self.lines.each(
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
    pub fn landings(&self, from: Bitboard<W>, direction: Direction) -> Bitboard<W> {
        direction.ahead(direction.ahead(from & self.starts(direction)))
    }

    /// The sizes of a set, added up over the directions of capture.
    #[inline(always)]
    pub fn total(&self, set: impl Fn(Direction) -> Bitboard<W>) -> usize {
        let mut total = 0;
        self.lines.each(
            #[inline(always)]
            |direction| total += set(direction).count() as usize,
        );
        total
    }
}

/// The pieces of `side` that could capture.
#[inline(always)]
pub fn capturers<W: Word>(variant: &Variant, position: &Position<W>, side: Side) -> Bitboard<W> {
    capturing_men(variant, position, side) | capturing_kings(variant, position, side)
}

#[inline(always)]
pub fn capturing_men<W: Word>(
    variant: &Variant,
    position: &Position<W>,
    side: Side,
) -> Bitboard<W> {
    position.men(side) & Jumps::of_men(variant, position, side).all_starts()
}

#[inline(always)]
pub fn capturing_kings<W: Word>(
    variant: &Variant,
    position: &Position<W>,
    side: Side,
) -> Bitboard<W> {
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
