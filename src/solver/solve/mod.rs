//! Proving the value of a position in any board game.

mod draughts;
mod search;
mod table;
#[cfg(test)]
mod tests;
pub mod tree;

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

pub use self::draughts::DraughtsProver;
use self::search::ProofSearch;
use self::table::ProofTable;
use self::tree::Tree;
use crate::games::proof::{LOSS, Prover, WIN};
use crate::types::{Game, GameResult};

/// Room for a thousand plies of the largest positions.
const STACK_BYTES: usize = 64 << 20;
const TICK: Duration = Duration::from_millis(100);

/// Each method adds one idea to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum SolveMethod {
    /// Visit every node
    Full,
    /// Stop at a refutation (alpha-beta)
    Prune,
    /// Also remember positions
    Table,
    /// Also fold mirror images together
    Symmetry,
    /// Also use the game's own knowledge
    Best,
}

#[derive(Clone, Copy, Debug)]
pub struct SolveConfig {
    pub method: SolveMethod,
    pub hash_megabytes: usize,
    pub time_limit: Option<Duration>,
    /// How many plies of the tree to record.
    pub tree_depth: Option<usize>,
}

pub struct Solution<G: Game> {
    /// `None` if the solver gave up.
    pub outcome: Option<GameResult>,
    /// A move that gets that outcome, unless the game is over.
    pub best_move: Option<G::Move>,
    pub nodes: u64,
    /// The mean number of moves tried in the positions where any were.
    pub branching: f64,
    pub time: Duration,
    pub tree: Option<Tree<G>>,
}

/// What the search shares with the thread that shows its progress and keeps its time.
#[derive(Default)]
struct Supervisor {
    stop: AtomicBool,
    nodes: AtomicU64,
    /// 0 if there is none.
    horizon: AtomicU16,
    root_moves_done: AtomicUsize,
    root_moves: AtomicUsize,
}

impl Supervisor {
    fn show_root_move(&self, done: usize, all: usize) {
        self.root_moves_done.store(done, Relaxed);
        self.root_moves.store(all, Relaxed);
    }

    /// Returns once the search has dropped its end of `running`.
    fn attend(&self, running: &mpsc::Receiver<()>, time_limit: Option<Duration>) {
        let (start, spinner) = (Instant::now(), ProgressBar::new_spinner());
        let left = || time_limit.map_or(TICK, |limit| limit.saturating_sub(start.elapsed()));
        while running.recv_timeout(left().min(TICK)) == Err(RecvTimeoutError::Timeout) {
            if left().is_zero() {
                self.stop.store(true, Relaxed);
                break;
            }
            spinner.set_message(self.describe(start.elapsed()));
        }
        spinner.finish_and_clear();
    }

    fn describe(&self, elapsed: Duration) -> String {
        let (done, all) = (self.root_moves_done.load(Relaxed), self.root_moves.load(Relaxed));
        let depth = match self.horizon.load(Relaxed) {
            0 => String::new(),
            plies => format!("depth {plies}, "),
        };
        let nodes = HumanCount(self.nodes.load(Relaxed));
        format!("{} s: {depth}move {} of {all}, {nodes} nodes", elapsed.as_secs(), done + 1)
    }
}

/// Solves `root` as the start of a game, with no earlier positions to repeat. It fails only if the
/// system refuses the memory.
pub fn solve<G: Game>(
    game: &G,
    prover: &mut dyn Prover<G>,
    root: &G::Position,
    settings: SolveConfig,
) -> io::Result<Solution<G>> {
    let (start, watch) = (Instant::now(), Supervisor::default());
    let mut search = ProofSearch {
        game,
        prover,
        method: settings.method,
        table: ProofTable::new(settings.hash_megabytes)?,
        watch: &watch,
        tree: settings.tree_depth.map(|depth| Tree { depth, visits: Vec::new() }),
        nodes: 0,
        parents: 0,
        path: Vec::new(),
        root_move: None,
    };
    let value = std::thread::scope(|scope| {
        let ((alive, running), search) = (mpsc::channel(), &mut search);
        let worker =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _alive = alive;
                search.prove(root).ok()
            })?;
        watch.attend(&running, settings.time_limit);
        io::Result::Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    let mover = game.side(root);
    let outcome = value.map(|value| match value {
        WIN => GameResult::win(mover),
        LOSS => GameResult::win(!mover),
        _ => GameResult::Draw,
    });
    Ok(Solution {
        outcome,
        best_move: value.and(search.root_move),
        nodes: search.nodes,
        branching: search.nodes.saturating_sub(1) as f64 / search.parents.max(1) as f64,
        time: start.elapsed(),
        tree: search.tree,
    })
}
