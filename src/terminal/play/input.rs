//! Keys and the mouse.

use anyhow::{Result, ensure};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::command::{COMMANDS, Command};
use super::dialog::{Dialog, MenuItem};
use crate::terminal::screen::{Input, Target, commands};
use crate::{Pick, Square};

impl App {
    pub fn take(&mut self, input: Input) -> Result<()> {
        match (input, &mut self.dialog) {
            (Input::Key(key), _) | (Input::Wheel(key), Some(_)) => self.press(key),
            (Input::Paste(text), Some(Dialog::File { name, .. })) => name.field.paste(&text),
            (Input::Paste(text), Some(Dialog::Form(form))) => form.field().paste(text.trim()),
            (Input::Paste(text), None) => self.typed.paste(text.trim()),
            (Input::Click(Target::Key(key)), _) => {
                self.typed.take();
                self.press(key)
            }
            (Input::Click(Target::Row(row)), Some(dialog)) => {
                let key = dialog.click(row);
                self.press(key)
            }
            (Input::Click(Target::Square(square)), None) => {
                self.view.cursor = None;
                self.pick(square)
            }
            (Input::Release(square), None) if self.game.board().picker().is_drop(square) => {
                self.pick(square)
            }
            _ => Ok(()),
        }
    }

    pub fn enter(&mut self, text: &str) -> Result<()> {
        if self.accepts_moves()? {
            let pick = self.game.enter(text)?;
            self.make_move(pick)?;
        }
        Ok(())
    }

    fn pick(&mut self, square: Square) -> Result<()> {
        if self.accepts_moves()? {
            let pick = self.game.pick(square)?;
            self.make_move(pick)?;
        }
        Ok(())
    }

    /// Once the game is over, the status line says so already.
    fn accepts_moves(&self) -> Result<bool> {
        let is_engines_turn = !self.is_over() && !self.awaits_person();
        ensure!(!is_engines_turn, "Damier is thinking: Space makes it move now");
        Ok(!self.is_over())
    }

    fn make_move(&mut self, pick: Pick) -> Result<()> {
        self.message = None;
        match pick {
            Pick::Pending => {}
            Pick::Move(mv) => self.play(mv)?,
            Pick::Ambiguous(moves) => {
                let choice = |mv| (self.naming().move_text(mv), MenuItem::Move(mv));
                self.dialog = Some(Dialog::menu("Which capture?", moves.into_iter().map(choice)));
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, key);
        }
        let (board, is_typing) = (self.game.board(), !self.typed.is_empty());
        match key {
            KeyCode::Esc => {
                self.message = None;
                self.typed.take();
                self.game.cancel_pick();
            }
            KeyCode::Enter if is_typing => {
                let text = self.typed.take();
                self.enter(text.trim())?;
            }
            _ if is_typing => self.typed.press(key),
            KeyCode::Enter | KeyCode::Char(' ') => match (self.view.cursor, &self.search) {
                (_, Some(search)) if !self.awaits_person() => search.job.stop(),
                (Some(square), _) => self.pick(square)?,
                (None, _) => self.view.jump(board, 1),
            },
            KeyCode::Char(letter) => self.type_first(letter)?,
            KeyCode::Up => self.view.move_cursor(board, -1, 0),
            KeyCode::Down => self.view.move_cursor(board, 1, 0),
            KeyCode::Left => self.view.move_cursor(board, 0, -1),
            KeyCode::Right => self.view.move_cursor(board, 0, 1),
            KeyCode::Tab => self.view.jump(board, 1),
            KeyCode::BackTab => self.view.jump(board, -1),
            KeyCode::Home => self.travel(false, true)?,
            KeyCode::End => self.travel(true, true)?,
            KeyCode::F(1) => self.command(Command::Help)?,
            _ => {}
        }
        Ok(())
    }

    fn type_first(&mut self, letter: char) -> Result<()> {
        if let Some(command) = commands::of_key(&COMMANDS, letter, self.naming()) {
            return self.command(command);
        }
        if !self.settings.game.is_simultaneous() {
            self.message = None;
            self.typed.press(KeyCode::Char(letter));
        } else if commands::starts_move(self.naming(), letter) && self.settings.has_person() {
            self.early_throws.push_back(letter);
        }
        Ok(())
    }
}
