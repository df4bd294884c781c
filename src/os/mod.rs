//! What the program asks of the operating system.

pub mod files;
pub mod interrupt;
#[cfg(feature = "cli")]
pub mod process;
pub mod progress;
