//! The engine as a library: the crate's public interface.

use std::sync::Arc;
use std::time::Duration;

use super::{Core, Go, Info, Report, Signals};
use crate::game::{Outcome, Side, score};
use crate::workers;

/// A game in progress, with a player for it. Games, moves, positions and options are the same text
/// as in the protocol, which `protocol.md` describes.
///
/// ```
/// use damier::{Engine, Evaluation, GameResult, Limits};
///
/// let mut engine = Engine::new("international")?;
/// engine.set_position("W:W28:B13,23")?;
/// assert_eq!(engine.legal_moves(), ["28x8"]);
///
/// let line = engine.search(&Limits::default().depth(4), |_| {})?.expect("White has a move");
/// assert_eq!(line.evaluation, Some(Evaluation::WinIn(1)));
/// engine.play(&line.moves[0])?;
/// assert_eq!(engine.result(), Some(GameResult::FirstPlayerWins));
/// # Ok::<(), damier::Error>(())
/// ```
pub struct Engine {
    core: Core,
}

/// Why a call was refused. Its message names the offending word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// The player who moves first from the game's start has won.
    FirstPlayerWins,
    /// The other player has won.
    SecondPlayerWins,
    /// Neither has.
    Draw,
}

/// What a position is worth to its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// An estimate, in which a man in draughts is worth 100.
    Score(i32),
    /// A forced win within this many plies.
    WinIn(u32),
    /// A forced loss within this many plies.
    LossIn(u32),
}

/// A line of play that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move to play, then the expected continuation.
    pub moves: Vec<String>,
    /// `None` for a move that was chosen without a score, as by `Strategy random`.
    pub evaluation: Option<Evaluation>,
    /// 1 for the best move; above 1 only with the option `MultiPV`.
    pub rank: usize,
    /// The nominal depth in plies.
    pub depth: u32,
    /// The positions visited so far.
    pub nodes: u64,
}

/// When a search ends: at the first limit reached, or after one second if none is set.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    go: Go,
    stop: Stop,
}

/// Ends searches from another thread, or from a search's callback. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signals>);

impl Stop {
    /// Ends every search that was given this flag, now and later. Each still returns a move.
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Limits {
    /// At most this many plies deep.
    pub fn depth(mut self, plies: u32) -> Self {
        self.go.depth = Some(plies);
        self
    }

    /// At most about this many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.go.nodes = Some(nodes);
        self
    }

    /// At most this long.
    pub fn time(mut self, time: Duration) -> Self {
        self.go.move_time = Some(time.as_millis().try_into().unwrap_or(i64::MAX));
        self
    }

    /// No longer than until the flag is raised. Alone, it lets the search run that long.
    pub fn until(mut self, stop: &Stop) -> Self {
        self.stop = stop.clone();
        self.go.nodes.get_or_insert(u64::MAX);
        self
    }
}

impl Engine {
    /// The named game at its start, such as `international`, `english`, `gomoku` or `rps`.
    pub fn new(game: &str) -> Result<Self, Error> {
        Core::new(game).map(|core| Self { core }).map_err(Error)
    }

    /// Sets an option, such as `Hash`, `Threads` or `Skill`. After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.core.set_option(name, value).map(drop).map_err(Error)
    }

    /// Returns to the start, and forgets earlier searches.
    pub fn new_game(&mut self) {
        self.core.new_game();
    }

    /// Starts from a FEN. After an error there is no position, so no move, until one is set.
    pub fn set_position(&mut self, fen: &str) -> Result<(), Error> {
        self.core.set_position(Some(fen), "").map_err(Error)
    }

    /// Plays moves separated by blanks: all of them, or none.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.core.play(moves).map_err(Error)
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.core.undo().map_err(Error)
    }

    /// The mover's moves. A draw by repetition or by a move count does not remove them.
    pub fn legal_moves(&self) -> Vec<String> {
        self.core.legal_moves()
    }

    /// The position as a FEN. Rock-paper-scissors has none.
    pub fn fen(&self) -> Option<String> {
        self.core.referee()?.fen()
    }

    /// The result by every rule, or `None` while the game goes on.
    pub fn result(&self) -> Option<GameResult> {
        self.core.outcome().map(|outcome| match outcome {
            Outcome::Win(Side::First) => GameResult::FirstPlayerWins,
            Outcome::Win(Side::Second) => GameResult::SecondPlayerWins,
            Outcome::Draw => GameResult::Draw,
        })
    }

    /// Chooses a move without playing it, and shows each line to `progress` on the way. It gives
    /// `None` if there is no legal move, and an error if the options do not suit the game.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut progress: impl FnMut(&Line) + Send,
    ) -> Result<Option<Line>, Error> {
        let mut result = Ok(None);
        workers::on_deep_stack(&mut || result = self.search_here(limits, &mut progress));
        result
    }

    fn search_here(
        &mut self,
        limits: &Limits,
        progress: &mut dyn FnMut(&Line),
    ) -> Result<Option<Line>, Error> {
        let (mut lines, mut failure) = (Vec::new(), None);
        let choice = self.core.think(&limits.go, &limits.stop.0, &mut |report| match report {
            Report::Line(info) => {
                let line = line(info);
                progress(&line);
                lines.push(line);
            }
            Report::Text(text) => log::debug!("{text}"),
            Report::Error(error) => failure = Some(Error(error)),
        });
        let chosen = choice.map(|choice| {
            let last = lines.into_iter().rfind(|line| line.moves.first() == Some(&choice.best));
            last.unwrap_or_else(|| line(Info { pv: vec![choice.best], ..Info::default() }))
        });
        failure.map_or(Ok(chosen), Err)
    }
}

fn line(info: Info) -> Line {
    let evaluation = info.score.map(|score| match score::plies_to_end(score) {
        None => Evaluation::Score(score),
        Some(plies) if score > 0 => Evaluation::WinIn(plies.unsigned_abs()),
        Some(plies) => Evaluation::LossIn(plies.unsigned_abs()),
    });
    let rank = info.rank.unwrap_or(1);
    Line { moves: info.pv, evaluation, rank, depth: info.depth, nodes: info.nodes }
}
