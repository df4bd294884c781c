//! What people do by hand: the prompt and the board in a pseudo-terminal, and PDN files.

#[cfg(all(unix, feature = "screen"))]
mod archive;
#[cfg(all(unix, feature = "screen"))]
mod board;
#[path = "../common/mod.rs"]
mod common;
mod pdn;
#[cfg(unix)]
mod prompt;
#[cfg(unix)]
mod pty;
mod public_api;
#[cfg(all(unix, feature = "screen"))]
mod study;
