//! The positions met so far, each labelled with the mean result of its games.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::MAX_POSITIONS;
use crate::games::learned::Features;

/// What a game weighs a round later, since the player has changed by then.
const FADING: f64 = 0.5;
/// Common positions are shown to the model more often, up to this many times.
const MAX_COPIES: usize = 8;
/// Keeps a fit to seconds on larger boards.
const MAX_EXAMPLES: usize = 40_000;

#[derive(Default)]
pub struct Labels {
    /// Each position's mean reward, and the weight of the games behind it.
    means: BTreeMap<Features, (f64, f64)>,
}

impl Labels {
    pub fn add(&mut self, features: Features, reward: f32) {
        if self.means.len() < MAX_POSITIONS || self.means.contains_key(&features) {
            let (mean, weight) = self.means.entry(features).or_default();
            *weight += 1.0;
            *mean += (f64::from(reward) - *mean) / *weight;
        }
    }

    /// The examples to fit at the end of a round: those with most games behind them.
    pub fn examples(&mut self, random: &mut ChaCha8Rng) -> Vec<(Features, f32)> {
        let mut known: Vec<_> =
            self.means.iter().map(|(&features, &label)| (features, label)).collect();
        known.shuffle(random);
        known.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
        self.means.values_mut().for_each(|(_, weight)| *weight *= FADING);
        let copies = |(features, (mean, weight)): (Features, (f64, f64))| {
            // Only the order of ratings matters, so a model need not spend itself on how bad a
            // loss is.
            let label = if mean < 0.0 { mean / (1.0 - mean) } else { mean };
            std::iter::repeat_n(
                (features, label as f32),
                (weight.sqrt() as usize).clamp(1, MAX_COPIES),
            )
        };
        known.into_iter().flat_map(copies).take(MAX_EXAMPLES).collect()
    }
}
