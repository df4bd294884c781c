//! `damier selfplay`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};

use super::{draughts_variant, say};
use crate::arena::shard::Shard;
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator};
use crate::training::SelfPlay;
use crate::workers::all_cores;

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
    #[command(flatten)]
    search: SearchArguments,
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

/// How each move is searched.
#[derive(clap::Args)]
pub struct SearchArguments {
    /// Start no deeper search of a move after about this many nodes
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub nodes: u64,
    /// Also use the endgame tables in this folder [default: only the built-in ones]
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
}

impl SearchArguments {
    pub fn tables(&self, variant: &'static Variant) -> Result<Tables> {
        tables_with(self.tables.as_deref(), variant)
    }
}

/// The built-in tables, and those of a `--tables` folder.
pub fn tables_with(folder: Option<&Path>, variant: &'static Variant) -> Result<Tables> {
    let mut tables = Tables::built_in(variant);
    if let Some(folder) = folder {
        crate::files::in_file(folder, || Ok(folder.read_dir()?))?;
        if let Some(error) = tables.load_folder(folder).pop() {
            bail!(error);
        }
    }
    Ok(tables)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { game: variant, out, games, eval, search, seed, shard, threads } = arguments;
    let evaluator = Evaluator::named(eval.as_deref().unwrap_or(""), variant)?;
    let knowledge = &DraughtsKnowledge { evaluator, tables: search.tables(variant)? };
    let (nodes, threads) = (search.nodes, threads.map_or_else(all_cores, usize::from));
    let started = Instant::now();
    let tally = SelfPlay { variant, knowledge, games, nodes, seed, shard, threads }.fill(&out)?;
    let per_hour = tally.games as f64 * 3600.0 / started.elapsed().as_secs_f64();
    say(format_args!(
        "games {} new {} draws {} plies {} per-hour {per_hour:.0}",
        tally.earlier_games + tally.games,
        tally.games,
        tally.draws,
        tally.plies
    ));
    Ok(())
}
