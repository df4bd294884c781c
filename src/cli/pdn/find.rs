//! `damier pdn find`: the games that a filter wants, as PDN or as a list.

use std::io::{self, BufWriter, Write};
use std::mem::{Discriminant, discriminant};

use anyhow::Result;

use super::destination::{Saving, without_stdout};
use crate::cli::games::{Records, Selection};
use crate::error::remark;
use crate::os::files::{self, OutputKind};
use crate::pdn::{PdnErrorKind, Skim, Summary, result_text};
use crate::text::printable;

const KIND: OutputKind = OutputKind::pdn("search result");

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a line for each game: its file, its record's number, the players, the result, the event
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    games: Selection,
}

pub fn run(Arguments { list, saving, games }: &Arguments) -> Result<()> {
    let filter = games.filter()?;
    let mut paths = without_stdout(&games.files)?;
    let mut out = saving.open(KIND)?;
    // `*.pdn --out found.pdn` names the last search's result from the second time on.
    if !saving.force && !paths.iter().all(|path| saving.is_output(path)) {
        paths.retain(|path| !saving.is_output(path));
    }
    let writes_games = !list || saving.out.is_some();
    let mut lines = BufWriter::new(files::summary());
    let (mut found, mut undated, mut warnings) = (0, 0, WarningSummary::default());
    let (mut verdict, mut would_lose_records) = (Ok(()), false);
    for path in paths {
        let mut records = games.reading.open(path)?.keeping_all();
        while games.skip_to_next(&mut records) {
            let (name, number) = (list.then(|| records.name.clone()), records.seen + 1);
            let step = records.step(|record: Skim| {
                let summary = record.summary();
                undated += usize::from(filter.misses_date(&summary));
                if !filter.matches(&summary) {
                    return Ok(());
                }
                found += 1;
                if let Some(name) = name {
                    let listed = writeln!(lines, "{name}\t{number}\t{}", columns(&summary));
                    // The file must be written even if nobody reads the list.
                    if !writes_games {
                        return listed;
                    }
                }
                record.write(out.writer())
            });
            warnings.take_from(&mut records);
            match step {
                Some(Some(written)) => written?,
                Some(None) => would_lose_records |= saving.is_output(path),
                None => break,
            }
        }
        games.check_range(&records)?;
        verdict = verdict.and(records.verdict());
    }
    let listed: io::Result<()> = lines.flush();
    out.writer().flush()?;
    warnings.print();
    if undated > 0 {
        remark(format!("warning: games left out for lack of a date: {undated}"));
    }
    if found == 0 {
        remark("no game was found");
    }
    out.finish(found, would_lose_records)?;
    listed?;
    verdict
}

fn columns(game: &Summary) -> String {
    let result = result_text(game.naming().game, game.result());
    let columns = format!("{}\t{result}\t{}", printable(game.title()), printable(game.details()));
    columns.trim_end().into()
}

/// The first warning of each kind, and how many more there were.
#[derive(Default)]
struct WarningSummary(Vec<(Discriminant<PdnErrorKind>, String, usize)>);

impl WarningSummary {
    fn take_from(&mut self, records: &mut Records) {
        for warning in records.take_warnings() {
            let kind = discriminant(&warning.kind);
            match self.0.iter_mut().find(|(known, ..)| *known == kind) {
                Some((.., more)) => *more += 1,
                None => self.0.push((kind, records.message("warning", &warning), 0)),
            }
        }
    }

    fn print(&self) {
        for (_, first, more) in &self.0 {
            match more {
                0 => remark(first),
                _ => remark(format!("{first} (and {more} more like it, which `pdn check` lists)")),
            }
        }
    }
}
