//! `damier puzzles`: makes exercises from the games of PDN files.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::batch::{Batch, Engines, Task};
use super::diagram::Style;
use super::games::Selection;
use super::review::Outputs;
use super::sheet::SHEET;
use crate::analysis::sheet::Sheet;
use crate::analysis::{Difficulty, Palette, Puzzle, PuzzleFinder, PuzzleSet, ReviewError};
use crate::engine::Limits;
use crate::error::remark;
use crate::os::files::{self, OutputKind, Spool};
use crate::pdn::{Filter, GameTree};
use crate::text::{excerpt, printable_path};
use crate::types::Side;

const PUZZLES: OutputKind = OutputKind::pdn("puzzles");

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the puzzles and their solutions, as PDN
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also write a sheet to print, with the answers apart
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace files that are not Damier's own unchanged output
    #[arg(long)]
    force: bool,
    /// Only puzzles of these levels: easy, medium or hard, or several as in easy,medium
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = difficulty)]
    difficulty: Vec<Difficulty>,
    /// Stop after so many puzzles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Only the wins that this player had, and did not play
    #[arg(long, value_name = "NAME")]
    missed_by: Option<String>,
    /// The sheet's heading [default: "Puzzles from" and the first file's name]
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    games: Selection,
    /// The nodes of each search that checks a puzzle
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(25_000..))]
    nodes: u64,
    #[command(flatten)]
    engines: Engines,
}

fn difficulty(name: &str) -> Result<Difficulty, &'static str> {
    let is_named = |level: &Difficulty| level.name().eq_ignore_ascii_case(name.trim());
    Difficulty::ALL.into_iter().find(is_named).ok_or("the levels are easy, medium and hard")
}

/// The puzzles that are kept, as they come in.
struct Selected<'a> {
    arguments: &'a Arguments,
    known: PuzzleSet,
    text: Spool,
    sheet: Option<Sheet>,
    games: usize,
    puzzles: u32,
}

impl Selected<'_> {
    /// Takes the puzzles of one game, and tells whether there are now enough.
    fn add(&mut self, puzzles: Vec<Puzzle>) -> Result<ControlFlow<()>> {
        let Arguments { difficulty, count, style, .. } = self.arguments;
        self.games += 1;
        for puzzle @ Puzzle { record, .. } in &puzzles {
            let is_wanted = difficulty.is_empty() || difficulty.contains(&puzzle.difficulty);
            if !is_wanted || !self.known.insert(puzzle) {
                continue;
            }
            self.text.push(record.to_string())?;
            if let Some(sheet) = &mut self.sheet {
                let start = record.root();
                sheet.add(record, start, &style.diagram(record, start, Palette::Print))?;
            }
            self.puzzles += 1;
            if Some(self.puzzles) == *count {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { out, html, force, missed_by, title, games, engines, .. } = &arguments;
    engines.new_engine()?;
    let outputs = Outputs::claim((out, PUZZLES), (html.as_deref(), SHEET), &games.files, *force)?;
    let player = missed_by.as_deref().map(|name| Filter::default().player(name));
    let is_wanted = |game: &GameTree| player.as_ref().is_none_or(|player| player.matches(game));
    let (batch, reading) = Batch::read(games, is_wanted)?;
    if let Some(name) = missed_by.as_deref().filter(|_| batch.is_empty()) {
        bail!("no game has a player called \"{}\"", excerpt(name));
    }

    let title = title.clone().unwrap_or_else(|| format!("Puzzles from {}", games.title()));
    let sheet = html.as_ref().map(|_| Sheet::new(&title, "In each, exactly one move wins."));
    let mut selected = Selected {
        arguments: &arguments,
        known: PuzzleSet::default(),
        text: Spool::default(),
        sheet: sheet.transpose()?,
        games: 0,
        puzzles: 0,
    };
    let limits = Limits::default().nodes(arguments.nodes);
    let examine = |task: Task| find(task, player.as_ref());
    let search = batch.run(engines, limits, examine, |puzzles| selected.add(puzzles));

    let mut writing = Ok(());
    if selected.puzzles > 0 || (search.is_ok() && !out.is_file()) {
        writing = outputs.write(selected.text, selected.sheet.map(Sheet::finish));
    } else if out.is_file() {
        remark(format!("no puzzle was found, so {} is left as it was", printable_path(out)));
    }
    files::say(format_args!("games {} puzzles {}", selected.games, selected.puzzles));
    writing.and(search).and(reading)
}

/// The puzzles of a game, or only those that `player` missed.
fn find(task: Task, player: Option<&Filter>) -> Result<Vec<Puzzle>, ReviewError> {
    let (mut finder, mut puzzles) = (PuzzleFinder::new(&task.game), Vec::new());
    if let Some(has_side) = player.map(|player| player.sides(&task.game)) {
        let sides = Side::BOTH.into_iter().filter(|side| has_side[side.index()]);
        finder = finder.missed_by(&Vec::from_iter(sides));
    }
    while !finder.is_done() {
        puzzles.extend(finder.step(task.engine, task.limits)?);
        (task.on_step)();
    }
    Ok(puzzles)
}
