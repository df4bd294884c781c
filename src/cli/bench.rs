//! `damier bench`

use anyhow::Result;

use super::say;
use crate::engine::{Bench, Engine, TablePath};
use crate::os::progress;
use crate::position::GameType;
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
    let mut engine = Engine::for_game(GameType::default());
    engine.configure(|options| {
        options.threads = arguments.threads.into();
        // The bench uses no tables, so a damaged one in the data folder must not stop it.
        options.table_path = TablePath::Off;
    })?;
    let bar = progress::bar(1);
    let Bench { nodes, time } = engine.bench(arguments.depth, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?;
    bar.finish_and_clear();
    say(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64()));
    Ok(())
}
