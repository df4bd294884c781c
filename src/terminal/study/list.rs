//! The list of the games, which narrows as a person types.

use anyhow::{Context, Result};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::dialog::Dialog;
use super::saving::Part;
use crate::terminal::screen::{SAVE, TextField, UNDO, navigate, step};
use crate::{Collection, Filter, FilterError, Match, Position};

/// Where the filter's first words must stand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Anywhere,
    White,
    Black,
    Player,
}

impl Scope {
    const ALL: [Self; 4] = [Self::Anywhere, Self::White, Self::Black, Self::Player];

    pub fn label(self) -> &'static str {
        ["anywhere", "as White", "as Black", "as either colour"][self as usize]
    }
}

/// It stays in force after the list has closed.
#[derive(Default)]
pub struct ListFilter {
    pub text: TextField,
    pub scope: Scope,
    /// Only the games that reach this position are listed. The opening pane and the pages ignore it.
    pub position: Option<Position>,
    /// The text and the scope, as they last made sense.
    pub parsed: Filter,
}

impl ListFilter {
    /// The text and the scope in a few words, unless every game fits.
    pub fn summary(&self) -> Option<String> {
        let text = self.text.value().trim();
        match self.scope {
            _ if self.parsed.is_empty() => None,
            Scope::White | Scope::Black => Some(format!("{text} {}", self.scope.label())),
            _ => Some(text.into()),
        }
    }

    /// A number alone also finds the record that has it.
    fn numbered(&self, games: &Collection) -> Option<usize> {
        let number: usize = self.text.value().trim().parse().ok()?;
        games.indices().nth(number.checked_sub(1)?)
    }

    pub fn rows(&self, games: &Collection) -> Vec<Match> {
        let filter = self.position.iter().fold(self.parsed.clone(), Filter::position);
        let mut rows = games.find(&filter);
        if let Some(index) = self.numbered(games)
            && let Err(at) = rows.binary_search_by_key(&index, |row| row.index)
        {
            rows.insert(at, Match { index, ply: 0 });
        }
        rows
    }

    fn parse(&mut self, games: &Collection) -> Result<(), FilterError> {
        let text = self.text.value();
        // The first term, such as `since:1990`, ends the words.
        let word_before = |colon| text[..colon].rfind(' ').map_or(0, |blank| blank + 1);
        let (words, terms) = text.split_at(text.find(':').map_or(text.len(), word_before));
        let rest: Filter = terms.parse()?;
        self.parsed = match self.scope {
            _ if words.trim().is_empty() => rest,
            Scope::White => rest.white(words),
            Scope::Black => rest.black(words),
            Scope::Player => rest.player(words),
            Scope::Anywhere => {
                // Words that are only ever a name mean that player, whose moves the pane then shows.
                let (player, anywhere) = (rest.clone().player(words), rest.words(words));
                if games.find(&player) == games.find(&anywhere) { player } else { anywhere }
            }
        };
        Ok(())
    }
}

pub struct GameList {
    pub rows: Vec<Match>,
    pub selected: usize,
}

impl GameList {
    fn selecting(rows: Vec<Match>, index: usize) -> Self {
        let selected = rows.partition_point(|row| row.index < index);
        Self { selected: selected.min(rows.len().saturating_sub(1)), rows }
    }

    pub fn chosen(&self) -> Result<Match> {
        self.rows.get(self.selected).copied().context("no game fits")
    }
}

impl App {
    pub fn open_list(&mut self) {
        self.filter.position = None;
        self.dialog = Some(Dialog::List(self.list_at(self.index)));
    }

    fn list_at(&self, index: usize) -> GameList {
        GameList::selecting(self.filter.rows(&self.games), index)
    }

    pub fn press_in_list(&mut self, list: &mut GameList, key: KeyCode) -> Result<()> {
        let last = list.rows.len().saturating_sub(1);
        match key {
            KeyCode::Home => list.selected = 0,
            KeyCode::End => list.selected = last,
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => {
                list.selected = navigate(list.selected, last + 1, key);
            }
            KeyCode::Delete => {
                let index = list.chosen()?.index;
                let deleted = self.delete_game(index);
                *list = self.list_at(index);
                self.message = Some("Deleted. Ctrl-Z brings it back.".into());
                deleted?;
            }
            UNDO => {
                let index = self.undelete_game();
                *list = self.list_at(*index.as_ref().unwrap_or(&self.index));
                index?;
            }
            SAVE => self.ask_where_to_save(Part::Listed),
            _ => {
                self.change_filter(key);
                self.narrow(list)?;
            }
        }
        Ok(())
    }

    fn change_filter(&mut self, key: KeyCode) {
        let filter = &mut self.filter;
        match key {
            KeyCode::Tab if filter.position.is_some() => filter.position = None,
            KeyCode::Tab => filter.position = Some(self.board.position().clone()),
            KeyCode::Left | KeyCode::Right => {
                let next = step(filter.scope as usize, Scope::ALL.len(), key == KeyCode::Right);
                filter.scope = Scope::ALL[next];
            }
            _ => filter.text.press(key),
        }
    }

    /// Makes the list and the opening pane follow the filter.
    pub fn narrow(&mut self, list: &mut GameList) -> Result<()> {
        self.filter.parse(&self.games)?;
        *list = self.list_at(self.filter.numbered(&self.games).unwrap_or(0));
        self.show_openings(self.openings.is_some());
        Ok(())
    }
}
