//! A model of an opponent who plays as we do: it matches histories, second-guesses each match, and
//! answers the one that has lately predicted us best.

use super::history::Match;
use crate::games::rps::lean::Lean;
use crate::games::rps::mixers::{Leans, Selector, SelectorParameters};
use crate::games::rps::throw::Throw;

/// One selector for each guess at how long the opponent remembers.
const MEMORIES: [f32; 4] = [0.7, 0.9, 0.97, 0.995];
const SHARPNESS: f32 = 4.0;
const PRIOR_COUNT: f32 = 3.0;
const BOLDNESS: f32 = 1.5;
/// The opponent is taken to use the plainest spellings of the history, which come first.
const SPELLINGS: usize = 3;

pub struct Rival {
    its_hints: Leans,
    selectors: [Selector; MEMORIES.len()],
}

impl Default for Rival {
    fn default() -> Self {
        let its_hints: Leans = [Lean::default(); 2 * SPELLINGS].into_iter().collect();
        let selector = |memory| {
            Selector::new(
                SelectorParameters { memory, sharpness: SHARPNESS, prior_count: PRIOR_COUNT },
                &its_hints,
            )
        };
        Self { selectors: MEMORIES.map(selector), its_hints }
    }
}

impl Rival {
    pub fn hint(&mut self, matches: &[Match], hints: &mut Leans) {
        self.its_hints.clear();
        for found in &matches[..SPELLINGS] {
            self.its_hints.push(found.latest(|round| round.ours));
            self.its_hints.push(found.latest(|round| round.theirs));
        }
        for selector in &self.selectors {
            let our_chances = selector.forecast(&self.its_hints).towards_each();
            hints.push(Lean::of_best_target(our_chances) * BOLDNESS);
        }
    }

    pub fn observe(&mut self, ours: Throw) {
        self.selectors.iter_mut().for_each(|selector| selector.learn(&self.its_hints, ours.into()));
    }
}
