//! What can be learned from games: their review, and the reports and puzzles that show it.

pub mod board;
pub mod page;
pub mod puzzles;
pub mod report;
pub mod review;
