//! The search's gambles: where it looks less deeply than asked, and where more.
//!
//! There is no null move: zugzwang is common in these games, so passing proves nothing.

use super::node::{Node, TableMove, Window};
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::score::{MAX_EVALUATION, is_decisive};
use crate::game::{Game, Knowledge, Score, Selectivity};

impl<G: Game, K: Knowledge<G>, C: Cpu> Worker<'_, G, K, C> {
    /// A score at or above `beta`, if the mover is so far ahead that a full search seems wasted.
    #[inline(always)]
    pub fn cut_early(
        &mut self,
        node: &mut Node<G>,
        key: u64,
        entry: Option<Entry>,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        if beta.abs() > MAX_EVALUATION {
            return None;
        }
        self.cut_on_static_score(node, beta, depth).or_else(
            #[inline(always)]
            || self.cut_on_shallow_search(node, key, entry, beta, depth),
        )
    }

    #[inline(always)]
    fn cut_on_static_score(&self, node: &Node<G>, beta: Score, depth: i32) -> Option<Score> {
        let tuning = self.tuning;
        let floor =
            node.static_score? - tuning.static_margin - tuning.static_margin_per_ply * depth;
        let is_safe = depth <= tuning.static_cut_depth
            && floor >= beta
            && !self.knowledge.is_threatened(self.game, node.position);
        is_safe.then_some(floor)
    }

    /// ProbCut: a shallow search that clears a raised bound stands in for the deep one.
    #[inline(always)]
    fn cut_on_shallow_search(
        &mut self,
        node: &mut Node<G>,
        key: u64,
        entry: Option<Entry>,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        let tuning = self.tuning;
        if depth < tuning.shallow_cut_depth {
            return None;
        }
        let margin = tuning.shallow_margin + tuning.shallow_margin_per_ply * depth;
        let raised = Window::below(beta + margin);
        let shallow_depth = (depth * tuning.shallow_depth_percent / 100).max(1);
        let score = match entry {
            Some(entry)
                if entry.depth >= shallow_depth && entry.settles(raised.alpha, raised.beta) =>
            {
                entry.score
            }
            _ if node
                .static_score
                .is_some_and(|score| score < beta - tuning.shallow_hopeless_margin) =>
            {
                return None;
            }
            _ => {
                let best = self.search_moves(node, raised, shallow_depth, TableMove::Search);
                if best.index.is_some() {
                    self.remember(key, node.ply, raised, shallow_depth, best);
                    node.table_move = best.index;
                }
                best.score
            }
        };
        (score >= raised.beta).then(|| if is_decisive(score) { score } else { score - margin })
    }

    /// Singular extension: the table's move gets another ply if no other comes near it.
    #[inline(always)]
    pub fn treatment_of_table_move(
        &mut self,
        node: &Node<G>,
        entry: Option<Entry>,
        window: Window,
        depth: i32,
    ) -> TableMove {
        let tuning = self.tuning;
        let is_worth_a_test = self.selectivity == Selectivity::Margins
            && depth >= tuning.singular_depth
            && (window.is_open() || tuning.singular_everywhere > 0)
            && node.table_move.is_some()
            && (node.ply as i32) < 4 * depth;
        let is_reliable = |entry: &Entry| {
            entry.bound != Bound::AtMost && entry.depth >= depth - 4 && !is_decisive(entry.score)
        };
        let Some(entry) = entry.filter(|entry| is_worth_a_test && is_reliable(entry)) else {
            return TableMove::Search;
        };
        let rival = Window::below(entry.score - tuning.singular_margin);
        let others = self.search_moves(node, rival, depth / 2, TableMove::Skip);
        if others.score < rival.beta { TableMove::Extend } else { TableMove::Search }
    }

    /// A ceiling on a late move's score, if it is at most `alpha` and the move forces nothing.
    #[inline(always)]
    pub fn futile_score(
        &self,
        node: &Node<G>,
        child: &G::Position,
        rank: usize,
        alpha: Score,
        depth: i32,
    ) -> Option<Score> {
        let tuning = self.tuning;
        let ceiling =
            node.static_score? + tuning.futility_margin + tuning.futility_margin_per_ply * depth;
        let is_late = rank as i32 >= tuning.late_rank + tuning.late_rank_per_ply * depth;
        let is_futile = depth <= tuning.futility_depth
            && (ceiling <= alpha || is_late)
            && alpha.abs() <= MAX_EVALUATION
            && !self.knowledge.is_forced(self.game, child)
            && (tuning.futility_spares_threats == 0
                || !self.knowledge.is_threatened(self.game, child));
        is_futile.then_some(ceiling.min(alpha))
    }

    /// How many plies less a late move gets at first.
    #[inline(always)]
    pub fn reduction(
        &self,
        node: &Node<G>,
        mv: G::Move,
        child: &G::Position,
        rank: usize,
        window: Window,
        depth: i32,
    ) -> i32 {
        if self.selectivity == Selectivity::Exact || depth < 2 || node.is_forced {
            return 0;
        }
        let tuning = self.tuning;
        let rating = self.memory.rating(self.context(node.ply), self.slot(node.position, mv));
        let mut hundredths =
            tuning.base_reduction(depth, rank) - rating * tuning.reduction_by_history / 8192;
        if window.is_open() {
            hundredths -= tuning.principal_relief;
        }
        if self.knowledge.is_forced(self.game, child) {
            hundredths -= tuning.forcing_relief;
        }
        (hundredths / 100).clamp(0, (depth - tuning.reduction_floor).max(0))
    }
}
