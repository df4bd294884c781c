//! Positions a few random moves off the games. A search spends most of its time in such positions,
//! and a network that has seen only sensible play misjudges them.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::player::Player;
use super::samples::{Sample, is_quiet, value_of};
use crate::games::draughts::eval::View;
use crate::games::draughts::wide::Position;
use crate::types::{Game, Record, Side};

/// A branch has at most this many moves, besides the captures that they bring on.
const MAX_MOVES: i32 = 3;

/// A quiet position near `seed`, scored by one iteration of the player's search.
pub fn near(seed: View<u128>, player: &mut Player, random: &mut impl Rng) -> Option<Sample> {
    let game = player.variant.game();
    let mut position = Position::new(Side::First, [seed.own, seed.enemy], seed.kings);
    for _ in 0..random.random_range(1..=MAX_MOVES) {
        loop {
            position = game.play(&position, *game.moves(&position).choose(random)?);
            if is_quiet(game, &position) {
                break;
            }
        }
    }
    let found = player.think(&Record::new(position), 1, Vec::new());
    let slope = 1.0 / f32::from(player.knowledge.evaluator.points_per_logit());
    let [view, _] = View::both(&player.variant.board, &position);
    found.best.map(|_| Sample { view, chance: (1.0 + value_of(found.score, slope, 1)) / 2.0 })
}
