//! Saving the game under a name of the person's choice, and opening another.

use std::path::Path;

use anyhow::{Result, ensure};

use super::app::App;
use super::archive::{self, ArchivedGame};
use super::dialog::{Dialog, MenuItem};
use super::record::{self, Place};
use crate::terminal::game_file::{self, GameFile};
use crate::terminal::screen::SaveMode;
use crate::{GameTree, Side};

const MAX_OWN_GAMES_LISTED: usize = 200;

impl App {
    pub fn pdn(&self) -> GameTree {
        record::to_pdn(&self.game, &self.settings, Place::Elsewhere)
    }

    pub fn ask_where_to_save(&mut self) {
        let name = self.saved.as_ref().map(|file| file.path.display().to_string());
        self.dialog = Some(Dialog::file(true, &name.unwrap_or_default()));
    }

    pub fn save_as(&mut self, name: &str) -> Result<()> {
        let (path, text) = (game_file::typed_path(name)?, self.pdn().to_string());
        if let Some(own) = self.saved.as_mut().filter(|file| file.is_unchanged_at(&path)) {
            own.rewrite(text.as_bytes(), false)?;
        } else if game_file::is_occupied(&path)? {
            let menu = SaveMode::menu(&path, |mode| MenuItem::Save(mode, path.clone()));
            self.dialog = Some(Dialog::Menu(menu));
            return Ok(());
        } else {
            self.saved = Some(GameFile::create(&path, text.as_bytes(), false)?);
        }
        self.note_saved("Saved", &path);
        Ok(())
    }

    pub fn save_over(&mut self, mode: SaveMode, path: &Path) -> Result<()> {
        let text = self.pdn().to_string();
        match mode {
            SaveMode::ChooseName => self.dialog = Some(Dialog::file(true, "")),
            SaveMode::Add => {
                game_file::add_games(path, &text)?;
                self.note_saved("Added the game to", path);
            }
            SaveMode::Replace => {
                self.saved = Some(GameFile::create(path, text.as_bytes(), true)?);
                self.note_saved("Saved", path);
            }
        }
        Ok(())
    }

    fn note_saved(&mut self, verb: &str, path: &Path) {
        self.message = Some(format!("{verb} {}", path.display()));
        if self.not_kept.take().is_some() {
            // Any file in the data folder lacks the latest moves.
            self.archived = None;
        }
    }

    /// With no name, it lists the games that were played here.
    pub fn load_named(&mut self, name: &str) -> Result<()> {
        if !name.is_empty() {
            return self.load(&game_file::typed_path(name)?);
        }
        let choices = Vec::from_iter(archive::games().take(MAX_OWN_GAMES_LISTED).map(own_game));
        ensure!(!choices.is_empty(), "no game has been played yet");
        self.dialog = Some(Dialog::menu("Your games", choices));
        Ok(())
    }

    pub fn load(&mut self, path: &Path) -> Result<()> {
        let (games, warning) = record::read(path, self.encoding)?;
        if let [only] = &games[..] {
            self.open(only, None)?;
        } else {
            let choice = |(index, game): (usize, GameTree)| {
                let [first, second] = Side::BOTH.map(|side| game.player(side).unwrap_or("?"));
                let [result, event] =
                    ["Result", "Event"].map(|tag| game.tag(tag).unwrap_or_default());
                let label = format!("{:>3}. {first} - {second}  {result}  {event}", index + 1);
                (label, MenuItem::Open(game, None))
            };
            self.dialog =
                Some(Dialog::menu("Which game?", games.into_iter().enumerate().map(choice)));
        }
        self.message = warning;
        Ok(())
    }

    /// An unfinished game goes on in its `archived` file. A finished one stays there as it ended.
    pub fn open(&mut self, record: &GameTree, archived: Option<&Path>) -> Result<()> {
        let place = if archived.is_some() { Place::Archive } else { Place::Elsewhere };
        let (game, settings) = record::from_pdn(record, &self.settings, place)?;
        self.replace_game(game, settings);
        // Another board may have played on in that file since it was listed.
        let is_current = |file: &GameFile| {
            record::read(&file.path, None).is_ok_and(|(now, _)| now == [record.clone()])
        };
        let file = archived.filter(|_| record.result().is_none()).map(GameFile::as_it_is);
        self.archived = file.filter(is_current);
        Ok(())
    }
}

/// The offer to go on with one of these, unless there is none.
pub fn offer_unfinished(games: Vec<ArchivedGame>) -> Option<Dialog> {
    if games.is_empty() {
        return None;
    }
    let resume = |ArchivedGame { record, path }| {
        let origin = if record.has_set_up() { " from a set-up" } else { "" };
        let label = format!("Go on with {}{origin}, move {}", record.game_type(), moves(&record));
        (label, MenuItem::Open(record, Some(path)))
    };
    let new = ("Start a new game".into(), MenuItem::Start(None));
    Some(Dialog::menu("A game was left unfinished", games.into_iter().map(resume).chain([new])))
}

fn own_game(ArchivedGame { record, path }: ArchivedGame) -> (String, MenuItem) {
    let [date, result] = ["Date", "Result"].map(|tag| record.tag(tag).unwrap_or_default());
    let (game, title) = (record.game_type(), record.title());
    let label = format!("{date:<10}  {game}  {title}  {result}  move {}", moves(&record));
    (label, MenuItem::Open(record, Some(path)))
}

fn moves(record: &GameTree) -> usize {
    record.main_line().count().div_ceil(2)
}
