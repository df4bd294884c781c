//! Shows the analysis of games: as text for the terminal, and as a web page.

mod report;
mod section;
mod summary;

pub use report::Report;
pub use summary::summary;
