//! The questions that come up over the board, and what their answers do.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use ratatui::crossterm::event::KeyCode;

use super::FirstScreen;
use super::app::App;
use super::collection::Collection;
use super::list::GameList;
use super::solving::Tally;
use crate::os::files;
use crate::pdn::{GameTree, result_named_by};
use crate::position::{GameType, Move, Position};
use crate::terminal::screen::{Input, Menu, Target, TextBox};

pub enum Dialog {
    Menu(Menu<Action>),
    Text(Field, TextBox),
    List(GameList),
    Help,
}

pub enum Action {
    Move(Move),
    Mark(Option<&'static str>),
    Tag(&'static str),
    New(GameType),
    Replace(PathBuf),
    AddTo(PathBuf),
    ChooseName,
    SaveAndLeave,
    Leave,
    Discard,
}

#[derive(Clone, Copy)]
pub enum Field {
    Comment,
    Tag(&'static str),
    MoveNumber,
    Paste,
    SaveAs,
    Load,
}

impl Dialog {
    /// The capture that is highlighted in a menu of captures.
    pub fn previewed_move(&self) -> Option<Move> {
        let Self::Menu(menu) = self else { return None };
        if let Action::Move(mv) = menu.chosen() { Some(*mv) } else { None }
    }
}

impl App {
    pub fn ask(&mut self, field: Field, title: &str, text: &str) {
        self.dialog = Some(Dialog::Text(field, TextBox::new(title, text)));
    }

    pub fn offer(
        &mut self,
        title: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, Action)>,
    ) {
        self.dialog = Some(Dialog::Menu(Menu::new(title, choices)));
    }

    pub fn ask_where_to_save(&mut self) {
        let name = self.games.path().map(|path| path.display().to_string());
        self.ask(Field::SaveAs, "Save as", &name.unwrap_or_default());
    }

    /// An answer may bring up another dialog. One that fails leaves this one open.
    pub fn answer(&mut self, mut dialog: Dialog, input: Input) -> Result<()> {
        let key = match (input, &mut dialog) {
            (Input::Key(key) | Input::Wheel(key) | Input::Click(Target::Key(key)), _) => Some(key),
            (Input::Click(Target::Row(row)), Dialog::Menu(menu)) => {
                menu.select(row);
                Some(KeyCode::Enter)
            }
            (Input::Click(Target::Row(row)), Dialog::List(list)) => {
                list.selected = row;
                Some(KeyCode::Enter)
            }
            (Input::Paste(text), Dialog::Text(_, field)) => {
                field.paste(&text);
                None
            }
            (Input::Paste(text), Dialog::List(list)) => {
                list.filter += text.trim();
                list.narrow(&self.games, &self.position);
                None
            }
            _ => None,
        };
        match (key, &mut dialog) {
            (None, _) => {}
            (Some(KeyCode::Esc), _) | (_, Dialog::Help) => {
                self.board.picked.clear();
                self.leaves_once_saved = false;
                return Ok(());
            }
            (Some(KeyCode::Enter), _) => {
                return self.accept(&dialog).inspect_err(|_| self.dialog = Some(dialog));
            }
            (Some(key), Dialog::Menu(menu)) => menu.press(key),
            (Some(key), Dialog::Text(_, field)) => field.press(key),
            (Some(key), Dialog::List(list)) => list.press(key, &self.games, &self.position),
        }
        self.dialog = Some(dialog);
        Ok(())
    }

    fn accept(&mut self, dialog: &Dialog) -> Result<()> {
        match dialog {
            Dialog::Menu(menu) => self.act(menu.chosen()),
            Dialog::Text(field, text) => self.fill_in(*field, &text.text()),
            Dialog::List(list) => {
                let &(index, ply) = list.rows.get(list.selected).context("no game fits")?;
                if index != self.index {
                    self.open(index)?;
                }
                let reached = ply.checked_sub(1).and_then(|last| self.game.main_line().nth(last));
                if let Some((node, _)) = reached {
                    self.attempt = None;
                    self.go_to(node);
                }
                Ok(())
            }
            Dialog::Help => Ok(()),
        }
    }

    fn act(&mut self, action: &Action) -> Result<()> {
        match action {
            &Action::Move(mv) => self.try_move(mv)?,
            &Action::Mark(mark) => self.set_mark(mark)?,
            &Action::Tag(name) => {
                let value = self.game.tag(name).unwrap_or_default().to_owned();
                self.ask(Field::Tag(name), name, &value);
            }
            &Action::New(game) => self.add_game(GameTree::new(&Position::new(game)))?,
            Action::Replace(path) => self.save(path)?,
            Action::AddTo(path) => {
                let (other, _) = self.read(path)?;
                let (said, index) = self.games.add_to(other, path, self.index)?;
                self.open(index)?;
                (self.message, self.is_leaving) = (Some(said), self.leaves_once_saved);
            }
            Action::ChooseName => self.ask_where_to_save(),
            Action::SaveAndLeave => {
                self.leaves_once_saved = true;
                self.ask_where_to_save();
            }
            Action::Leave => self.is_leaving = true,
            Action::Discard => {
                self.games.discard();
                self.is_leaving = true;
            }
        }
        Ok(())
    }

    fn fill_in(&mut self, field: Field, text: &str) -> Result<()> {
        match field {
            Field::Comment => self.set_comment(text),
            Field::Tag("Result") if text.is_empty() => self.set_tag("Result", "*"),
            Field::Tag("Result") if text != "*" && result_named_by(text).is_none() => Err(anyhow!(
                "a result is the first player's points and the second's, as in 2-0, or *"
            )),
            Field::Tag(name) => self.set_tag(name, text),
            Field::MoveNumber => self.go_to_number(text),
            Field::Paste => self.paste(text),
            Field::SaveAs => self.save_as(files::typed_pdn_path(text).map_err(anyhow::Error::msg)?),
            Field::Load => {
                let (games, remark) =
                    self.read(&files::typed_pdn_path(text).map_err(anyhow::Error::msg)?)?;
                let kept = (self.games.unsaved().len() > 0)
                    .then(|| "your edits wait until you open those games again".into());
                self.tally = Tally::default();
                self.begin(games, FirstScreen::Usual, remark.or(kept))
            }
        }
    }

    fn read(&self, path: &Path) -> Result<(Collection, Option<String>)> {
        Collection::read(path, self.settings.reading, &ProgressBar::hidden())
    }

    fn save_as(&mut self, path: PathBuf) -> Result<()> {
        if !path.is_file() || self.games.is_in(&path) {
            return self.save(&path);
        }
        let add = self.games.is_new().then(|| ("Add to its games", Action::AddTo(path.clone())));
        let others = [
            ("Choose another name", Action::ChooseName),
            ("Replace it", Action::Replace(path.clone())),
        ];
        self.offer(&format!("{} exists", path.display()), add.into_iter().chain(others));
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        (self.message, self.is_leaving) = (Some(self.games.save(path)?), self.leaves_once_saved);
        Ok(())
    }
}
