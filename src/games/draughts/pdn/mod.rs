//! Portable Draughts Notation: reading files as people save them, and writing PDN 3.0.

mod game_type;
mod write;

pub use write::{Item, PdnGame};
