//! A mate is a proof. Where a game's knowledge leaves moves out on a guess, the loss of those that
//! were searched is not yet the loss of the position.

use super::node::{Best, Node, Window};
use super::thread::SearchThread;
use crate::cpu::Cpu;
use crate::types::score::MAX_EVALUATION;
use crate::types::{Game, Knowledge, Score};

/// The score of a position that seems lost: the worst that is still an estimate.
pub const UNPROVEN_LOSS: Score = -MAX_EVALUATION;

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// `loss`, the best score of the `searched` moves, unless some move was omitted. This is for
    /// the nodes that cannot afford [`Self::prove_loss`].
    #[inline(never)]
    pub fn loss_if_proven(
        &mut self,
        position: &G::Position,
        searched: &[G::Move],
        loss: Score,
    ) -> Score {
        let mut omitted = G::Moves::default();
        self.knowledge.omitted_moves(self.game, position, searched, &mut omitted);
        if omitted.is_empty() {
            return loss;
        }
        self.reached_horizon = true;
        UNPROVEN_LOSS
    }

    /// Searches the omitted moves of a node whose own moves all lose. In the transposition table
    /// their indices, such as `hash_move`, follow those of the node's moves.
    #[inline(never)]
    pub fn prove_loss(
        &mut self,
        node: &Node<G>,
        loss: Best,
        hash_move: Option<usize>,
        window: Window,
        depth: i32,
    ) -> Best {
        let mut omitted = G::Moves::default();
        self.knowledge.omitted_moves(self.game, node.position, node.moves, &mut omitted);
        if omitted.is_empty() {
            return loss;
        } else if K::HAS_POLICY && window.alpha >= UNPROVEN_LOSS {
            self.reached_horizon = true;
            return Best { score: UNPROVEN_LOSS, ..loss };
        }
        let hash_move = (hash_move.and_then(|index| index.checked_sub(node.moves.len())))
            .filter(|&index| index < omitted.len());
        let rest = Node { moves: &omitted, hash_move, static_score: None, ..*node };
        let window = Window { alpha: window.alpha.max(loss.score), ..window };
        let best = self.search_moves(&rest, window, depth);
        Best {
            score: best.score.max(loss.score),
            index: best.index.map(|index| node.moves.len() + index).or(loss.index),
        }
    }
}
