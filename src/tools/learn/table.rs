//! Temporal-difference learning: a position's rating moves towards the best rating on offer at the
//! player's next turn. That is the best, not the one chosen, so exploring does no harm.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;

use super::{Learner, MOST_POSITIONS, Step};
use crate::games::learned::{Model, Sight};

#[derive(Default)]
pub struct Table {
    /// Each position's rating, and how often it has been updated.
    entries: HashMap<Sight, (f32, u32)>,
}

impl Learner for Table {
    fn rate(&mut self, sight: Sight) -> f32 {
        self.entries.get(&sight).map_or(0.0, |entry| entry.0)
    }

    fn study(&mut self, steps: &[Step], reward: f32) {
        let targets = steps.iter().skip(1).map(|next| next.best).chain([reward]);
        for (step, target) in steps.iter().zip(targets) {
            if self.entries.len() < MOST_POSITIONS || self.entries.contains_key(&step.sight) {
                let (rating, updates) = self.entries.entry(step.sight).or_default();
                // A mean in which later targets weigh more, as the early ones were guesses.
                *rating += (target - *rating) * 3.0 / (*updates as f32 + 3.0);
                *updates = updates.saturating_add(1);
            }
        }
    }

    fn conclude(&mut self, _: &mut ChaCha8Rng) -> Result<Model, String> {
        let mut entries: Vec<_> =
            self.entries.iter().map(|(&sight, entry)| (sight, entry.0)).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        Ok(Model::Table(entries))
    }
}
