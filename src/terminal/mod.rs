//! Damier for people at a terminal.
//!
//! `play`, `study` and `screen` use only the library's public API, and `os` for files and signals.

mod game_file;
#[cfg(feature = "screen")]
pub mod play;
pub mod prompt;
#[cfg(feature = "screen")]
mod screen;
#[cfg(feature = "screen")]
pub mod study;
