//! Reading a collection from a file, and saving all of it or a list of its games.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::FirstScreen;
use super::app::App;
use super::dialog::{Action, Dialog, Field};
use super::games::count_games;
use super::journal::Journal;
use crate::terminal::game_file::{self, GameFile};
use crate::terminal::play::archive;
use crate::terminal::screen::SaveMode;
use crate::{BoardError, Collection, ReadOptions};

/// Where the games to study come from.
pub enum Source {
    None,
    File(PathBuf),
    /// Those that `play` has kept. Their files are never changed.
    Played,
}

pub struct Loaded {
    pub games: Collection,
    pub file: Option<GameFile>,
    pub journal: Journal,
}

/// What a save writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    All,
    /// The games that fit the filter. The open file stays what it was.
    Listed,
}

impl Source {
    pub fn read(&self, options: ReadOptions) -> Result<Loaded> {
        let (games, file, subject) = match self {
            Self::None => (Collection::default(), None, None),
            Self::File(path) => {
                // A pipe cannot be saved to.
                let file = path.is_file().then(|| GameFile::as_it_is(path));
                let games = read_file(path, options);
                let games =
                    games.map_err(|why| anyhow!("cannot read {}: {why}", path.display()))?;
                (games, file, Some(path.clone()).filter(|path| path.is_file()))
            }
            Self::Played => (read_played()?, None, Some(archive::folder()?)),
        };
        Ok(Loaded { journal: Journal::new(subject.as_deref(), &games), games, file })
    }
}

fn read_file(path: &Path, options: ReadOptions) -> Result<Collection> {
    let (file, mut bytes, most) = (File::open(path)?, Vec::new(), Collection::MAX_BYTES as u64);
    ensure!(file.metadata()?.len() <= most, BoardError::TooLarge);
    file.take(most + 1).read_to_end(&mut bytes)?;
    Ok(Collection::read(&bytes, options)?)
}

/// The latest first, without the matches of rock-paper-scissors.
fn read_played() -> Result<Collection> {
    let mut text = String::new();
    for path in archive::paths() {
        let bytes =
            fs::read(&path).map_err(|why| anyhow!("cannot read {}: {why}", path.display()))?;
        if let Ok(games) = Collection::read(&bytes, ReadOptions::default()) {
            text += &games.export(games.indices());
        }
    }
    ensure!(!text.is_empty(), "no game has been played yet: run damier play");
    Ok(Collection::read(text.as_bytes(), ReadOptions::default())?)
}

impl App {
    pub fn load(&mut self, path: PathBuf) -> Result<()> {
        let kept = self.journal.ensure_written(&self.games);
        kept.map_err(|why| anyhow!("save your edits first: {why}"))?;
        let loaded = Source::File(path).read(self.settings.reading)?;
        let had_edits = !self.games.unsaved().is_empty();
        self.begin(loaded, FirstScreen::Usual)?;
        if had_edits {
            self.message.get_or_insert("your edits wait until you open those games again".into());
        }
        Ok(())
    }

    pub fn ask_where_to_save(&mut self, part: Part) {
        match (part, &self.file) {
            (Part::Listed, _) => self.ask(Field::SaveAs(part), "Save the listed games as", ""),
            (Part::All, file) => {
                let name = file.as_ref().map(|file| file.path.display().to_string());
                self.ask(Field::SaveAs(part), "Save as", &name.unwrap_or_default());
            }
        }
    }

    pub fn save_as(&mut self, part: Part, path: PathBuf) -> Result<()> {
        if let Some(own) = self.file.as_mut().filter(|own| own.is_at(&path)) {
            ensure!(part == Part::All, "that is the open file: choose another name for the list");
            let saved = self.games.to_saved()?;
            let backup = own.rewrite(&saved.file_bytes(), self.games.was_recoded())?;
            let remark = backup.map(|it| format!(" in UTF-8; the old file is {}", it.display()));
            self.become_saved(saved, &path, &remark.unwrap_or_default())
        } else if game_file::is_occupied(&path)? {
            let menu = SaveMode::menu(&path, |mode| Action::Save(part, mode, path.clone()));
            self.dialog = Some(Dialog::Menu(menu));
            Ok(())
        } else {
            self.write(part, &path, false)
        }
    }

    pub fn save_over(&mut self, part: Part, mode: SaveMode, path: &Path) -> Result<()> {
        match mode {
            SaveMode::ChooseName => self.ask_where_to_save(part),
            SaveMode::Replace => self.write(part, path, true)?,
            SaveMode::Add => self.add_to(part, path)?,
        }
        Ok(())
    }

    /// The games of a part that are worth writing, of which there is at least one.
    fn games_of(&self, part: Part) -> Result<Vec<usize>> {
        let mut indices = match part {
            Part::All => Vec::from_iter(self.games.indices()),
            Part::Listed => self.filter.rows(&self.games).iter().map(|row| row.index).collect(),
        };
        indices
            .retain(|&it| self.games.entry(it).game_type().is_some() && !self.games.is_blank(it));
        ensure!(!indices.is_empty(), "there is no game to save");
        Ok(indices)
    }

    fn write(&mut self, part: Part, path: &Path, replaces: bool) -> Result<()> {
        if part == Part::All {
            let saved = self.games.to_saved()?;
            self.file = Some(GameFile::create(path, &saved.file_bytes(), replaces)?);
            return self.become_saved(saved, path, "");
        }
        let indices = self.games_of(part)?;
        let count = count_games(indices.len());
        GameFile::create(path, self.games.export(indices).as_bytes(), replaces)?;
        self.message = Some(format!("Saved {count} in {}", path.display()));
        Ok(())
    }

    /// Once it has all the games, the other file becomes the open one.
    fn add_to(&mut self, part: Part, path: &Path) -> Result<()> {
        let indices = self.games_of(part)?;
        game_file::add_games(path, &self.games.export(indices.iter().copied()))?;
        let said = format!("Added {} to {}", count_games(indices.len()), path.display());
        if part == Part::All {
            let loaded = Source::File(path.into()).read(ReadOptions::default());
            let loaded = loaded.map_err(|why| anyhow!("{said}, but {why}"))?;
            let from_end = indices.iter().filter(|&&index| index >= self.index).count().max(1);
            let first = FirstScreen::Record(loaded.games.len().saturating_sub(from_end));
            self.journal.clear();
            self.begin(loaded, first)?;
            self.is_leaving = self.leaves_once_saved;
        }
        self.message = Some(said);
        Ok(())
    }

    fn become_saved(&mut self, mut saved: Collection, path: &Path, remark: &str) -> Result<()> {
        self.journal.clear();
        self.journal = Journal::new(Some(path), &saved);
        self.index = match self.games.index_when_saved(self.index) {
            Some(index) => index,
            None => saved.add_draft(self.board.game())?,
        };
        self.games = saved;
        self.deleted.clear();
        self.message = Some(format!("Saved {}{remark}", path.display()));
        self.is_leaving = self.leaves_once_saved;
        Ok(())
    }

    pub fn ask_before_leaving(&mut self) {
        if self.games.unsaved().is_empty() {
            self.is_leaving = true;
            return;
        }
        let save = ("Save them, and leave", Action::SaveAndLeave);
        let discard = ("Discard them, and leave", Action::Discard);
        match self.journal.ensure_written(&self.games) {
            Ok(()) => {
                let keep = ("Keep them for next time, and leave", Action::Leave);
                self.offer("There are unsaved edits", [save, keep, discard]);
            }
            Err(why) => {
                self.offer("Your edits cannot be kept for next time", [save, discard]);
                self.message = Some(why.to_string());
            }
        }
    }
}
