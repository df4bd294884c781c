//! Pruning and reductions: where the search looks less deeply than asked.
//!
//! There is no null move: zugzwang is common in these games, so passing proves nothing.

use super::node::{Node, Window};
use super::thread::SearchThread;
use super::transposition::Entry;
use super::tuning::MANY_REFUTED;
use crate::cpu::Cpu;
use crate::types::score::{MAX_EVALUATION, is_decisive};
use crate::types::{Game, Knowledge, Score, Selectivity};

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    #[inline(always)]
    pub fn prunes(&self, window: Window) -> bool {
        self.selectivity == Selectivity::Margins && !window.is_pv()
    }

    /// The node's score, if the static one lies so far from the window that few moves or none are searched.
    #[inline(always)]
    pub fn prune_statically(
        &mut self,
        position: &G::Position,
        static_score: Score,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<Score> {
        if let Some(floor) = self.reverse_futility(position, static_score, window.beta, depth) {
            self.reached_horizon = true;
            return Some(floor);
        }
        let ceiling = self.futility_ceiling(static_score, window.alpha, depth)?;
        if depth > 1 || !self.game.has_moves(position) {
            return None;
        }
        Some(self.search_sharp_moves(position, ceiling, window, ply))
    }

    /// A score at or above `beta`, if the mover is so far ahead that a search seems wasted.
    #[inline(always)]
    fn reverse_futility(
        &self,
        position: &G::Position,
        static_score: Score,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        let margin = self.tuning.reverse_futility_margin(depth, beta);
        let is_safe = depth <= self.tuning.reverse_futility_depth
            && (-MAX_EVALUATION..=static_score - margin).contains(&beta)
            && !self.knowledge.is_threatened(self.game, position)
            && self.game.has_moves(position);
        is_safe.then_some(static_score - margin * 3 / 8)
    }

    /// A ceiling on the quiet moves' scores, if it is at most `alpha`.
    #[inline(always)]
    pub fn futility_ceiling(&self, static_score: Score, alpha: Score, depth: i32) -> Option<Score> {
        let ceiling = static_score + self.tuning.futility_margin(depth);
        (depth <= self.tuning.futility_depth && (ceiling..=MAX_EVALUATION).contains(&alpha))
            .then_some(ceiling)
    }

    /// ProbCut: a shallow search that clears a raised bound stands in for the deep one.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &mut Node<G>,
        key: u64,
        entry: Option<Entry>,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        if depth < self.tuning.probcut_least_depth || beta.abs() > MAX_EVALUATION {
            return None;
        }
        let (margin, depth) = (self.tuning.probcut_margin(depth), self.tuning.probcut_depth(depth));
        let raised = Window::null(beta + margin);
        let is_hopeless =
            node.static_score.is_some_and(|score| score < beta - self.tuning.probcut_static_margin);
        let score = match entry {
            Some(entry) if entry.depth >= depth && entry.settles(raised.alpha, raised.beta) => {
                entry.score
            }
            _ if is_hopeless => return None,
            _ => {
                // Only a cut-off would rest on this search's horizon.
                let reached_horizon = self.reached_horizon;
                let best = self.search_moves(node, raised, depth);
                self.reached_horizon = reached_horizon;
                if best.index.is_some() {
                    self.store(key, node.ply, raised, depth, best);
                    node.hash_move = best.index;
                }
                best.score
            }
        };
        (score >= raised.beta).then(|| if is_decisive(score) { score } else { score - margin })
    }

    /// How many plies less a late move gets at first. The reply always keeps one.
    #[inline(always)]
    pub fn reduction(
        &self,
        node: &Node<G>,
        child: &G::Position,
        mv: G::Move,
        rank: usize,
        window: Window,
        depth: i32,
    ) -> i32 {
        if self.selectivity == Selectivity::Exact || depth <= 2 || node.is_forced {
            return 0;
        }
        let (game, knowledge, tuning) = (self.game, self.knowledge, &self.tuning);
        let history = self.history.rating(self.history_keys(node.position, node.ply)(mv));
        let forcing =
            tuning.forcing_adjustment + i32::from(node.ply == 0) * tuning.root_forcing_adjustment;
        let adjustment = i32::from(window.is_pv()) * tuning.pv_adjustment
            + i32::from(knowledge.is_forced(game, child)) * forcing
            + i32::from(knowledge.is_threatened(game, node.position))
                * tuning.threatened_adjustment
            + i32::from(knowledge.is_ending(game, node.position)) * tuning.ending_adjustment
            - i32::from(self.refuted[node.ply + 1] >= MANY_REFUTED) * tuning.refuted_adjustment;
        let deficit = node.static_score.map_or(0, |score| window.alpha - score);
        ((tuning.reduction(depth, rank, history, deficit) - adjustment) / 100).clamp(0, depth - 2)
    }
}
