//! Choosing moves, whichever game it is.

use std::time::{Duration, Instant};

use super::{Go, Options, Referee, Signals};
use crate::game::{Outcome, Score};
use crate::search::perft::Cache;

/// All that a player is told for one move.
pub struct Job<'a> {
    pub go: &'a Go,
    pub options: &'a Options,
    pub signals: &'a Signals,
    /// When the clock began to run.
    pub started: Instant,
    /// For this move's random choices. It follows from the game's seed and the number of plies.
    pub seed: u64,
}

/// One line of play that a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: u32,
    pub selective_depth: u32,
    /// The line's place, from 1, when several lines were asked for.
    pub rank: Option<usize>,
    pub score: Option<Score>,
    pub nodes: u64,
    pub time: Duration,
    pub table_hits: u64,
    pub pv: Vec<String>,
}

impl Info {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// What a player says while it thinks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Line(Info),
    /// Free text on one line.
    Text(String),
    /// Something asked for could not be done; the player moves all the same.
    Error(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub best: String,
    /// The reply that the player expects.
    pub ponder: Option<String>,
}

/// A referee that also plays. Making one must be cheap: tables and weights wait until first needed.
pub trait Player: Referee {
    /// Takes up the options, loading the files that they name. It is called before the first
    /// move or score, and again after any change. After an error the player must still work.
    fn configure(&mut self, _options: &Options) -> Result<(), String> {
        Ok(())
    }

    /// Forgets all that earlier searches and games have taught.
    fn forget(&mut self);

    /// Chooses a move, unless there is none. It may return early from an infinite or pondering
    /// search: the session holds the move back.
    fn think(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> Option<Choice>;

    /// The mover's static score.
    fn evaluate(&mut self) -> Score;

    /// The result with best play according to the endgame tables, move-count rules aside.
    fn table_value(&mut self) -> Option<Outcome> {
        None
    }

    /// Counts the move sequences of a length from here, or gives `None` once stopped.
    fn perft(&mut self, depth: u32, _cache: Option<&Cache>, signals: &Signals) -> Option<u64> {
        if depth == 0 {
            return Some(1);
        }
        let mut leaves = 0;
        for text in self.legal_moves() {
            if signals.is_stopped() {
                return None;
            }
            self.play(&text).ok()?;
            let below = self.perft(depth - 1, None, signals);
            self.undo();
            leaves += below?;
        }
        Some(leaves)
    }
}
