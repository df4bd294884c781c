//! The player of gomoku, whose search carries the network's state along each line.

use std::sync::Arc;

use super::board::choose;
use super::{OWN_GAME, Player, Turn};
use crate::cpu::Baseline;
use crate::engine::Report;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::{Gomoku, GomokuKnowledge, SearchedGomoku};
use crate::position::{Move, Position};
use crate::search::Searcher;
use crate::types::{Game, Knowledge, Record, Score, score};

/// Without weights the engine asks it for neither moves nor scores.
pub struct GomokuPlayer(pub Option<Arc<Network>>);

impl GomokuPlayer {
    fn searched(&self, rules: &Gomoku) -> SearchedGomoku {
        SearchedGomoku { rules: *rules, network: self.0.clone().expect("the weights were checked") }
    }
}

impl Player for GomokuPlayer {
    fn think(
        &mut self,
        turn: &Turn,
        searcher: &mut Searcher,
        report: &mut dyn FnMut(Report),
    ) -> Vec<Move> {
        let signals = turn.limits.stop.signals();
        choose::<Gomoku>(turn, None, report, &mut |rules, record, task, show| {
            let (game, poll) = (self.searched(rules), &mut || (turn.poll)());
            // No position can come twice, so the past is of no use to the search.
            let record = Record::new(game.position(record.position()));
            searcher.search_with_poll(&game, &GomokuKnowledge, &record, task, signals, poll, show)
        })
    }

    fn evaluate(&self, position: &Position) -> Score {
        let (rules, record) = position.board::<Gomoku>().expect(OWN_GAME);
        let (game, board) = (self.searched(rules), record.position());
        match record.outcome(rules) {
            Some(outcome) => score::of_outcome(outcome, rules.side(board), 0),
            None => GomokuKnowledge.evaluate(Baseline, &game, &game.position(board)),
        }
    }
}
