//! The model of a board to play, study or solve on. It draws nothing, and has no engine, thread or
//! clock of its own: a front end shows it, and hands it moves, scores and elapsed time.
//!
//! A [`Board`] is a game tree with a cursor and a [`MovePicker`]. A [`LiveGame`] adds clocks and
//! endings to it, and an [`Attempt`] checks a solver's moves on it. A [`Collection`] holds the games
//! of a file.

mod attempt;
mod clock;
mod collection;
mod cursor;
mod editing;
mod error;
mod live_game;
mod outcome;
mod picker;
mod position_editor;
mod table_words;
#[cfg(test)]
mod tests;

pub use attempt::{Answer, Attempt};
pub use clock::TimeControl;
pub use collection::{
    Change, Collection, Continuation, Entry, Match, Movers, Openings, ReadOptions,
};
pub use cursor::Board;
pub use editing::PasteOutcome;
pub use error::BoardError;
pub use live_game::{LiveGame, PlayedMove};
pub use outcome::{DrawAnswer, EndReason, Outcome};
pub use picker::{Highlight, MovePicker, MoveSquares, Pick};
pub use position_editor::PositionEditor;
pub use table_words::table_words;
