//! Iterative deepening: how many lines, and when to stop.

use std::cmp::Reverse;

use super::root::RootMove;
use super::thread::{Pv, SearchThread};
use super::vote::Verdict;
use super::{PvLine, clock, skill};
use crate::cpu::Cpu;
use crate::types::score::{self, DRAW};
use crate::types::{Game, Knowledge};

/// After so many iterations in a row in which every line ended, a deeper one would be the same.
/// One is not proof, as the transposition table can hide a line that does not end.
const EXHAUSTED_ITERATIONS: u32 = 3;
/// How deep the choice among moves that draw by a count looks for shots.
const SOUNDNESS_DEPTH: u32 = 10;

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// The first `preferred` of `moves` rank above the others, whatever their scores. The others
    /// are searched only to fill further lines, or once the preferred moves are all mated.
    pub fn deepen(
        &mut self,
        moves: &[G::Move],
        mut preferred: usize,
        report: &mut dyn FnMut(&PvLine<G::Move>),
    ) -> Verdict<G::Move> {
        if moves.is_empty() {
            return Verdict { line: Pv::new(), score: self.final_score(&self.root, 0), depth: 0 };
        }
        let mut roots = self.first_order(&moves[..preferred]);
        if self.task.multi_pv > preferred {
            roots.extend(self.first_order(&moves[preferred..]));
        }
        let shown = self.task.multi_pv.clamp(1, roots.len());
        let ranked = shown.max(skill::choices(self.task.skill)).min(roots.len());
        let (mut finished_depth, mut stable_iterations, mut exhausted_iterations) = (0, 0, 0);
        for depth in 1..=self.checker.last_depth() {
            let (earlier_move, earlier_score) = (roots[0].line[0], roots[0].score);
            self.reached_horizon = false;
            self.iterate(&mut roots, preferred, ranked, depth);
            if score::is_mated(roots[0].score) && preferred < moves.len() {
                roots.extend(self.first_order(&moves[roots.len()..]));
                preferred = moves.len();
                self.iterate(&mut roots, preferred, ranked, depth);
            }
            if !self.checker.is_stopped {
                finished_depth = depth;
            } else if roots[0].score <= -score::DECISIVE {
                // A move that this iteration did not reach may hold out.
                roots[0].score = earlier_score;
            }
            for (rank, root) in roots[..shown].iter().enumerate() {
                report(&self.checker.line(rank + 1, finished_depth.max(1), root.score, &root.line));
            }
            stable_iterations =
                if roots[0].line[0] == earlier_move { stable_iterations + 1 } else { 0 };
            exhausted_iterations = if self.reached_horizon { 0 } else { exhausted_iterations + 1 };
            let time_factor = clock::time_factor(stable_iterations, earlier_score - roots[0].score);
            // A quicker mate needs every move searched, which is too slow where a policy skips most.
            let has_stable_mate = K::HAS_POLICY
                && roots[0].score == earlier_score
                && roots[..shown].iter().all(|root| score::plies_to_end(root.score).is_some());
            if !self.checker.may_go_on()
                || exhausted_iterations >= EXHAUSTED_ITERATIONS
                || roots[..shown].iter().all(|root| is_settled_mate(root, depth))
                || self.checker.is_past_soft_deadline(time_factor)
                || ((roots.len() == 1 || has_stable_mate) && self.checker.is_done_with_easy_move())
            {
                break;
            }
        }
        let scores = roots[..ranked].iter().map(|root| root.score);
        let seed = self.task.seed ^ self.game.key(&self.root);
        let chosen = &roots[skill::choose(self.task.skill, seed, scores)];
        Verdict { line: chosen.line.clone(), score: chosen.score, depth: finished_depth }
    }

    /// Puts the best `ranked` moves first, each with its exact score.
    fn iterate(
        &mut self,
        roots: &mut [RootMove<G::Move>],
        preferred: usize,
        ranked: usize,
        depth: u32,
    ) {
        self.path.reached_count_draw = false;
        let (first, others) = roots.split_at_mut(preferred);
        for (group, wanted) in
            [(first, ranked.min(preferred)), (others, ranked.saturating_sub(preferred))]
        {
            for rank in 0..wanted {
                self.aspiration_search(&mut group[rank..], depth);
            }
            if !self.checker.is_stopped {
                group[..wanted].sort_by_key(|root| Reverse(root.score));
            }
        }
        // Within the tables, the preferred moves are already the soundest.
        if ranked == 1
            && roots[0].score == DRAW
            && self.path.reached_count_draw
            && !self.root_in_tablebase
        {
            // Without move counts no search is exhaustive, so that one's horizon keeps the
            // iterations going only up to a fixed depth.
            let reached_horizon = self.reached_horizon;
            self.prefer_soundest_draw(roots, depth);
            self.reached_horizon = reached_horizon || depth < SOUNDNESS_DEPTH;
        }
    }
}

/// Whether a mate needs no deeper search. Reductions may hide a quicker one for a while, so the
/// depth must be well past it.
fn is_settled_mate<M>(root: &RootMove<M>, depth: u32) -> bool {
    score::plies_to_end(root.score).is_some_and(|plies| depth >= 2 * plies.unsigned_abs() + 4)
}
