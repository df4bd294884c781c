//! The files that `analyse`, `puzzles`, `diagram` and `sheet` write: checked before any work.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::bad_usage;
use crate::os::files::{self, Output, OutputKind, Spool};
use crate::text::printable_path;

/// The PDN of `--out`, and the page of `--html`.
pub struct Outputs {
    pdn: Output,
    html: Option<Output>,
}

impl Outputs {
    /// Refuses now what would fail, or do harm, after minutes of work.
    pub fn claim(
        (pdn, pdn_kind): (&Path, OutputKind),
        (html, html_kind): (Option<&Path>, OutputKind),
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Self> {
        check_distinct(pdn, html, inputs)?;
        Ok(Self {
            pdn: Output::claim(pdn, pdn_kind, force)?,
            html: html.map(|path| Output::claim(path, html_kind, force)).transpose()?,
        })
    }

    /// Each file is written even if the other fails.
    pub fn write(self, pdn: Spool, html: Option<io::Result<Spool>>) -> Result<()> {
        let written = write(self.pdn, pdn);
        match self.html.zip(html) {
            Some((output, page)) => written.and(write(output, page?)),
            None => written,
        }
    }
}

/// Refuses an `--out` or an `--html` that is an input, or that is the other.
pub fn check_distinct(out: &Path, html: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
    files::check_distinct(&[("--out", Some(out)), ("--html", html)], &inputs).map_err(bad_usage)
}

/// Refuses a name that promises a kind of picture or document which Damier does not write.
pub fn check_extension(out: &Path, format: &str) -> Result<()> {
    const OTHER_FORMATS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "pdf", "docx"];
    let extension = out.extension().unwrap_or_default();
    if OTHER_FORMATS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        return Err(bad_usage(format!("cannot write {}: {format}", printable_path(out))));
    }
    Ok(())
}

pub fn write(mut output: Output, mut text: Spool) -> Result<()> {
    output.write_spool(&mut text)?;
    files::say(format_args!("wrote {}", printable_path(output.path())));
    Ok(())
}
