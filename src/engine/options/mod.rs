//! The engine's options as typed values. `text` reads and writes them by name.

mod fault;
mod info;
mod text;
#[cfg(feature = "tune")]
mod tunable;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub use fault::{DataFault, OptionFault};
pub use info::{OptionInfo, OptionType};

use crate::search::skill;

/// How a move is chosen. Not every game has every strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The full search, or the full predictor in rock-paper-scissors.
    Best,
    /// A uniform choice.
    Random,
    /// The textbook search of every move.
    Minimax,
    /// The textbook search with cut-offs.
    AlphaBeta,
    /// Minasi's history matching, in rock-paper-scissors.
    Minasi,
    /// The model in [`Options::model_file`], with no search.
    Learned,
}

impl Strategy {
    /// Every strategy, the default first.
    pub const ALL: &[Self] =
        &[Self::Best, Self::Random, Self::Minimax, Self::AlphaBeta, Self::Minasi, Self::Learned];
    const NAMES: &[&str] = &["best", "random", "minimax", "alphabeta", "minasi", "learned"];

    /// Its value in the option `Strategy`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Which evaluation of draughts is used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvalSource {
    /// The weights given to [`Engine::add_asset`](crate::Engine::add_asset), or else the built-in ones.
    Network,
    /// A few terms written by hand: much weaker, and in need of no weights.
    Handwritten,
    /// The count of the pieces.
    Material,
    /// A weights file. It needs the feature `files`.
    File(PathBuf),
}

/// Where endgame tables come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TablePath {
    /// The built-in or added tables and, with the feature `files`, those in the user's data folder.
    Default,
    /// The built-in or added tables, and those in this folder. It needs the feature `files`.
    Folder(PathBuf),
    /// No tables at all.
    Off,
}

/// An engine's settings. [`OptionInfo`] has their names in the protocols, and their ranges.
///
/// ```
/// use damier::{Engine, GameType, Options, TablePath};
///
/// let mut options = Options::default();
/// options.threads = 2;
/// options.set("tablepath", "none")?;
/// assert_eq!((options.get("Threads")?, &options.table_path), ("2".into(), &TablePath::Off));
///
/// let mut engine = Engine::for_game(GameType::default());
/// engine.set_options(options)?;
/// assert!(engine.configure(|options| options.skill = 11).is_err());
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Megabytes for the transposition table.
    pub hash_mb: usize,
    /// Search threads. Where the system has none to give, one searches.
    pub threads: usize,
    /// How many of the best moves get a [`Line`](crate::Line).
    pub multi_pv: usize,
    /// Whether the native protocol's `bestmove` names the expected reply.
    pub ponder: bool,
    /// The time that each move loses on its way to the clock.
    pub move_overhead: Duration,
    /// Decides all random choices. Zero draws a seed from the system for each game.
    pub seed: u64,
    /// From 1 to [`Self::FULL_SKILL`]. Below that the engine looks less far and makes mistakes.
    pub skill: u8,
    /// How moves are chosen.
    pub strategy: Strategy,
    /// The evaluation of draughts.
    pub eval: EvalSource,
    /// The model for [`Strategy::Learned`]. It needs the feature `files`.
    pub model_file: Option<PathBuf>,
    /// The endgame tables of draughts.
    pub table_path: TablePath,
    /// Whether the opening book answers searches that are limited by time alone.
    pub own_book: bool,
    /// A book in place of the built-in or added one. It needs the feature `files`.
    pub book_file: Option<PathBuf>,
    /// For how many plies `book_margin` holds. After them only the best book move is played.
    pub book_plies: u16,
    /// How far below the best a book move may score.
    pub book_margin: u16,
}

impl Options {
    /// The `skill` at which the engine plays its best.
    pub const FULL_SKILL: u8 = skill::FULL;
}

const DEFAULTS: Options = Options {
    hash_mb: 32,
    threads: 1,
    multi_pv: 1,
    ponder: false,
    move_overhead: Duration::from_millis(10),
    seed: 0,
    skill: Options::FULL_SKILL,
    strategy: Strategy::Best,
    eval: EvalSource::Network,
    model_file: None,
    table_path: TablePath::Default,
    own_book: false,
    book_file: None,
    book_plies: 10,
    book_margin: 4,
};

impl Default for Options {
    fn default() -> Self {
        DEFAULTS
    }
}
