//! Huffing: a capture may be ignored or cut short, at the risk of the piece that shirked it.

use super::board::{bit, squares};
use super::{Move, Moves, Position, Variant, capture, movegen, walk};
use crate::types::MoveList;

/// Lists every move, first without a huff and then after each possible one.
#[inline(never)]
pub fn generate(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    generate_unhuffed(variant, position, moves);
    let mut sequels = Moves::default();
    for offender in squares(position.huffable()) {
        let huffed = position.without(bit(offender));
        sequels.clear();
        if huffed.enemy() == 0 {
            sequels.push(Move::new(offender, offender, 0));
        } else {
            generate_unhuffed(variant, &huffed, &mut sequels);
        }
        for sequel in sequels.iter() {
            moves.push(sequel.after_huffing(offender));
        }
    }
}

fn generate_unhuffed(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    let capturers = capture::capturers(variant, position, position.side());
    if capturers != 0 {
        walk::generate(variant, position, capturers, moves);
    }
    movegen::generate_quiet(variant, position, moves);
}

/// The mover's pieces that `mv` lays open to a huff, on the squares where it leaves them.
#[inline(never)]
pub fn offenders(variant: &Variant, position: &Position, mv: Move) -> u64 {
    let (from, to) = (bit(mv.from()), bit(mv.to()));
    if mv.is_capture() {
        return if mv.stops_short() { to } else { 0 };
    }
    let shirkers = capture::capturers(variant, &position.without(mv.huffed_set()), position.side());
    if shirkers & from == 0 { shirkers } else { shirkers ^ from ^ to }
}
