//! Frisian draughts limits the moves of one king in a row, so a side's streak is part of a position.
//!
//! A streak has a number: 0 for none, and then three for each king, as their owner sees the board.

use crate::games::draughts::position::KingStreak;
use crate::games::draughts::{Bitboard, Position, Variant};
use crate::types::Side;

/// The most quiet moves in a row by one king.
pub const STREAK_MOVES: usize = KingStreak::LIMIT as usize;

/// How many streaks a side with these pieces can have, none included.
pub fn streak_count(variant: &Variant, men: u8, kings: u8) -> usize {
    if variant.limits_king_moves && men > 0 { 1 + STREAK_MOVES * usize::from(kings) } else { 1 }
}

/// The moves in a row that a streak counts for the king in this place among its side's.
#[inline(always)]
pub fn streak_moves(streak: usize, king: usize) -> usize {
    if streak.div_ceil(STREAK_MOVES) == king + 1 { streak - STREAK_MOVES * king } else { 0 }
}

/// The numbers of the mover's streak and of the opponent's.
#[inline(always)]
pub(super) fn streaks(position: &Position) -> [u64; 2] {
    let number = |streak: KingStreak, side: Side| {
        let kings = position.kings(side);
        if streak.if_binding(position.pieces(side), kings).moves() == 0 {
            return 0;
        }
        let up_to = (kings & Bitboard::of(streak.square()).up_to_lowest()).count();
        let king = if side == Side::First { up_to - 1 } else { kings.count() - up_to };
        STREAK_MOVES as u64 * u64::from(king) + u64::from(streak.moves())
    };
    [number(position.own_streak, position.side()), number(position.enemy_streak, !position.side())]
}

/// The position with the streaks of these numbers, the mover's first.
pub fn with_streaks(mut position: Position, numbers: [usize; 2]) -> Position {
    let streak = |number: usize, side: Side| {
        let (king, kings) = (number.checked_sub(1)? / STREAK_MOVES, position.kings(side));
        let place = if side == Side::First { king } else { kings.count() as usize - 1 - king };
        Some(KingStreak::new(kings.squares().nth(place)?, streak_moves(number, king) as u8))
    };
    let [own, enemy] = [streak(numbers[0], position.side()), streak(numbers[1], !position.side())];
    position.own_streak = own.unwrap_or(KingStreak::NONE);
    position.enemy_streak = enemy.unwrap_or(KingStreak::NONE);
    position
}
