//! `damier pdn`: checks PDN files, writes them again as PDN 3.0, and finds games in them.

mod clean;
mod destination;
mod find;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::games::Reading;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Play through every game, and report the bad ones
    Check(Check),
    /// Join files as PDN 3.0, with their tags, comments and variations
    Clean(clean::Arguments),
    /// Find games by player, result, date, position or pattern
    Find(Box<find::Arguments>),
}

#[derive(clap::Args)]
struct Check {
    #[command(flatten)]
    reading: Reading,
    /// A PDN file, or - for stdin
    file: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let done = match arguments.action {
        Action::Check(arguments) => return check(&arguments),
        Action::Clean(arguments) => clean::run(&arguments),
        Action::Find(arguments) => find::run(&arguments),
    };
    // Whoever reads the games may have had enough, as `head` has.
    let is_unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match done {
        Err(error) if error.downcast_ref().is_some_and(is_unread) => Ok(()),
        done => done,
    }
}

fn check(arguments: &Check) -> Result<()> {
    let mut records = arguments.reading.open(&arguments.file)?;
    let plies: usize = std::iter::from_fn(|| records.next_with(|record| record.plies())).sum();
    let (seen, legal, verdict) = (records.seen, records.legal, records.verdict());
    writeln!(io::stdout(), "records {seen} legal {legal} plies {plies}")?;
    verdict
}
