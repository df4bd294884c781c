//! Going over a game with the engine: its mistakes, and the positions that make exercises.
//!
//! An `examiner` gives the value of a position with the line that earns it, and `tactics` tells
//! whether such a line is a combination. On those, `judge` finds the mistakes and `puzzle` the
//! exercises. `annotate` writes the findings into a game, and takes them out again.

mod annotate;
mod examiner;
mod judge;
mod puzzle;
mod tactics;

pub use annotate::is_finding;
pub use examiner::Examiner;
pub use judge::{Analysis, Flaw, JudgedMove, Severity, chances};
pub use puzzle::Puzzle;
