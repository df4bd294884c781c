//! Damier for people at a terminal.

#[cfg(feature = "screen")]
pub mod play;
pub mod prompt;
#[cfg(feature = "screen")]
mod screen;
#[cfg(feature = "screen")]
pub mod study;
