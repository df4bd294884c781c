//! `damier check-engine`

use anyhow::Result;

use super::bad_usage;
use super::engines::{self, SPEC_HELP, TimeoutArguments};
use crate::arena::{self, CheckConfig};
use crate::position::GameType;

#[derive(clap::Args)]
#[command(after_help = SPEC_HELP)]
#[command(mut_arg("move_timeout", |timeout| timeout.default_value("10")))]
#[command(mut_arg("time_margin", |margin| margin.help("How late any answer may be [default: 1000]")))]
pub struct Arguments {
    /// The engine to check
    #[arg(long, value_name = "SPEC")]
    engine: String,
    /// The game that it plays
    #[arg(long, default_value_t)]
    game: GameType,
    /// Run only these checks, named as in the report
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    timeouts: TimeoutArguments,
}

pub fn run(Arguments { engine, game, only, timeouts }: Arguments) -> Result<()> {
    let engine = engines::spec("", &engine).map_err(bad_usage)?;
    let config = CheckConfig { engine, game, timeouts: timeouts.into(), only };
    arena::check_engine(&config.completed().map_err(bad_usage)?, &mut std::io::stdout())
}
