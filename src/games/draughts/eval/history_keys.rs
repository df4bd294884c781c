//! What moves, and positions, must have in common to share an entry in the search's histories.

use crate::games::draughts::board::Direction;
use crate::games::draughts::position::digest;
use crate::games::draughts::{Bitboard, Move, Position, Variant, Word};
use crate::types::PARTS;

pub const MOVE_SLOTS: usize = 4 * 2 * 64;

/// By kind (a man's step one way or another, a king's move, a capture), side and destination.
#[inline(always)]
pub fn move_slot<W: Word>(variant: &Variant, position: &Position<W>, mv: Move<W>) -> usize {
    let (step, to) = if variant.board.is_full::<W>() {
        let (row, column) = variant.board.geometry().place(mv.to());
        (usize::from(mv.from().abs_diff(mv.to()) == 1), 8 * row + column)
    } else {
        (usize::from((mv.from() ^ mv.to()) & 1), mv.to())
    };
    let quiet = if position.all_kings().contains(mv.from()) { 2 } else { step };
    let kind = if mv.is_capture() { 3 } else { quiet };
    (position.side().index() * 4 + kind) * 64 + usize::from(to % 64)
}

/// The pieces on the twelve squares around a move's destination. They tell an exchange from a
/// sacrifice, and either from a safe step.
#[inline(always)]
pub fn move_pattern<W: Word>(position: &Position<W>, mv: Move<W>) -> u64 {
    const CENTRE: i8 = 2 * Direction::DownRight.step();
    const AROUND: u64 = {
        let (mut around, mut index) = (0, 0);
        while index < Direction::ALL.len() {
            let step = Direction::ALL[index].step();
            let reach = if index < 4 { 2 } else { 1 };
            around |= 1 << (CENTRE + step) | 1 << (CENTRE + reach * step);
            index += 1;
        }
        around
    };
    let around = |set: Bitboard<W>| set.rotate(CENTRE - mv.to() as i8).cast::<u64>().0 & AROUND;
    around(position.own()) | around(position.enemy()) << 32
}

/// A hash of each half of the board: the top, the bottom, the left and the right.
#[inline(always)]
pub fn parts<W: Word>(variant: &Variant, position: &Position<W>) -> [u64; PARTS] {
    let [top, left] = variant.board.halves::<W>();
    let key = |half: Bitboard<W>| {
        let [own, enemy] = [position.own() & half, position.enemy() & half];
        digest(own).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ digest(enemy).wrapping_mul(0xc0ac_29b7_c97c_50dd)
    };
    [key(top), key(!top), key(left), key(!left)]
}
