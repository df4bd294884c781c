//! `damier bench`

use anyhow::Result;

use super::say;
use crate::engine::bench;
use crate::search::MAX_DEPTH;

#[derive(clap::Args)]
pub struct Arguments {
    /// The depth to which each position is searched
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// With more than one thread the node count varies from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (nodes, time) = bench::run(arguments.depth, arguments.threads.into())?;
    say(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64()));
    Ok(())
}
