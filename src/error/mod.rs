//! Why a game, a position, a move or an option was refused.

use std::io::{self, Write};

mod rules;

pub use rules::{FenFault, MoveFault, SizeFault};

use crate::text::unknown;

/// A line on stderr. Work must go on even if nobody reads it.
pub fn remark(text: impl AsRef<str>) {
    let _ = io::stderr().write_all(format!("{}\n", text.as_ref()).as_bytes());
}

/// Why a call was refused. Its message names the offending word.
///
/// ```
/// use damier::{Error, GameType, Position};
///
/// let position = Position::from_fen(GameType::default(), "W:WK4:B13,20,32,37")?;
/// let Err(Error::AmbiguousMove { candidates, .. }) = position.parse_move("4x15") else {
///     panic!("two captures have these ends");
/// };
/// assert_eq!(candidates, ["4x27x38x15", "4x31x42x15"]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No game has this name.
    #[error("{}", unknown("game", name, *nearest))]
    UnknownGame {
        /// As it was given.
        name: String,
        /// The name of which it looks like a typo.
        nearest: Option<&'static str>,
    },
    /// The name is of a family of games, but its numbers give none of them.
    #[error("cannot play {name}: {reason}")]
    BadSize {
        /// As it was given.
        name: String,
        /// What the family allows.
        reason: SizeFault,
    },
    /// A FEN or a list of pieces is no position, for this reason.
    #[error("bad FEN: {0}")]
    BadFen(FenFault),
    /// A move cannot be read, or the rules forbid it.
    #[error("illegal move {text}: {reason}")]
    IllegalMove {
        /// As it was given.
        text: String,
        /// The rule that it breaks.
        reason: MoveFault,
    },
    /// Several captures fit what was written.
    #[error("ambiguous move {text}: it could be {}", candidates.join(" or "))]
    AmbiguousMove {
        /// As it was given.
        text: String,
        /// The first dozen, each with its path, then how many more there are.
        candidates: Vec<String>,
    },
    /// The last position that was set was bad, so there is none.
    #[error("cannot {action}: there is no position")]
    NoPosition {
        /// What was asked for.
        action: String,
    },
    /// An illegal move has lost the game, and has not been taken back.
    #[error("cannot play {text}: the game is forfeit")]
    Forfeit {
        /// The move that came after it.
        text: String,
    },
    /// The game is at its start.
    #[error("cannot undo: no move has been played")]
    NothingToUndo,
    /// No option has this name.
    #[error("{}", unknown("option", name, *nearest))]
    UnknownOption {
        /// As it was given.
        name: String,
        /// The name of which it looks like a typo.
        nearest: Option<&'static str>,
    },
    /// An option does not take this value.
    #[error("bad value \"{value}\" for {option}: {reason}")]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// As it was given.
        value: String,
        /// What the option takes, or what is wrong with the file.
        reason: String,
    },
    /// Files that the options name are left out, as this text says.
    #[error("{0}")]
    BadFile(String),
    /// The option `Strategy` asks for what this game lacks, as this text says.
    #[error("{0}: playing best")]
    NoStrategy(String),
}

impl Error {
    pub(crate) fn bad_fen(fault: impl Into<FenFault>) -> Self {
        Self::BadFen(fault.into())
    }

    pub(crate) fn illegal(text: impl Into<String>, reason: impl Into<MoveFault>) -> Self {
        Self::IllegalMove { text: text.into(), reason: reason.into() }
    }
}
