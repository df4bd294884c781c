//! A search small enough for millions of games.

use std::sync::atomic::Ordering::Relaxed;

use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{Draughts, Move, Variant, with_rules};
use crate::search::{SearchLimits, SearchResult, Searcher, Signals, Task};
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

    /// Searches `root_moves`, or all if there are none. It stops between iterations once it has
    /// spent `nodes`, since half an iteration gives no score.
    pub fn think(
        &mut self,
        record: &Record<Draughts>,
        nodes: u64,
        root_moves: Vec<Move>,
    ) -> SearchResult<Move> {
        let limits = SearchLimits {
            nodes: Some(nodes.saturating_mul(8).max(1_000)),
            ..SearchLimits::default()
        };
        let (task, signals) = (Task { root_moves, ..Task::within(limits) }, Signals::default());
        with_rules!(self.variant, |game| {
            self.searcher.search(
                &game,
                self.knowledge,
                &record.recast(),
                &task,
                &signals,
                &mut |line| {
                    signals.stop.store(line.nodes >= nodes, Relaxed);
                },
            )
        })
    }
}
