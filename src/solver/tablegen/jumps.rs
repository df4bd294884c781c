//! A short way to the value of most captures in an ending: those by a flying king.
//!
//! All the squares on which it may land are followed at once, and lead to positions that differ in one rank alone. `verify` does not go
//! this way, so it holds the result to the game's own generator.

use arrayvec::ArrayVec;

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

/// The captures by one king that differ only in where it lands.
#[derive(Clone, Copy)]
struct Capture {
    from: SquareIndex,
    victims: Bitboard,
    landings: Bitboard,
}

/// More than this are rare, and left to the generator.
type Captures = ArrayVec<Capture, 12>;

impl<R: Rules<Word = u64>, C: Cpu> Prober<'_, R, C> {
    /// The value of a position with a fresh clock, in which the mover must capture.
    #[inline(never)]
    pub fn capture_value(&self, position: &Position) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                let variant = self.game.variant();
                let of_taking_all = without_moves(variant).before_restart();
                if position.enemy().is_single() {
                    return Some(of_taking_all);
                }
                let mut captures = Captures::new();
                if king_captures(variant, position, &mut captures).is_none() {
                    return self.best_move_value(position, true);
                }
                if captures.first()?.victims == position.enemy() {
                    return Some(of_taking_all);
                }
                // The opponent's least value is the mover's best.
                let mut least = Value::WON;
                for capture in &captures {
                    least = least.min(self.least_after(position, capture)?);
                    if least < Value::LATE_LOSS {
                        break;
                    }
                }
                Some(least.before_restart())
            },
        )
    }

    /// The least value that a capture leaves to the opponent, or any loss in time.
    #[inline(always)]
    fn least_after(&self, position: &Position, capture: &Capture) -> Option<Value> {
        let (side, from) = (position.side(), Bitboard::of(capture.from));
        let child = |to: Bitboard| {
            let [own, enemy] = [position.own() ^ from ^ to, position.enemy() ^ capture.victims];
            let pieces = if side == Side::First { [own, enemy] } else { [enemy, own] };
            Position::new(!side, pieces, position.all_kings() & !(from | capture.victims) | to)
        };
        let (material, mut ranks) = self.locate(&child(capture.landings.lowest()));
        // The kings that have just moved are the last digit.
        let row = self.cache.index(material, ranks) - ranks[3];
        let mut least = Value::WON;
        for to in capture.landings.squares().map(Bitboard::of) {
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

/// Lists the mover's captures, if they are few, all by kings, and restart the clock.
#[inline(always)]
fn king_captures(variant: &Variant, position: &Position, captures: &mut Captures) -> Option<()> {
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
    for from in position.kings(side).squares() {
        let in_reach = Lines::DIAGONAL.union(
            #[inline(always)]
            |direction| blocker(from, direction, empty) & victims(direction),
        );
        for square in in_reach.squares() {
            let victims = Bitboard::of(square);
            let landings = Lines::DIAGONAL.union(
                #[inline(always)]
                |way| slide(square, way, empty).only_if(blocker(from, way, empty) == victims),
            );
            captures.try_push(Capture { from, victims, landings }).ok()?;
        }
    }
    // Each round adds one jump to the captures, and only the longest are legal.
    loop {
        let count = captures.len();
        for place in 0..count {
            add_sequels(captures[place], enemy, empty, captures)?;
        }
        if captures.len() == count {
            return Some(());
        }
        if variant.priority != Priority::MostPieces {
            return None;
        }
        captures.drain(..count);
    }
}

/// The squares on which kings that stand on `landings` could jump a piece in one direction.
#[inline(always)]
fn next_victims(landings: Bitboard, way: Direction, empty: Bitboard) -> Bitboard {
    way.ahead(fill(landings, way, empty)) & way.behind(empty)
}

/// Appends the ways in which a capture goes on by one jump. Its victims still block the king.
#[inline(always)]
fn add_sequels(
    Capture { from, victims, landings }: Capture,
    enemy: Bitboard,
    empty: Bitboard,
    captures: &mut Captures,
) -> Option<()> {
    let (left, empty) = (enemy ^ victims, empty | Bitboard::of(from));
    let next = Lines::DIAGONAL.union(
        #[inline(always)]
        |way| next_victims(landings, way, empty),
    );
    let mut fits = true;
    if next.intersects(left) {
        Lines::DIAGONAL.each(
            #[inline(always)]
            |way| {
                for square in (next_victims(landings, way, empty) & left).squares() {
                    let (victims, landings) =
                        (victims | Bitboard::of(square), slide(square, way, empty));
                    fits &= captures.try_push(Capture { from, victims, landings }).is_ok();
                }
            },
        );
    }
    fits.then_some(())
}
