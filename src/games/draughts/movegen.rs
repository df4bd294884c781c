//! The legal moves: listed, counted, or only known to exist.
//!
//! Inlining gives these the caller's instruction set. Debug builds go without, to compile sooner.

use super::board::{Direction, SquareIndex};
use super::short::FirstJumps;
use super::{Bitboard, Goal, Move, Moves, Position, Rules, Variant, Word, capture, huff, walk};
use crate::types::{MoveList, Side};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn generate<R: Rules>(rules: R, position: &Position<R::Word>, moves: &mut Moves<R::Word>) {
    let (variant, side) = (rules.variant(), position.side());
    if is_won_by_crowning(variant, position) {
        return;
    }
    if variant.huffing {
        return huff::generate(R::Shared::from(variant), position, moves);
    }
    let men = capture::capturing_men(variant, position, side);
    let kings = capture::capturing_kings(variant, position, side);
    if (men | kings).is_empty() {
        generate_quiet(variant, position, moves);
    } else if kings.is_empty()
        && let Some(jumps) = FirstJumps::find(variant, position, men)
        && jumps.are_complete()
    {
        jumps.generate(moves);
    } else {
        walk::generate(rules, position, men | kings, moves);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn count<R: Rules>(rules: R, position: &Position<R::Word>) -> usize {
    let (variant, side) = (rules.variant(), position.side());
    if is_won_by_crowning(variant, position) {
        return 0;
    }
    if variant.huffing {
        return huff::count(R::Shared::from(variant), *position);
    }
    let men = capture::capturing_men(variant, position, side);
    let kings = capture::capturing_kings(variant, position, side);
    if (men | kings).is_empty() {
        count_quiet(variant, position)
    } else if kings.is_empty()
        && let Some(jumps) = FirstJumps::find(variant, position, men)
        && let Some(count) = jumps.count_moves()
    {
        count
    } else {
        count_by_walking(rules, position.without_history(), men | kings)
    }
}

/// Adds up [`count`] after each move. Where only men step, which is most often, it needs no list,
/// and the steps that stay out of contact all leave the same replies.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn count_replies<R: Rules>(rules: R, position: &Position<R::Word>) -> u64 {
    let variant = rules.variant();
    let mut replies = 0;
    if let Some(position) = &position.of_men_only()
        && !variant.huffing
        && capture::capturing_men(variant, position, position.side()).is_empty()
    {
        let (contact, usual) = (
            contact(variant, position),
            count_quiet(variant, &position.with_mover(!position.side())),
        );
        for &(step, reached) in &men_steps(variant, position)[..step_count::<R::Word>()] {
            let in_contact = reached & (contact | contact.rotate(step));
            replies += usual * (reached ^ in_contact).count() as usize;
            for to in in_contact.squares() {
                replies += count(rules, &position.after(variant, step_to(to, step)));
            }
        }
    } else {
        let mut moves = Moves::default();
        generate(rules, position, &mut moves);
        for &mv in moves.iter() {
            replies += count(rules, &position.after(variant, mv));
        }
    }
    replies as u64
}

/// The squares that a man cannot leave or enter without perhaps changing the opponent's moves, in a
/// position without kings.
#[inline(always)]
fn contact<W: Word>(variant: &Variant, position: &Position<W>) -> Bitboard<W> {
    let (mut contact, mut is_threatened) = (variant.board.crowning_row(position.side()), false);
    variant.capture_lines::<W>().each(
        #[inline(always)]
        |direction| {
            let adjacent = direction.ahead(position.enemy());
            let landings = direction.ahead(adjacent & position.own());
            is_threatened |= landings.intersects(variant.empty(position));
            contact |= adjacent | landings;
        },
    );
    contact | (!Bitboard::EMPTY).only_if(is_threatened)
}

#[inline(never)]
pub fn count_by_walking<R: Rules>(
    rules: R,
    position: Position<R::Word>,
    capturers: Bitboard<R::Word>,
) -> usize {
    let mut moves = Moves::default();
    walk::generate(rules, &position, capturers, &mut moves);
    moves.len()
}

#[inline(never)]
fn count_by_listing<R: Rules>(rules: R, position: Position<R::Word>) -> usize {
    let mut moves = Moves::default();
    generate(rules, &position, &mut moves);
    moves.len()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn has_moves<R: Rules>(rules: R, position: &Position<R::Word>) -> bool {
    let variant = rules.variant();
    let [(_, left), (_, right), (_, on)] = men_steps(variant, position);
    let king_steps = variant.board.lines::<R::Word>().neighbours(free_kings(variant, position));
    let has_quiet_move = (left | right | on | king_steps & variant.empty(position)).any();
    !is_won_by_crowning(variant, position)
        && (has_quiet_move || count_by_listing(rules, *position) > 0)
}

#[inline(always)]
fn is_won_by_crowning<W: Word>(variant: &Variant, position: &Position<W>) -> bool {
    variant.goal == Goal::FirstKing && position.all_kings().any()
}

/// The mover's steps to the left, to the right and straight on, each with the squares that men
/// reach by it. On a full board the first two go sideways, and elsewhere the third reaches none.
///
/// Rotating serves both sides without a branch. No man wraps round, as none is on its last row.
#[inline(always)]
fn men_steps<W: Word>(variant: &Variant, position: &Position<W>) -> [(i8, Bitboard<W>); 3] {
    let (men, empty) = (position.men(position.side()), variant.empty(position));
    if variant.board.is_full::<W>() {
        let step = |direction: Direction| (direction.step(), direction.ahead(men) & empty);
        let on = if position.side() == Side::First {
            step(Direction::Up)
        } else {
            step(Direction::Down)
        };
        return [step(Direction::Left), step(Direction::Right), on];
    }
    let left = match position.side() {
        Side::First => Direction::UpLeft.step(),
        Side::Second => Direction::DownLeft.step(),
    };
    let (reached, across) = (men.rotate(left), Direction::Right.step());
    [(left, reached & empty), (left + across, reached.rotate(across) & empty), (0, Bitboard::EMPTY)]
}

/// How many of [`men_steps`] can reach anything.
const fn step_count<W: Word>() -> usize {
    2 + W::IS_WIDE as usize
}

/// The quiet move that reaches `to` by a [step](Direction::step).
#[inline(always)]
fn step_to<W: Word>(to: SquareIndex, step: i8) -> Move<W> {
    Move::quiet(to.wrapping_sub_signed(step) % W::BITS as u8, to)
}

/// The mover's kings that may make a quiet move.
#[inline(always)]
fn free_kings<W: Word>(variant: &Variant, position: &Position<W>) -> Bitboard<W> {
    let resting = if variant.limits_king_moves {
        position.own_streak.resting_king()
    } else {
        Bitboard::EMPTY
    };
    position.kings(position.side()) & !resting
}

#[inline(always)]
pub fn generate_quiet<W: Word>(variant: &Variant, position: &Position<W>, moves: &mut Moves<W>) {
    each_quiet_move(
        variant,
        position,
        #[inline(always)]
        |_| !Bitboard::EMPTY,
        #[inline(always)]
        |mv| moves.push(mv),
    );
}

/// Visits the kings' quiet moves, and the men's that reach a square which is `wanted` for their step.
#[inline(always)]
pub fn each_quiet_move<W: Word>(
    variant: &Variant,
    position: &Position<W>,
    wanted: impl Fn(i8) -> Bitboard<W>,
    mut visit: impl FnMut(Move<W>),
) {
    for &(step, reached) in &men_steps(variant, position)[..step_count::<W>()] {
        for to in (reached & wanted(step)).squares() {
            visit(step_to(to, step));
        }
    }
    for from in free_kings(variant, position).squares() {
        for to in variant.king_reach(from, variant.empty(position)).squares() {
            visit(Move::quiet(from, to));
        }
    }
}

#[inline(always)]
pub fn count_quiet<W: Word>(variant: &Variant, position: &Position<W>) -> usize {
    let [(_, left), (_, right), (_, on)] = men_steps(variant, position);
    let mut count = left.count() + right.count() + on.count();
    for from in free_kings(variant, position).squares() {
        count += variant.king_reach(from, variant.empty(position)).count();
    }
    count as usize
}
