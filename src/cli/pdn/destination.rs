//! Where `pdn clean` and `pdn find` put their games: stdout, or a file that is replaced at the end.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::bad_usage;
use crate::error::remark;
use crate::os::files::{self, Output, OutputKind, Spool};
use crate::text::printable_path;

const BUFFER_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Saving {
    /// Write the games to this file, and not to stdout
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Replace a file that is not Damier's own unchanged output
    #[arg(long, requires = "out")]
    pub force: bool,
}

impl Saving {
    pub fn is_output(&self, path: &Path) -> bool {
        self.out.as_ref().is_some_and(|out| files::is_same_file(out, path))
    }

    /// Claims the output before any work.
    pub fn open(&self, kind: OutputKind) -> Result<Destination> {
        let target = match &self.out {
            Some(path) => Target::File(Output::claim(path, kind, self.force)?, Spool::default()),
            None => Target::Stdout(io::stdout().lock()),
        };
        Ok(Destination(BufWriter::with_capacity(BUFFER_BYTES, target)))
    }
}

/// The inputs without stdout's file, which `*.pdn > all.pdn` names from the second time on.
pub fn without_stdout(paths: &[PathBuf]) -> Result<Vec<&Path>> {
    let (own, others): (Vec<&Path>, Vec<&Path>) =
        paths.iter().map(PathBuf::as_path).partition(|path| files::is_stdout(path));
    if let Some(path) = own.first() {
        let file = printable_path(path);
        if others.is_empty() {
            return Err(bad_usage(format!("{file} is both the input and stdout: use --out")));
        }
        remark(format!("warning: {file} is stdout, so it is not read"));
    }
    Ok(others)
}

pub struct Destination(BufWriter<Target>);

enum Target {
    Stdout(StdoutLock<'static>),
    File(Output, Spool),
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(out) => out.write(bytes),
            Self::File(_, text) => text.push(bytes).map(|()| bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stdout(out) = self { out.flush() } else { Ok(()) }
    }
}

impl Destination {
    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.0
    }

    /// Replaces the file, if there is one. With `would_lose_records` it is refused, and stays.
    pub fn finish(mut self, games: usize, would_lose_records: bool) -> Result<()> {
        self.0.flush()?;
        let Target::File(output, text) = self.0.get_mut() else { return Ok(()) };
        let file = printable_path(output.path());
        if would_lose_records {
            bail!(
                "{file} has records that could not be read, and is left as it is: choose another name"
            );
        }
        if games == 0 {
            remark(format!("{file} is not written"));
            return Ok(());
        }
        output.write_spool(text)?;
        remark(format!("{file}: {games} {}", if games == 1 { "game" } else { "games" }));
        Ok(())
    }
}
