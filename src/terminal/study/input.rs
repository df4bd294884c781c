//! Keys, the mouse and pastes.

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::command::{COMMANDS, Command};
use super::dialog::Action;
use crate::terminal::screen::{Input, Target, UNDO, commands};
use crate::{Pick, Square, looks_pasted};

impl App {
    pub fn take(&mut self, input: Input) -> Result<()> {
        if !matches!(input, Input::Release(_)) {
            self.message = None;
            self.reply_if_due(true);
        }
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, input);
        } else if self.editor.is_some() {
            return self.set_up(input);
        }
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.enter(text.trim()),
            Input::Wheel(key) => {
                self.command(Command::Scroll(if key == KeyCode::Up { -2 } else { 2 }))
            }
            Input::Release(square) if self.board.picker().is_drop(square) => self.pick(square),
            Input::Click(Target::Square(square)) => {
                self.view.cursor = None;
                self.pick(square)
            }
            Input::Click(Target::Key(key)) => {
                self.typed.take();
                self.press(key)
            }
            Input::Click(Target::Choice(choice)) => {
                self.selected = choice;
                self.command(Command::PlayMove)
            }
            Input::Click(Target::Node(node)) => {
                self.refuse_while_hidden().map(|()| self.board.go_to(node))
            }
            _ => Ok(()),
        }
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        let is_typing = !self.typed.is_empty();
        match key {
            KeyCode::Esc if !is_typing && self.board.picker().picked().is_empty() => {
                (self.review, self.view.cursor) = (None, None)
            }
            KeyCode::Esc => {
                self.typed.take();
                self.board.cancel_pick();
            }
            KeyCode::Enter if is_typing => {
                let text = self.typed.take();
                self.enter(text.trim())?;
            }
            _ if is_typing => self.typed.press(key),
            KeyCode::Enter => match self.view.cursor {
                Some(square) => self.pick(square)?,
                None => self.view.jump(&self.board, 1),
            },
            KeyCode::Char(letter) => match commands::of_key(&COMMANDS, letter, self.board.naming())
            {
                Some(command) => self.command(command)?,
                None => self.typed.press(key),
            },
            KeyCode::Tab => self.view.jump(&self.board, 1),
            KeyCode::BackTab => self.view.jump(&self.board, -1),
            KeyCode::PageUp | KeyCode::PageDown => self.turn_page(key == KeyCode::PageDown)?,
            KeyCode::Delete => self.command(Command::Delete)?,
            KeyCode::F(1) => self.command(Command::Help)?,
            UNDO => self.command(Command::Undo)?,
            KeyCode::Left | KeyCode::Home if self.attempt.is_some() => self.start_again(),
            _ => self.travel(key)?,
        }
        Ok(())
    }

    fn travel(&mut self, key: KeyCode) -> Result<()> {
        self.refuse_while_hidden()?;
        match key {
            KeyCode::Left => _ = self.board.back(),
            KeyCode::Right => _ = self.board.forward(),
            KeyCode::Home => self.board.go_to_start(),
            KeyCode::End => self.board.go_to_end(),
            KeyCode::Up | KeyCode::Down => self.board.switch_variation(key == KeyCode::Down)?,
            _ => {}
        }
        Ok(())
    }

    /// A move or a square, or else whatever can be pasted.
    fn enter(&mut self, text: &str) -> Result<()> {
        let is_grid_fen = !self.game().game_type().is_draughts() && text.contains('/');
        let is_one_word = !text.contains(char::is_whitespace) && !text.starts_with('"');
        if looks_pasted(text) || is_grid_fen || !is_one_word {
            return self.paste(text);
        }
        let pick = self.board.enter(text)?;
        self.make_move(pick)
    }

    fn pick(&mut self, square: Square) -> Result<()> {
        let pick = self.board.pick(square)?;
        self.make_move(pick)
    }

    fn make_move(&mut self, pick: Pick) -> Result<()> {
        let naming = self.board.naming();
        match pick {
            Pick::Pending => {}
            Pick::Move(mv) => self.try_move(mv)?,
            Pick::Ambiguous(moves) => self.offer(
                "Which capture?",
                moves.into_iter().map(|mv| (naming.move_text(mv), Action::Move(mv))),
            ),
        }
        Ok(())
    }
}
