//! One search for every board game: iterative-deepening alpha-beta over a shared table.
//!
//! Read it from the top down: [`deepen`] runs the iterations, [`root`] is one of them, [`node`] is the recursion,
//! [`prune`] has the pruning and reductions, [`policy`] those of a game with very many moves, [`quiesce`] settles the leaves,
//! [`evaluate`] gives their scores, [`hashing`] remembers the results, and [`mate`] keeps a mate a proof.

pub mod clock;
mod correction;
mod deepen;
mod eval_cache;
mod evaluate;
mod hashing;
mod limits;
mod local_table;
mod mate;
mod node;
mod order;
mod path;
pub mod perft;
mod policy;
mod pool;
mod prune;
mod quiesce;
mod root;
pub mod skill;
mod task;
#[cfg(test)]
mod tests;
mod textbook;
mod thread;
mod transposition;
mod tunable;
mod tuning;
mod vote;

use std::sync::Mutex;

pub use task::{Method, PvLine, SearchLimits, SearchResult, Signals, Task};
#[cfg(any(feature = "cli", feature = "tune"))]
pub use tuning::TUNABLES;

use crate::cpu::{Cpu, with_best_cpu};
use crate::types::{Game, Knowledge, Record};
use crate::workers::lock;
use limits::{LimitChecker, SharedState};
use order::History;
use pool::ThreadPool;
use thread::SearchThread;
use transposition::TranspositionTable;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// No line is followed further from the root than this.
const MAX_PLY: usize = 160;

/// What outlives a search: the transposition table, the helper threads, and each thread's move histories.
pub struct Searcher {
    hash_megabytes: usize,
    threads: usize,
    table: Option<TranspositionTable>,
    histories: Vec<History>,
    pool: ThreadPool,
}

impl Searcher {
    /// Allocates nothing yet.
    pub fn new(hash_megabytes: usize, threads: usize) -> Self {
        let (histories, pool) = Default::default();
        Self { hash_megabytes, threads: threads.max(1), table: None, histories, pool }
    }

    /// Changes the sizes. It forgets everything if either differs.
    pub fn resize(&mut self, hash_megabytes: usize, threads: usize) {
        if (hash_megabytes, threads.max(1)) != (self.hash_megabytes, self.threads) {
            *self = Self::new(hash_megabytes, threads);
        }
    }

    /// Takes the memory now, so that no clock runs while a large table is zeroed. If that has just
    /// fallen short, it gives the megabytes that the system granted.
    pub fn allocate(&mut self) -> Option<usize> {
        let (is_new, wanted) = (self.table.is_none(), self.hash_megabytes);
        self.histories.resize_with(self.threads, History::default);
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(wanted));
        Some(table.megabytes()).filter(|&granted| is_new && granted < wanted)
    }

    /// Waits for the helper threads to exit. The next search starts new ones.
    pub fn end_threads(&mut self) {
        self.pool = ThreadPool::default();
    }

    /// Forgets all earlier searches, so that the next one is the same as a fresh searcher's.
    pub fn clear(&mut self) {
        if let Some(table) = &mut self.table {
            table.clear();
        }
        self.histories.iter_mut().for_each(History::clear);
    }

    /// Searches the record's position, and calls `report` with each finished line.
    ///
    /// It returns when a limit is met, on `stop`, or when there is nothing deeper to find, even
    /// while pondering: holding the move back is the caller's job.
    pub fn search<G: Game, K: Knowledge<G>>(
        &mut self,
        game: &G,
        knowledge: &K,
        record: &Record<G>,
        task: &Task<G::Move>,
        signals: &Signals,
        report: &mut dyn FnMut(&PvLine<G::Move>),
    ) -> SearchResult<G::Move> {
        self.search_with_poll(game, knowledge, record, task, signals, &mut || false, report)
    }

    /// The same, calling `poll` on this thread every few thousand nodes. It ends the search by
    /// returning true, and what it does to `signals` takes effect at once.
    #[allow(clippy::too_many_arguments, reason = "those of `search`, and the hook")]
    pub fn search_with_poll<G: Game, K: Knowledge<G>>(
        &mut self,
        game: &G,
        knowledge: &K,
        record: &Record<G>,
        task: &Task<G::Move>,
        signals: &Signals,
        poll: &mut dyn FnMut() -> bool,
        report: &mut dyn FnMut(&PvLine<G::Move>),
    ) -> SearchResult<G::Move> {
        let problem = Problem { game, knowledge, record, task };
        let shared = SharedState::new(signals, skill::limited(task.limits, task.skill));
        match task.method {
            Method::Best => {
                with_best_cpu!(|cpu| self.search_together(cpu, problem, &shared, poll, report))
            }
            Method::Minimax | Method::AlphaBeta => {
                textbook::search(problem, LimitChecker::main(&shared, poll), report)
            }
        }
    }

    /// Lazy SMP: helpers search the same root, share the table, and have a vote at the end.
    fn search_together<G: Game, K: Knowledge<G>>(
        &mut self,
        cpu: impl Cpu,
        problem: Problem<G, K>,
        shared: &SharedState,
        poll: &mut dyn FnMut() -> bool,
        report: &mut dyn FnMut(&PvLine<G::Move>),
    ) -> SearchResult<G::Move> {
        let (moves, preferred) = problem.narrowed_root_moves();
        self.allocate();
        let table = self.table.as_mut().expect("it has just been allocated");
        table.age();
        let (table, moves) = (&*table, &moves[..]);
        let (history, helpers) = self.histories.split_at_mut(1);
        let checker = LimitChecker::main(shared, poll);
        let mut main = SearchThread::new(cpu, problem, table, &mut history[0], checker);
        let verdicts = Mutex::new(Vec::new());
        let verdict = self.pool.scope(|scope| {
            let _finish = shared.finish_on_drop();
            // With far more threads than cores, starting them all could outlast the search.
            for history in helpers.iter_mut().take_while(|_| !main.checker.is_out_of_time()) {
                let help = || {
                    let checker = LimitChecker::helper(shared);
                    let mut helper = SearchThread::new(cpu, problem, table, history, checker);
                    let verdict = helper.deepen(moves, preferred, &mut |_| {});
                    lock(&verdicts).push(verdict);
                };
                if let Err(error) = scope.spawn(help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            main.deepen(moves, preferred, report)
        });
        let task = problem.task;
        let has_vote =
            task.multi_pv <= 1 && task.skill >= skill::FULL && task.limits.depth.is_none();
        let verdicts = lock(&verdicts);
        let winner = vote::overruling(&verdict, &verdicts).filter(|_| has_vote);
        if let Some(winner) = winner {
            report(&main.checker.line(1, winner.depth, winner.score, &winner.line));
        }
        winner.unwrap_or(&verdict).result(main.checker.total_nodes())
    }
}

/// What to search: the arguments that every method shares.
struct Problem<'a, G: Game, K> {
    game: &'a G,
    knowledge: &'a K,
    record: &'a Record<G>,
    task: &'a Task<G::Move>,
}

impl<G: Game, K> Clone for Problem<'_, G, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, K> Copy for Problem<'_, G, K> {}

impl<G: Game, K> Problem<'_, G, K> {
    fn root_moves(&self) -> Vec<G::Move> {
        let wanted = &self.task.root_moves;
        let mut moves = self.game.moves(self.record.position()).to_vec();
        moves.retain(|mv| wanted.is_empty() || wanted.contains(mv));
        moves
    }
}

impl<G: Game, K: Knowledge<G>> Problem<'_, G, K> {
    /// The moves to search, and how many at their head the game's knowledge prefers.
    fn narrowed_root_moves(&self) -> (Vec<G::Move>, usize) {
        let all = self.root_moves();
        let mut moves = all.clone();
        if self.task.skill >= skill::FULL && !moves.is_empty() {
            self.knowledge.narrow_root(self.game, self.record, &mut moves);
        }
        let preferred = moves.len();
        let others: Vec<_> = all.into_iter().filter(|mv| !moves.contains(mv)).collect();
        moves.extend(others);
        (moves, preferred)
    }
}
