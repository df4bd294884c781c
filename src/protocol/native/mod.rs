//! The native protocol: UGI, which also answers to UCI. `protocol.md` is its manual.
//!
//! Commands and replies can each be both parsed and written, so a client uses the same code.

mod command;
mod cutechess;
mod go;
pub mod help;
mod printer;
mod reply;
#[cfg(test)]
mod tests;
mod words;

pub use command::{QUERIES, parse_line, write_request};
pub use go::KEYWORDS as GO_KEYWORDS;
pub use help::COMMANDS;
pub use printer::NativePrinter;
pub use reply::{Info, Reply};
