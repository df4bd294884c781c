//! The value of a position. What the files leave out is worked out here from the moves: captures,
//! the length of losses, and what the long diagonal's count spoils.

use super::{Material, Table, Tables, Value};
use crate::games::draughts::{Draughts, Move, Moves, Position, Variant};
use crate::types::Game;

/// The plies that a game has left to win this position in.
#[inline(always)]
pub fn plies_left(variant: &Variant, position: &Position) -> usize {
    if variant.is_too_full_to_count(position) {
        return Value::MAX_PLIES;
    }
    variant.forcada_plies_left(position).unwrap_or_else(|| clock_plies_left(variant, position))
}

/// The plies left on the clock that the tables are solved under. Where a rule limits the material,
/// it starts no later than the count of king moves and allows no more, so it alone matters.
///
/// The Portuguese exceptions to the count of king moves are left to [`plies_left`].
#[inline(always)]
pub fn clock_plies_left(variant: &Variant, position: &Position) -> usize {
    let limit = usize::from(variant.draws.king_plies.unwrap_or(0));
    variant.ending_plies_left(position).unwrap_or(limit.saturating_sub(position.king_plies()))
}

/// The limit of the clock, if it kept running on the only move that led to `position`.
#[inline(always)]
pub fn clock_goes_on(variant: &Variant, position: &Position) -> Option<usize> {
    let limit = clock_plies_left(variant, &position.without_history());
    (clock_plies_left(variant, position) < limit).then_some(limit)
}

/// The generator is large, so the tables keep to this one copy of it.
#[inline(never)]
pub fn list_moves(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    Draughts(variant).generate(position, moves);
}

impl Tables {
    /// The value of any position with a fresh clock, if the tables hold all that it needs.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let is_held = self.may_hold(position) && position.enemy().any();
        is_held.then(|| self.look_up(&position.with_fresh_clock(), true))?
    }

    /// The value of a legal move to its player, in a position with a fresh clock.
    pub fn move_value(&self, position: &Position, mv: Move) -> Option<Value> {
        self.value_after(position, mv, true)
    }

    /// The value of a position with a fresh clock, in which the mover must capture.
    pub fn capture_value(&self, position: &Position) -> Option<Value> {
        self.best_move_value(position, true)
    }

    /// The entry of a position in which both sides have pieces, and the mover has no capture.
    #[inline]
    pub fn entry(&self, position: &Position) -> Option<(Value, &Table)> {
        let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
        let sets = [own & !kings, own & kings, enemy & !kings, enemy & kings];
        let (mut ranks, mut counts) = ([0; 4], [0; 4]);
        for (group, set) in sets.into_iter().enumerate() {
            (ranks[group], counts[group]) =
                self.ranks.of(group ^ (2 * position.side().index()), set);
        }
        let table = self.table(Material(counts))?;
        Some((table.get(ranks)?, table))
    }

    #[inline(always)]
    pub(super) fn must_capture(&self, position: &Position) -> bool {
        Draughts(self.variant).has_capture(position, position.side())
    }

    /// Unless it `measures_losses`, a loss may come back shorter than it is.
    fn look_up(&self, position: &Position, measures_losses: bool) -> Option<Value> {
        if position.own().is_empty() {
            return Some(Value::LOST);
        }
        // Nobody is ever without a move while that count runs, so no win on its last move is lost.
        if position.is_past_diagonal_count() {
            return Some(self.look_up(&position.without_history(), false)?.too_late());
        }
        if self.must_capture(position) {
            return self.capture_value(position);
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
        let fresh = child.with_fresh_clock();
        Some(match clock_goes_on(self.variant, &child) {
            Some(limit) => self.look_up(&fresh, measures_losses)?.before_tick(limit),
            None => self.look_up(&fresh, false)?.before_restart(),
        })
    }
}
