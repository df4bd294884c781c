//! Making opening books: from Damier's own searches, or from people's games.

mod build;
mod graph;
mod import;

pub use build::Builder;
pub use import::Importer;
