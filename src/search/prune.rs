//! The search's gambles: where it looks less deeply than asked.
//!
//! There is no null move: zugzwang is common in these games, so passing proves nothing.

use super::node::{Node, Window};
use super::thread::SearchThread;
use super::transposition::Entry;
use super::tuning;
use crate::cpu::Cpu;
use crate::game::score::{MAX_EVALUATION, is_decisive};
use crate::game::{Game, Knowledge, Score, Selectivity};

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// The static score, or a bound on it that lies far enough outside the window. Many of a
    /// search's positions follow a blunder, and need no network to tell so.
    #[inline(always)]
    pub fn evaluate_lazily(&mut self, position: &G::Position, window: Window, depth: i32) -> Score {
        let margin = tuning::LAZY_MARGIN * depth;
        match self.is_lazy.then(|| self.knowledge.lazy_bounds(self.game, position)).flatten() {
            Some((least, _)) if least >= window.beta + margin => least,
            Some((_, most)) if most <= window.alpha - margin => most,
            _ => self.evaluate(position),
        }
    }

    /// A score at or above `beta`, if the mover is so far ahead that a full search seems wasted.
    #[inline(always)]
    pub fn prune_node(
        &mut self,
        node: &mut Node<G>,
        key: u64,
        entry: Option<Entry>,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        match depth {
            _ if beta.abs() > MAX_EVALUATION => None,
            ..=tuning::REVERSE_FUTILITY_DEPTH => self.reverse_futility(node, beta, depth),
            tuning::PROBCUT_DEPTH.. => self.probcut(node, key, entry, beta, depth),
            _ => None,
        }
    }

    #[inline(always)]
    fn reverse_futility(&self, node: &Node<G>, beta: Score, depth: i32) -> Option<Score> {
        let floor = node.static_score? - tuning::reverse_futility_margin(depth);
        (floor >= beta && !self.knowledge.is_threatened(self.game, node.position)).then_some(floor)
    }

    /// ProbCut: a shallow search that clears a raised bound stands in for the deep one.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &mut Node<G>,
        key: u64,
        entry: Option<Entry>,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        let (margin, depth) = (tuning::probcut_margin(depth), tuning::probcut_depth(depth));
        let raised = Window::null(beta + margin);
        let is_hopeless =
            node.static_score.is_some_and(|score| score < beta - tuning::PROBCUT_STATIC_MARGIN);
        let score = match entry {
            Some(entry) if entry.depth >= depth && entry.settles(raised.alpha, raised.beta) => {
                entry.score
            }
            _ if is_hopeless => return None,
            _ => {
                // Only a cut-off would rest on this search's horizon.
                let has_met_horizon = self.has_met_horizon;
                let best = self.search_moves(node, raised, depth);
                self.has_met_horizon = has_met_horizon;
                if best.index.is_some() {
                    self.store(key, node.ply, raised, depth, best);
                    node.hash_move = best.index;
                }
                best.score
            }
        };
        (score >= raised.beta).then(|| if is_decisive(score) { score } else { score - margin })
    }

    /// A ceiling on a late move's score, if it is at most `alpha`. A move that forces the reply is
    /// never futile: that is how every combination starts.
    #[inline(always)]
    pub fn futile_score(
        &self,
        node: &Node<G>,
        child: &G::Position,
        alpha: Score,
        depth: i32,
    ) -> Option<Score> {
        let ceiling = node.static_score? + tuning::futility_margin(depth);
        let is_futile = depth <= tuning::FUTILITY_DEPTH
            && (ceiling..=MAX_EVALUATION).contains(&alpha)
            && !self.knowledge.is_forced(self.game, child);
        is_futile.then_some(ceiling)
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
        let history = self.history.rating(self.context(node.ply), self.slot(node.position, mv));
        let relief = i32::from(window.is_pv()) * tuning::PRINCIPAL_RELIEF
            + i32::from(self.knowledge.is_forced(self.game, child)) * tuning::FORCING_RELIEF;
        ((tuning::reduction(depth, rank, history) - relief) / 100).clamp(0, depth - 2)
    }
}
