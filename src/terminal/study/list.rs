//! The list of the games, which narrows as a person types.

use ratatui::crossterm::event::KeyCode;

use super::collection::Collection;
use crate::position::Position;
use crate::terminal::screen::{edit, navigate};

pub struct GameList {
    pub filter: String,
    /// Whether only the games that reach the board's position are listed.
    pub is_by_position: bool,
    /// Each game's index, and the ply at which it opens.
    pub rows: Vec<(usize, usize)>,
    pub selected: usize,
}

impl GameList {
    pub fn new(games: &Collection, current: usize) -> Self {
        Self { filter: String::new(), is_by_position: false, rows: all(games), selected: current }
    }

    pub fn press(&mut self, key: KeyCode, games: &Collection, position: &Position) {
        let (filter, last) = (self.filter.clone(), self.rows.len().saturating_sub(1));
        edit(&mut self.filter, key);
        match key {
            KeyCode::Tab => self.is_by_position ^= true,
            _ if filter != self.filter => {}
            KeyCode::Home => return self.selected = 0,
            KeyCode::End => return self.selected = last,
            _ => return self.selected = navigate(self.selected, last + 1, key),
        }
        self.narrow(games, position);
    }

    /// Every word must be in a game's heading. A number alone also finds the record that has it.
    pub fn narrow(&mut self, games: &Collection, position: &Position) {
        let filter = self.filter.to_lowercase();
        let words = Vec::from_iter(filter.split_whitespace());
        let numbered = filter.trim().parse().ok().and_then(|number: usize| number.checked_sub(1));
        self.rows = if self.is_by_position { games.reaching(position) } else { all(games) };
        self.rows.retain(|&(index, _)| {
            Some(index) == numbered || games.entries()[index].mentions(&words)
        });
        self.selected =
            self.rows.iter().position(|&(index, _)| Some(index) == numbered).unwrap_or(0);
    }
}

fn all(games: &Collection) -> Vec<(usize, usize)> {
    (0..games.entries().len()).map(|index| (index, 0)).collect()
}
