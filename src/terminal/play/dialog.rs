//! The questions that come up over the board, and what their answers do.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::command::Command;
use super::form::Form;
use super::record;
use super::settings::Settings;
use crate::terminal::screen::{Menu, SaveMode, TextBox};
use crate::{GameTree, GameType, Move, Side};

pub enum MenuItem {
    Move(Move),
    /// A game, with its file if that is in the data folder.
    Open(GameTree, Option<PathBuf>),
    Save(SaveMode, PathBuf),
    Resign(Side),
    AgreeDraw,
    /// A new game, of this kind if it is not the one that is set.
    Start(Option<GameType>),
    Run(Command),
    /// The same, though it drops a game that is in no file.
    DropGameAndRun(Command),
    Nothing,
}

pub enum Dialog {
    Menu(Menu<MenuItem>),
    Form(Box<Form>),
    File { is_saving: bool, name: TextBox },
    Help,
}

impl Dialog {
    pub fn menu(
        title: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, MenuItem)>,
    ) -> Self {
        Self::Menu(Menu::new(title, choices))
    }

    pub fn file(is_saving: bool, name: &str) -> Self {
        let title = if is_saving { "Save as" } else { "Load a file, or just Enter for your games" };
        Self::File { is_saving, name: TextBox::new(title, name) }
    }

    pub fn form(settings: &Settings, starts_game: bool) -> Self {
        Self::Form(Box::new(Form::new(settings, starts_game)))
    }

    /// The usual match of rock-paper-scissors is too long for a person.
    pub fn match_length(settings: &Settings) -> Option<Self> {
        if "rps".parse() != Ok(settings.game) || !settings.has_person() {
            return None;
        }
        let lengths = [
            ("20 rounds: a minute", "rps-20"),
            ("50 rounds: time for Damier to learn your habits", "rps-50"),
            ("1,000 rounds, as programs play", "rps"),
        ];
        let choices = lengths.map(|(label, name)| (label, MenuItem::Start(name.parse().ok())));
        Some(Self::menu("How long a match?", choices))
    }

    /// The capture that is selected in a menu of captures.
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
                form.select(row);
                KeyCode::Right
            }
            Self::File { .. } | Self::Help => KeyCode::Enter,
        }
    }
}

impl App {
    /// An answer may bring up another dialog. One that fails leaves this one open.
    pub fn answer(&mut self, mut dialog: Dialog, key: KeyCode) -> Result<()> {
        self.message = None;
        let done = match (&mut dialog, key) {
            (Dialog::Help, _) | (_, KeyCode::Esc) => {
                self.game.cancel_pick();
                Ok(())
            }
            (Dialog::Menu(_), KeyCode::Char('q')) => self.command(Command::Quit),
            (Dialog::Menu(menu), KeyCode::Enter) => self.choose(menu.chosen()),
            (Dialog::Form(form), KeyCode::Enter) => {
                form.settings(&self.settings).and_then(|new| self.apply(new, form.starts_game))
            }
            (Dialog::File { is_saving: true, name }, KeyCode::Enter) => self.save_as(name.text()),
            (Dialog::File { name, .. }, KeyCode::Enter) => self.load_named(name.text()),
            (open, _) => {
                match open {
                    Dialog::Menu(menu) => menu.press(key),
                    Dialog::Form(form) => form.press(key),
                    Dialog::File { name, .. } => name.field.press(key),
                    Dialog::Help => {}
                }
                self.dialog = Some(dialog);
                return Ok(());
            }
        };
        done.inspect_err(|_| self.dialog = Some(dialog))
    }

    fn choose(&mut self, choice: &MenuItem) -> Result<()> {
        match choice {
            MenuItem::Move(mv) => self.play(*mv)?,
            MenuItem::Open(record, path) => self.open(record, path.as_deref())?,
            MenuItem::Save(mode, path) => self.save_over(*mode, path)?,
            MenuItem::Resign(side) => self.resign(*side)?,
            MenuItem::AgreeDraw => self.agree_draw()?,
            &MenuItem::Start(Some(game)) => self.start(Settings { game, ..self.settings.clone() }),
            MenuItem::Start(None) => self.dialog = Dialog::match_length(&self.settings),
            MenuItem::Run(command) => self.command(*command)?,
            MenuItem::DropGameAndRun(command) => {
                (self.not_kept, self.archived) = (None, None);
                self.command(*command)?;
            }
            MenuItem::Nothing => {}
        }
        Ok(())
    }

    fn start(&mut self, settings: Settings) {
        self.replace_game(record::new_game(&settings), settings);
    }

    fn apply(&mut self, settings: Settings, starts_game: bool) -> Result<()> {
        if starts_game || settings.game != self.settings.game {
            ensure!(self.not_kept.is_none(), "this game is in no file: save it first");
            self.start(settings);
            self.dialog = Dialog::match_length(&self.settings);
        } else if settings.clock != self.settings.clock && self.game.has_started() {
            bail!("the clock can change only with a new game");
        } else {
            let (was_flipped, seats) = (self.view.is_flipped, self.settings.seats);
            self.game.set_time_control(settings.clock);
            self.settings = settings;
            self.seat_players();
            if self.settings.seats == seats {
                self.view.is_flipped = was_flipped;
            }
        }
        Ok(())
    }
}
