//! Every game that has been played, each in a file of its own in `games` in the data folder.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::record;
use crate::os::files::{self, FileError, FileFault};
use crate::terminal::game_file::GameFile;
use crate::{GameTree, GameType, date};

/// How many of the latest files are searched for unfinished games.
const MAX_SEARCHED: usize = 100;

pub struct ArchivedGame {
    pub record: GameTree,
    pub path: PathBuf,
}

pub fn folder() -> Result<PathBuf> {
    let home = files::data_folder().context("there is no data folder: set DAMIER_HOME")?;
    Ok(home.join("games"))
}

/// The latest first.
pub fn paths() -> Vec<PathBuf> {
    let entries = folder().ok().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "pdn") && path.is_file());
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    paths.sort_by_cached_key(|path| Reverse((modified(path), path.clone())));
    paths
}

/// The latest first.
pub fn games() -> impl Iterator<Item = ArchivedGame> {
    paths().into_iter().filter_map(|path| {
        let (mut records, _) = record::read(&path, None).ok()?;
        // Rewriting a file to which someone has added games would lose those.
        let record = records.pop().filter(|_| records.is_empty())?;
        Some(ArchivedGame { record, path })
    })
}

/// The games to offer again, of one kind or of any: those left unfinished, back to the latest one
/// that began at the usual start. Trying out a position does not hide an adjourned game.
pub fn unfinished(kind: Option<GameType>) -> Vec<ArchivedGame> {
    let mut found = Vec::new();
    let is_wanted = |it: &ArchivedGame| kind.is_none_or(|kind| kind == it.record.game_type());
    for game in games().take(MAX_SEARCHED).filter(is_wanted) {
        let is_last = !game.record.has_set_up();
        if game.record.result().is_none() && game.record.main_line().next().is_some() {
            found.push(game);
        }
        if is_last {
            break;
        }
    }
    found
}

/// Writes a game to its `file`. It gets a new one at first, and if another board has written there.
pub fn keep(record: &GameTree, file: &mut Option<GameFile>) -> Result<()> {
    let (folder, text) = (folder()?, record.to_string());
    files::create_folder(&folder)?;
    if let Some(file) = file.as_mut().filter(|file| file.is_unchanged_at(&file.path)) {
        file.rewrite(text.as_bytes(), false)?;
        return Ok(());
    }
    let day = date(record::seconds_since_1970()).replace('.', "-");
    for number in 1.. {
        let path = folder.join(format!("{day}-{}-{number}.pdn", record.game_type()));
        match GameFile::create(&path, text.as_bytes(), false) {
            Err(FileError { fault: FileFault::Occupied { .. } | FileFault::Locked, .. }) => {}
            created => {
                *file = Some(created?);
                break;
            }
        }
    }
    Ok(())
}
