//! `damier pdn clean`: joins files as PDN 3.0, and can leave out the games that are there twice.

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::destination::{Saving, without_stdout};
use crate::cli::games::Reading;
use crate::error::remark;
use crate::os::files::{OutputKind, Spool};
use crate::pdn::{DuplicateFinder, GameTree, PdnReader};

const KIND: OutputKind = OutputKind::pdn("cleaned collection");

#[derive(clap::Args)]
pub struct Arguments {
    /// PDN files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep one copy of a game that is there twice, with the notes of both
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let paths = without_stdout(&arguments.files)?;
    let mut out = arguments.saving.open(KIND)?;
    let mut unique = arguments.unique.then(UniqueGames::default);
    let (mut count, mut verdict, mut would_lose_records) = (0, Ok(()), false);
    for path in paths {
        let mut records = arguments.reading.open(path)?.keeping_all();
        let mut taken = 0;
        while let Some(game) = records.next_with(|record| record.into_game()) {
            taken += 1;
            match &mut unique {
                Some(unique) => unique.add(game)?,
                None => write!(out.writer(), "{game}")?,
            }
        }
        count += taken;
        would_lose_records |= taken < records.seen && arguments.saving.is_output(path);
        verdict = verdict.and(records.verdict());
    }
    if let Some(mut unique) = unique {
        unique.write(out.writer())?;
        remark(format!("duplicates left out: {}", count - unique.spans.len()));
        count = unique.spans.len();
    }
    out.finish(count, would_lose_records)?;
    verdict
}

/// The games so far, on disk, since a later copy may add notes to any of them.
#[derive(Default)]
struct UniqueGames {
    finder: DuplicateFinder,
    text: Spool,
    length: u64,
    /// Where each game is in `text`.
    spans: Vec<Range<u64>>,
}

impl UniqueGames {
    fn add(&mut self, game: GameTree) -> Result<()> {
        let Some(index) = self.finder.find(&game) else { return self.push(&game) };
        let text = io::read_to_string(self.text.part(self.spans[index].clone())?)?;
        if text == game.to_string() {
            return Ok(());
        }
        let read = |text: &str| PdnReader::of_text(text).next()?.ok();
        let merged = read(&text).map(|earlier| earlier.merged_with(&game));
        match merged.map(|merged| (merged.to_string(), merged)) {
            Some((joined, _)) if joined == text => {}
            Some((joined, merged)) if read(&joined).is_some() => {
                self.spans[index] = self.store(&joined)?;
                self.finder.update(index, &merged);
            }
            // The notes of both would pass a record's limits.
            _ => self.push(&game)?,
        }
        Ok(())
    }

    fn push(&mut self, game: &GameTree) -> Result<()> {
        let span = self.store(&game.to_string())?;
        self.spans.push(span);
        self.finder.push(game);
        Ok(())
    }

    fn store(&mut self, text: &str) -> Result<Range<u64>> {
        self.text.push(text).context("cannot put the games aside")?;
        let start = self.length;
        self.length += text.len() as u64;
        Ok(start..self.length)
    }

    fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        for run in self.spans.chunk_by(|one, next| one.end == next.start) {
            io::copy(&mut self.text.part(run[0].start..run[run.len() - 1].end)?, out)?;
        }
        Ok(())
    }
}
