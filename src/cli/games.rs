//! The PDN files that a subcommand reads, and which of their games it wants.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;

use super::bad_usage;
use crate::error::remark;
use crate::files::Encoding;
use crate::os::progress;
use crate::pdn::{Filter, FilterError, PdnError, PdnReader, Skim, WantedResult};
use crate::position::GameType;
use crate::text::{excerpt, none_of, printable_path};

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
        if let Some(game) = name.parse().ok().filter(|game: &GameType| game.is_draughts()) {
            return Ok(Some(game));
        }
        let variants = GameType::all().filter(|game| game.is_draughts());
        let names = Vec::from_iter(variants.map(|game| game.to_string()));
        Err(bad_usage(none_of(
            "draughts variant",
            &excerpt(name),
            names.iter().map(String::as_str),
        )))
    }

    pub fn open(&self, path: &Path) -> Result<Records> {
        let (variant, name) = (self.variant()?, printable_path(path));
        let (mut encoding, mut bar) = (self.encoding, ProgressBar::hidden());
        let input: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            let cannot_read = |error: io::Error| anyhow!("cannot read {name}: {error}");
            let file = File::open(path).map_err(cannot_read)?;
            let metadata = file.metadata().map_err(cannot_read)?;
            if metadata.is_dir() {
                return Err(cannot_read(io::ErrorKind::IsADirectory.into()));
            }
            encoding = encoding.or_else(|| Encoding::of_file(path));
            bar = progress::bar(metadata.len()).with_message("bytes");
            Box::new(bar.wrap_read(file))
        };
        let reader = PdnReader::with_encoding(input, encoding).draughts_only();
        let reader = variant.into_iter().fold(reader, PdnReader::only);
        Ok(Records { name, reader, bar, seen: 0, legal: 0, bad: 0 })
    }
}

/// The records of a file. The bad ones are reported on stderr.
pub struct Records {
    /// The file's name, fit to print.
    pub name: String,
    reader: PdnReader<Box<dyn Read>>,
    pub bar: ProgressBar,
    pub seen: usize,
    pub legal: usize,
    bad: usize,
}

impl Records {
    /// Takes every game with a typo up to it. One without a sound move still counts as bad.
    pub fn keeping_all(self) -> Self {
        Self { reader: self.reader.salvaging_all(), ..self }
    }

    /// What `look` makes of the next legal record. Warnings are printed.
    pub fn next_with<T>(&mut self, mut look: impl FnMut(Skim) -> T) -> Option<T> {
        loop {
            let step = self.step(&mut look);
            self.print_warnings();
            if let Some(found) = step? {
                return Some(found);
            }
        }
    }

    /// The same for the very next record, which may be bad. Warnings are left to the caller.
    pub fn step<T>(&mut self, look: impl FnOnce(Skim) -> T) -> Option<Option<T>> {
        let look = |record: Skim| (record.is_cut_short() && record.plies() == 0, look(record));
        let result = self.reader.skim(look)?;
        self.seen += 1;
        match result {
            Ok((is_bad, found)) => {
                self.bad += usize::from(is_bad);
                self.legal += usize::from(!is_bad);
                Some(Some(found))
            }
            Err(problem) => {
                // A wrong guess of the variant or the encoding may be the cause.
                self.print_warnings();
                self.print("error", &problem);
                self.bad += 1;
                Some(None)
            }
        }
    }

    /// Passes over a record, whose faults are then of no concern.
    pub fn skip(&mut self) -> Option<()> {
        let _ = self.reader.skim(|_| ())?;
        self.reader.forget_record_warnings();
        self.seen += 1;
        Some(())
    }

    pub fn take_warnings(&mut self) -> Vec<PdnError> {
        self.reader.take_warnings()
    }

    fn print_warnings(&mut self) {
        for warning in self.take_warnings() {
            self.print("warning", &warning);
        }
    }

    fn print(&self, severity: &str, problem: &PdnError) {
        self.bar.suspend(|| remark(self.message(severity, problem)));
    }

    pub fn message(&self, severity: &str, PdnError { line, cause, .. }: &PdnError) -> String {
        format!("{}:{line}: {severity}: {cause}", self.name)
    }

    /// Fails if any record was bad, or if there was none.
    pub fn verdict(self) -> Result<()> {
        self.bar.finish_and_clear();
        match (self.name, self.seen, self.bad) {
            (file, 0, _) => bail!("{file} holds no game"),
            (_, _, 0) => Ok(()),
            (file, seen, bad) => bail!("{file}: {bad} of {seen} records could not be read"),
        }
    }
}

/// Files, and the games in them that a command is to work on.
#[derive(clap::Args)]
pub struct Selection {
    /// PDN files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// Only these records of each file, counting from 1: 3, 2-5,9 or 40-
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = range, help_heading = CHOOSING)]
    record: Vec<RangeInclusive<usize>>,
    /// A player of either colour, by any parts of the name, in any order, with or without accents
    #[arg(long, value_name = "NAME", help_heading = CHOOSING)]
    player: Vec<String>,
    /// The player of White
    #[arg(long, value_name = "NAME", help_heading = CHOOSING)]
    white: Option<String>,
    /// The player of Black
    #[arg(long, value_name = "NAME", help_heading = CHOOSING)]
    black: Option<String>,
    /// Who has won
    #[arg(long, value_name = "white|draw|black", help_heading = CHOOSING)]
    result: Option<WantedResult>,
    /// Played in or after 2019, 2019-03 or 2019-03-02
    #[arg(long, value_name = "DATE", help_heading = CHOOSING)]
    since: Option<String>,
    /// Played in or before that year, month or day
    #[arg(long, value_name = "DATE", help_heading = CHOOSING)]
    until: Option<String>,
    /// A position in the main line, reached by any order of moves
    #[arg(long, help_heading = CHOOSING)]
    fen: Option<String>,
    /// The position that these moves reach from the start or from --fen, such as "32-28 19-23"
    #[arg(long, help_heading = CHOOSING)]
    moves: Option<String>,
    /// A position in the main line that has at least these pieces, such as W28,32:BK23
    #[arg(long, value_name = "PIECES", help_heading = CHOOSING)]
    pattern: Option<String>,
}

const CHOOSING: &str = "Choosing games";

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("records count from 1, and are named as in 3, 2-5,9 or 40-"),
    }
}

impl Selection {
    /// What all the flags but `--record` ask for.
    pub fn filter(&self) -> Result<Filter> {
        let filter = self.reading.variant()?.map_or_else(Filter::default, Filter::for_game);
        self.add_conditions(filter).map_err(bad_usage)
    }

    fn add_conditions(&self, mut filter: Filter) -> Result<Filter, FilterError> {
        filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.white.as_deref().into_iter().fold(filter, Filter::white);
        filter = self.black.as_deref().into_iter().fold(filter, Filter::black);
        filter = self.result.into_iter().fold(filter, Filter::result);
        if let Some(date) = &self.since {
            filter = filter.since(date)?;
        }
        if let Some(date) = &self.until {
            filter = filter.until(date)?;
        }
        if let Some(pieces) = &self.pattern {
            filter = filter.pattern(pieces)?;
        }
        if self.fen.is_some() || self.moves.is_some() {
            filter = filter.reaching(self.fen.as_deref(), self.moves.as_deref().unwrap_or(""))?;
        }
        Ok(filter)
    }

    /// Whether `--player` was given.
    pub fn names_either_colour(&self) -> bool {
        !self.player.is_empty()
    }

    /// Passes over the records that `--record` leaves out, and tells whether it names a later one.
    pub fn skip_to_next(&self, records: &mut Records) -> bool {
        let number = records.seen + 1;
        let ranges = self.record.iter().filter(|range| *range.end() >= number);
        match ranges.map(|range| *range.start()).min() {
            Some(next) => (number..next).all(|_| records.skip().is_some()),
            None => self.record.is_empty(),
        }
    }

    /// Fails if a file that has been read through lacks a record that `--record` names.
    pub fn check_range(&self, records: &Records) -> Result<()> {
        match self.record.iter().map(|range| *range.start()).find(|&first| first > records.seen) {
            Some(missing) => bail!("{} has no record {missing}", records.name),
            None => Ok(()),
        }
    }

    /// Hands over each chosen game, up to any typo in it. It fails at once if `take` does, or if no
    /// game is chosen. The inner failure is the one to end with, as other records were bad.
    pub fn for_each(&self, mut take: impl FnMut(Skim) -> Result<()>) -> Result<Result<()>> {
        let (filter, mut has_found, mut verdict) = (self.filter()?, false, Ok(()));
        for path in &self.files {
            let mut records = self.reading.open(path)?;
            records.reader = records.reader.salvaging();
            let mut look =
                |game: Skim| filter.matches(&game).then(|| (game.has_later_set_up(), take(game)));
            while self.skip_to_next(&mut records)
                && let Some(step) = records.step(&mut look)
            {
                let Some((has_later_set_up, taken)) = step.flatten() else {
                    records.reader.forget_record_warnings();
                    continue;
                };
                records.print_warnings();
                if has_later_set_up {
                    let (file, number) = (&records.name, records.seen);
                    let warning = format!("record {number} is examined up to the set-up within it");
                    records.bar.suspend(|| remark(format!("{file}: warning: {warning}")));
                }
                has_found = true;
                taken?;
            }
            records.print_warnings();
            self.check_range(&records)?;
            verdict = verdict.and(records.verdict());
        }
        if !has_found {
            verdict?;
            bail!("no game fits {}", self.flags_given());
        }
        Ok(verdict)
    }

    /// The filter's flags, as a message quotes them.
    fn flags_given(&self) -> String {
        let result = self.result.map(|result| format!("{result:?}").to_lowercase());
        let single = [
            ("white", &self.white),
            ("black", &self.black),
            ("result", &result),
            ("since", &self.since),
            ("until", &self.until),
            ("fen", &self.fen),
            ("moves", &self.moves),
            ("pattern", &self.pattern),
        ];
        let single = single.into_iter().filter_map(|(flag, value)| Some((flag, value.as_ref()?)));
        let flags = self.player.iter().map(|name| ("player", name)).chain(single);
        let flags = flags.map(|(flag, value)| format!("--{flag} \"{}\"", excerpt(value)));
        Vec::from_iter(flags).join(" ")
    }

    /// What the games go by on a page.
    pub fn title(&self) -> String {
        let stem = self.files[0].file_stem().filter(|&stem| stem != "-");
        let more = if self.files.len() > 1 { " and others" } else { "" };
        format!("{}{more}", stem.unwrap_or("game".as_ref()).to_string_lossy())
    }
}
