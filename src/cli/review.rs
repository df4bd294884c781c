//! The two outputs of `analyse` and `puzzles`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{bad_usage, say};
use crate::files::FileKind;
use crate::os::files::{self, Spool};

const WEB_PAGE: FileKind =
    FileKind { name: "a web page", fits: |start| start.trim_ascii_start().starts_with(b"<") };

/// Refuses now what would fail, or do harm, after minutes of work.
pub fn check_outputs(
    inputs: &[PathBuf],
    out: (&Path, FileKind),
    html: Option<&Path>,
) -> Result<()> {
    let mut taken = Vec::from_iter(inputs.iter().map(|input| (input.as_path(), "the input")));
    for (path, kind) in std::iter::once(out).chain(html.zip(Some(WEB_PAGE))) {
        if let Some((_, role)) = taken.iter().find(|(other, _)| files::is_same_file(other, path)) {
            return Err(bad_usage(format!("{} is {role}: choose another name", path.display())));
        }
        files::check_output(path, kind)?;
        taken.push((path, "the PDN output"));
    }
    Ok(())
}

pub fn save(mut text: Spool, path: &Path) -> Result<()> {
    text.save(path)?;
    say(format_args!("wrote {}", path.display()));
    Ok(())
}
