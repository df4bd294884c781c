//! The player of draughts, which has tables, and a search for each word and for some rules.

use super::board::{choose, evaluate};
use super::{Player, Turn};
use crate::engine::Report;
use crate::games::draughts::endgame::TableValue;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{self, Variant, wide, with_rules};
use crate::position::{BoardGame, Move, Position};
use crate::search::{PvLine, SearchResult, Searcher, Signals, Task};
use crate::types::{GameResult, Record, Score};

pub struct DraughtsPlayer(pub DraughtsKnowledge);

impl Player for DraughtsPlayer {
    fn think(
        &mut self,
        turn: &Turn,
        searcher: &mut Searcher,
        report: &mut dyn FnMut(Report),
    ) -> Vec<Move> {
        let (knowledge, signals) = (&self.0, turn.limits.stop.signals());
        choose::<wide::Draughts>(turn, None, report, &mut |game, record, task, show| {
            let search = DraughtsSearch { variant: game.variant(), knowledge, record, task };
            search.run(searcher, signals, &mut || (turn.poll)(), show)
        })
    }

    fn evaluate(&self, position: &Position) -> Score {
        evaluate::<wide::Draughts>(position, &self.0)
    }

    fn table_value(&self, position: &Position) -> Option<GameResult> {
        self.0.tables.outcome(&for_tables(position)?)
    }

    fn table_moves(&self, position: &Position) -> Option<Vec<(Move, TableValue)>> {
        let (game, record) = position.board::<wide::Draughts>()?;
        let export =
            |(mv, value): (draughts::Move, _)| (game.export(record.position(), mv.cast()), value);
        Some(self.0.tables.verdicts(&for_tables(position)?)?.into_iter().map(export).collect())
    }
}

/// The position in 64 bits, if its board fits.
fn for_tables(position: &Position) -> Option<draughts::Position> {
    let (game, record) = position.board::<wide::Draughts>()?;
    (!game.variant().board.is_wide()).then(|| record.position().cast())
}

/// A search of any variant, which runs in the quickest types that hold its board.
pub struct DraughtsSearch<'a> {
    pub variant: &'static Variant,
    pub knowledge: &'a DraughtsKnowledge,
    pub record: &'a Record<wide::Draughts>,
    pub task: &'a Task<wide::Move>,
}

impl DraughtsSearch<'_> {
    /// As [`Searcher::search_with_poll`].
    pub fn run(
        self,
        searcher: &mut Searcher,
        signals: &Signals,
        poll: &mut dyn FnMut() -> bool,
        report: &mut dyn FnMut(&PvLine<wide::Move>),
    ) -> SearchResult<wide::Move> {
        with_rules!(self.variant, |game| {
            let record = self.record.recast(wide::Position::cast, wide::Move::cast);
            let (task, mut moves) = (self.task.map(wide::Move::cast), Vec::new());
            let found = searcher.search_with_poll(
                &game,
                self.knowledge,
                &record,
                &task,
                signals,
                poll,
                &mut |line| {
                    moves.clear();
                    moves.extend(line.moves.iter().map(|mv| mv.cast()));
                    report(&line.with_moves(&moves));
                },
            );
            found.map(|mv| mv.cast())
        })
    }
}
