//! Minimax and alpha-beta as the textbooks give them: no table, no ordering, no quiescence.
//!
//! They are opponents to learn from, and the oracle that the real search is tested against.

use super::limits::LimitChecker;
use super::path::Path;
use super::{Method, Problem, PvLine, SearchResult};
use crate::cpu::Baseline;
use crate::types::score::{self, INFINITE};
use crate::types::{Game, Knowledge, Score};

struct Textbook<'a, G: Game, K> {
    game: &'a G,
    knowledge: &'a K,
    cuts_off: bool,
    checker: LimitChecker<'a>,
    path: Path,
    /// Whether some line ended at the depth limit, so that a deeper search could differ.
    reached_horizon: bool,
}

/// Searches one ply deeper each time, so that there is a move whenever the time runs out.
pub(super) fn search<'a, G: Game, K: Knowledge<G>>(
    problem: Problem<'a, G, K>,
    checker: LimitChecker<'a>,
    report: &mut dyn FnMut(&PvLine<G::Move>),
) -> SearchResult<G::Move> {
    let Problem { game, knowledge, record, task } = problem;
    let mut textbook = Textbook {
        game,
        knowledge,
        cuts_off: task.method == Method::AlphaBeta,
        checker,
        path: Path::new(game, record),
        reached_horizon: false,
    };
    let moves = problem.root_moves();
    let mut result = SearchResult::of_line(&moves[..moves.len().min(1)], score::DRAW, 0, 0);
    for depth in 1..=textbook.checker.last_depth() {
        textbook.reached_horizon = false;
        let (score, best) =
            textbook.best_of(record.position(), &moves, -INFINITE, INFINITE, depth, 0);
        if textbook.checker.is_stopped || best.is_none() {
            break;
        }
        result = SearchResult::of_line(best.as_slice(), score, depth, 0);
        textbook.checker.selective_depth = depth as usize;
        report(&textbook.checker.line(1, depth, score, best.as_slice()));
        if !textbook.reached_horizon || textbook.checker.is_past_soft_deadline(100) {
            break;
        }
    }
    SearchResult { nodes: textbook.checker.total_nodes(), ..result }
}

impl<G: Game, K: Knowledge<G>> Textbook<'_, G, K> {
    fn negamax(
        &mut self,
        position: &G::Position,
        alpha: Score,
        beta: Score,
        depth: u32,
        ply: usize,
    ) -> Score {
        let game = self.game;
        self.checker.count_node();
        if !game.has_moves(position) {
            return score::of_outcome(game.final_outcome(position), game.side(position), ply);
        }
        if self.path.enter(game, position, game.key(position), ply) {
            return score::DRAW;
        }
        if depth == 0 {
            self.reached_horizon = true;
            return self.knowledge.evaluate(Baseline, game, position);
        }
        self.best_of(position, &game.moves(position), alpha, beta, depth, ply).0
    }

    fn best_of(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        alpha: Score,
        beta: Score,
        depth: u32,
        ply: usize,
    ) -> (Score, Option<G::Move>) {
        let (mut best_score, mut best_move) = (-INFINITE, None);
        for &mv in moves {
            let child = self.game.play(position, mv);
            let score = -self.negamax(&child, -beta, -alpha.max(best_score), depth - 1, ply + 1);
            if score > best_score {
                (best_score, best_move) = (score, Some(mv));
            }
            if (self.cuts_off && best_score >= beta) || self.checker.is_stopped {
                break;
            }
        }
        (best_score, best_move)
    }
}
