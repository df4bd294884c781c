//! Damier, a game engine for draughts, m,n,k games, Domineering and rock-paper-scissors.
//!
//! | For | Start at |
//! |---|---|
//! | The games, their boards and their squares' names | [`GameType`] |
//! | Pieces, legal moves, history and endings | [`Position`], [`Move`] |
//! | Searches, static scores, book moves and table values | [`Engine`], [`Limits`], [`Options`] |
//! | An engine on another thread, or behind a protocol | [`BackgroundEngine`], [`TextSession`] |
//! | Games with variations and notes, and PDN | [`GameTree`], [`PdnReader`], [`Filter`] |
//! | Mistakes, puzzles and pictures | [`Review`], [`PuzzleFinder`], [`Diagram`] |
//! | A board to play, study or solve on | [`Board`], [`LiveGame`], [`Attempt`], [`Collection`] |
//!
//! ```
//! use damier::{Engine, GameTree, GameType, Limits, Position};
//!
//! let game: GameType = "tictactoe".parse()?;
//! let (mut engine, mut position) = (Engine::for_game(game), Position::new(game));
//! while let Some(best) = engine.think(&position, &Limits::default().depth(9), |_| {}) {
//!     position.play(best.mv)?;
//! }
//! let mut record = GameTree::new(&position);
//! record.set_result(position.ending().map(|ending| ending.result()));
//! assert!(record.to_string().contains("[Result \"1/2-1/2\"]"));
//! # Ok::<(), damier::Error>(())
//! ```

// The lower layers hold a few things that only the full screen asks for.
#![cfg_attr(not(feature = "screen"), allow(dead_code, unused_imports))]
// The printing macros panic once their reader has gone, and take unsaved work with them.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

// `docs/architecture.md` has the layers, and which of them may import which.
mod analysis;
#[cfg(feature = "cli")]
mod arena;
mod assets;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod engine;
mod error;
mod files;
mod games;
#[cfg(feature = "cli")]
mod os;
mod pdn;
mod position;
mod protocol;
mod search;
#[cfg(feature = "cli")]
mod solver;
#[cfg(feature = "cli")]
mod terminal;
mod text;
#[cfg(feature = "cli")]
mod training;
mod types;
mod workers;

// The tests compile it too, so that it cannot fall behind unseen.
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzz;

pub use analysis::board::{
    Answer, Attempt, Board, BoardError, Change, Collection, Continuation, DrawAnswer, EndReason,
    Entry, Highlight, LiveGame, Match, MovePicker, MoveSquares, Movers, Openings, Outcome,
    PasteOutcome, Pick, PlayedMove, PositionEditor, ReadOptions, TimeControl, table_words,
};
pub use analysis::{
    Diagram, DiagramVerdict, Difficulty, Fault, Palette, PlayerSummary, Puzzle, PuzzleFinder,
    PuzzleSet, Review, ReviewError, ReviewedMove, Severity, is_as_good, is_review_comment,
    winning_chances,
};
#[cfg(feature = "cli")]
pub use arena::OwnCommand;
pub use assets::Asset;
#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_command_line_with};
pub use engine::{
    BackgroundEngine, Bench, BestMove, BookMove, Engine, EvalSource, Forecast, Job, Limits, Line,
    OptionInfo, OptionType, Options, Report, Stop, Strategy, TablePath,
};
pub use error::{DataFault, Error, FenFault, ForbiddenShape, MoveFault, OptionFault, SizeFault};
pub use files::{DecodedText, Encoding, UnknownEncoding};
#[cfg(feature = "cli")]
pub use files::{FileError, FileFault};
pub use games::draughts::book::BookResults;
pub use games::draughts::endgame::{TableCost, TableValue};
pub use games::rps::{Tally, Throw};
pub use pdn::{
    Element, Filter, FilterError, GameTree, MAX_PASTE, Naming, NodeId, Note, Paste, PdnError,
    PdnErrorKind, PdnReader, Placement, PlayerName, Searchable, Skim, Summary, WantedResult, date,
    looks_pasted, notes, record_separator, result_named_by, result_text, with_number,
};
pub use position::{Checkpoint, Ending, GameKind, GameType, Move, Position};
pub use protocol::{SessionHost, TextSession};
#[cfg(feature = "cli")]
pub use training::{SelfPlayFile, SelfPlayGame, SelfPlayPly};
pub use types::{Evaluation, GameResult, Piece, Side, Square, UnknownSquare};
