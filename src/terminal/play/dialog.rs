//! The questions that come up over the board, and what their answers do.

use std::path::{Path, PathBuf};

use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::game::TimedGame;
use super::settings::{self, FIELDS, Seat, Settings};
use super::store::{self, Purpose};
use crate::error::Failure;
use crate::game::Side;
use crate::pdn::GameTree;
use crate::rules::{Move, Position};

pub enum MenuItem {
    Move(Move),
    Open(GameTree, Purpose),
    Replace(PathBuf),
    Nothing,
}

pub enum Dialog {
    Menu { title: String, choices: Vec<(String, MenuItem)>, selected: usize },
    Form(Box<Form>),
    File { is_saving: bool, name: String },
    Help,
}

/// The settings as text, until they are accepted.
pub struct Form {
    pub values: [String; FIELDS.len()],
    pub selected: usize,
    pub starts_game: bool,
    /// Whether a key adds to the selected value, or else replaces it.
    is_typing: bool,
}

impl Dialog {
    pub fn menu(title: &str, choices: Vec<(String, MenuItem)>) -> Self {
        Self::Menu { title: title.into(), choices, selected: 0 }
    }

    pub fn form(settings: &Settings, starts_game: bool) -> Self {
        let mut settings = settings.clone();
        if settings.game.is_simultaneous() && settings.seats == [Seat::Engine, Seat::Person] {
            // The engine throws first whatever was asked, which must not carry over to another game.
            settings.seats.reverse();
        }
        let values = FIELDS.map(|field| settings.get(field));
        let selected = FIELDS.iter().position(|&field| field == "Skill").filter(|_| !starts_game);
        let selected = selected.unwrap_or(0);
        Self::Form(Box::new(Form { values, selected, starts_game, is_typing: false }))
    }

    pub fn resume(game: GameTree) -> Self {
        let moves = game.main_line().count().div_ceil(2);
        let resume = format!("Go on with it: {}, move {moves}", game.game_type());
        let choices = vec![
            (resume, MenuItem::Open(game, Purpose::Recovery)),
            ("Start a new game".into(), MenuItem::Nothing),
        ];
        Self::menu("A game was left unfinished", choices)
    }

    /// The capture that is highlighted in a menu of captures.
    pub fn previewed_move(&self) -> Option<Move> {
        let Self::Menu { choices, selected, .. } = self else { return None };
        let (_, MenuItem::Move(mv)) = choices.get(*selected)? else { return None };
        Some(*mv)
    }

    /// Selects a row, and tells which key a click on it stands for.
    pub fn click(&mut self, row: usize) -> KeyCode {
        match self {
            Self::Menu { selected, .. } => {
                *selected = row;
                KeyCode::Enter
            }
            Self::Form(form) => {
                (form.selected, form.is_typing) = (row, false);
                KeyCode::Right
            }
            Self::File { .. } | Self::Help => KeyCode::Enter,
        }
    }
}

impl Form {
    fn press(&mut self, key: KeyCode) {
        let was_typing = std::mem::take(&mut self.is_typing);
        let value = &mut self.values[self.selected];
        match key {
            KeyCode::Left | KeyCode::Right => {
                let choices = settings::choices(FIELDS[self.selected]);
                let at = choices.iter().position(|choice| choice == value);
                let next = at.map_or(0, |at| step(at, choices.len(), key == KeyCode::Right));
                *value = choices.get(next).unwrap_or(value).clone();
            }
            KeyCode::Char(_) | KeyCode::Backspace => {
                if !was_typing && key != KeyCode::Backspace {
                    value.clear();
                }
                edit(value, key);
                self.is_typing = true;
            }
            _ => self.selected = navigate(self.selected, FIELDS.len(), key),
        }
    }

    fn settings(&mut self, current: &Settings) -> Result<Settings, Failure> {
        let mut settings = current.clone();
        for (index, (field, value)) in FIELDS.iter().zip(&self.values).enumerate() {
            let value = store::typed_path(value.trim()).display().to_string();
            if value != current.get(field) {
                settings.set(field, &value).inspect_err(|_| self.selected = index)?;
            }
        }
        Ok(settings)
    }
}

fn step(at: usize, count: usize, forward: bool) -> usize {
    (at + if forward { 1 } else { count - 1 }) % count
}

fn navigate(at: usize, count: usize, key: KeyCode) -> usize {
    match key {
        KeyCode::Up | KeyCode::BackTab => step(at, count, false),
        KeyCode::Down | KeyCode::Tab => step(at, count, true),
        KeyCode::PageUp => at.saturating_sub(10),
        KeyCode::PageDown => (at + 10).min(count - 1),
        _ => at,
    }
}

/// Applies a key to a line of text.
pub fn edit(text: &mut String, key: KeyCode) {
    const LONGEST: usize = 1000;
    match key {
        KeyCode::Char(letter) if text.len() < LONGEST => text.push(letter),
        KeyCode::Backspace => drop(text.pop()),
        _ => {}
    }
}

impl App {
    pub fn answer(&mut self, mut dialog: Dialog, key: KeyCode) {
        self.message = None;
        let done = match (&mut dialog, key) {
            (Dialog::Help, _) | (_, KeyCode::Esc) => return self.picked.clear(),
            (Dialog::Menu { .. }, KeyCode::Char('q')) => return self.is_leaving = true,
            (Dialog::Menu { choices, selected, .. }, KeyCode::Enter) => {
                self.choose(&choices[*selected].1)
            }
            (Dialog::Form(form), KeyCode::Enter) => {
                form.settings(&self.settings).and_then(|new| self.apply(new, form.starts_game))
            }
            (Dialog::File { is_saving, name }, KeyCode::Enter) => {
                self.use_file(name.trim(), *is_saving)
            }
            (open, _) => {
                match open {
                    Dialog::Menu { choices, selected, .. } => {
                        *selected = navigate(*selected, choices.len(), key)
                    }
                    Dialog::Form(form) => form.press(key),
                    Dialog::File { name, .. } => edit(name, key),
                    Dialog::Help => {}
                }
                return self.dialog = Some(dialog);
            }
        };
        if let Err(error) = done {
            (self.message, self.dialog) = (Some(error.to_string()), Some(dialog));
        }
    }

    fn choose(&mut self, choice: &MenuItem) -> Result<(), Failure> {
        match choice {
            MenuItem::Move(mv) => self.make_move(Ok(*mv)),
            MenuItem::Open(game, purpose) => self.open(game, *purpose)?,
            MenuItem::Replace(path) => self.save(path)?,
            MenuItem::Nothing => {}
        }
        Ok(())
    }

    fn apply(&mut self, settings: Settings, starts_game: bool) -> Result<(), Failure> {
        if starts_game || settings.game != self.settings.game {
            self.replace_game(
                TimedGame::new(Position::new(settings.game), settings.clock),
                settings,
            );
        } else if settings.clock != self.settings.clock && !self.game.line().is_empty() {
            return Err("the clock can change only with a new game".into());
        } else {
            let was_flipped =
                Some(self.is_flipped).filter(|_| settings.seats == self.settings.seats);
            (self.game.clock, self.settings) = (settings.clock, settings);
            self.begin();
            self.is_flipped = was_flipped.unwrap_or(self.is_flipped);
        }
        Ok(())
    }

    fn use_file(&mut self, name: &str, is_saving: bool) -> Result<(), Failure> {
        let mut path = store::typed_path(name);
        if name.is_empty() {
            return Err("type the name of a file, such as game.pdn".into());
        } else if path.extension().is_none() && !path.exists() {
            path.set_extension("pdn");
        }
        if !is_saving {
            return self.load(&path);
        } else if !path.exists() || self.saved_at.as_ref() == Some(&path) {
            return self.save(&path);
        }
        let title = format!("{} exists", path.display());
        let choices = vec![
            ("Keep it".into(), MenuItem::Nothing),
            ("Replace it".into(), MenuItem::Replace(path)),
        ];
        self.dialog = Some(Dialog::menu(&title, choices));
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), Failure> {
        store::write(path, &self.game, &self.settings, Purpose::Sharing)?;
        (self.message, self.saved_at) =
            (Some(format!("Saved {}", path.display())), Some(path.into()));
        Ok(())
    }

    pub fn load(&mut self, path: &Path) -> Result<(), Failure> {
        let (games, complaint) = store::read(path, self.encoding)?;
        if let [only] = &games[..] {
            self.open(only, Purpose::Sharing)?;
        } else {
            let choice = |(index, game): (usize, GameTree)| {
                let [first, second] = Side::BOTH.map(|side| game.player(side).unwrap_or("?"));
                let [result, event] =
                    ["Result", "Event"].map(|tag| game.tag(tag).unwrap_or_default());
                let label = format!("{:>3}. {first} - {second}  {result}  {event}", index + 1);
                (label, MenuItem::Open(game, Purpose::Sharing))
            };
            self.dialog = Some(Dialog::menu(
                "Which game?",
                games.into_iter().enumerate().map(choice).collect(),
            ));
        }
        self.message = complaint;
        Ok(())
    }

    fn open(&mut self, game: &GameTree, purpose: Purpose) -> Result<(), Failure> {
        let (game, settings) = store::from_pdn(game, &self.settings, purpose)?;
        self.replace_game(game, settings);
        Ok(())
    }
}
