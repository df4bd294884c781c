//! A line of text that is being typed.

use anyhow::{Result, ensure};
use ratatui::crossterm::event::KeyCode;
use tui_input::{Input, InputRequest};

use super::input::{ERASE, ERASE_WORD};

/// A field is laid out for every frame, so it must stay short.
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct TextField(Input);

impl TextField {
    pub fn new(text: &str) -> Self {
        Self(Input::new(text.into()))
    }

    pub fn value(&self) -> &str {
        self.0.value()
    }

    /// In characters.
    pub fn cursor(&self) -> usize {
        self.0.cursor()
    }

    pub fn is_empty(&self) -> bool {
        self.value().is_empty()
    }

    /// Empties it, and gives what it held.
    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    pub fn press(&mut self, key: KeyCode) {
        self.0.handle(match key {
            KeyCode::Char(letter) if self.value().len() < MAX_BYTES => {
                InputRequest::InsertChar(letter)
            }
            KeyCode::Left => InputRequest::GoToPrevChar,
            KeyCode::Right => InputRequest::GoToNextChar,
            KeyCode::Home => InputRequest::GoToStart,
            KeyCode::End => InputRequest::GoToEnd,
            KeyCode::Backspace => InputRequest::DeletePrevChar,
            KeyCode::Delete => InputRequest::DeleteNextChar,
            ERASE => InputRequest::DeleteLine,
            ERASE_WORD => InputRequest::DeletePrevWord,
            _ => return,
        });
    }

    /// Inserts text in one step: a request for each letter would take quadratic time.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        ensure!(self.value().len() + text.len() <= MAX_BYTES, "a field holds at most 64 KiB");
        let mut value = String::from_iter(self.value().chars().take(self.cursor()));
        value += &text.replace(char::is_control, " ");
        let cursor = value.chars().count();
        value.extend(self.value().chars().skip(self.cursor()));
        self.0 = Input::new(value).with_cursor(cursor);
        Ok(())
    }
}
