//! The root: iterative deepening, aspiration windows and MultiPV.

use std::cmp::Reverse;

use super::node::{Node, Window};
use super::thread::{Pv, SearchThread};
use super::tuning::ASPIRATION;
use super::{PvLine, SearchResult, clock, skill};
use crate::cpu::Cpu;
use crate::game::score::{self, INFINITE};
use crate::game::{Game, Knowledge, Score, Selectivity};

/// Shallower scores swing too much to guess the next one.
const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// Under a clock, a move that is no choice is searched just enough to name a score and a reply.
const ONLY_MOVE_DEPTH: u32 = 4;

/// A root move, with the line and score of the last search in which it was the best of its rank.
struct RootMove<M> {
    line: Pv<M>,
    score: Score,
}

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    pub fn deepen(
        mut self,
        moves: &[G::Move],
        report: &mut dyn FnMut(&PvLine<G::Move>),
    ) -> SearchResult<G::Move> {
        if moves.is_empty() {
            return SearchResult::of_line(&[], self.final_score(&self.root, 0), 0, 0);
        }
        let mut roots = self.first_order(moves);
        let shown = self.task.multi_pv.clamp(1, roots.len());
        let ranked = shown.max(skill::choices(self.task.skill)).min(roots.len());
        let (mut finished_depth, mut stable_iterations) = (0, 0);
        for depth in 1..=self.checker.last_depth() {
            let (earlier_move, earlier_score) = (roots[0].line[0], roots[0].score);
            for rank in 0..ranked {
                self.aspire(&mut roots[rank..], depth);
            }
            if !self.checker.is_stopped {
                roots[..ranked].sort_by_key(|root| Reverse(root.score));
                finished_depth = depth;
            }
            for (rank, root) in roots[..shown].iter().enumerate() {
                report(&self.checker.line(rank + 1, finished_depth.max(1), root.score, &root.line));
            }
            stable_iterations =
                if roots[0].line[0] == earlier_move { stable_iterations + 1 } else { 0 };
            let time_factor = clock::time_factor(stable_iterations, earlier_score - roots[0].score);
            if self.has_searched_enough(&roots, depth, time_factor) {
                break;
            }
        }
        let scores = roots[..ranked].iter().map(|root| root.score);
        let seed = self.task.seed ^ self.game.key(&self.root);
        let chosen = &roots[skill::choose(self.task.skill, seed, scores)];
        SearchResult::of_line(
            &chosen.line,
            chosen.score,
            finished_depth,
            self.checker.total_nodes(),
        )
    }

    /// The moves by what the last search and the histories say, before this one knows better.
    fn first_order(&self, moves: &[G::Move]) -> Vec<RootMove<G::Move>> {
        let (game, root) = (self.game, &self.root);
        let mut candidates = G::Moves::default();
        self.knowledge.candidates(game, root, &mut candidates);
        let entry = self.tt.probe(game.key(root), 0);
        let hash_move = entry.and_then(|entry| candidates.get(entry.move_index?).copied());
        let score = entry.map_or_else(|| self.evaluate(root), |entry| entry.score);
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&mv| {
            let rating = self.history.rating(self.context(0), self.slot(root, mv));
            let rating = rating + self.knowledge.move_prior(game, root, mv);
            Reverse((Some(mv) == hash_move, candidates.contains(&mv), rating))
        });
        moves.into_iter().map(|mv| RootMove { line: [mv].into_iter().collect(), score }).collect()
    }

    fn has_searched_enough(
        &self,
        roots: &[RootMove<G::Move>],
        depth: u32,
        time_factor: u32,
    ) -> bool {
        // Reductions may hide a quicker end for a while, so look well past the one in sight.
        let end_is_sure = score::plies_to_end(roots[0].score)
            .is_some_and(|plies| depth >= 2 * plies.unsigned_abs() + 4);
        let is_settled = end_is_sure || (roots.len() == 1 && depth >= ONLY_MOVE_DEPTH);
        !self.checker.may_go_on()
            || (is_settled && self.checker.is_hurried())
            || self.checker.is_past_soft_deadline(time_factor)
    }

    /// Brings the best of `roots` to the front, trying first a narrow window about its last score.
    fn aspire(&mut self, roots: &mut [RootMove<G::Move>], depth: u32) {
        let guess = roots[0].score;
        let can_guess = depth >= FIRST_ASPIRATION_DEPTH && !score::is_decisive(guess);
        let mut margin = match self.selectivity {
            _ if !can_guess => 2 * INFINITE,
            Selectivity::Margins => ASPIRATION + guess.abs() / 8,
            _ => 4 * ASPIRATION + guess.abs() / 4,
        };
        let about = |score: Score| score.clamp(-INFINITE, INFINITE);
        let mut window = Window { alpha: about(guess - margin), beta: about(guess + margin) };
        while !self.checker.is_stopped {
            let score = self.search_root(roots, window, depth as i32);
            margin = (margin * 2).min(2 * INFINITE);
            if score <= window.alpha {
                window.alpha = about(score - margin);
            } else if score >= window.beta {
                window.beta = about(score + margin);
            } else {
                break;
            }
        }
    }

    /// A move that beats those before it goes to the front at once, so that a search cut short
    /// still profits from it.
    fn search_root(
        &mut self,
        roots: &mut [RootMove<G::Move>],
        mut window: Window,
        depth: i32,
    ) -> Score {
        let root = self.root;
        let is_forced = self.knowledge.is_forced(self.game, &root);
        let node = Node {
            position: &root,
            moves: &[],
            ply: 0,
            hash_move: None,
            static_score: None,
            is_forced,
        };
        let mut best = -INFINITE;
        for rank in 0..roots.len() {
            let mv = roots[rank].line[0];
            let score = self.search_move(&node, mv, rank, window, depth);
            if self.checker.is_stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                self.update_pv(mv, 0);
                roots[rank] = RootMove { line: self.pvs[0].clone(), score };
                roots[..=rank].rotate_right(1);
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }
}
