//! The questions that come up over the board, and what their answers do.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::concede::Concession;
use super::game::TimedGame;
use super::settings::{self, FIELDS, Seat, Settings};
use super::store::{self, Purpose};
use crate::games::rps::DEFAULT_ROUNDS;
use crate::os::files;
use crate::pdn::GameTree;
use crate::position::{Family, GameType, Move, Position};
use crate::terminal::screen::{Menu, TextBox, edit, navigate, step};
use crate::types::Side;

pub enum MenuItem {
    Move(Move),
    Open(GameTree, Purpose),
    Replace(PathBuf),
    Concede(Concession),
    /// A new game, of this kind if it is not the one that is set.
    Start(Option<GameType>),
    Nothing,
}

pub enum Dialog {
    Menu(Menu<MenuItem>),
    Form(Box<Form>),
    File { is_saving: bool, name: TextBox },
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
    pub fn menu(
        title: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, MenuItem)>,
    ) -> Self {
        Self::Menu(Menu::new(title, choices))
    }

    pub fn file(is_saving: bool, name: &str) -> Self {
        Self::File {
            is_saving,
            name: TextBox::new(if is_saving { "Save as" } else { "Load" }, name),
        }
    }

    /// The usual match of rock-paper-scissors is one for programs.
    pub fn match_length(settings: &Settings) -> Option<Self> {
        (settings.game.family() == Family::Rps(DEFAULT_ROUNDS) && settings.has_person())
            .then_some(())?;
        let lengths = [
            (20, "20 rounds: a minute"),
            (50, "50 rounds: time for Damier to learn your habits"),
            (DEFAULT_ROUNDS, "1,000 rounds, as programs play"),
        ];
        let choice =
            |(rounds, label)| (label, MenuItem::Start(format!("rps-{rounds}").parse().ok()));
        Some(Self::menu("How long a match?", lengths.map(choice)))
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
            ("Start a new game".into(), MenuItem::Start(None)),
        ];
        Self::menu("A game was left unfinished", choices)
    }

    /// The capture that is highlighted in a menu of captures.
    pub fn previewed_move(&self) -> Option<Move> {
        let Self::Menu(menu) = self else { return None };
        let MenuItem::Move(mv) = menu.chosen() else { return None };
        Some(*mv)
    }

    /// Selects a row, and tells which key a click on it stands for.
    pub fn click(&mut self, row: usize) -> KeyCode {
        match self {
            Self::Menu(menu) => {
                menu.select(row);
                KeyCode::Enter
            }
            Self::Form(form) => {
                (form.selected, form.is_typing) = (row.min(FIELDS.len() - 1), false);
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

    fn settings(&mut self, current: &Settings) -> Result<Settings> {
        let mut settings = current.clone();
        for (index, (field, value)) in FIELDS.iter().zip(&self.values).enumerate() {
            let value = files::typed_path(value.trim()).display().to_string();
            if value != current.get(field) {
                settings.set(field, &value).inspect_err(|_| self.selected = index)?;
            }
        }
        Ok(settings)
    }
}

impl App {
    pub fn answer(&mut self, mut dialog: Dialog, key: KeyCode) {
        self.message = None;
        let done = match (&mut dialog, key) {
            (Dialog::Help, _) | (_, KeyCode::Esc) => return self.board.picked.clear(),
            (Dialog::Menu(_), KeyCode::Char('q')) => return self.is_leaving = true,
            (Dialog::Menu(menu), KeyCode::Enter) => self.choose(menu.chosen()),
            (Dialog::Form(form), KeyCode::Enter) => {
                form.settings(&self.settings).and_then(|new| self.apply(new, form.starts_game))
            }
            (Dialog::File { is_saving, name }, KeyCode::Enter) => {
                self.use_file(&name.text(), *is_saving)
            }
            (open, _) => {
                match open {
                    Dialog::Menu(menu) => menu.press(key),
                    Dialog::Form(form) => form.press(key),
                    Dialog::File { name, .. } => name.press(key),
                    Dialog::Help => {}
                }
                return self.dialog = Some(dialog);
            }
        };
        if let Err(error) = done {
            (self.message, self.dialog) = (Some(error.to_string()), Some(dialog));
        }
    }

    fn choose(&mut self, choice: &MenuItem) -> Result<()> {
        match choice {
            MenuItem::Move(mv) => self.make_move(Ok(vec![*mv])),
            MenuItem::Open(game, purpose) => self.open(game, *purpose)?,
            MenuItem::Replace(path) => self.save(path)?,
            MenuItem::Concede(concession) => self.concede(*concession),
            &MenuItem::Start(Some(game)) => self.start(Settings { game, ..self.settings.clone() }),
            MenuItem::Start(None) => self.dialog = Dialog::match_length(&self.settings),
            MenuItem::Nothing => {}
        }
        Ok(())
    }

    fn start(&mut self, settings: Settings) {
        self.replace_game(TimedGame::new(Position::new(settings.game), settings.clock), settings);
    }

    fn apply(&mut self, settings: Settings, starts_game: bool) -> Result<()> {
        if starts_game || settings.game != self.settings.game {
            self.start(settings);
            self.dialog = Dialog::match_length(&self.settings);
        } else if settings.clock != self.settings.clock && !self.game.line().is_empty() {
            bail!("the clock can change only with a new game");
        } else {
            let was_flipped =
                Some(self.board.is_flipped).filter(|_| settings.seats == self.settings.seats);
            (self.game.clock, self.settings) = (settings.clock, settings);
            self.begin();
            self.board.is_flipped = was_flipped.unwrap_or(self.board.is_flipped);
        }
        Ok(())
    }

    fn use_file(&mut self, name: &str, is_saving: bool) -> Result<()> {
        let path = files::typed_pdn_path(name).map_err(anyhow::Error::msg)?;
        if !is_saving {
            return self.load(&path);
        } else if !path.exists() || self.saved_at.as_ref() == Some(&path) {
            return self.save(&path);
        }
        let title = format!("{} exists", path.display());
        let choices = [("Keep it", MenuItem::Nothing), ("Replace it", MenuItem::Replace(path))];
        self.dialog = Some(Dialog::menu(&title, choices));
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        store::write(path, &self.game, &self.settings, Purpose::Sharing)?;
        (self.message, self.saved_at) =
            (Some(format!("Saved {}", path.display())), Some(path.into()));
        Ok(())
    }

    pub fn load(&mut self, path: &Path) -> Result<()> {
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
            self.dialog =
                Some(Dialog::menu("Which game?", games.into_iter().enumerate().map(choice)));
        }
        self.message = complaint;
        Ok(())
    }

    fn open(&mut self, game: &GameTree, purpose: Purpose) -> Result<()> {
        let (game, settings) = store::from_pdn(game, &self.settings, purpose)?;
        self.replace_game(game, settings);
        Ok(())
    }
}
