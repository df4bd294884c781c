//! What the program asks of the operating system.

pub mod interrupt;
pub mod progress;
