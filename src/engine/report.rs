//! What the engine says while it thinks, and when it is done.

use std::fmt;
use std::time::Duration;

use crate::Error;
use crate::games::rps::{Tally, Throw};
use crate::position::Move;
use crate::types::Evaluation;

/// A line of play that a search has found. [`Engine`](crate::Engine) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move to play, then the expected continuation.
    pub pv: Vec<Move>,
    /// `None` for a move that was chosen without a score, as by `Strategy random`.
    pub evaluation: Option<Evaluation>,
    /// 1 for the best move; above 1 only with the option `MultiPV`.
    pub rank: usize,
    /// The nominal depth in plies.
    pub depth: u32,
    /// The longest line that was looked at.
    pub selective_depth: u32,
    /// The positions visited so far.
    pub nodes: u64,
    /// How many of them the endgame tables held.
    pub tablebase_hits: u64,
    /// The time taken so far.
    pub time: Duration,
    /// In rock-paper-scissors, what the opponent is expected to throw.
    pub forecast: Option<Forecast>,
}

impl Line {
    /// Moves with no search behind them.
    pub(super) fn of(pv: Vec<Move>) -> Self {
        Self {
            pv,
            evaluation: None,
            rank: 1,
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            tablebase_hits: 0,
            time: Duration::ZERO,
            forecast: None,
        }
    }

    /// Puts this line at its rank among `lines`, in place of the older one for the same move.
    pub(super) fn update(&self, lines: &mut Vec<Self>, max_lines: usize) {
        lines.retain(|older| older.pv.first() != self.pv.first());
        lines.insert((self.rank - 1).min(lines.len()), self.clone());
        lines.truncate(max_lines);
        (1..).zip(lines).for_each(|(rank, line)| line.rank = rank);
    }
}

/// What a search says while it runs. [`Engine`](crate::Engine) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// A line has been searched to a new depth.
    Line(Line),
    /// Something that the options ask for cannot be done. The engine moves all the same, unless
    /// it is [`Error::MissingAsset`].
    Warning(Error),
}

/// What a search came to. [`Engine`](crate::Engine) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestMove {
    /// The move to play. Below full `Skill` it need not be that of the first line.
    pub mv: Move,
    /// The reply that the engine expects.
    pub ponder: Option<Move>,
    /// The latest line for each of the best moves, best first, up to `MultiPV` of them.
    pub lines: Vec<Line>,
}

/// What the engine expects of its opponent in rock-paper-scissors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The likeliest throw, if a single one is.
    pub favourite: Option<Throw>,
    /// Of rock, paper and scissors.
    pub chances: [f32; 3],
    /// The engine's results so far.
    pub tally: Tally,
}

/// A chance is never NaN.
impl Eq for Forecast {}

impl fmt::Display for Forecast {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let favourite = self.favourite.map_or("none".into(), |throw| throw.to_string());
        let ([rock, paper, scissors], Tally { wins, losses, ties }) = (self.chances, self.tally);
        write!(out, "predict {favourite} rock {rock:.3} paper {paper:.3} scissors {scissors:.3}")?;
        write!(out, " wins {wins} losses {losses} ties {ties}")
    }
}
