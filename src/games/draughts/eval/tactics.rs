//! Quick guesses, for move ordering, quiescence and lazy evaluation.

use crate::games::draughts::board::{bit, squares};
use crate::games::draughts::{Move, Moves, Position, Variant};
use crate::types::score::MAX_EVALUATION;
use crate::types::{MoveList, Score, Side};

pub const MOVE_SLOTS: usize = 4 * 2 * 64;

/// By kind (a man's step left or right, a king's move, a capture), side and destination.
#[inline(always)]
pub fn move_slot(position: &Position, mv: Move) -> usize {
    let step = usize::from((mv.from() ^ mv.to()) & 1);
    let quiet = if position.all_kings() & bit(mv.from()) == 0 { step } else { 2 };
    let kind = if mv.is_capture() { 3 } else { quiet };
    (position.side().index() * 4 + kind) * 64 + usize::from(mv.to() % 64)
}

#[inline(always)]
pub fn move_prior(variant: &Variant, position: &Position, mv: Move) -> i32 {
    let is_man = position.all_kings() & bit(mv.from()) == 0;
    let crowns = is_man & (variant.board.crowning_row(position.side()) & bit(mv.to()) != 0);
    let takes_king = mv.captured() & position.all_kings() != 0;
    let mut prior = 8_000 * (i32::from(crowns) + 2 * i32::from(takes_king));
    if variant.priority == crate::games::draughts::Priority::Free {
        prior += 12_000 * (mv.captured().count_ones() as i32 + i32::from(mv.huffed().is_some()));
    }
    prior
}

/// The moves that crown a man, and those that offer one to be taken and taken back.
#[inline(always)]
pub fn sharp_moves(variant: &Variant, position: &Position, moves: &mut Moves) {
    let side = position.side();
    let (men, empty) = (position.men(side), variant.empty(position));
    let steps: [u32; 2] = if side == Side::First { [64 - 7, 64 - 6] } else { [7, 6] };
    for step in steps {
        let reached = men.rotate_left(step) & empty;
        let is_faced = position.enemy().rotate_right(step);
        let is_backed = position.own().rotate_left(2 * step);
        let wanted = variant.board.crowning_row(side) | (is_faced & is_backed);
        for to in squares(reached & wanted) {
            moves.push(Move::new(to.wrapping_sub(step as u8) % 64, to, 0));
        }
    }
}

/// What a lead in men is worth at the least, unless kings or a breakthrough may make up for it.
#[inline(always)]
pub fn material_bounds(variant: &Variant, position: &Position) -> Option<(Score, Score)> {
    const MAX_COMPENSATION: Score = 80;
    let lead = position.own().count_ones() as Score - position.enemy().count_ones() as Score;
    if lead == 0 || position.all_kings() != 0 {
        return None;
    }
    let behind = if lead > 0 { !position.side() } else { position.side() };
    let widen =
        |rows: u64, step: u32| if behind == Side::First { rows << step } else { rows >> step };
    let last_row = variant.board.crowning_row(behind);
    let last_two = last_row | widen(last_row, 6) | widen(last_row, 7);
    let bounds = match lead {
        1.. => (100 * lead - MAX_COMPENSATION, MAX_EVALUATION),
        _ => (-MAX_EVALUATION, 100 * lead + MAX_COMPENSATION),
    };
    (position.pieces(behind) & (last_two | widen(last_two, 13)) == 0).then_some(bounds)
}

/// Whether a move removes a piece. Where a capture may be declined, only lines of these must end.
pub fn takes(mv: Move) -> bool {
    mv.is_capture() || mv.huffed().is_some()
}
