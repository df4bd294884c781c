pub use crate::analysis::{
    Diagram, DiagramVerdict, Difficulty, Fault, Palette, PlayerSummary, Puzzle, PuzzleFinder,
    PuzzleSet, Review, ReviewError, ReviewedMove, Severity, is_as_good, is_review_comment,
    winning_chances,
};
#[cfg(feature = "cli")]
pub use crate::{arena::OwnCommand, cli::run_command_line_with};
