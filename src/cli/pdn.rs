//! `damier pdn`: checks PDN files, and writes them again as PDN 3.0.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::{Failure, bad_usage};
use crate::files::{self, Encoding};
use crate::games::draughts::Variant;
use crate::pdn::{GameTree, PdnError, PdnReader};
use crate::rules::GameType;
use crate::text::none_of;
use crate::tools::progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Play through every game, and report the bad ones
    Check(Source),
    /// Print the legal games as PDN 3.0, with their tags, comments and variations
    Clean(Source),
}

#[derive(clap::Args)]
pub(super) struct Source {
    /// The variant of every game in the file [default: what its tags or its moves say]
    #[arg(long)]
    game: Option<String>,
    /// The file's encoding, such as windows-1250 or koi8-r [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// A PDN file, or - for stdin
    pub file: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    match arguments.action {
        Action::Check(source) => check(&source),
        Action::Clean(source) => clean(&source),
    }
}

fn check(source: &Source) -> Result<(), Failure> {
    let mut games = source.open()?;
    let mut plies = 0;
    while let Some(length) = games.next_with(PdnReader::check_next) {
        plies += length.unwrap_or(0);
    }

    writeln!(io::stdout(), "records {} legal {} plies {plies}", games.records, games.legal)?;
    games.verdict()
}

fn clean(source: &Source) -> Result<(), Failure> {
    if files::is_stdout(&source.file) {
        let file = source.file.display();
        return Err(bad_usage(format!("{file} is both the input and stdout: choose another name")));
    }
    let mut games = source.open()?;
    let mut out = BufWriter::new(io::stdout().lock());
    let written = games.by_ref().flatten().try_for_each(|game| write!(out, "{game}"));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(error.into()),
        Ok(()) => games.verdict(),
    }
}

impl Source {
    pub fn open(&self) -> Result<Games<'_>, Failure> {
        let variant = self.game.as_deref().map(variant).transpose()?;
        let (input, bar): (Box<dyn Read>, _) = if self.file == Path::new("-") {
            (Box::new(io::stdin()), ProgressBar::hidden())
        } else {
            let cannot_read = |error| format!("cannot read {}: {error}", self.file.display());
            let file = File::open(&self.file).map_err(cannot_read)?;
            let metadata = file.metadata().map_err(cannot_read)?;
            if metadata.is_dir() {
                return Err(cannot_read(io::ErrorKind::IsADirectory.into()).into());
            }
            let bar = progress::bar(metadata.len()).with_message("bytes");
            (Box::new(bar.wrap_read(file)), bar)
        };
        let reader = variant
            .into_iter()
            .fold(PdnReader::decoding(input, self.encoding).draughts_only(), PdnReader::only);
        Ok(Games { file: &self.file, reader, bar, records: 0, legal: 0 })
    }
}

fn variant(name: &str) -> Result<GameType, Failure> {
    let names = Variant::ALL.map(|variant| variant.name);
    name.parse()
        .ok()
        .filter(|game: &GameType| game.is_draughts())
        .ok_or_else(|| bad_usage(none_of("draughts variant", name, names)))
}

type Input = PdnReader<Box<dyn Read>>;

/// The records of a file. A bad one is reported on stderr, and given as `None`.
pub(super) struct Games<'a> {
    file: &'a Path,
    reader: Input,
    bar: ProgressBar,
    records: usize,
    legal: usize,
}

impl Games<'_> {
    fn next_with<T>(
        &mut self,
        read: fn(&mut Input) -> Option<Result<T, PdnError>>,
    ) -> Option<Option<T>> {
        let result = read(&mut self.reader);
        for warning in self.reader.take_warnings() {
            self.report("warning", &warning);
        }
        let Some(result) = result else {
            self.bar.finish_and_clear();
            return None;
        };
        self.records += 1;
        self.legal += usize::from(result.is_ok());
        Some(result.inspect_err(|problem| self.report("error", problem)).ok())
    }

    fn report(&self, kind: &str, PdnError { line, cause }: &PdnError) {
        let report = format!("{}:{line}: {kind}: {cause}\n", self.file.display());
        let _ = self.bar.suspend(|| io::stderr().write_all(report.as_bytes()));
    }

    /// Fails if any record was bad, or if there was none.
    pub fn verdict(&self) -> Result<(), Failure> {
        let file = self.file.display();
        match self.records - self.legal {
            _ if self.records == 0 => Err(format!("{file} holds no game").into()),
            0 => Ok(()),
            bad => {
                Err(format!("{file}: {bad} of {} records could not be read", self.records).into())
            }
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Option<GameTree>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(PdnReader::next)
    }
}
