//! `damier suite`

use std::path::PathBuf;

use anyhow::Result;

use super::bad_usage;
use super::engines::{self, LimitArguments, SPEC_HELP, TimeoutArguments};
use crate::arena::{self, SuiteConfig};
use crate::files::Encoding;
use crate::position::GameType;

#[derive(clap::Args)]
#[command(after_help = SPEC_HELP)]
pub struct Arguments {
    /// PDN set-ups with their solutions, or lines of `FEN bm MOVE...;` or `FEN am MOVE...;`
    file: PathBuf,
    /// The engine to test [default: Damier]
    #[arg(long, value_name = "SPEC", default_value = "", hide_default_value = true)]
    engine: String,
    /// The game of the positions [default: what a PDN file says, or international]
    #[arg(long)]
    game: Option<GameType>,
    /// The file's encoding, such as cp1250 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Add every line to and from the engine to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Limit")]
    limit: LimitArguments,
    #[command(flatten, next_help_heading = "Faults")]
    timeouts: TimeoutArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let config = arguments.config().and_then(SuiteConfig::completed).map_err(bad_usage)?;
    arena::run_suite(&config)
}

impl Arguments {
    fn config(self) -> Result<SuiteConfig> {
        let Self { file, engine, game, encoding, log, limit, timeouts } = self;
        let (engine, limit) = (engines::spec("", &engine)?, limit.limit()?);
        Ok(SuiteConfig { file, encoding, game, engine, limit, timeouts: timeouts.into(), log })
    }
}
