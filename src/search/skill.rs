//! Playing below full strength: look less far ahead, and misjudge the best few moves.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::SearchLimits;
use crate::types::Score;
use crate::types::score::{DRAW, is_decisive};

pub const WEAKEST: u8 = 1;
pub const FULL: u8 = 10;

struct Level {
    depth: u32,
    /// How many of the best moves may be chosen.
    choices: usize,
    /// Each of them is overrated by up to this much.
    error: Score,
    /// The percentage of moves at which it takes every sure win or loss for a draw. In a small
    /// game the search sees every end, and no error would outweigh one.
    blindness: u32,
}

const LEVELS: [Level; (FULL - WEAKEST) as usize] = [
    Level { depth: 1, choices: 12, error: 500, blindness: 60 },
    Level { depth: 1, choices: 8, error: 220, blindness: 45 },
    Level { depth: 2, choices: 6, error: 130, blindness: 30 },
    Level { depth: 2, choices: 5, error: 70, blindness: 18 },
    Level { depth: 3, choices: 4, error: 45, blindness: 10 },
    Level { depth: 4, choices: 3, error: 28, blindness: 5 },
    Level { depth: 5, choices: 3, error: 14, blindness: 2 },
    Level { depth: 7, choices: 2, error: 6, blindness: 1 },
    Level { depth: 11, choices: 1, error: 0, blindness: 0 },
];

fn level(skill: u8) -> Option<&'static Level> {
    LEVELS.get(usize::from(skill.saturating_sub(WEAKEST)))
}

pub(super) fn limited(limits: SearchLimits, skill: u8) -> SearchLimits {
    let depths = [limits.depth, level(skill).map(|level| level.depth)];
    SearchLimits { depth: depths.into_iter().flatten().min(), ..limits }
}

/// How many moves need a score of their own.
pub(super) fn choices(skill: u8) -> usize {
    level(skill).map_or(1, |level| level.choices)
}

/// The place of the move to play, given the scores from the best down.
pub(super) fn choose(skill: u8, seed: u64, scores: impl Iterator<Item = Score>) -> usize {
    let Some(level) = level(skill) else { return 0 };
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let is_blind = random.random_ratio(level.blindness, 100);
    let seen = |score| if is_blind && is_decisive(score) { DRAW } else { score };
    let misjudged =
        scores.take(level.choices).map(|score| seen(score) + random.random_range(0..=level.error));
    misjudged.enumerate().max_by_key(|&(_, score)| score).map_or(0, |(place, _)| place)
}
