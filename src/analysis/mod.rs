//! What can be learned from games, and how it is shown.
//!
//! The `analyser` gives the value of a position with the line that earns it, and `tactics` tells
//! what such a line does. On those two stand the `review` of a game and its `puzzles`. A `diagram`
//! draws a position. The program's `report` and `sheet` are web pages.

mod analyser;
pub mod board;
mod diagram;
mod markup;
#[cfg(feature = "cli")]
mod page;
mod puzzles;
#[cfg(feature = "cli")]
pub mod report;
mod review;
#[cfg(feature = "cli")]
pub mod sheet;
mod tactics;

pub use analyser::ReviewError;
pub use diagram::{Diagram, Palette};
pub use puzzles::{Difficulty, Puzzle, PuzzleFinder, PuzzleSet};
pub use review::{
    DiagramVerdict, Fault, PlayerSummary, Review, ReviewedMove, Severity, is_as_good,
    is_review_comment, winning_chances,
};
