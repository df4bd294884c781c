//! How a node reads and writes the transposition tables: the shared one, and the thread's own.

use super::node::{Best, Node, Window};
use super::order::MovePicker;
use super::thread::SearchThread;
use super::transposition::{Bound, Entry};
use crate::cpu::Cpu;
use crate::types::score::plies_to_end;
use crate::types::{Game, Knowledge, Score, Selectivity};

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    #[inline(always)]
    fn uses_shared_table(&self, depth: i32) -> bool {
        depth > self.tuning.local_depth
    }

    #[inline(always)]
    fn uses_local_table(&self) -> bool {
        self.tuning.local_depth > 0
    }

    /// The key of a position that is about to be searched. Its entries start to load.
    #[inline(always)]
    pub fn prefetched_key(&self, position: &G::Position, depth: i32) -> u64 {
        let key = self.game.key(position);
        self.history.eval_cache.prefetch(key);
        if self.uses_local_table() {
            self.history.local_table.prefetch(key);
        }
        if self.uses_shared_table(depth) {
            self.tt.prefetch(key);
        }
        key
    }

    /// Starts loading the shared entries for the moves that are yet to be searched.
    #[inline(always)]
    pub fn prefetch_waiting(&self, node: &Node<G>, picker: &MovePicker, depth: i32) {
        // Most late moves are reduced by a ply or more.
        if self.uses_shared_table(depth - 2) {
            for index in picker.waiting(self.history) {
                self.tt.prefetch(self.game.key(&self.game.play(node.position, node.moves[index])));
            }
        }
    }

    /// The entry for a position that is to be searched to `depth`.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize, depth: i32) -> Option<Entry> {
        let key = self.path.table_key(key);
        let shared = if self.uses_shared_table(depth) { self.tt.probe(key, ply) } else { None };
        if shared.is_some() || !self.uses_local_table() {
            return shared;
        }
        self.history.local_table.probe(key, ply, self.tt.generation())
    }

    /// Whether a stored mate lies further off than the move count allows here. Keys leave the
    /// counts out, so it may have been found with more moves in hand.
    #[inline(never)]
    pub fn outlasts_move_count(&self, node: &Node<G>, score: Score) -> bool {
        let plies = plies_to_end(score).map(|plies| plies.unsigned_abs() as usize);
        let left = self.game.plies_before_draw(node.position).filter(|_| self.path.counts_moves);
        plies.zip(left).is_some_and(|(plies, left)| plies > node.ply + left)
    }

    /// No entry cuts off the principal variation, so that its line is whole.
    #[inline(always)]
    pub fn allows_cutoff(&self, entry: &Entry, window: Window, depth: i32) -> bool {
        let is_deep_enough = match self.selectivity {
            Selectivity::Exact => entry.depth == depth,
            _ => entry.depth >= depth,
        };
        is_deep_enough && !window.is_pv() && entry.settles(window.alpha, window.beta)
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, ply: usize, window: Window, depth: i32, best: Best) {
        let bound = match best.score {
            score if score >= window.beta => Bound::Lower,
            score if score <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        if !self.checker.is_stopped {
            let entry = Entry {
                score: best.score,
                bound,
                depth,
                move_index: best.index,
                is_from_earlier_search: false,
            };
            let key = self.path.table_key(key);
            if self.uses_shared_table(depth) {
                self.tt.store(key, ply, entry);
            }
            if self.uses_local_table() {
                self.history.local_table.store(key, ply, self.tt.generation(), entry);
            }
        }
    }
}
