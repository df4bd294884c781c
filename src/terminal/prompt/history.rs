//! The lines typed in earlier runs: a text file with one on each line, after a line of its version.

use std::fs;
use std::path::PathBuf;

use rustyline::history::History;

use crate::os::files;

const HEADER: &str = "# damier history 1";
const LINES_KEPT: usize = 1000;

fn path() -> Option<PathBuf> {
    Some(files::data_folder()?.join("history"))
}

/// Also trims a file that has grown long. The prompt works as well without one.
pub fn load(history: &mut impl History) {
    let Some(path) = path() else { return };
    let text = fs::read_to_string(&path).unwrap_or_default();
    let lines: Vec<_> = text.lines().collect();
    let [HEADER, lines @ ..] = &lines[..] else { return };
    let latest = &lines[lines.len().saturating_sub(LINES_KEPT)..];
    let _ = history.set_max_len(LINES_KEPT);
    for line in latest {
        let _ = history.add(line);
    }
    if lines.len() > 2 * LINES_KEPT {
        let _ =
            files::write_atomically(&path, format!("{HEADER}\n{}\n", latest.join("\n")).as_bytes());
    }
}

/// Appending lets several prompts share the file.
pub fn append(text: &str) {
    let write = |path: PathBuf| {
        path.parent().map(files::create_folder).transpose()?;
        let is_begun = path.metadata().is_ok_and(|file| file.len() > 0);
        let header = if is_begun { String::new() } else { format!("{HEADER}\n") };
        files::append_text(&path, "\n", format!("{header}{}\n", text.trim()).as_bytes())
    };
    if let Some(Err(error)) = path().filter(|_| !text.trim().is_empty()).map(write) {
        log::warn!("cannot keep the history: {error}");
    }
}
