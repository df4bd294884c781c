pub use crate::analysis::{
    Diagram, DiagramVerdict, Difficulty, Fault, Palette, PlayerSummary, Puzzle, PuzzleFinder,
    PuzzleSet, Review, ReviewError, ReviewedMove, Severity, is_as_good, is_review_comment,
    winning_chances,
};
