//! Moves and positions as files hold them: by their squares, so that neither the generator's order
//! nor a hash key is part of any format.

use super::{Bitboard, Move, Position, SquareIndex, Variant};
use crate::types::Side;

/// From the lowest bit: origin 6, destination 6, and rank among the legal moves with those ends 3.
/// The top bit is left to the file. `None` if too many moves share the ends.
pub fn move_code(legal: &[Move], mv: Move) -> Option<u16> {
    let rank = rank_among_twins(legal, mv);
    (rank < 8).then(|| u16::from(mv.from()) | u16::from(mv.to()) << 6 | (rank as u16) << 12)
}

/// The legal move with this code, whose top bit is ignored.
pub fn coded_move(legal: &[Move], code: u16) -> Option<Move> {
    let ends = ((code % 64) as SquareIndex, (code / 64 % 64) as SquareIndex);
    let rank = usize::from(code >> 12 & 7);
    let fits = |&mv: &Move| (mv.from(), mv.to()) == ends && rank_among_twins(legal, mv) == rank;
    legal.iter().copied().find(fits)
}

fn rank_among_twins(legal: &[Move], mv: Move) -> usize {
    let effect = |mv: Move| (mv.captured(), mv.huffed());
    let is_twin = |other: &&Move| (other.from(), other.to()) == (mv.from(), mv.to());
    legal.iter().filter(is_twin).filter(|&&other| effect(other) < effect(mv)).count()
}

/// The first player's pieces, the second's, and the kings.
pub fn bitboards(position: &Position) -> [u64; 3] {
    [position.pieces(Side::First), position.pieces(Side::Second), position.all_kings()]
        .map(|set| set.0)
}

/// The position with those bitboards, if there can be one.
pub fn position(variant: &Variant, mover: Side, bitboards: [u64; 3]) -> Option<Position> {
    let ([first, second, kings], board) = (bitboards.map(Bitboard), variant.board);
    let position = Position::new(mover, [first, second], kings);
    let is_sound = !first.intersects(second)
        && !(first | second).intersects(!board.squares)
        && !kings.intersects(!(first | second))
        && Side::BOTH.iter().all(|&side| !position.men(side).intersects(board.crowning_row(side)));
    is_sound.then_some(position)
}
