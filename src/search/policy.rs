//! The search of a game whose knowledge has a policy: most of its many moves are never tried, and
//! the rest get less depth the less likely they are.

use std::cell::LazyCell;

use super::mate::UNPROVEN_LOSS;
use super::node::{Best, Node, Window};
use super::order::MovePicker;
use super::quiesce::Horizon;
use super::thread::SearchThread;
use super::tuning::policy as tuning;
use crate::cpu::Cpu;
use crate::types::score::{INFINITE, MAX_EVALUATION, WIN};
use crate::types::{Game, Knowledge, Score};

/// As many as the history tables have slots.
const MAX_MOVES: usize = 512;

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// The score of a win that the game's own solver proves.
    #[inline(always)]
    pub fn solve(&self, position: &G::Position, ply: usize) -> Option<Score> {
        self.knowledge.forced_win(self.game, position).map(|plies| WIN - (ply + plies) as Score)
    }

    /// Reverse futility and razoring: a score, if the static one lies far enough from the window.
    #[inline(always)]
    pub fn prune_by_margin(
        &mut self,
        position: &G::Position,
        key: u64,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<Score> {
        if window.beta.abs() >= MAX_EVALUATION || !self.game.has_moves(position) {
            return None;
        }
        let score = self.evaluate(position, key);
        let floor = score - tuning::reverse_futility_margin(depth);
        if floor >= window.beta {
            self.reached_horizon = true;
            return Some(floor);
        }
        (score + tuning::razoring_margin(depth) <= window.alpha)
            .then(|| self.quiesce(position, window, Horizon::Reached, ply))
    }

    /// [`Self::search_moves`], in the policy's order.
    #[inline(always)]
    pub fn search_likely_moves(&mut self, node: &Node<G>, mut window: Window, depth: i32) -> Best {
        let (cpu, game, knowledge) = (self.cpu, self.game, self.knowledge);
        // Each move's logit less the greatest. The hash move often makes them needless.
        let logits = LazyCell::new(|| {
            let mut all = [0; MAX_MOVES];
            let logits = &mut all[..node.moves.len()];
            knowledge.policy(cpu, game, node.position, node.moves, logits);
            let greatest = logits.iter().copied().max().unwrap_or(0);
            logits.iter_mut().for_each(|logit| *logit = logit.saturating_sub(greatest));
            all
        });
        let (is_pv, keys) = (window.is_pv(), self.history_keys(node.position, node.ply));
        let mut best = Best { score: -INFINITE, index: None };
        let mut picker = MovePicker::new(node.ply, node.moves.len(), node.hash_move);
        // Only a search for a mate needs every move.
        let least = if window.alpha < UNPROVEN_LOSS { i32::MIN } else { -tuning::MAX_SURPRISE };
        let mut searched = 0;
        while let Some(index) = picker.next(
            self.history,
            #[inline(always)]
            |index| i32::from(logits[index]) >= least,
            #[inline(always)]
            |history, index| {
                if i32::from(logits[index]) < least {
                    return 0;
                }
                let rating = history.rating(keys(node.moves[index]));
                i32::from(logits[index]) + rating / tuning::HISTORY_SCALE
            },
        ) {
            let (mv, rank) = (node.moves[index], picker.rank());
            let surprise = if rank == 0 { 0 } else { -i32::from(logits[index]) };
            let is_lost = best.score <= UNPROVEN_LOSS;
            if window.alpha >= UNPROVEN_LOSS
                && tuning::is_late(depth, rank, surprise, is_pv, is_lost)
            {
                break;
            }
            let reduction = tuning::reduction(depth, rank, surprise, is_pv);
            let score = self.search_reduced(node, mv, rank, window, depth, |_, _| reduction);
            if self.checker.is_stopped {
                break;
            }
            searched += 1;
            if best.take(score, index, &mut window) && is_pv {
                self.update_pv(mv, node.ply);
            }
            if score >= window.beta {
                self.update_history(node, &picker, mv, depth);
                return best;
            }
        }
        if searched < node.moves.len() {
            self.reached_horizon = true;
            best.score = best.score.max(UNPROVEN_LOSS);
        }
        best
    }
}
