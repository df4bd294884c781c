//! What the program asks of the operating system.

pub mod files;
pub mod interrupt;
pub mod progress;
