//! Why a board or a collection refuses something.

use crate::Error;
use crate::error::MoveFault;
use crate::pdn::PdnError;

/// Why a [`Board`](crate::Board), a [`LiveGame`](crate::LiveGame) or a
/// [`Collection`](crate::Collection) refused a call, which then changed nothing. Its message is fit
/// for a status line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A typed move or a position breaks the rules.
    #[error(transparent)]
    Rules(#[from] Error),
    /// The picked squares break this rule.
    #[error("{0}")]
    IllegalPick(MoveFault),
    /// An empty square was picked before any piece.
    #[error("pick the piece to move first")]
    NoPiecePicked,
    /// The square of this name is occupied.
    #[error("{0} is taken")]
    SquareTaken(String),
    /// No domino of the mover's can cover the square of this name.
    #[error("no domino of yours fits on {0}")]
    NoDominoFits(String),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// Moves have been taken back, and could still be redone.
    #[error("go to the end of the game first")]
    NotAtEnd,
    /// The call needs a move, and the cursor is before the first.
    #[error("go to a move first")]
    AtStart,
    /// Neither the last move nor the next has an alternative.
    #[error("there is no variation here")]
    NoVariation,
    /// The cursor is in no variation.
    #[error("this is the main line")]
    MainLine,
    /// This text is no move number.
    #[error("type a move's number, as in 12 or 12..., not {0}")]
    BadMoveNumber(String),
    /// The game has no move of this number.
    #[error("there is no move {0}")]
    NoSuchMove(String),
    /// The game has not been edited.
    #[error("this game has no edit to undo")]
    NothingToUndo,
    /// This text is no result.
    #[error("a result is the first player's points and the second's, as in 2-0, or *, not {0}")]
    BadResult(String),
    /// This text is no time control.
    #[error("a clock is seconds+increment, such as 300+3, not {0}")]
    BadTimeControl(String),
    /// Pasted text cannot be read.
    #[error("{}", .0.cause)]
    BadPaste(PdnError),
    /// The game's `DamierFormat` is unknown to this release.
    #[error("the game was saved by a later release of Damier")]
    NewerFormat,
    /// The game is one without a board.
    #[error("rock-paper-scissors has no board to study")]
    NoBoard,
    /// The edited game would not read back from PDN, for this reason.
    #[error("a file could not hold that: {0}")]
    Unwritable(String),
    /// A file cannot be decoded, for this reason.
    #[error("{0}")]
    Undecodable(String),
    /// A file has text, but no record.
    #[error("it holds no game")]
    NoGames,
    /// A file is longer than [`Collection::MAX_BYTES`](crate::Collection::MAX_BYTES).
    #[error("it is larger than 1 GiB: take a part of it with damier pdn find")]
    TooLarge,
    /// A record of a collection cannot be read.
    #[error("record {number}: {cause}")]
    UnreadableRecord {
        /// Its place, from 1.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The record of this number would read differently once the collection is written.
    #[error("record {0} would not read back as it is now: delete it, or save a filtered list")]
    RecordWouldChange(usize),
}
