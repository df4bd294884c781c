//! The static score as the search uses it: cached, corrected, or guessed from the material.

use super::node::Window;
use super::thread::SearchThread;
use crate::cpu::Cpu;
use crate::types::score::MAX_EVALUATION;
use crate::types::{Game, Knowledge, Score, Selectivity};

/// Of a static score, this much at most is taken to outlast a change of material.
const MAX_POSITIONAL: Score = 150;
/// A static score further than this from the bound has had no close search to be compared with.
const CORRECTION_RANGE: Score = 60;

/// The last position on the line that was evaluated, from the seat of the root's mover.
#[derive(Clone, Copy, Default)]
pub struct Baseline {
    material: Score,
    /// Half of the rest of its score.
    positional: Score,
}

/// Turns a score at `ply` into the root mover's, and back.
#[inline(always)]
fn for_root(score: Score, ply: usize) -> Score {
    score * (1 - 2 * (ply as Score % 2))
}

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    #[inline(always)]
    pub fn evaluate(&mut self, position: &G::Position, key: u64) -> Score {
        let (cpu, game, knowledge) = (self.cpu, self.game, self.knowledge);
        let correction = knowledge.part_keys(game, position).map_or(
            0,
            #[inline(always)]
            |keys| self.history.corrections.get(keys, self.tuning.correction),
        );
        let score = self.history.eval_cache.score(
            key,
            #[inline(always)]
            || knowledge.evaluate(cpu, game, position),
        );
        knowledge.fade(game, position, (score + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    /// The same, for a position from which the lazy scores below it are reckoned.
    #[inline(always)]
    pub fn evaluate_as_baseline(&mut self, position: &G::Position, key: u64, ply: usize) -> Score {
        let score = self.evaluate(position, key);
        self.set_baseline(position, score, ply);
        score
    }

    #[inline(always)]
    pub fn set_baseline(&mut self, position: &G::Position, score: Score, ply: usize) {
        let material = self.knowledge.material(self.game, position);
        let positional = ((score - material) / 2).clamp(-MAX_POSITIONAL, MAX_POSITIONAL);
        self.baseline =
            Baseline { material: for_root(material, ply), positional: for_root(positional, ply) };
    }

    /// A guess at the static score, if a change of material puts it far enough outside the window.
    /// Many of a search's positions follow a blunder, and need no network to tell so.
    #[inline(always)]
    pub fn lazy_score(
        &self,
        position: &G::Position,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<Score> {
        let (game, knowledge, tuning) = (self.game, self.knowledge, &self.tuning);
        let material = knowledge.material(game, position);
        let gain = material - for_root(self.baseline.material, ply);
        // The baseline's score may already have foreseen a return to level material.
        if (gain == 0) | (material == 0) | (self.selectivity != Selectivity::Margins) {
            return None;
        }
        let estimate = material + for_root(self.baseline.positional, ply);
        let (excess, loser) = match gain > 0 {
            true => (estimate - window.beta, !game.side(position)),
            false => (window.alpha - estimate, game.side(position)),
        };
        let doubt = tuning.lazy_doubt(knowledge.counterplay(game, position, loser));
        (excess >= doubt + tuning.lazy_margin * depth).then(|| {
            (estimate - gain.signum() * doubt * 3 / 4).clamp(-MAX_EVALUATION, MAX_EVALUATION)
        })
    }

    /// Learns from a null-window search's `score`, if that bound shows the static one to be wrong.
    #[inline(always)]
    pub fn correct(
        &mut self,
        position: &G::Position,
        static_score: Score,
        score: Score,
        beta: Score,
        depth: i32,
    ) {
        if (score >= beta) == (score > static_score)
            && (static_score - beta).abs() < CORRECTION_RANGE
            && !self.checker.is_stopped
            && let Some(keys) = self.knowledge.part_keys(self.game, position)
        {
            let rate = self.tuning.correction_rate;
            self.history.corrections.learn(keys, score - static_score, depth, rate);
        }
    }
}
