//! Quick guesses, for move ordering, quiescence and lazy evaluation.

use crate::games::draughts::board::Direction;
use crate::games::draughts::movegen::step_to;
use crate::games::draughts::{Bitboard, Move, Moves, Position, Priority, Variant, Word};
use crate::types::score::MAX_EVALUATION;
use crate::types::{MoveList, Score, Side};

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

#[inline(always)]
pub fn move_prior<W: Word>(variant: &Variant, position: &Position<W>, mv: Move<W>) -> i32 {
    let is_man = !position.all_kings().contains(mv.from());
    let crowns = is_man & variant.board.crowning_row::<W>(position.side()).contains(mv.to());
    let takes_king = mv.captured().intersects(position.all_kings());
    let mut prior = 8_000 * (i32::from(crowns) + 2 * i32::from(takes_king));
    if variant.priority == Priority::Free {
        prior += 12_000 * (mv.captured().count() as i32 + i32::from(mv.huffed().is_some()));
    }
    prior
}

/// The moves that crown a man, and those that offer one to be taken and taken back.
#[inline(always)]
pub fn sharp_moves<W: Word>(variant: &Variant, position: &Position<W>, moves: &mut Moves<W>) {
    let side = position.side();
    let (men, empty) = (position.men(side), variant.empty(position));
    let ([one, other], is_full) = (Direction::forward(side), variant.board.is_full::<W>());
    let steps = [if is_full { Direction::straight_on(side) } else { one }.step(), other.step()];
    for &step in &steps[..2 - usize::from(is_full)] {
        let reached = men.rotate(step) & empty;
        let is_faced = position.enemy().rotate(-step);
        let is_backed = position.own().rotate(2 * step);
        let wanted = variant.board.crowning_row(side) | (is_faced & is_backed);
        for to in (reached & wanted).squares() {
            moves.push(step_to(to, step));
        }
    }
}

/// What a lead in men is worth at the least, unless kings or a breakthrough may make up for it.
#[inline(always)]
pub fn material_bounds<W: Word>(
    variant: &Variant,
    position: &Position<W>,
) -> Option<(Score, Score)> {
    const MAX_COMPENSATION: Score = 80;
    let lead = position.own().count() as Score - position.enemy().count() as Score;
    if lead == 0 || position.all_kings().any() {
        return None;
    }
    let behind = if lead > 0 { !position.side() } else { position.side() };
    let bounds = match lead {
        1.. => (100 * lead - MAX_COMPENSATION, MAX_EVALUATION),
        _ => (-MAX_EVALUATION, 100 * lead + MAX_COMPENSATION),
    };
    if position.pieces(behind).intersects(last_rows(variant, behind)) { None } else { Some(bounds) }
}

/// The rows before a side's crowning: four of dark squares, or three of a full board.
#[inline(always)]
fn last_rows<W: Word>(variant: &Variant, side: Side) -> Bitboard<W> {
    let last: Bitboard<W> = variant.board.crowning_row(side);
    let last_two = last
        | match variant.board.is_full::<W>() {
            true => retreat(side, last, Direction::Down),
            false => {
                retreat(side, last, Direction::DownLeft) | retreat(side, last, Direction::DownRight)
            }
        };
    last_two | retreat(side, last_two, Direction::Down)
}

/// The squares one step back for a side, where `down` is that step for the first side.
#[inline(always)]
fn retreat<W: Word>(side: Side, squares: Bitboard<W>, down: Direction) -> Bitboard<W> {
    if side == Side::First { down.ahead(squares) } else { down.behind(squares) }
}

/// Whether a move removes a piece. Where a capture may be declined, only lines of these must end.
pub fn takes<W: Word>(mv: Move<W>) -> bool {
    mv.is_capture() || mv.huffed().is_some()
}
