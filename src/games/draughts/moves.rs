//! A move, and a list of them.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{Bitboard, SquareIndex, Word};
use crate::types::MoveList;

/// A move by its effect: two paths with the same ends and the same victims are one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move<W: Word = u64> {
    captured: Bitboard<W>,
    /// A byte each, from the lowest: flags, origin, destination, one more than the huffed square.
    /// One word is written at once, and lets a move travel in two registers.
    details: u32,
}

impl<W: Word> Move<W> {
    const STOPS_SHORT: u32 = 1;
    const CROWNED_IN_PASSING: u32 = 2;

    #[inline(always)]
    pub const fn new(from: SquareIndex, to: SquareIndex, captured: Bitboard<W>) -> Self {
        Self { captured, details: (from as u32) << 8 | (to as u32) << 16 }
    }

    #[inline(always)]
    pub const fn quiet(from: SquareIndex, to: SquareIndex) -> Self {
        Self::new(from, to, Bitboard::EMPTY)
    }

    /// The same move in another word, which must have room for its board.
    #[inline(always)]
    pub fn cast<V: Word>(self) -> Move<V> {
        Move { captured: self.captured.cast(), details: self.details }
    }

    #[inline(always)]
    pub const fn from(self) -> SquareIndex {
        (self.details >> 8) as SquareIndex
    }

    #[inline(always)]
    pub const fn to(self) -> SquareIndex {
        (self.details >> 16) as SquareIndex
    }

    /// The pieces jumped, which do not include a huffed one.
    #[inline(always)]
    pub const fn captured(self) -> Bitboard<W> {
        self.captured
    }

    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.captured.any()
    }

    /// The piece removed before the move.
    #[inline(always)]
    pub const fn huffed(self) -> Option<SquareIndex> {
        ((self.details >> 24) as SquareIndex).checked_sub(1)
    }

    /// Whether this huffs the last piece, and moves nothing. Both ends are then the huffed square.
    pub fn is_lone_huff(self) -> bool {
        self.huffed().is_some() && self.from() == self.to() && !self.is_capture()
    }

    /// The huffed piece as a bitboard.
    #[inline(always)]
    pub(super) fn huffed_set(self) -> Bitboard<W> {
        self.huffed().map_or(Bitboard::EMPTY, Bitboard::of)
    }

    #[inline(always)]
    pub(super) const fn stops_short(self) -> bool {
        self.details & Self::STOPS_SHORT != 0
    }

    #[inline(always)]
    pub(super) const fn is_crowned_in_passing(self) -> bool {
        self.details & Self::CROWNED_IN_PASSING != 0
    }

    pub(super) const fn after_huffing(self, square: SquareIndex) -> Self {
        Self { details: self.details | (square as u32 + 1) << 24, ..self }
    }

    #[inline(always)]
    pub(super) const fn stopping_short(self, is_short: bool) -> Self {
        Self { details: self.details | (is_short as u32 * Self::STOPS_SHORT), ..self }
    }

    #[inline(always)]
    pub(super) const fn crowned_in_passing(self, is_crowned: bool) -> Self {
        Self { details: self.details | (is_crowned as u32 * Self::CROWNED_IN_PASSING), ..self }
    }
}

/// A list of moves. It stays on the stack in play, but a composed position can have thousands.
#[derive(Clone, Debug, Default)]
pub struct Moves<W: Word = u64> {
    inline: ArrayVec<Move<W>, 128>,
    /// All the moves, once `inline` has overflowed.
    spilled: Vec<Move<W>>,
}

impl<W: Word> Moves<W> {
    #[cold]
    #[inline(never)]
    fn spill(&mut self, mv: Move<W>) {
        if self.spilled.is_empty() {
            self.spilled.extend_from_slice(&self.inline);
        }
        self.spilled.push(mv);
    }

    /// Keeps one of the moves with the same effect: one that does not stop short, if any.
    pub(super) fn remove_duplicates(&mut self) {
        let effect = |mv: Move<W>| (mv.from(), mv.to(), mv.captured());
        self.sort_unstable();
        let mut kept = 0;
        for index in 0..self.len() {
            if kept == 0 || effect(self[kept - 1]) != effect(self[index]) {
                self[kept] = self[index];
                kept += 1;
            }
        }
        if self.spilled.is_empty() {
            self.inline.truncate(kept);
        } else {
            self.spilled.truncate(kept);
        }
    }
}

impl<W: Word> MoveList<Move<W>> for Moves<W> {
    #[inline(always)]
    fn push(&mut self, mv: Move<W>) {
        if self.inline.try_push(mv).is_err() {
            self.spill(mv);
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.inline.clear();
        self.spilled.clear();
    }
}

impl<W: Word> Deref for Moves<W> {
    type Target = [Move<W>];

    #[inline(always)]
    fn deref(&self) -> &[Move<W>] {
        if self.spilled.is_empty() { &self.inline } else { &self.spilled }
    }
}

impl<W: Word> DerefMut for Moves<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move<W>] {
        if self.spilled.is_empty() { &mut self.inline } else { &mut self.spilled }
    }
}
