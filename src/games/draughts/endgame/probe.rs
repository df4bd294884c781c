//! The value of a position. What the files leave out is worked out here from the moves: captures,
//! the length of losses, and what the long diagonal's count spoils.

use super::{Table, Tables, Value};
use crate::games::draughts::draw::Counters;
use crate::games::draughts::{Draughts, Goal, Move, Moves, Position, Variant};
use crate::types::{Game, GameResult};

/// The plies that a game has left to win this position in.
#[inline(always)]
pub fn plies_left(variant: &Variant, position: &Position) -> usize {
    if counts_no_moves(variant, position) {
        return Value::MAX_PLIES;
    }
    variant.forcada_plies_left(position).unwrap_or_else(|| clock_plies_left(variant, position))
}

/// Whether no rule counts the moves of this material.
#[inline(always)]
fn counts_no_moves(variant: &Variant, position: &Position) -> bool {
    variant.is_too_full_to_count(position)
        || (variant.draws.king_plies.is_none() && variant.ending_plies_left(position).is_none())
}

/// The plies left on the clock that the tables are solved under. Where a rule limits the material,
/// it starts no later than the count of king moves and allows no more, so it alone matters.
///
/// Where no rule counts king moves, the clock is the longest that a [`Value`] can hold. That, and
/// the Portuguese exceptions to the count, are undone by [`plies_left`].
#[inline(always)]
pub fn clock_plies_left(variant: &Variant, position: &Position) -> usize {
    let limit = variant.draws.king_plies.map_or(Value::MAX_PLIES, usize::from);
    variant.ending_plies_left(position).unwrap_or(limit.saturating_sub(position.king_plies()))
}

/// The limit of the clock, if it kept running on the only move that led to `position`.
#[inline(always)]
pub fn clock_goes_on(variant: &Variant, position: &Position) -> Option<usize> {
    if position.counters == Counters::FRESH {
        return None;
    }
    let limit = clock_plies_left(variant, &position.without_history());
    (clock_plies_left(variant, position) < limit).then_some(limit)
}

/// The position with a fresh clock. The streaks of its kings stay, as they decide its moves.
#[inline(always)]
pub fn fresh(position: &Position) -> Position {
    let mut fresh = position.with_fresh_clock();
    (fresh.own_streak, fresh.enemy_streak) = (position.own_streak, position.enemy_streak);
    fresh
}

/// The value of having pieces but no move, or no pieces.
#[inline(always)]
pub fn without_moves(variant: &Variant) -> Value {
    if variant.goal == Goal::NoMove { Value::WON } else { Value::LOST }
}

/// The value of a position whose material ends the game, and so has no table.
#[inline(always)]
pub fn final_value(variant: &'static Variant, position: &Position) -> Option<Value> {
    if variant.goal == Goal::FirstKing && position.all_kings().any() {
        let has_won = Draughts(variant).final_outcome(position) == GameResult::win(position.side());
        return Some(if has_won { Value::WON } else { Value::LOST });
    }
    position.own().is_empty().then(|| without_moves(variant))
}

/// The generator is large, so the tables keep to this one copy of it.
#[inline(never)]
fn list_moves(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    Draughts(variant).generate(position, moves);
}

impl Tables {
    /// The value of any position with a fresh clock, if the tables hold all that it needs.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let is_held = self.may_hold(position) && position.enemy().any();
        is_held.then(|| self.look_up(&fresh(position), true))?
    }

    /// The value of a legal move to its player, in a position with a fresh clock.
    pub fn move_value(&self, position: &Position, mv: Move) -> Option<Value> {
        self.value_after(position, mv, true)
    }

    /// The entry of a position in which both sides have pieces, and the mover has no capture.
    #[inline]
    pub fn entry(&self, position: &Position) -> Option<(Value, &Table)> {
        let (material, ranks) = self.ranks.of_position(self.variant, position);
        let table = self.table(material)?;
        Some((table.get(ranks)?, table))
    }

    #[inline(always)]
    pub(super) fn must_capture(&self, position: &Position) -> bool {
        Draughts(self.variant).has_capture(position, position.side())
    }

    /// Unless it `measures_losses`, a loss may come back shorter than it is.
    fn look_up(&self, position: &Position, measures_losses: bool) -> Option<Value> {
        if let Some(value) = final_value(self.variant, position) {
            return Some(value);
        }
        // Nobody is ever without a move while that count runs, so no win on its last move is lost.
        if position.is_past_diagonal_count() {
            return Some(self.look_up(&position.without_history(), false)?.too_late());
        }
        if self.must_capture(position) {
            return self.best_move_value(position, true);
        }
        match self.entry(position)?.0 {
            // This ends soon, as a lone king that may stay on the diagonal never loses.
            value if position.has_diagonal_count() && value.is_in_time() => {
                self.best_move_value(position, true)
            }
            // Its moves all lead to wins, so there is no further loss to measure.
            Value::LOST if measures_losses => self.best_move_value(position, false),
            value => Some(value),
        }
    }

    fn best_move_value(&self, position: &Position, measures_losses: bool) -> Option<Value> {
        let mut moves = Moves::default();
        list_moves(self.variant, position, &mut moves);
        let mut best = Value::LOST;
        for &mv in moves.iter() {
            best = best.max(self.value_after(position, mv, measures_losses)?);
            if best == Value::BEST {
                break;
            }
        }
        Some(best)
    }

    fn value_after(&self, position: &Position, mv: Move, measures_losses: bool) -> Option<Value> {
        let child = position.after(self.variant, mv);
        let fresh = fresh(&child);
        Some(match clock_goes_on(self.variant, &child) {
            Some(limit) => self.look_up(&fresh, measures_losses)?.before_tick(limit),
            None => self.look_up(&fresh, false)?.before_restart(),
        })
    }
}
