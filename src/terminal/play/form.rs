//! The form in which the settings are changed.

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::settings::{self, FIELDS, Seat, Settings};
use crate::os::files;
use crate::terminal::screen::{TextField, navigate, step};

/// The settings as text, until they are accepted.
pub struct Form {
    pub values: [TextField; FIELDS.len()],
    pub selected: usize,
    pub starts_game: bool,
    /// Whether a letter adds to the selected value, or else replaces it.
    is_typing: bool,
}

impl Form {
    pub fn new(settings: &Settings, starts_game: bool) -> Self {
        let mut settings = settings.clone();
        if settings.game.is_simultaneous() && settings.seats == [Seat::Engine, Seat::Person] {
            // The engine throws first whatever was asked, which must not carry over to another game.
            settings.seats.reverse();
        }
        let values = FIELDS.map(|field| TextField::new(&settings.get(field)));
        let first = if starts_game { "Game" } else { "Skill" };
        let selected = FIELDS.iter().position(|&field| field == first).unwrap_or(0);
        Self { values, selected, starts_game, is_typing: false }
    }

    pub fn select(&mut self, row: usize) {
        (self.selected, self.is_typing) = (row.min(FIELDS.len() - 1), false);
    }

    /// The selected value, to type in. The first letter replaces what was there.
    pub fn field(&mut self) -> &mut TextField {
        if !std::mem::replace(&mut self.is_typing, true) {
            self.values[self.selected].take();
        }
        &mut self.values[self.selected]
    }

    pub fn press(&mut self, key: KeyCode) {
        let value = &mut self.values[self.selected];
        match key {
            KeyCode::Left | KeyCode::Right => {
                let choices = settings::choices(FIELDS[self.selected]);
                let at = choices.iter().position(|choice| choice == value.value());
                let next = at.map_or(0, |at| step(at, choices.len(), key == KeyCode::Right));
                if let Some(choice) = choices.get(next) {
                    *value = TextField::new(choice);
                }
                self.is_typing = false;
            }
            KeyCode::Char(_) => self.field().press(key),
            KeyCode::Backspace => {
                value.press(key);
                self.is_typing = true;
            }
            _ => self.select(navigate(self.selected, FIELDS.len(), key)),
        }
    }

    /// After an error, the field at fault is selected.
    pub fn settings(&mut self, current: &Settings) -> Result<Settings> {
        let mut settings = current.clone();
        for (index, (field, value)) in FIELDS.iter().zip(&self.values).enumerate() {
            let value = files::typed_path(value.value().trim()).display().to_string();
            if value != current.get(field) {
                settings.set(field, &value).inspect_err(|_| self.selected = index)?;
            }
        }
        // A ballot that was asked for earlier does not stand in the way of another game.
        settings.draws_ballot &= !current.draws_ballot || settings.check_ballot().is_ok();
        settings.check_ballot()?;
        Ok(settings)
    }
}
