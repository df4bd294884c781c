//! `damier analyse`: finds the mistakes in the games of PDN files.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::batch::{Batch, Engines, Task};
use super::games::Selection;
use super::review::Outputs;
use crate::analysis::report::{HtmlReport, summary};
use crate::analysis::{Review, ReviewError};
use crate::engine::Limits;
use crate::os::files::{self, OutputKind, Spool};

const ANALYSIS: OutputKind = OutputKind::pdn("analysis");
const REPORT: OutputKind = OutputKind::markup("report");

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the annotated PDN [default: a new file beside the first, ending in -analysed.pdn]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page that replays the games, with their graphs and mistakes
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace files that are not Damier's own unchanged output
    #[arg(long)]
    force: bool,
    /// The time for each search [default: 300]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The depth of each search
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The nodes of each search
    #[arg(long, value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: Option<u64>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    games: Selection,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let limits = arguments.limits();
    let Arguments { games, out, html, force, engines, .. } = arguments;
    engines.new_engine()?;
    let (batch, reading) = Batch::read(&games, |_| true)?;
    let out = out.unwrap_or_else(|| unused_name(&games.files[0]));
    let outputs = Outputs::claim((&out, ANALYSIS), (html.as_deref(), REPORT), &games.files, force)?;

    let mut report = html.map(|_| HtmlReport::new(games.title())).transpose()?;
    let mut text = None;
    let search = batch.run(&engines, limits, review, |review| {
        files::say(summary(&review));
        let game = review.annotated();
        text.get_or_insert_with(Spool::default).push(game.to_string())?;
        if let Some(report) = &mut report {
            report.add(&review, &game)?;
        }
        Ok(ControlFlow::Continue(()))
    });
    if let Some(text) = text {
        outputs.write(text, report.map(HtmlReport::finish))?;
    }
    search.and(reading)
}

fn review(task: Task) -> Result<Review, ReviewError> {
    let mut review = Review::new(task.game);
    while !review.is_done() {
        review.step(task.engine, task.limits)?;
        (task.on_step)();
    }
    Ok(review)
}

impl Arguments {
    fn limits(&self) -> Limits {
        let default = (self.depth.is_none() && self.nodes.is_none()).then_some(300);
        let move_time = self.movetime.or(default).map(|time| Duration::from_millis(time.into()));
        Limits { move_time, depth: self.depth, nodes: self.nodes, ..Limits::default() }
    }
}

/// An earlier analysis may have been edited since, so it is left alone.
fn unused_name(input: &Path) -> PathBuf {
    let stem =
        input.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref()).to_string_lossy();
    let mut path = input.with_file_name(format!("{stem}-analysed.pdn"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{stem}-analysed-{number}.pdn"));
    }
    path
}
