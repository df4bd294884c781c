//! What a caller asks of the search, and what it gets back.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::clock::Deadlines;
use super::skill;
use crate::types::Score;

/// The first limit that is met ends the search. With none, only `stop` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchLimits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Deadlines>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Best,
    /// The textbook search of every move.
    Minimax,
    /// The textbook search with cut-offs.
    AlphaBeta,
}

#[derive(Clone, Debug)]
pub struct Task<M> {
    pub limits: SearchLimits,
    /// The moves to choose among. Empty means all.
    pub root_moves: Vec<M>,
    /// How many best moves get a line of their own.
    pub multi_pv: usize,
    /// From [`skill::WEAKEST`] to [`skill::FULL`].
    pub skill: u8,
    /// Decides the mistakes made below full skill.
    pub seed: u64,
    pub method: Method,
}

impl<M> Task<M> {
    /// The best move of all, at full strength.
    pub fn within(limits: SearchLimits) -> Self {
        let (skill, method) = (skill::FULL, Method::Best);
        Self { limits, root_moves: Vec::new(), multi_pv: 1, skill, seed: 0, method }
    }
}

impl<M: Copy> Task<M> {
    /// The same task, with its moves in another type.
    pub fn map<N>(&self, convert: impl Fn(M) -> N) -> Task<N> {
        let &Self { limits, multi_pv, skill, seed, method, .. } = self;
        let root_moves = self.root_moves.iter().copied().map(convert).collect();
        Task { limits, root_moves, multi_pv, skill, seed, method }
    }
}

/// How another thread steers a running search.
#[derive(Debug, Default)]
pub struct Signals {
    /// Set to end the search.
    pub stop: AtomicBool,
    /// While set, the deadlines wait. Clear it on a ponder hit.
    pub pondering: AtomicBool,
}

/// A move's score and expected continuation, with the effort spent so far.
#[derive(Clone, Copy, Debug)]
pub struct PvLine<'a, M> {
    /// 1 for the best move, 2 for the next.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    pub moves: &'a [M],
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub elapsed: Duration,
}

impl<M> PvLine<'_, M> {
    /// The same line, with its moves in another type.
    pub fn with_moves<'b, N>(&self, moves: &'b [N]) -> PvLine<'b, N> {
        let &Self { rank, depth, selective_depth, score, nodes, tablebase_hits, elapsed, .. } =
            self;
        PvLine { rank, depth, selective_depth, score, moves, nodes, tablebase_hits, elapsed }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchResult<M> {
    /// `None` when there is no legal move.
    pub best: Option<M>,
    /// The expected reply.
    pub ponder: Option<M>,
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
}

impl<M: Copy> SearchResult<M> {
    /// The same result, with its moves in another type.
    pub fn map<N>(self, convert: impl Fn(M) -> N) -> SearchResult<N> {
        let Self { best, ponder, score, depth, nodes } = self;
        SearchResult { best: best.map(&convert), ponder: ponder.map(&convert), score, depth, nodes }
    }

    pub(super) fn of_line(moves: &[M], score: Score, depth: u32, nodes: u64) -> Self {
        Self { best: moves.first().copied(), ponder: moves.get(1).copied(), score, depth, nodes }
    }
}
