//! What a client can ask of a session, and what it hears back, in no protocol's words.

use super::Go;
use crate::engine::{BestMove, Line};
use crate::position::{GameType, Move, Position};
use crate::types::{Evaluation, GameResult};

/// Which greeting a client sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handshake {
    Ugi,
    Uci,
    Hub,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstToMove,
    GameOver,
    Result,
    Moves,
    Fen,
    Eval,
    Table,
    Book,
}

/// Requests are served in order. Only `Stop`, `PonderHit` and `IsReady` overtake a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Hello(Handshake),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A FEN or else the start, then moves separated by blanks.
    Position {
        fen: Option<String>,
        moves: String,
    },
    /// A position that the wire has read by itself, as one that knows the game can.
    SetUp(Position),
    /// A position that the wire could not read: it gives this error and leaves no position.
    BadPosition(String),
    /// Moves separated by blanks, played all or not at all.
    Moves(String),
    Undo,
    Go(Go),
    Perft(u32),
    /// Ends every search asked for so far.
    Stop,
    PonderHit,
    Query(Query),
    Diagram,
    /// Comes back in its turn as [`Event::Say`], for what a wire answers by itself.
    Say(String),
    /// Comes back in its turn as [`Event::Error`].
    Refuse(String),
    /// Acts as `Stop`, and is the last request served.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is no position, or it has no such thing.
    None,
    Truth(bool),
    Result(GameResult),
    Moves(Vec<Move>),
    Fen(String),
    Score(Evaluation),
    /// The mover's value in the endgame tables against a draw: `Greater` is a win.
    Table(std::cmp::Ordering),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The answer to a greeting, with the current game.
    Hello {
        handshake: Handshake,
        game: GameType,
    },
    Ready,
    /// An option was accepted. The name is spelt as it is declared.
    OptionSet {
        name: &'static str,
        value: String,
    },
    /// Opens each `Go`.
    Thinking {
        game: GameType,
        /// Whether several lines were asked for.
        is_multi_pv: bool,
    },
    Info(Line),
    /// A remark, on one line.
    Text(String),
    /// Closes each `Go`. It holds a move to ponder on only while the option `Ponder` is on.
    BestMove(Option<BestMove>),
    PerftMove {
        mv: Move,
        leaves: u64,
    },
    PerftTotal(u64),
    Answer(Answer),
    /// Lines to print as they are.
    Say(String),
    Error(String),
}
