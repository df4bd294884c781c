//! `damier perft`

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::value_parser;

use crate::position::GameType;
use crate::search::perft::{Cache, MAX_DEPTH};
use crate::solver::perft;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game
    #[arg(long, default_value_t)]
    game: GameType,
    /// The position to count from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// The length of the lines to count, in plies
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Threads to count with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Memory for counts already made. 0 counts every line
    #[arg(long, value_name = "MB", default_value_t = 0, value_parser = value_parser!(u32).range(..=65_536))]
    hash: u32,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { game, fen, depth, threads, hash } = arguments;
    let cache = (hash > 0).then(|| Cache::new(hash as usize)).transpose();
    let cache = cache.map_err(|_| anyhow!("cannot allocate {hash} MB for --hash"))?;
    let root = super::position(game, fen.as_deref())?;
    let started = Instant::now();
    let leaves = perft::count(&root, depth, threads.into(), cache.as_ref())?;
    let speed = leaves as f64 / started.elapsed().as_secs_f64().max(1e-6);
    Ok(writeln!(std::io::stdout(), "{leaves} nodes {speed:.0} nps")?)
}
