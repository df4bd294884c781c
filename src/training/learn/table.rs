//! Temporal-difference learning: a position's rating moves towards the best rating on offer at the
//! player's next turn. That is the best, not the one chosen, so exploring does no harm.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;

use super::{Learner, LearnerMove, MAX_POSITIONS};
use crate::games::learned::{Features, Model};

#[derive(Default)]
pub struct RatingTable {
    /// Each position's rating, and how often it has been updated.
    entries: HashMap<Features, (f32, u32)>,
}

impl Learner for RatingTable {
    fn rate(&mut self, features: Features) -> f32 {
        self.entries.get(&features).map_or(0.0, |entry| entry.0)
    }

    fn learn_from(&mut self, steps: &[LearnerMove], reward: f32) {
        let targets = steps.iter().skip(1).map(|next| next.best).chain([reward]);
        for (step, target) in steps.iter().zip(targets) {
            if self.entries.len() < MAX_POSITIONS || self.entries.contains_key(&step.features) {
                let (rating, updates) = self.entries.entry(step.features).or_default();
                // A mean in which later targets weigh more, as the early ones were guesses.
                *rating += (target - *rating) * 3.0 / (*updates as f32 + 3.0);
                *updates = updates.saturating_add(1);
            }
        }
    }

    fn end_round(&mut self, _: &mut ChaCha8Rng) -> Model {
        let mut entries: Vec<_> =
            self.entries.iter().map(|(&features, entry)| (features, entry.0)).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        Model::Table(entries)
    }
}
