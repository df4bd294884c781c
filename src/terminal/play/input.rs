//! Keys and the mouse.

use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::command::{COMMANDS, Command};
use super::dialog::{Dialog, MenuItem};
use crate::position::{Family, Move};
use crate::terminal::screen::{Input, Target, commands, edit};
use crate::types::Square;

impl App {
    pub fn take(&mut self, input: Input) {
        match (input, &mut self.dialog) {
            (Input::Key(key), _) | (Input::Wheel(key), Some(_)) => self.press(key),
            (Input::Paste(text), Some(Dialog::File { name, .. })) => name.paste(&text),
            (Input::Paste(text), Some(Dialog::Form(_))) => {
                text.trim().chars().for_each(|letter| self.press(KeyCode::Char(letter)));
            }
            (Input::Paste(text), None) => self.typed += text.trim(),
            (Input::Click(Target::Key(key)), _) => {
                self.typed.clear();
                self.press(key);
            }
            (Input::Click(Target::Row(row)), Some(dialog)) => {
                let key = dialog.click(row);
                self.press(key);
            }
            (Input::Click(Target::Square(place)), None) => {
                self.board.cursor = None;
                self.pick(place);
            }
            (Input::Release(place), None) if self.board.is_drop(place) => self.pick(place),
            _ => {}
        }
    }

    pub fn enter(&mut self, text: &str) {
        if !self.refuses_moves() {
            let choice = self.board.enter(self.game.position(), text);
            self.make_move(choice);
        }
    }

    fn pick(&mut self, place: Square) {
        if !self.refuses_moves() {
            let choice = self.board.pick(self.game.position(), place);
            self.make_move(choice);
        }
    }

    /// Plays a person's move, asks which of several it is, or says why it is none.
    pub fn make_move(&mut self, choice: Result<Vec<Move>, String>) {
        self.message = None;
        match choice.as_deref() {
            Ok([]) => {}
            Ok(&[only]) => {
                self.play(only, None).unwrap_or_else(|why| self.message = Some(why.to_string()))
            }
            Ok(several) => {
                let choice = |&mv| (self.board.scene.naming.move_text(mv), MenuItem::Move(mv));
                self.dialog = Some(Dialog::menu("Which capture?", several.iter().map(choice)));
            }
            Err(why) => self.message = Some(why.clone()),
        }
    }

    fn refuses_moves(&mut self) -> bool {
        if self.game.ending().is_none() && !self.awaits_person() {
            self.message = Some("Damier is thinking: Space makes it move now".into());
        }
        !self.awaits_person()
    }

    fn press(&mut self, key: KeyCode) {
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, key);
        }
        match key {
            KeyCode::Esc => {
                self.message = None;
                self.typed.clear();
                self.board.picked.clear();
            }
            KeyCode::Enter if !self.typed.is_empty() => {
                let text = std::mem::take(&mut self.typed);
                self.enter(text.trim());
            }
            KeyCode::Char(_) | KeyCode::Backspace if !self.typed.is_empty() => {
                edit(&mut self.typed, key)
            }
            KeyCode::Enter | KeyCode::Char(' ') => match (self.board.cursor, &self.thought) {
                (_, Some(thought)) if !self.awaits_person() => thought.search.hurry(),
                (Some(place), _) => self.pick(place),
                (None, _) => self.board.cursor_to_next_target(1),
            },
            KeyCode::Char(letter) => self.type_first(letter),
            KeyCode::Up => self.board.move_cursor(-1, 0),
            KeyCode::Down => self.board.move_cursor(1, 0),
            KeyCode::Left => self.board.move_cursor(0, -1),
            KeyCode::Right => self.board.move_cursor(0, 1),
            KeyCode::Tab => self.board.cursor_to_next_target(1),
            KeyCode::BackTab => self.board.cursor_to_next_target(-1),
            KeyCode::Home => self.travel(false, true),
            KeyCode::End => self.travel(true, true),
            KeyCode::F(1) => self.command(Command::Help),
            _ => {}
        }
    }

    fn type_first(&mut self, letter: char) {
        match (
            commands::of_key(&COMMANDS, letter, &self.board.scene),
            self.board.scene.game.family(),
        ) {
            (Some(command), _) => self.command(command),
            (None, Family::Rps(_))
                if self.board.scene.uses_letter(letter) && self.settings.has_person() =>
            {
                self.early_throws.push_back(letter);
            }
            (None, Family::Rps(_)) => {}
            (None, _) => {
                self.message = None;
                self.typed.push(letter);
            }
        }
    }
}
