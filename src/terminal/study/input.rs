//! Keys, the mouse and pastes.

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::command::{COMMANDS, Command};
use super::dialog::Action;
use crate::pdn::{NodeId, looks_pasted};
use crate::position::Move;
use crate::terminal::screen::{Input, Target, commands, edit};
use crate::types::Square;

impl App {
    pub fn take(&mut self, input: Input) -> Result<()> {
        if !matches!(input, Input::Release(_)) {
            self.message = None;
            self.reply_if_due(true);
        }
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, input);
        } else if let Some(mut editor) = self.editor.take() {
            let stays_open = self.set_up(&mut editor, input);
            self.editor = (!matches!(stays_open, Ok(false))).then_some(editor);
            return stays_open.map(drop);
        }
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.enter(text.trim()),
            Input::Wheel(key) => {
                self.command(Command::Scroll(if key == KeyCode::Up { -2 } else { 2 }))
            }
            Input::Release(place) if self.board.is_drop(place) => self.pick(place),
            Input::Click(Target::Square(place)) => {
                self.board.cursor = None;
                self.pick(place)
            }
            Input::Click(Target::Key(key)) => {
                self.typed.clear();
                self.press(key)
            }
            Input::Click(Target::Choice(choice)) => {
                self.selected = choice;
                self.command(Command::PlayMove)
            }
            Input::Click(Target::Node(node)) if self.game.has_node(node) => self.travel(Some(node)),
            _ => Ok(()),
        }
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        let is_typing = !self.typed.is_empty();
        match key {
            KeyCode::Esc if !is_typing && self.board.picked.is_empty() => {
                (self.review, self.board.cursor) = (None, None)
            }
            KeyCode::Esc => (self.typed, self.board.picked) = Default::default(),
            KeyCode::Enter if is_typing => {
                let text = std::mem::take(&mut self.typed);
                self.enter(text.trim())?;
            }
            KeyCode::Enter => match self.board.cursor {
                Some(place) => self.pick(place)?,
                None => self.board.cursor_to_next_target(1),
            },
            KeyCode::Char(letter) if !is_typing => {
                match commands::of_key(&COMMANDS, letter, &self.board.scene) {
                    Some(command) => self.command(command)?,
                    None => self.typed.push(letter),
                }
            }
            KeyCode::Tab => self.board.cursor_to_next_target(1),
            KeyCode::BackTab => self.board.cursor_to_next_target(-1),
            KeyCode::Left | KeyCode::Home if self.attempt.is_some() => self.start_again(),
            KeyCode::Left => self.travel(self.game.parent(self.node))?,
            KeyCode::Right => {
                let next = self.game.children(self.node).next();
                self.travel(next)?;
            }
            KeyCode::Home => self.travel(Some(self.game.root()))?,
            KeyCode::End => self.travel(Some(self.end_of_line()))?,
            KeyCode::Up | KeyCode::Down => {
                self.refuse_while_hidden()?;
                self.change_variation(key == KeyCode::Down)?;
            }
            KeyCode::PageUp | KeyCode::PageDown => self.turn_page(key == KeyCode::PageDown)?,
            KeyCode::Delete if !is_typing => self.command(Command::Delete)?,
            KeyCode::F(1) => self.command(Command::Help)?,
            _ => edit(&mut self.typed, key),
        }
        Ok(())
    }

    fn travel(&mut self, node: Option<NodeId>) -> Result<()> {
        self.refuse_while_hidden()?;
        node.into_iter().for_each(|node| self.go_to(node));
        Ok(())
    }

    /// A move or a square, or else whatever can be pasted.
    fn enter(&mut self, text: &str) -> Result<()> {
        let is_grid_fen = !self.game.game_type().is_draughts() && text.contains('/');
        if looks_pasted(text)
            || text.contains(char::is_whitespace)
            || text.starts_with('"')
            || is_grid_fen
        {
            return self.paste(text);
        }
        let moves = self.board.enter(&self.position, text).map_err(anyhow::Error::msg)?;
        self.make_move(moves)
    }

    fn pick(&mut self, place: Square) -> Result<()> {
        let moves = self.board.pick(&self.position, place).map_err(anyhow::Error::msg)?;
        self.make_move(moves)
    }

    fn make_move(&mut self, moves: Vec<Move>) -> Result<()> {
        let naming = self.game.naming();
        match moves[..] {
            [] => {}
            [only] => self.try_move(only)?,
            _ => self.offer(
                "Which capture?",
                moves.iter().map(|&mv| (naming.move_text(mv), Action::Move(mv))),
            ),
        }
        Ok(())
    }
}
