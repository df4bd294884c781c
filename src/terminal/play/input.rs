//! Keys and the mouse.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;

use super::app::App;
use super::command::Command;
use super::dialog::edit;
use crate::game::Square;
use crate::rules::Family;

/// What a click on some part of the screen means.
#[derive(Clone, Copy)]
pub enum Target {
    Square(Square),
    Key(KeyCode),
    /// A row of the open dialog.
    Row(usize),
}

/// The parts of the screen that can be clicked. A later one lies over an earlier one.
pub type Hotspots = Vec<(Rect, Target)>;

impl App {
    pub fn handle(&mut self, event: &Event, hotspots: &Hotspots) {
        match *event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => {}
            Event::Key(KeyEvent {
                code: KeyCode::Char(letter),
                modifiers: KeyModifiers::CONTROL,
                ..
            }) => match letter {
                'c' | 'd' => self.is_leaving = true,
                'h' => self.press(KeyCode::Backspace),
                'j' => self.press(KeyCode::Enter),
                _ => {}
            },
            Event::Key(key) => self.press(key.code),
            Event::Mouse(mouse) => self.point(mouse, hotspots),
            _ => {}
        }
    }

    fn point(&mut self, mouse: MouseEvent, hotspots: &Hotspots) {
        let under =
            hotspots.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        match (mouse.kind, under.map(|&(_, target)| target), &mut self.dialog) {
            (MouseEventKind::ScrollUp, _, Some(_)) => self.press(KeyCode::Up),
            (MouseEventKind::ScrollDown, _, Some(_)) => self.press(KeyCode::Down),
            (MouseEventKind::Down(MouseButton::Right), ..) => self.press(KeyCode::Esc),
            (MouseEventKind::Down(_), Some(Target::Key(key)), _) => {
                self.typed.clear();
                self.press(key);
            }
            (MouseEventKind::Down(_), Some(Target::Row(row)), Some(dialog)) => {
                let key = dialog.click(row);
                self.press(key);
            }
            (MouseEventKind::Down(_), Some(Target::Square(place)), None) => {
                self.cursor = None;
                self.pick(place);
            }
            // A piece was dragged here.
            (MouseEventKind::Up(_), Some(Target::Square(place)), None)
                if self.picked.last().is_some_and(|&from| from != place)
                    && self.scene.targets(&self.picked).contains(&place) =>
            {
                self.pick(place);
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyCode) {
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, key);
        }
        match key {
            KeyCode::Esc => {
                self.message = None;
                self.typed.clear();
                self.picked.clear();
            }
            KeyCode::Enter if !self.typed.is_empty() => {
                let text = std::mem::take(&mut self.typed);
                self.enter(text.trim());
            }
            KeyCode::Char(_) | KeyCode::Backspace if !self.typed.is_empty() => {
                edit(&mut self.typed, key)
            }
            KeyCode::Enter | KeyCode::Char(' ') => match (self.cursor, &self.thought) {
                (_, Some(thought)) if !self.awaits_person() => thought.hurry(),
                (Some(place), _) => self.pick(place),
                (None, _) => self.cursor_to_next_target(1),
            },
            KeyCode::Char(letter) => self.type_first(letter),
            KeyCode::Up => self.move_cursor(-1, 0),
            KeyCode::Down => self.move_cursor(1, 0),
            KeyCode::Left => self.move_cursor(0, -1),
            KeyCode::Right => self.move_cursor(0, 1),
            KeyCode::Tab => self.cursor_to_next_target(1),
            KeyCode::BackTab => self.cursor_to_next_target(-1),
            KeyCode::Home => self.travel(false, true),
            KeyCode::End => self.travel(true, true),
            KeyCode::F(1) => self.command(Command::Help),
            _ => {}
        }
    }

    fn type_first(&mut self, letter: char) {
        match (Command::of_key(letter, &self.scene), self.scene.game.family()) {
            (Some(command), _) => self.command(command),
            (None, Family::Rps(_))
                if self.scene.uses_letter(letter) && self.settings.has_person() =>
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
