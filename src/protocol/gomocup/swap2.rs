//! Swap2: one player places three stones, and the other picks a colour, so they had better be level.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::{Engine, Limits};
use crate::position::{GameType, Position};
use crate::types::Score;

/// So many random openings get a static score, and the most level of them a search.
const GLANCED: usize = 60;
pub const SEARCHED: u32 = 8;
/// The later stones lie this near the first.
const SPREAD: u8 = 5;

/// A position of three stones that is nearly level. Each search has these `limits`.
pub fn opening(engine: &mut Engine, game: GameType, limits: &Limits) -> Option<Position> {
    let seed = Some(engine.options().seed).filter(|&seed| seed != 0);
    let random = &mut ChaCha8Rng::seed_from_u64(seed.unwrap_or_else(rand::random));
    let mut openings = Vec::from_iter((0..GLANCED).filter_map(|_| random_opening(game, random)));
    openings.sort_by_cached_key(|it| engine.evaluate(it).map_or(Score::MAX, |it| it.score().abs()));
    openings.truncate(SEARCHED as usize);
    openings.into_iter().min_by_key(|opening| {
        let line =
            engine.think(opening, limits, |_| {}).and_then(|best| best.lines.into_iter().next());
        line.and_then(|line| line.evaluation).map_or(Score::MAX, |it| it.score().abs())
    })
}

fn random_opening(game: GameType, random: &mut impl Rng) -> Option<Position> {
    let mut position = Position::new(game);
    let first = *position.legal_moves().choose(random)?;
    let middle = first.path()[0];
    position.play(first).ok()?;
    for _ in 0..2 {
        let mut moves = position.legal_moves();
        moves.retain(|mv| mv.path()[0].distance(middle) <= SPREAD);
        position.play(*moves.choose(random)?).ok()?;
    }
    Some(position)
}
