//! `damier merge`

use std::path::PathBuf;

use super::Failure;
use crate::tools::arena;

#[derive(clap::Args)]
pub struct Arguments {
    /// The --out files of the shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add up the games that are there, even if shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    /// Add the games to a PDN file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
}

pub fn run(Arguments { files, partial, pdn }: Arguments) -> Result<(), Failure> {
    super::matches::announce(arena::merge(&files, pdn.as_deref(), partial)?)
}
