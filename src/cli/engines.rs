//! The arguments that `match`, `suite` and `check-engine` share: an engine, its limit and its timeouts.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::value_parser;

use crate::arena::{self, EngineLimit, Spec, TimeControl, Timeouts};

pub const SPEC_HELP: &str = "\
SPEC is KEY=VALUE words. Quote a value that has blanks.
  cmd=PROGRAM arg=WORD dir=FOLDER  What to start. Without cmd, it is Damier itself
  name=NAME                        Its name in the results
  proto=ugi|uci|hub|hub1|dxp       What it speaks (ugi unless given)
  option.NAME=VALUE                An engine option or Hub parameter
  hidden-options                   Send options that it does not declare, too
  ponder                           Let it think on the opponent's time
  tc= movetime= st= nodes= depth=  Its own limit, in place of the common one
  timemargin=MS                    Its own --time-margin
  role=listen|connect port= host=  DXP: the runner's end; {port} in an arg is the port
  chat=TEXT                        DXP: sent before each game";

/// Reads an `--engine`, with other words put before its own.
pub fn spec(before: &str, words: &str) -> Result<Spec> {
    let spec = format!("{before} {words}").parse();
    spec.map_err(|cause| anyhow!("in --engine {words:?}: {cause}"))
}

/// A clock, or `inf` for none.
#[derive(Clone)]
struct ClockArgument(Option<TimeControl>);

#[derive(clap::Args)]
pub struct LimitArguments {
    /// A clock in seconds: 10+0.1 has an increment, 40/60 gives a minute for every 40 moves
    #[arg(long, value_name = "CLOCK")]
    #[arg(value_parser = |text: &str| TimeControl::or_none(text).map(ClockArgument))]
    tc: Option<ClockArgument>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

impl LimitArguments {
    pub fn limit(self) -> Result<EngineLimit> {
        let Self { tc, movetime, nodes, depth } = self;
        let control = tc.and_then(|clock| clock.0);
        let given = [control.is_some(), movetime.is_some(), nodes.is_some(), depth.is_some()];
        if given.into_iter().filter(|&is_given| is_given).count() > 1 {
            bail!("give one of --tc, --movetime, --nodes and --depth; a SPEC can combine them");
        }
        let move_time = movetime.map(|time| Duration::from_millis(time.into()));
        Ok(EngineLimit { control, move_time, nodes, depth })
    }
}

#[derive(clap::Args)]
pub struct TimeoutArguments {
    /// How far an engine may overstep its time [default: 100 on a clock, 1000 on a move time]
    #[arg(long, value_name = "MS")]
    time_margin: Option<u32>,
    /// How long an engine may take to start, or to get ready for a game
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = arena::seconds)]
    start_timeout: Duration,
    /// How long a move may take when only nodes or depth limit it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = arena::seconds)]
    move_timeout: Duration,
}

impl From<TimeoutArguments> for Timeouts {
    fn from(
        TimeoutArguments { time_margin, start_timeout, move_timeout }: TimeoutArguments,
    ) -> Self {
        Self { margin_ms: time_margin, start_timeout, move_timeout }
    }
}
