//! A search small enough for millions of games.

use std::sync::atomic::Ordering::Relaxed;

use crate::engine::DraughtsSearch;
use crate::games::draughts::Variant;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::wide::{Draughts, Move};
use crate::search::{PvLine, SearchLimits, SearchResult, Searcher, Signals, Task};
use crate::types::Record;

pub struct Player<'a> {
    pub variant: &'static Variant,
    pub knowledge: &'a DraughtsKnowledge,
    searcher: Searcher,
}

impl<'a> Player<'a> {
    pub fn new(variant: &'static Variant, knowledge: &'a DraughtsKnowledge) -> Self {
        Self { variant, knowledge, searcher: Searcher::new(1, 1) }
    }

    /// Clears the search's memory, so that a game does not depend on those before it.
    pub fn new_game(&mut self) {
        self.searcher.clear();
    }

    pub fn think(
        &mut self,
        record: &Record<Draughts>,
        nodes: u64,
        root_moves: Vec<Move>,
    ) -> SearchResult<Move> {
        let Self { variant, knowledge, .. } = *self;
        think_briefly(nodes, root_moves, |task, signals, report| {
            let search = DraughtsSearch { variant, knowledge, record, task };
            search.run(&mut self.searcher, signals, &mut || false, report)
        })
    }
}

/// Searches `root_moves`, or all if there are none. It stops between iterations once it has spent
/// `nodes`, since half an iteration gives no score.
pub fn think_briefly<M>(
    nodes: u64,
    root_moves: Vec<M>,
    search: impl FnOnce(&Task<M>, &Signals, &mut dyn FnMut(&PvLine<M>)) -> SearchResult<M>,
) -> SearchResult<M> {
    let limits =
        SearchLimits { nodes: Some(nodes.saturating_mul(8).max(1_000)), ..SearchLimits::default() };
    let (task, signals) = (Task { root_moves, ..Task::within(limits) }, Signals::default());
    search(&task, &signals, &mut |line| {
        signals.stop.store(line.nodes >= nodes, Relaxed);
    })
}
