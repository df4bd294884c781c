//! A position from one player's seat. Turning the board and swapping the colours is the one
//! symmetry of draughts, so a network that looks from both seats shares every weight between them.

use crate::games::draughts::board::{Board, Direction};
use crate::games::draughts::{Bitboard, Position};
use crate::types::Side;

/// The owner's men move toward bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub own: Bitboard,
    pub enemy: Bitboard,
    pub kings: Bitboard,
}

impl View {
    /// The mover's view, then the opponent's.
    #[inline(always)]
    pub fn both(board: &Board, position: &Position) -> [Self; 2] {
        let (own, enemy) = (position.pieces(Side::First), position.pieces(Side::Second));
        let first = Self { own, enemy, kings: position.all_kings() };
        let second = first.opposite(board);
        if position.side() == Side::First { [first, second] } else { [second, first] }
    }

    /// The other side's view.
    #[inline(always)]
    pub fn opposite(self, board: &Board) -> Self {
        let kings = if self.kings.is_empty() { self.kings } else { board.turn(self.kings) };
        Self { own: board.turn(self.enemy), enemy: board.turn(self.own), kings }
    }

    #[inline(always)]
    pub fn pieces(self) -> usize {
        (self.own | self.enemy).count() as usize
    }

    /// The owner's lead in men, in kings, and in having a king at all.
    #[inline(always)]
    pub fn material(self) -> [i32; 3] {
        let count = |squares: Bitboard| squares.count() as i32;
        let (own_kings, enemy_kings) = (self.own & self.kings, self.enemy & self.kings);
        [
            count(self.own & !self.kings) - count(self.enemy & !self.kings),
            count(own_kings) - count(enemy_kings),
            i32::from(own_kings.any()) - i32::from(enemy_kings.any()),
        ]
    }
}

/// The empty squares that some piece of `from` sees along a diagonal.
#[inline(always)]
pub fn diagonal_reach(from: Bitboard, empty: Bitboard) -> Bitboard {
    let mut reach = Bitboard::EMPTY;
    Direction::each(
        false,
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
