//! Why a game, a position, a move or an option was refused.

use std::io::{self, Write};
use std::path::PathBuf;

mod rules;

pub use crate::engine::options::{DataFault, OptionFault};
pub use rules::{FenFault, ForbiddenShape, MoveFault, SizeFault};

use crate::text::unknown;
use crate::{Asset, GameType, Strategy};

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
        reason: OptionFault,
    },
    /// A file that an option names is left out.
    #[error("{option} {}: {reason}", path.display())]
    BadFile {
        /// The option's name.
        option: &'static str,
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: DataFault,
    },
    /// The bytes given to [`Engine::add_asset`](crate::Engine::add_asset) are refused.
    #[error("cannot load the {asset} of {game}: {reason}")]
    BadAsset {
        /// The game that they were given for.
        game: GameType,
        /// What they were given as.
        asset: Asset,
        /// What is wrong with them.
        reason: DataFault,
    },
    /// The engine cannot play without this, which is neither built in nor added.
    #[error("the engine lacks the {asset} of {game}")]
    MissingAsset {
        /// The game that needs it.
        game: GameType,
        /// What it needs.
        asset: Asset,
    },
    /// The game has no such strategy, and is played by [`Strategy::Best`].
    #[error("{game} has no Strategy {strategy}: playing best")]
    NoStrategy {
        /// The game.
        game: GameType,
        /// What was asked for.
        strategy: Strategy,
    },
    /// [`Strategy::Learned`] has no model, so the game is played by [`Strategy::Best`].
    #[error("Strategy learned has no model of {game} from a ModelFile: playing best")]
    NoModel {
        /// The game.
        game: GameType,
    },
    /// The transposition table is smaller than was asked for.
    #[error("Hash is {wanted_mb}, but the system grants only {granted_mb} MB, which are used")]
    LowMemory {
        /// The option's value.
        wanted_mb: usize,
        /// The table's size.
        granted_mb: usize,
    },
    /// A search, or a job of a [`BackgroundEngine`](crate::BackgroundEngine), has panicked.
    #[error("the engine failed; this is a bug in Damier")]
    EngineFailed,
    /// Two or more files are left out.
    #[error("{}", Vec::from_iter(.0.iter().map(Self::to_string)).join("; "))]
    Several(Vec<Error>),
}

impl Error {
    /// The one error that stands for all of `errors`, if there are any.
    pub(crate) fn all_of(mut errors: Vec<Self>) -> Result<(), Self> {
        match errors.len() {
            0 => Ok(()),
            1 => Err(errors.remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }

    pub(crate) fn bad_fen(fault: impl Into<FenFault>) -> Self {
        Self::BadFen(fault.into())
    }

    pub(crate) fn illegal(text: impl Into<String>, reason: impl Into<MoveFault>) -> Self {
        Self::IllegalMove { text: text.into(), reason: reason.into() }
    }
}
