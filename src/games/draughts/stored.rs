//! Moves and positions as files hold them: by their squares, so that neither the generator's order
//! nor a hash key is part of any format.

use nom::Parser;
use nom::bytes::streaming::take;

use super::wide::{Move, Position};
use super::{Bitboard, Variant};
use crate::types::Side;

/// Fifteen bits, as the top one is left to the file: where the move goes, and above that its rank
/// among the legal moves that go there too. `None` if too many do.
pub fn move_code(variant: &Variant, legal: &[Move], mv: Move) -> Option<u16> {
    let (place, bits) = place_code(variant, mv);
    let effect = |mv: Move| (mv.to(), mv.captured(), mv.huffed());
    let is_earlier =
        |&&other: &&Move| place_code(variant, other).0 == place && effect(other) < effect(mv);
    let rank = legal.iter().filter(is_earlier).count();
    (rank < 1 << (15 - bits)).then(|| place | (rank as u16) << bits)
}

/// The legal move with this code, whose top bit is ignored.
pub fn coded_move(variant: &Variant, legal: &[Move], code: u16) -> Option<Move> {
    let fits = |&mv: &Move| {
        let (place, bits) = place_code(variant, mv);
        place == code % (1 << bits) && move_code(variant, legal, mv) == Some(code % (1 << 15))
    };
    legal.iter().copied().find(fits)
}

/// A move's origin and destination, and the bits that they take. Those of a wide board would leave
/// too few for the rank, so there it is only the origin.
fn place_code(variant: &Variant, mv: Move) -> (u16, u32) {
    match variant.board.is_wide() {
        true => (mv.from().into(), 7),
        false => (u16::from(mv.from()) | u16::from(mv.to()) << 6, 12),
    }
}

/// The first player's pieces, the second's, and the kings.
pub fn bitboards(position: &Position) -> [u128; 3] {
    [position.pieces(Side::First), position.pieces(Side::Second), position.all_kings()]
        .map(|set| set.0)
}

/// The bytes of a bitboard in a file.
pub fn bitboard_bytes(is_wide: bool) -> usize {
    if is_wide { 16 } else { 8 }
}

/// Appends bitboards of `length` bytes each.
pub fn write_bitboards(bitboards: [u128; 3], length: usize, out: &mut Vec<u8>) {
    bitboards.into_iter().for_each(|set| out.extend(&set.to_le_bytes()[..length]));
}

/// The reverse of [`write_bitboards`].
pub fn read_bitboards(input: &[u8], length: usize) -> nom::IResult<&[u8], [u128; 3], ()> {
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |high, &low| high << 8 | u128::from(low));
    let set = || take(length).map(number);
    (set(), set(), set()).map(Into::into).parse(input)
}

/// The position with those bitboards, if there can be one.
pub fn position(variant: &Variant, mover: Side, bitboards: [u128; 3]) -> Option<Position> {
    let ([first, second, kings], board) = (bitboards.map(Bitboard), variant.board);
    let position = Position::new(mover, [first, second], kings);
    let is_sound = !first.intersects(second)
        && !(first | second).intersects(!board.squares())
        && !kings.intersects(!(first | second))
        && Side::BOTH.iter().all(|&side| !position.men(side).intersects(board.crowning_row(side)));
    is_sound.then_some(position)
}
