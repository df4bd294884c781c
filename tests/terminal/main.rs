//! What people do by hand: the prompt and the boards, in a pseudo-terminal.

#[cfg(all(unix, feature = "screen"))]
mod archive;
#[cfg(all(unix, feature = "screen"))]
mod board;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod prompt;
#[cfg(unix)]
mod pty;
mod public_api;
#[cfg(all(unix, feature = "screen"))]
mod study;
