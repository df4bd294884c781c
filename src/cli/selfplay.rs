//! `damier selfplay`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use super::{Failure, all_cores, draughts_variant};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::tools::shard::Shard;
use crate::tools::train::{Plan, play_games};

#[derive(clap::Args)]
pub struct Arguments {
    /// The draughts variant
    #[arg(long, default_value = "international", value_parser = draughts_variant)]
    game: &'static Variant,
    /// The file to fill. The same command takes it up again, also with more games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games, over all shards
    #[arg(long, value_name = "N")]
    games: u64,
    /// A weights file, `material` or `handwritten` [default: the built-in weights]
    #[arg(long, value_name = "FILE")]
    eval: Option<String>,
    /// Start no deeper search of a move after this many nodes
    #[arg(long, value_name = "N", default_value_t = 600)]
    nodes: u64,
    /// Decides the random moves. Give each generation its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { game: variant, out, games, eval, nodes, seed, shard, threads } = arguments;
    let evaluation = DraughtsKnowledge::named(eval.as_deref().unwrap_or(""), variant)?;
    let threads = threads.map_or_else(all_cores, usize::from);
    let started = Instant::now();
    let tally =
        play_games(&Plan { variant, evaluation, games, nodes, seed, shard, threads, out: &out })?;
    let per_hour = tally.games as f64 * 3600.0 / started.elapsed().as_secs_f64();
    println!(
        "games {} new {} draws {} plies {} per-hour {per_hour:.0}",
        tally.earlier_games + tally.games,
        tally.games,
        tally.draws,
        tally.plies
    );
    Ok(())
}
