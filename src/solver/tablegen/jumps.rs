//! A short way to the value of most captures in an ending: a flying king takes one piece, and stops.
//!
//! Its landing squares then lead to positions that differ in one rank alone. `verify` does not go
//! this way, so it holds the result to the game's own generator.

use super::cache::Prober;
use crate::cpu::Cpu;
use crate::games::draughts::board::{Direction, Lines, blocker, slide};
use crate::games::draughts::endgame::{Value, without_moves};
use crate::games::draughts::{Bitboard, Position, Priority, Rules, SquareIndex, Variant};
use crate::types::Side;

/// The squares themselves, and all the empty ones that lie beyond them in one direction.
#[inline(always)]
pub fn fill(mut squares: Bitboard, direction: Direction, mut empty: Bitboard) -> Bitboard {
    // Each round doubles the distance, as far as the longest diagonal needs.
    for distance in [1, 2, 4, 8] {
        squares |= empty & squares.shift(direction.step() * distance);
        empty &= empty.shift(direction.step() * distance);
    }
    squares
}

/// The squares on which the first side's men and kings might take a piece.
/// Further pieces on the board only lessen them.
#[inline(always)]
pub fn threatened(variant: &Variant, men: Bitboard, kings: Bitboard, empty: Bitboard) -> Bitboard {
    if variant.orthogonal_captures {
        return variant.board.squares;
    }
    Lines::DIAGONAL.union(
        #[inline(always)]
        |direction| {
            let kings = if variant.flying_kings { fill(kings, direction, empty) } else { kings };
            let may_jump = variant.men_capture_backward || direction.step() < 0;
            direction.ahead(kings | men.only_if(may_jump)) & direction.behind(empty)
        },
    )
}

/// Whether a king may take any one piece that it can, and land anywhere behind it.
#[inline(always)]
fn has_free_jumps(variant: &Variant) -> bool {
    variant.flying_kings
        && matches!(variant.priority, Priority::Free | Priority::MostPieces)
        && !(variant.orthogonal_captures || variant.halts_behind_king || variant.limits_king_moves)
}

#[derive(Clone, Copy, Default)]
struct Jump {
    from: SquareIndex,
    victim: Bitboard,
    landings: Bitboard,
}

/// More first jumps than this are rare, and left to the generator.
const MAX_JUMPS: usize = 3;

impl<R: Rules<Word = u64>, C: Cpu> Prober<'_, R, C> {
    /// The value of a position with a fresh clock, in which the mover must capture.
    #[inline(never)]
    pub fn capture_value(&self, position: &Position) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                let variant = self.game.variant();
                if position.enemy().is_single() {
                    return Some(without_moves(variant).before_restart());
                }
                let mut jumps = [Jump::default(); MAX_JUMPS];
                let Some(count) = single_jumps(variant, position, &mut jumps) else {
                    return self.best_move_value(position, true);
                };
                // The opponent's least value is the mover's best.
                let mut least = Value::WON;
                for jump in &jumps[..count] {
                    least = least.min(self.least_after(position, jump)?);
                    if least < Value::LATE_LOSS {
                        break;
                    }
                }
                Some(least.before_restart())
            },
        )
    }

    /// The least value that a jump leaves to the opponent, or any loss in time.
    #[inline(always)]
    fn least_after(&self, position: &Position, jump: &Jump) -> Option<Value> {
        let (side, from) = (position.side(), Bitboard::of(jump.from));
        let child = |to: Bitboard| {
            let [own, enemy] = [position.own() ^ from ^ to, position.enemy() ^ jump.victim];
            let pieces = if side == Side::First { [own, enemy] } else { [enemy, own] };
            Position::new(!side, pieces, position.all_kings() & !(from | jump.victim) | to)
        };
        let (material, mut ranks) = self.locate(&child(jump.landings.lowest()));
        // The kings that have just moved are the last digit.
        let row = self.cache.index(material, ranks) - ranks[3];
        let mut least = Value::WON;
        for to in jump.landings.squares().map(Bitboard::of) {
            ranks[3] = self.rank(2 * side.index() + 1, position.kings(side) ^ from ^ to);
            let work_out = || self.work_out(&child(to), material, ranks, false);
            least = least.min(self.cache.value(row + ranks[3], false, work_out)?);
            if least < Value::LATE_LOSS {
                break;
            }
        }
        Some(least)
    }
}

/// Lists and counts the mover's captures, if they are all single jumps by kings that restart the clock.
#[inline(always)]
fn single_jumps(variant: &Variant, position: &Position, jumps: &mut [Jump]) -> Option<usize> {
    if !has_free_jumps(variant) || variant.ending_plies_left(position).is_some() {
        return None;
    }
    let (side, enemy, empty) = (position.side(), position.enemy(), variant.empty(position));
    let victims = |direction: Direction| enemy & direction.behind(empty);
    if Lines::DIAGONAL
        .union(|direction| direction.ahead(position.men(side)) & victims(direction))
        .any()
    {
        return None;
    }
    let mut count = 0;
    for from in position.kings(side).squares() {
        let in_reach = Lines::DIAGONAL.union(
            #[inline(always)]
            |direction| blocker(from, direction, empty) & victims(direction),
        );
        for square in in_reach.squares() {
            let (victim, vacated) = (Bitboard::of(square), empty | Bitboard::of(from));
            let landings = Lines::DIAGONAL.union(
                #[inline(always)]
                |way| slide(square, way, empty).only_if(blocker(from, way, empty) == victim),
            );
            let next = Lines::DIAGONAL.union(
                #[inline(always)]
                |way| way.ahead(fill(landings, way, vacated)) & way.behind(vacated),
            );
            if next.intersects(enemy ^ victim) {
                return None;
            }
            *jumps.get_mut(count)? = Jump { from, victim, landings };
            count += 1;
        }
    }
    Some(count)
}
