//! A position from one player's seat. Turning the board and swapping the colours is a
//! symmetry of all draughts, so a network that looks from both seats shares every weight between them.

use std::hint::select_unpredictable;

use crate::games::draughts::board::{Board, Lines, ROW_PAIR_BITS};
use crate::games::draughts::{Bitboard, Position, Word};
use crate::types::Side;

/// The owner's men move toward bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<W: Word = u64> {
    pub own: Bitboard<W>,
    pub enemy: Bitboard<W>,
    pub kings: Bitboard<W>,
}

impl<W: Word> View<W> {
    /// The mover's view, then the opponent's.
    #[inline(always)]
    pub fn both(board: &Board, position: &Position<W>) -> [Self; 2] {
        let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
        let seats = |set| {
            let turned = board.turn(set);
            select_unpredictable(position.side() == Side::First, (set, turned), (turned, set))
        };
        let (own, enemy, kings) = (seats(own), seats(enemy), seats(kings));
        [
            Self { own: own.0, enemy: enemy.0, kings: kings.0 },
            Self { own: enemy.1, enemy: own.1, kings: kings.1 },
        ]
    }

    /// The other side's view.
    #[inline(always)]
    pub fn opposite(self, board: &Board) -> Self {
        let kings = if self.kings.is_empty() { self.kings } else { board.turn(self.kings) };
        Self { own: board.turn(self.enemy), enemy: board.turn(self.own), kings }
    }

    /// The same view in another word, which must have room for its board.
    #[inline(always)]
    pub fn cast<V: Word>(self) -> View<V> {
        View { own: self.own.cast(), enemy: self.enemy.cast(), kings: self.kings.cast() }
    }

    /// With left and right swapped, which is a symmetry only of a full board.
    pub fn mirrored(self, board: &Board) -> Self {
        let mirror = |set: Bitboard<W>| {
            let across = |square| square + board.size - 1 - 2 * (square % ROW_PAIR_BITS);
            set.squares().map(across).collect()
        };
        Self { own: mirror(self.own), enemy: mirror(self.enemy), kings: mirror(self.kings) }
    }

    #[inline(always)]
    pub fn pieces(self) -> usize {
        (self.own | self.enemy).count() as usize
    }

    /// The owner's lead in men, in kings, and in having a king at all.
    #[inline(always)]
    pub fn material(self) -> [i32; 3] {
        let count = |squares: Bitboard<W>| squares.count() as i32;
        let (own_kings, enemy_kings) = (self.own & self.kings, self.enemy & self.kings);
        [
            count(self.own & !self.kings) - count(self.enemy & !self.kings),
            count(own_kings) - count(enemy_kings),
            i32::from(own_kings.any()) - i32::from(enemy_kings.any()),
        ]
    }
}

/// The empty squares that some piece of `from` sees along these lines, up to seven steps away.
#[inline(always)]
pub fn reach_along<W: Word>(lines: Lines, from: Bitboard<W>, empty: Bitboard<W>) -> Bitboard<W> {
    let mut reach = Bitboard::EMPTY;
    lines.each(
        #[inline(always)]
        |direction| {
            // Each pass doubles the distance that is covered.
            let (mut filled, mut open) = (from, empty);
            for steps in [1, 2, 4] {
                filled |= filled.shift(steps * direction.step()) & open;
                open &= open.shift(steps * direction.step());
            }
            reach |= filled;
        },
    );
    reach & empty
}
