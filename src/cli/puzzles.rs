//! `damier puzzles`: makes exercises from the games of PDN files.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use super::batch::{Engines, Task};
use super::games::Selection;
use super::review::{check_outputs, save};
use super::say;
use crate::analysis::sheet::Sheet;
use crate::analysis::{Diagram, Palette, Puzzle, PuzzleFinder, PuzzleSet, ReviewError};
use crate::engine::Limits;
use crate::files::FileKind;
use crate::os::files::Spool;

/// A collection of games is PDN too, and must not be replaced.
const PUZZLE_FILE: FileKind = FileKind {
    name: "puzzles",
    fits: |start| memchr::memmem::find(start, b"[Difficulty ").is_some(),
};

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
    engines.new_engine()?;
    check_outputs(&games.files, (&out, PUZZLE_FILE), html.as_deref())?;
    let (batch, verdict) = games.read()?;
    let title = format!("Puzzles from {}", games.title());
    let task = "In each, exactly one move wins.";
    let mut sheet = html.as_ref().map(|_| Sheet::new(&title, task)).transpose()?;
    let (mut text, mut examined, mut kept, mut known) =
        (Spool::default(), 0, 0, PuzzleSet::default());
    let done = batch.run(&engines, Limits::default().nodes(nodes), find, |puzzles| {
        examined += 1;
        for Puzzle { record, .. } in puzzles.iter().filter(|puzzle| known.insert(puzzle)) {
            kept += 1;
            text.push(record.to_string())?;
            if let Some(sheet) = &mut sheet {
                let diagram = Diagram::of_node(record, record.root()).palette(Palette::Print);
                sheet.add(record, record.root(), &diagram)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    });

    // Without a puzzle there is nothing that is worth an earlier file.
    let mut written = Ok(());
    if kept > 0 || (done.is_ok() && !out.is_file()) {
        written = save(text, &out);
        sheet.zip(html).map(|(sheet, path)| save(sheet.finish()?, &path)).transpose()?;
    }
    say(format_args!("games {examined} puzzles {kept}"));
    written.and(done).and(verdict)
}

fn find(task: Task) -> Result<Vec<Puzzle>, ReviewError> {
    let (mut finder, mut puzzles) = (PuzzleFinder::new(&task.game), Vec::new());
    while !finder.is_done() {
        puzzles.extend(finder.step(task.engine, task.limits)?);
        (task.on_step)();
    }
    Ok(puzzles)
}
