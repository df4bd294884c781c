//! `damier analyse`: finds the mistakes in the games of a PDN file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::pdn::Source;
use super::{Failure, bad_usage};
use crate::engine::{Limits, Stop};
use crate::files::{self, FileKind};
use crate::interrupt::{self, Catch};
use crate::pdn::{GameTree, PDN_FILE};
use crate::rules::GameType;
use crate::tools::analyse::{self, Analysis};

const WEB_PAGE: FileKind =
    FileKind { name: "a web page", fits: |start| start.trim_ascii_start().starts_with(b"<") };

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Where to write the annotated PDN [default: a new file beside FILE, ending in -analysed.pdn]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page with the graph and a diagram for each mistake
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Analyse only the Nth record of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    record: Option<u32>,
    /// The time for each search [default: 300]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The depth of each search
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The nodes of each search
    #[arg(long, value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: Option<u64>,
    /// An option of the engine, such as Threads=4; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let mut engine = super::engine(GameType::default(), &arguments.option)?;
    let (games, verdict) = arguments.games()?;
    let out = arguments.out.clone().unwrap_or_else(|| unused_name(&arguments.source.file));
    check_outputs(&arguments.source.file, &out, arguments.html.as_deref())?;

    for (number, game) in (1..).zip(&games) {
        if game.main_line().last().map_or(game.root(), |(node, _)| node) != game.last_node() {
            let _ = writeln!(
                io::stderr(),
                "warning: game {number} is analysed up to the set-up within it"
            );
        }
    }

    if let Some(game) = games.first() {
        engine.prepare(game.game_type())?;
        engine
            .take_shortfall()
            .inspect(|shortfall| _ = writeln!(io::stderr(), "warning: {shortfall}"));
    }

    let stop = Stop::default();
    let limits = arguments.limits().until(&stop);
    interrupt::on(Catch::AnyEnding, move || stop.stop());
    // A reader that has seen enough, such as `head`, must not cost the files.
    let show = |analysis: &Analysis| drop(writeln!(io::stdout(), "{}", analyse::summary(analysis)));
    let (analyses, done) = analyse::run(games, &mut engine, &limits, &show);

    if !analyses.is_empty() {
        let games: String =
            analyses.iter().map(|one| analyse::annotated(one).to_string()).collect();
        let written = write(&out, &games);
        arguments
            .html
            .iter()
            .try_for_each(|path| write(path, &analyse::page(&analyses)))
            .and(written)?;
    }
    done.and(verdict)
}

impl Arguments {
    fn limits(&self) -> Limits {
        let default = (self.depth.is_none() && self.nodes.is_none()).then_some(300);
        let move_time = self.movetime.or(default).map(|time| Duration::from_millis(time.into()));
        Limits { move_time, depth: self.depth, nodes: self.nodes, ..Limits::default() }
    }

    /// The games to analyse, and the failure to end with if others were bad.
    fn games(&self) -> Result<(Vec<GameTree>, Result<(), Failure>), Failure> {
        let mut records = self.source.open()?;
        let Some(number) = self.record else {
            return Ok((records.by_ref().flatten().collect(), records.verdict()));
        };
        let file = self.source.file.display();
        let record =
            records.nth(number as usize - 1).ok_or(format!("{file} has no record {number}"))?;
        Ok((vec![record.ok_or(format!("record {number} of {file} could not be read"))?], Ok(())))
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

/// Refuses now what would fail, or do harm, after minutes of work.
fn check_outputs(input: &Path, out: &Path, html: Option<&Path>) -> Result<(), Failure> {
    let mut taken = vec![(input, "the input")];
    for (path, kind) in std::iter::once((out, PDN_FILE)).chain(html.zip(Some(WEB_PAGE))) {
        if let Some((_, role)) = taken.iter().find(|(other, _)| files::is_same_file(other, path)) {
            return Err(bad_usage(format!("{} is {role}: choose another name", path.display())));
        }
        files::check_output(path, kind)?;
        taken.push((path, "the annotated PDN"));
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    files::write_or_rescue(path, text.as_bytes())?;
    let _ = writeln!(io::stdout(), "wrote {}", path.display());
    Ok(())
}
