//! `damier analyse`: finds the mistakes in the games of PDN files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::games::Selection;
use super::review::{Engines, check_outputs, save};
use super::say;
use crate::analysis::report::{Report, summary};
use crate::analysis::review::Analysis;
use crate::engine::Limits;
use crate::os::files::Spool;
use crate::pdn::PDN_FILE;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Selection,
    /// Where to write the annotated PDN [default: a new file beside the first, ending in -analysed.pdn]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page that replays the games, with their graphs and mistakes
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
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
}

pub fn run(arguments: Arguments) -> Result<()> {
    let limits = arguments.limits();
    let Arguments { games, out, html, engines, .. } = arguments;
    engines.check()?;
    let (batch, verdict) = games.read()?;
    let out = out.unwrap_or_else(|| unused_name(&games.files[0]));
    check_outputs(&games.files, (&out, PDN_FILE), html.as_deref())?;

    let mut report = html.as_ref().map(|_| Report::new(games.title())).transpose()?;
    let mut text = None;
    let take = |analysis: Analysis| {
        say(format_args!("{}", summary(&analysis)));
        let game = analysis.annotated();
        text.get_or_insert_with(Spool::default).push(game.to_string())?;
        Ok(report.iter_mut().try_for_each(|report| report.add(&analysis, &game))?)
    };
    let done =
        engines.run(batch, limits, |examiner, game, step| examiner.analyse(game, step), take);

    if let Some(text) = text {
        let written = save(text, &out);
        report.zip(html).map(|(report, path)| save(report.finish()?, &path)).transpose()?;
        written?;
    }
    done.and(verdict)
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
