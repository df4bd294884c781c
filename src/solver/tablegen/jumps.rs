//! A short way to the value of most captures in an ending: those by a flying king.
//!
//! All the squares on which it may land are followed at once, and lead to positions that differ in one rank alone. `verify` does not go
//! this way, so it holds the result to the game's own generator.

use arrayvec::ArrayVec;

use super::cache::Prober;
use super::probes::{MAX_PROBES, Probes};
use crate::cpu::Cpu;
use crate::games::draughts::board::{Direction, Lines, blocker, slide};
use crate::games::draughts::endgame::{Value, without_moves};
use crate::games::draughts::{Bitboard, Move, Position, Priority, Rules, SquareIndex, Variant};
use crate::types::Game;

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

/// A capture has eight landing squares at most. A longer list is rare, and left to the generator.
type Captures = ArrayVec<Capture, { MAX_PROBES / 8 }>;

impl<R: Rules<Word = u64>, C: Cpu> Prober<'_, R, C> {
    /// As [`Self::list_captures`], if they are few and all by kings. Otherwise it lists nothing.
    #[inline(always)]
    pub fn list_king_captures(&self, position: &Position, probes: &mut Probes) -> Option<Value> {
        let (variant, side, mut captures) = (self.game.variant(), position.side(), Captures::new());
        king_captures(variant, position, &mut captures)?;
        if captures.first()?.victims == position.enemy() {
            return Some(without_moves(variant).before_restart());
        }
        for &Capture { from, victims, landings } in &captures {
            let first = Move::new(from, landings.first(), victims);
            let (material, ranks) = self.locate(&self.game.play(position, first));
            // The kings that have just moved are the last digit.
            let row = self.cache.index(material, ranks) - ranks[3];
            for to in landings.squares() {
                let kings = position.kings(side) ^ Bitboard::of(from) ^ Bitboard::of(to);
                let index = row + self.rank(2 * side.index() + 1, kings);
                self.list(Move::new(from, to, victims), index, probes);
            }
        }
        Some(Value::LOST)
    }
}

/// Finds the mover's captures, if they are few and all by kings.
#[inline(always)]
fn king_captures(variant: &Variant, position: &Position, captures: &mut Captures) -> Option<()> {
    if !has_free_jumps(variant) {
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
