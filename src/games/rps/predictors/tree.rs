//! Context-tree weighting: each context learns whether longer ones predict better than it does.

use std::array;

use super::recent::Recent;
use crate::games::rps::lean::Lean;
use crate::games::rps::throw::Throw;

/// The contexts on a path have from none to six throws.
const LEVELS: usize = 7;
const NODES: usize = (3usize.pow(LEVELS as u32) - 1) / 2;
const PRIOR_COUNT: f32 = 0.4;
const MEMORY: f32 = 0.975;
/// A context is never so sure of itself, or of longer ones, that it cannot change its mind.
const MIN_TRUST: f32 = 0.01;
/// A blend of contexts is the most reliable hint, and is scaled up so that the mixers learn it first.
const BOLDNESS: f32 = 4.0;

pub fn all() -> [ContextTree; 4] {
    [(false, false), (false, true), (true, false), (true, true)].map(|(both_players, relative)| {
        ContextTree {
            both_players,
            relative,
            nodes: vec![Node { counts: [0.0; 3], trust: 0.5 }; NODES],
            path: Default::default(),
            base: Throw::Rock,
        }
    })
}

#[derive(Clone, Copy)]
struct Node {
    counts: [f32; 3],
    /// The chance that this context is long enough.
    trust: f32,
}

/// A node's part in the last hint.
#[derive(Clone, Copy, Default)]
struct Step {
    node: usize,
    alone: [f32; 3],
    with_longer: [f32; 3],
}

pub struct ContextTree {
    /// Whether contexts hold the other player's throws too, and so the outcomes.
    both_players: bool,
    /// Whether throws are measured from the predicted player's last.
    relative: bool,
    /// The children of node `n` are `3n + 1` to `3n + 3`.
    nodes: Vec<Node>,
    path: [Step; LEVELS],
    base: Throw,
}

impl ContextTree {
    /// The throw that lengthens a context of `length` throws.
    fn branch(&self, recent: &Recent, length: usize) -> usize {
        // Measured from itself, the last throw says nothing.
        let place = length + usize::from(self.relative);
        let throw = match (self.both_players, place % 2) {
            (false, _) => recent.ago(place).theirs,
            (true, 0) => recent.ago(place / 2).theirs,
            (true, _) => recent.ago(place / 2).ours,
        };
        throw.steps_from(self.base)
    }

    pub fn hint(&mut self, recent: &Recent) -> Lean {
        self.base = if self.relative { recent.ago(0).theirs } else { Throw::Rock };
        for level in 1..LEVELS {
            let parent = self.path[level - 1].node;
            self.path[level].node = 3 * parent + 1 + self.branch(recent, level - 1);
        }
        let mut longer = None;
        for step in self.path.iter_mut().rev() {
            let Node { counts, trust } = self.nodes[step.node];
            let scale = 1.0 / (counts.iter().sum::<f32>() + 3.0 * PRIOR_COUNT);
            let alone = counts.map(|count| (count + PRIOR_COUNT) * scale);
            let below = longer.unwrap_or(alone);
            step.alone = alone;
            step.with_longer = array::from_fn(|t| trust * alone[t] + (1.0 - trust) * below[t]);
            longer = Some(step.with_longer);
        }
        Lean::of_counts(self.path[0].with_longer, 0.0) * Lean::from(self.base) * BOLDNESS
    }

    /// Counts the throw that the last hint was about.
    pub fn count(&mut self, throw: Throw) {
        let throw = throw.steps_from(self.base);
        for step in &self.path {
            let node = &mut self.nodes[step.node];
            let posterior = node.trust * step.alone[throw] / step.with_longer[throw];
            node.trust = posterior.clamp(MIN_TRUST, 1.0 - MIN_TRUST);
            super::count(&mut node.counts, throw, MEMORY);
        }
    }
}
