//! Huffing: a capture may be ignored or cut short, at the risk of the piece that shirked it.

use super::{Bitboard, Move, Moves, Position, Rules, Variant, Word, capture, movegen, walk};
use crate::types::MoveList;

/// Lists every move, first without a huff and then after each possible one.
#[inline(never)]
pub fn generate<R: Rules>(rules: R, position: &Position<R::Word>, moves: &mut Moves<R::Word>) {
    generate_unhuffed(rules, position, moves);
    let mut sequels = Moves::default();
    for offender in position.huffable().squares() {
        let huffed = position.without(Bitboard::of(offender));
        sequels.clear();
        if huffed.enemy().is_empty() {
            sequels.push(Move::quiet(offender, offender));
        } else {
            generate_unhuffed(rules, &huffed, &mut sequels);
        }
        for sequel in sequels.iter() {
            moves.push(sequel.after_huffing(offender));
        }
    }
}

/// The number of moves that [`generate`] lists. It takes a copy, so that in other variants the
/// caller's position can stay in registers.
#[inline(never)]
pub fn count<R: Rules>(rules: R, position: Position<R::Word>) -> usize {
    let mut count = count_unhuffed(rules, &position);
    for offender in position.huffable().squares() {
        let huffed = position.without(Bitboard::of(offender));
        count += if huffed.enemy().is_empty() { 1 } else { count_unhuffed(rules, &huffed) };
    }
    count
}

#[inline(never)]
fn count_unhuffed<R: Rules>(rules: R, position: &Position<R::Word>) -> usize {
    let capturers = capture::capturers(rules.variant(), position, position.side());
    let captures =
        if capturers.any() { movegen::count_by_walking(rules, *position, capturers) } else { 0 };
    captures + movegen::count_quiet(rules.variant(), position)
}

fn generate_unhuffed<R: Rules>(rules: R, position: &Position<R::Word>, moves: &mut Moves<R::Word>) {
    let variant = rules.variant();
    let capturers = capture::capturers(variant, position, position.side());
    if capturers.any() {
        walk::generate(rules, position, capturers, moves);
    }
    movegen::generate_quiet(variant, position, moves);
}

/// The mover's pieces that `mv` lays open to a huff, on the squares where it leaves them.
#[inline(never)]
pub fn offenders<W: Word>(variant: &Variant, position: &Position<W>, mv: Move<W>) -> Bitboard<W> {
    let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
    if mv.is_capture() {
        return to.only_if(mv.stops_short());
    }
    let capturers =
        capture::capturers(variant, &position.without(mv.huffed_set()), position.side());
    if capturers.intersects(from) { capturers ^ from ^ to } else { capturers }
}
