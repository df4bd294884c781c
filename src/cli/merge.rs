//! `damier merge`

use std::path::PathBuf;

use anyhow::Result;

use crate::arena::{self, MergeConfig};

#[derive(clap::Args)]
pub struct Arguments {
    /// The --out files of the shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add up the games that are there, even if shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    /// Count different builds of an engine as one
    #[arg(long)]
    allow_changed: bool,
    /// Add the games that it lacks to a PDN file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Replace the --pdn file if it holds something other than PDN
    #[arg(long, requires = "pdn")]
    force: bool,
}

pub fn run(Arguments { files, partial, allow_changed, pdn, force }: Arguments) -> Result<()> {
    let config =
        MergeConfig { files, pdn, force, is_partial: partial, allows_changes: allow_changed };
    super::matches::print_summary(arena::merge(&config)?)
}
