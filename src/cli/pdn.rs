//! `damier pdn`: checks PDN files, writes them again as PDN 3.0, and finds games in them.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::bad_usage;
use super::games::Reading;
use crate::games::draughts::Variant;
use crate::os::files;
use crate::pdn::{Filter, Skim};
use crate::position::GameType;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Play through every game, and report the bad ones
    Check(Source),
    /// Print the legal games as PDN 3.0, with their tags, comments and variations
    Clean(Source),
    /// Print the games that reach a position, or that a player played
    Find(Query),
}

#[derive(clap::Args)]
struct Source {
    #[command(flatten)]
    reading: Reading,
    /// A PDN file, or - for stdin
    file: PathBuf,
}

#[derive(clap::Args)]
struct Query {
    /// A position in the main line, reached by any order of moves
    #[arg(long)]
    fen: Option<String>,
    /// Any part of either player's name, in any letter case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// PDN files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.action {
        Action::Check(source) => check(&source),
        Action::Clean(Source { reading, file }) => {
            print(&reading, &[file], |record, out| write!(out, "{}", record.into_game()))
        }
        Action::Find(query) => find(&query),
    }
}

fn check(source: &Source) -> Result<()> {
    let mut records = source.reading.open(&source.file)?;
    let plies: usize = std::iter::from_fn(|| records.next_with(|record| record.plies())).sum();
    let (seen, legal, verdict) = (records.seen, records.legal, records.verdict());
    writeln!(io::stdout(), "records {seen} legal {legal} plies {plies}")?;
    verdict
}

fn find(query: &Query) -> Result<()> {
    let mut filter = Filter::played_by(query.player.as_deref());
    if let Some(fen) = &query.fen {
        let all = || Variant::ALL.map(GameType::draughts).to_vec();
        let variants = query.reading.variant()?.map_or_else(all, |only| vec![only]);
        filter = filter.reaching(fen, &variants).map_err(bad_usage)?;
    }
    let mut has_found = false;
    print(&query.reading, &query.files, |record, out| {
        let is_wanted = filter.wants(&record);
        has_found |= is_wanted;
        if is_wanted { record.write(out) } else { Ok(()) }
    })?;
    if !has_found {
        let _ = writeln!(io::stderr(), "no game was found");
    }
    Ok(())
}

/// Lets `write` print each legal record, until nobody reads any more.
fn print(
    reading: &Reading,
    paths: &[PathBuf],
    mut write: impl FnMut(Skim, &mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<()> {
    if let Some(path) = paths.iter().find(|path| files::is_stdout(path)) {
        let file = path.display();
        return Err(bad_usage(format!("{file} is both the input and stdout: choose another name")));
    }
    let (mut out, mut verdict) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), Ok(()));
    for path in paths {
        let mut records = reading.open(path)?;
        let writes = std::iter::from_fn(|| records.next_with(|record| write(record, &mut out)));
        match writes.collect::<io::Result<()>>().and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            written => written?,
        }
        verdict = verdict.and(records.verdict());
    }
    verdict
}
