//! `damier puzzles`: makes exercises from the games of PDN files.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::games::Selection;
use super::review::{Engines, check_outputs, save};
use super::say;
use crate::analysis::puzzles::{self, Exercise, PUZZLE_FILE, Sheet};
use crate::engine::Limits;
use crate::os::files::Spool;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the puzzles and their solutions, as PDN
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also write a sheet to print, with the answers apart
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    games: Selection,
    /// The nodes of each search that checks a puzzle
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(25_000..))]
    nodes: u64,
    #[command(flatten)]
    engines: Engines,
}

pub fn run(Arguments { out, html, games, nodes, engines }: Arguments) -> Result<()> {
    engines.check()?;
    check_outputs(&games.files, (&out, PUZZLE_FILE), html.as_deref())?;
    let (batch, verdict) = games.read()?;
    let mut sheet = html.as_ref().map(|_| Sheet::new(&games.title())).transpose()?;
    let (mut text, mut examined, mut known) = (Spool::default(), 0, HashSet::new());
    let take = |found: Vec<Exercise>| {
        examined += 1;
        for exercise @ Exercise { record, puzzle } in &found {
            if known.insert((record.game_type(), puzzle.position.fen())) {
                text.push(record.to_string())?;
                sheet.iter_mut().try_for_each(|sheet| sheet.add(exercise))?;
            }
        }
        Ok(())
    };
    let done = engines.run(batch, Limits::default().nodes(nodes), puzzles::find, take);

    // Without a puzzle there is nothing that is worth an earlier file.
    let mut written = Ok(());
    if !known.is_empty() || (done.is_ok() && !out.is_file()) {
        written = save(text, &out);
        sheet.zip(html).map(|(sheet, path)| save(sheet.finish()?, &path)).transpose()?;
    }
    say(format_args!("games {examined} puzzles {}", known.len()));
    written.and(done).and(verdict)
}
