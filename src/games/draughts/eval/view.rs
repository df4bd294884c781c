//! A position from one player's seat. Turning the board and swapping the colours is the one
//! symmetry of draughts, so a network that looks from both seats shares every weight between them.

use crate::games::draughts::Position;
use crate::games::draughts::board::Board;
use crate::types::Side;

/// The owner's men move toward bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub own: u64,
    pub enemy: u64,
    pub kings: u64,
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
        let kings = if self.kings == 0 { 0 } else { board.turn(self.kings) };
        Self { own: board.turn(self.enemy), enemy: board.turn(self.own), kings }
    }

    #[inline(always)]
    pub fn pieces(self) -> usize {
        (self.own | self.enemy).count_ones() as usize
    }

    /// The owner's lead in men, in kings, and in having a king at all.
    #[inline(always)]
    pub fn material(self) -> [i32; 3] {
        let count = |squares: u64| squares.count_ones() as i32;
        let (own_kings, enemy_kings) = (self.own & self.kings, self.enemy & self.kings);
        [
            count(self.own & !self.kings) - count(self.enemy & !self.kings),
            count(own_kings) - count(enemy_kings),
            i32::from(own_kings != 0) - i32::from(enemy_kings != 0),
        ]
    }
}

/// The empty squares that some piece of `from` sees along a diagonal.
#[inline(always)]
pub fn diagonal_reach(from: u64, empty: u64) -> u64 {
    let mut reach = 0;
    for step in [6, 7] {
        let (mut down, mut up, mut open_down, mut open_up) = (from, from, empty, empty);
        for stride in [step, 2 * step, 4 * step] {
            down |= down << stride & open_down;
            up |= up >> stride & open_up;
            open_down &= open_down << stride;
            open_up &= open_up >> stride;
        }
        reach |= down | up;
    }
    reach & empty
}
