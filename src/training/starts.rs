//! Where self-play games begin. From the usual start alone, the network would seldom meet an uneven
//! game or a rare ending, and the search meets both all the time.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::player::Player;
use crate::games::draughts::wide::{Bitboard, Position};
use crate::games::draughts::{Goal, Variant};
use crate::types::{Game, Record, Score, Side};

const UNEVEN_SHARE: f64 = 0.12;
const ENDING_SHARE: f64 = 0.25;
/// A set-up that a glance finds more lopsided than this is seldom played.
const LOPSIDED: Score = 130;
const LOPSIDED_CHANCE: f64 = 0.08;

/// A position with the first player to move, and how many of the first plies are often random.
pub fn choose(player: &mut Player, random: &mut impl Rng) -> (Position, usize) {
    let variant = player.variant;
    let squares = usize::from(variant.board.square_count());
    let (opening, kind) = (random.random_range(squares / 10..=squares / 2), random.random::<f64>());
    if kind < ENDING_SHARE {
        loop {
            let position = ending(variant, random);
            if variant.game().has_moves(&position)
                && (random.random_bool(LOPSIDED_CHANCE)
                    || player.think(&Record::new(position), 60, Vec::new()).score.abs() < LOPSIDED)
            {
                return (position, 0);
            }
        }
    }
    let is_uneven = kind < ENDING_SHARE + UNEVEN_SHARE;
    (if is_uneven { thinned_start(variant, random) } else { variant.start() }, opening)
}

/// The usual start without a few men. One side may lack one more than the other.
fn thinned_start(variant: &Variant, random: &mut impl Rng) -> Position {
    let start: Position = variant.start();
    let missing = random.random_range(0..=start.own().count() / 4);
    let pieces = Side::BOTH.map(|side| {
        let count = missing + u32::from(random.random_bool(0.3));
        start.pieces(side) ^ some_of(start.pieces(side), count, random)
    });
    Position::new(Side::First, pieces, Bitboard::EMPTY)
}

/// Two to six pieces a side, anywhere.
fn ending(variant: &Variant, random: &mut impl Rng) -> Position {
    let (board, fewest) = (&variant.board, random.random_range(2..=5));
    let crowned =
        if variant.goal == Goal::FirstKing { 0.0 } else { random.random::<f64>().powi(2) };
    let (mut free, mut kings) = (board.squares(), Bitboard::EMPTY);
    let pieces = Side::BOTH.map(|side| {
        let count = fewest + random.random_range(0..=1) - u32::from(random.random_bool(0.1));
        let king_count = (0..count).filter(|_| random.random_bool(crowned)).count() as u32;
        let own_kings = some_of(free, king_count, random);
        let men =
            some_of(free & !own_kings & !board.crowning_row(side), count - king_count, random);
        (free, kings) = (free ^ own_kings ^ men, kings | own_kings);
        own_kings | men
    });
    Position::new(Side::First, pieces, kings)
}

fn some_of(set: Bitboard, count: u32, random: &mut impl Rng) -> Bitboard {
    set.squares().choose_multiple(random, count as usize).into_iter().collect()
}
