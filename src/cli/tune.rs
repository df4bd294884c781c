//! `damier tune`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::bad_usage;
use super::engines::{self, LimitArguments, SPEC_HELP, TimeoutArguments};
use super::matches::{AdjudicationArguments, OpeningArguments, print_summary};
use crate::arena::shard::Shard;
use crate::arena::{self, MatchConfig, Parameter, Tournament};
use crate::position::GameType;

const EXAMPLE: &str = "\
Example:
  damier tune --engine cmd=./mine --parameters margins.csv --games 40000 --tc 1+0.01 --folder margins";

#[derive(clap::Args)]
#[command(after_help = format!("{SPEC_HELP}\n\n{EXAMPLE}"))]
pub struct Arguments {
    /// The engine, which plays itself
    #[arg(long, value_name = "SPEC", default_value = "", hide_default_value = true)]
    engine: String,
    /// The options to tune, one a line: NAME, int or float, START, MIN, MAX, STEP, RATE
    #[arg(long, value_name = "FILE", required = !cfg!(feature = "tune"))]
    parameters: Option<PathBuf>,
    /// The game to play
    #[arg(long, default_value_t)]
    game: GameType,
    /// The games of the whole run, over all its shards
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2..=10_000_000))]
    games: u64,
    /// The folder for the results. The same command then resumes the run
    #[arg(long, value_name = "FOLDER")]
    folder: PathBuf,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the openings and the perturbations
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only share I of N, counting from 1. Shards learn from each other through --folder
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
    #[command(flatten, next_help_heading = "Limit")]
    limit: LimitArguments,
    #[command(flatten, next_help_heading = "Faults")]
    timeouts: TimeoutArguments,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArguments,
    #[command(flatten, next_help_heading = "Adjudication")]
    adjudication: AdjudicationArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let parameters = match &arguments.parameters {
        Some(path) => arena::read_parameters(path)?,
        None => search_parameters(arguments.game),
    };
    let folder = arguments.folder.clone();
    let config = arguments.config().and_then(MatchConfig::completed).map_err(bad_usage)?;
    if let Some(both) = parameters.iter().find(|it| config.engines[0].sets_option(&it.name)) {
        return Err(bad_usage(format!("{} is to be tuned, but --engine sets it", both.name)));
    }
    print_summary(arena::tune(&config, &parameters, &folder)?)
}

/// The numbers of Damier's own search, as they stand for this game.
fn search_parameters(game: GameType) -> Vec<Parameter> {
    /// Several times fishtest's, as runs on a few cores are short.
    const RATE: f64 = 0.008;
    let set = game.variant().map(|variant| variant.tuning_set()).unwrap_or_default();
    let tunables = crate::search::TUNABLES.iter().filter(|tunable| tunable.step > 0);
    Vec::from_iter(tunables.map(|tunable| Parameter {
        name: tunable.name.into(),
        is_whole: true,
        start: tunable.values[set as usize].into(),
        min: tunable.min.into(),
        max: tunable.max.into(),
        step: tunable.step.into(),
        rate: RATE,
    }))
}

impl Arguments {
    fn config(self) -> Result<MatchConfig> {
        Ok(MatchConfig {
            game: self.game,
            games: self.games,
            engines: vec![engines::spec("", &self.engine)?; 2],
            limit: self.limit.limit()?,
            tournament: Tournament::RoundRobin,
            openings: self.openings.source(),
            seed: self.seed,
            timeouts: self.timeouts.into(),
            adjudication: self.adjudication.into(),
            sprt: None,
            concurrency: self.concurrency,
            shard: self.shard,
            out: None,
            pdn: None,
            log: None,
            force: false,
            event: None,
            allows_changes: false,
        })
    }
}
