//! The questions that come up over the board, and what their answers do.

use std::path::PathBuf;

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::games::new_game;
use super::list::GameList;
use super::saving::Part;
use crate::terminal::game_file::typed_path;
use crate::terminal::screen::{Input, Menu, SaveMode, Target, TextBox};
use crate::{Collection, GameType, Move};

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
    DeleteGame,
    Save(Part, SaveMode, PathBuf),
    SaveAndLeave,
    Leave,
    Discard,
    Nothing,
}

#[derive(Clone, Copy)]
pub enum Field {
    Comment,
    Tag(&'static str),
    MoveNumber,
    Paste,
    SaveAs(Part),
    Load,
}

impl Dialog {
    /// The capture that is selected in a menu of captures.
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

    /// An answer may bring up another dialog. One that fails leaves this one open.
    pub fn answer(&mut self, mut dialog: Dialog, input: Input) -> Result<()> {
        let closes = self.feed(&mut dialog, input);
        if self.dialog.is_none() && !matches!(closes, Ok(true)) {
            self.dialog = Some(dialog);
        }
        closes.map(drop)
    }

    /// Tells whether the dialog is done.
    fn feed(&mut self, dialog: &mut Dialog, input: Input) -> Result<bool> {
        let key = match (input, &mut *dialog) {
            (Input::Key(key) | Input::Wheel(key) | Input::Click(Target::Key(key)), _) => key,
            (Input::Click(Target::Row(row)), Dialog::Menu(menu)) => {
                menu.select(row);
                KeyCode::Enter
            }
            (Input::Click(Target::Row(row)), Dialog::List(list)) => {
                list.selected = row;
                KeyCode::Enter
            }
            // A field is one short paragraph, and whole games need their lines.
            (Input::Paste(text), Dialog::Text(Field::Paste, old)) if old.field.is_empty() => {
                return self.paste(&text).map(|()| true);
            }
            (Input::Paste(text), Dialog::Text(_, old)) => {
                return old.field.paste(&text).map(|()| false);
            }
            (Input::Paste(text), Dialog::List(list)) => {
                self.filter.text.paste(text.trim())?;
                return self.narrow(list).map(|()| false);
            }
            _ => return Ok(false),
        };
        match (key, dialog) {
            (KeyCode::Esc, _) | (_, Dialog::Help) => {
                self.board.cancel_pick();
                self.leaves_once_saved = false;
            }
            (KeyCode::Enter, Dialog::Menu(menu)) => self.act(menu.chosen())?,
            (KeyCode::Enter, Dialog::Text(field, text)) => self.fill_in(*field, text.text())?,
            (KeyCode::Enter, Dialog::List(list)) => self.open_at(list.chosen()?)?,
            (key, open) => {
                match open {
                    Dialog::Menu(menu) => menu.press(key),
                    Dialog::Text(_, text) => text.field.press(key),
                    Dialog::List(list) => self.press_in_list(list, key)?,
                    Dialog::Help => {}
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn act(&mut self, action: &Action) -> Result<()> {
        match action {
            &Action::Move(mv) => self.try_move(mv)?,
            &Action::Mark(mark) => self.board.set_mark(mark)?,
            &Action::Tag(name) => {
                let value = self.game().tag(name).unwrap_or_default().to_owned();
                self.ask(Field::Tag(name), name, &value);
            }
            &Action::New(game) => self.add_games(vec![new_game(game)])?,
            Action::DeleteGame => {
                self.delete_game(self.index)?;
                self.message = Some("Deleted the game. Press u to undo.".into());
            }
            Action::Save(part, mode, path) => self.save_over(*part, *mode, path)?,
            Action::SaveAndLeave => {
                self.leaves_once_saved = true;
                self.ask_where_to_save(Part::All);
            }
            Action::Leave => self.is_leaving = true,
            Action::Discard => {
                self.journal.clear();
                (self.games, self.is_leaving) = (Collection::default(), true);
            }
            Action::Nothing => {}
        }
        Ok(())
    }

    fn fill_in(&mut self, field: Field, text: &str) -> Result<()> {
        match field {
            Field::Comment => self.board.set_comment(text)?,
            Field::Tag(name) => self.board.set_tag(name, text)?,
            Field::MoveNumber => self.board.go_to_number(text)?,
            Field::Paste => self.paste(text)?,
            Field::SaveAs(part) => self.save_as(part, typed_path(text)?)?,
            Field::Load => self.load(typed_path(text)?)?,
        }
        Ok(())
    }
}
