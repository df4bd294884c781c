//! A game in progress, whichever game it is.

use std::fmt;

use crate::game::{NotationError, Outcome, Side};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// No move is left: a side is blocked or beaten, the board is full, or the last round is over.
    PlayedOut,
    Repetition,
    MoveCount,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::PlayedOut => "played to the end",
            Self::Repetition => "repetition",
            Self::MoveCount => "move-count rule",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: Reason,
}

/// Keeps a game's history and applies its rules. A call that fails changes nothing.
pub trait Referee: Send {
    /// The game's name in the catalog, in its usual spelling.
    fn game(&self) -> &str;

    /// Forgets all moves, and starts from a FEN or else from the game's own start.
    fn set_start(&mut self, fen: Option<&str>) -> Result<(), NotationError>;

    /// Plays one move, in any spelling. A draw by rule does not stop further moves.
    fn play(&mut self, text: &str) -> Result<(), NotationError>;

    /// Takes back the last move, if there is one. It must be cheap: managers cause it every ply.
    fn undo(&mut self) -> bool;

    /// How many moves were played since the start.
    fn plies(&self) -> usize;

    /// The last move in its usual spelling.
    fn last_move(&self) -> Option<String>;

    fn legal_moves(&self) -> Vec<String>;

    fn side(&self) -> Side;

    /// The result by every rule, or `None` while the game goes on.
    fn ending(&self) -> Option<Ending>;

    /// The current position, in games that have a notation for it.
    fn fen(&self) -> Option<String>;

    /// The position drawn in plain text. No line has a trailing blank.
    fn diagram(&self) -> String;

    /// The side that `wtime` belongs to.
    fn white(&self) -> Side {
        Side::First
    }

    /// In a game of simultaneous moves, the text that stands for p1's move while p2 chooses.
    /// [`Self::play`] takes it as a move, and then refuses every other until it is taken back.
    fn hidden_move(&self) -> Option<&'static str> {
        None
    }
}
