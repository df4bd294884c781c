//! The work behind the subcommands.

mod adam;
pub mod analyse;
pub mod arena;
pub mod batch;
pub mod bench;
pub mod book;
pub mod learn;
pub mod page;
pub mod perft;
pub mod progress;
pub mod puzzles;
pub mod shard;
pub mod solve;
pub mod tablegen;
pub mod train;
