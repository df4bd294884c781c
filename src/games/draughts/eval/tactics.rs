//! Quick guesses, for move ordering, quiescence and lazy evaluation.

use crate::games::draughts::capture::capturers;
use crate::games::draughts::movegen::each_quiet_move;
use crate::games::draughts::{Bitboard, Move, Moves, Position, Priority, Variant, Word};
use crate::types::{MoveList, Score, Side};

#[inline(always)]
pub fn move_prior<W: Word>(variant: &Variant, position: &Position<W>, mv: Move<W>) -> i32 {
    let takes_king = mv.captured().intersects(position.all_kings());
    let mut prior = 8_000 * (i32::from(crowns(variant, position, mv)) + 2 * i32::from(takes_king));
    if variant.priority == Priority::Free {
        prior += 12_000 * (mv.captured().count() as i32 + i32::from(mv.huffed().is_some()));
    }
    prior
}

/// The moves that crown a man, and those that leave the opponent a capture.
#[inline(always)]
pub fn sharp_moves<W: Word>(variant: &Variant, position: &Position<W>, moves: &mut Moves<W>) {
    let (enemy, empty) = (position.enemy(), variant.empty(position));
    // Only a man that arrives where it can be jumped, or leaves a square to land on, needs a look.
    let (mut wanted, mut landings) = (variant.board.crowning_row(position.side()), Bitboard::EMPTY);
    variant.capture_lines::<W>().each(
        #[inline(always)]
        |direction| {
            wanted |= direction.ahead(enemy) & direction.behind(empty);
            landings |= direction.ahead(direction.ahead(enemy) & position.own());
        },
    );
    let may_fly = variant.flying_kings & enemy.intersects(position.all_kings());
    wanted |= (!Bitboard::EMPTY).only_if(may_fly | landings.intersects(empty));
    each_quiet_move(
        variant,
        position,
        #[inline(always)]
        |step| wanted | enemy.rotate(-step) | landings.rotate(step),
        #[inline(always)]
        |mv| {
            let next = position.after(variant, mv);
            if capturers(variant, &next, next.side()).any() | crowns(variant, position, mv) {
                moves.push(mv);
            }
        },
    );
}

#[inline(always)]
fn crowns<W: Word>(variant: &Variant, position: &Position<W>, mv: Move<W>) -> bool {
    !position.all_kings().contains(mv.from())
        & variant.board.crowning_row::<W>(position.side()).contains(mv.to())
}

/// The mover's lead.
#[inline(always)]
pub fn material<W: Word>(variant: &Variant, position: &Position<W>) -> Score {
    let lead = |among: Bitboard<W>| {
        (position.own() & among).count() as Score - (position.enemy() & among).count() as Score
    };
    let crown = if variant.flying_kings { 130 } else { 30 };
    100 * lead(!Bitboard::EMPTY) + crown * lead(position.all_kings())
}

/// Up to 3 as a side's foremost man comes within three rows of crowning, and 3 more if there is a king.
#[inline(always)]
pub fn counterplay<W: Word>(variant: &Variant, position: &Position<W>, side: Side) -> i32 {
    let is_within =
        |steps| i32::from(position.men(side).intersects(variant.board.near_crowning(side, steps)));
    is_within(1) + is_within(2) + is_within(3) + 3 * i32::from(position.all_kings().any())
}

/// Whether a move removes a piece. Where a capture may be declined, only lines of these must end.
pub fn takes<W: Word>(mv: Move<W>) -> bool {
    mv.is_capture() || mv.huffed().is_some()
}
