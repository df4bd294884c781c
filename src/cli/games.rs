//! The PDN files that a subcommand reads, and which of their games it wants.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;

use super::bad_usage;
use crate::cli::batch::Batch;
use crate::files::Encoding;
use crate::games::draughts::Variant;
use crate::os::progress;
use crate::pdn::{Filter, PdnError, PdnReader, Skim};
use crate::position::GameType;
use crate::text::none_of;

/// How the files are read.
#[derive(clap::Args)]
pub struct Reading {
    /// The variant of every game [default: what its tags or its moves say]
    #[arg(long)]
    game: Option<String>,
    /// The encoding, such as windows-1250 or koi8-r [default: guessed]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
}

impl Reading {
    pub fn variant(&self) -> Result<Option<GameType>> {
        let Some(name) = &self.game else { return Ok(None) };
        let game = name.parse().ok().filter(|game: &GameType| game.is_draughts());
        let names = Variant::ALL.map(|variant| variant.name);
        game.map(Some).ok_or_else(|| bad_usage(none_of("draughts variant", name, names)))
    }

    pub fn open<'a>(&self, path: &'a Path) -> Result<Records<'a>> {
        let variant = self.variant()?;
        let (input, bar): (Box<dyn Read>, _) = if path == Path::new("-") {
            (Box::new(io::stdin()), ProgressBar::hidden())
        } else {
            let cannot_read = |error| format!("cannot read {}: {error}", path.display());
            let file = File::open(path).map_err(cannot_read).map_err(anyhow::Error::msg)?;
            let metadata = file.metadata().map_err(cannot_read).map_err(anyhow::Error::msg)?;
            if metadata.is_dir() {
                bail!(cannot_read(io::ErrorKind::IsADirectory.into()));
            }
            let bar = progress::bar(metadata.len()).with_message("bytes");
            (Box::new(bar.wrap_read(file)), bar)
        };
        let reader = variant
            .into_iter()
            .fold(PdnReader::decoding(input, self.encoding).draughts_only(), PdnReader::only);
        Ok(Records { path, reader, bar, seen: 0, legal: 0, bad: 0 })
    }
}

/// The records of a file. What is wrong with them is reported on stderr.
pub struct Records<'a> {
    path: &'a Path,
    reader: PdnReader<Box<dyn Read>>,
    bar: ProgressBar,
    pub seen: usize,
    pub legal: usize,
    bad: usize,
}

impl Records<'_> {
    /// What `look` makes of the next legal record.
    pub fn next_with<T>(&mut self, mut look: impl FnMut(Skim) -> T) -> Option<T> {
        loop {
            if let Some(found) = self.step(&mut look)? {
                return Some(found);
            }
        }
    }

    /// The same for the very next record, which may be bad.
    fn step<T>(&mut self, look: impl FnOnce(Skim) -> T) -> Option<Option<T>> {
        let result = self.reader.skim(look);
        for warning in self.reader.take_warnings() {
            self.report("warning", &warning);
        }
        let result = result?.inspect_err(|problem| self.report("error", problem)).ok();
        self.seen += 1;
        self.legal += usize::from(result.is_some());
        self.bad += usize::from(result.is_none());
        Some(result)
    }

    /// Passes over a record, whose faults are then of no concern.
    fn skip(&mut self) -> Option<()> {
        let _ = self.reader.skim(|_| ())?;
        self.reader.forget_record_warnings();
        self.seen += 1;
        Some(())
    }

    fn report(&self, kind: &str, PdnError { line, cause }: &PdnError) {
        let report = format!("{}:{line}: {kind}: {cause}\n", self.path.display());
        let _ = self.bar.suspend(|| io::stderr().write_all(report.as_bytes()));
    }

    /// Fails if any record was bad, or if there was none.
    pub fn verdict(self) -> Result<()> {
        self.bar.finish_and_clear();
        let file = self.path.display();
        match (self.seen, self.bad) {
            (0, _) => Err(anyhow!("{file} holds no game")),
            (_, 0) => Ok(()),
            (seen, bad) => Err(anyhow!("{file}: {bad} of {seen} records could not be read")),
        }
    }
}

/// The games that the engine is to go over.
#[derive(clap::Args)]
pub struct Selection {
    /// PDN files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Only these records of each file, counting from 1: 3, 2-5,9 or 40-
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = range)]
    record: Vec<RangeInclusive<usize>>,
    /// Only the games of a player, by any part of the name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("records count from 1, and are named as in 3, 2-5,9 or 40-"),
    }
}

impl Selection {
    /// The games, of which there is at least one, and the failure to end with if others were bad.
    pub fn read(&self) -> Result<(Batch, Result<()>)> {
        let (mut batch, mut verdict) = (Batch::default(), Ok(()));
        for path in &self.files {
            let mut records = self.reading.open(path)?;
            records.reader = records.reader.salvaging();
            self.pick(&mut records, &mut batch)?;
            verdict = verdict.and(records.verdict());
        }
        if batch.games == 0 {
            verdict?;
            let name = self.player.as_deref().unwrap_or_default();
            bail!("no game has a player whose name has \"{name}\" in it");
        }
        Ok((batch, verdict))
    }

    fn pick(&self, records: &mut Records, batch: &mut Batch) -> Result<()> {
        let filter = Filter::played_by(self.player.as_deref());
        let last = self.record.iter().map(|range| *range.end()).max().unwrap_or(usize::MAX);
        for number in 1..=last {
            let is_named = self.record.iter().any(|range| range.contains(&number));
            let game = match is_named || self.record.is_empty() {
                true => records.step(|record| filter.wants(&record).then(|| record.into_game())),
                false => records.skip().map(|()| None),
            };
            let Some(game) = game else { break };
            let Some(game) = game.flatten() else { continue };
            if game.main_line().last().map_or(game.root(), |(node, _)| node) != game.last_node() {
                let file = records.path.display();
                let warning = format!("record {number} is examined up to the set-up within it");
                let _ =
                    records.bar.suspend(|| writeln!(io::stderr(), "{file}: warning: {warning}"));
            }
            batch.push(&game)?;
        }
        match self.record.iter().map(|range| *range.start()).find(|&first| first > records.seen) {
            Some(missing) => Err(anyhow!("{} has no record {missing}", records.path.display())),
            None => Ok(()),
        }
    }

    /// What the games go by on a page.
    pub fn title(&self) -> String {
        let stem = self.files[0].file_stem().filter(|&stem| stem != "-");
        let more = if self.files.len() > 1 { " and others" } else { "" };
        format!("{}{more}", stem.unwrap_or("game".as_ref()).to_string_lossy())
    }
}
