//! What the keys do, other than making a move.

use anyhow::{Result, bail, ensure};

use super::app::App;
use super::dialog::{Dialog, MenuItem};
use super::search::Purpose;
use super::settings::Seat;
use crate::GameType;
use crate::terminal::screen::commands::Binding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Hint,
    Undo,
    Redo,
    Flip,
    New,
    Options,
    Save,
    Load,
    Resign,
    Draw,
    Study,
    Pause,
    Theme,
    Evaluation,
    Help,
    Quit,
}

pub const COMMANDS: [Binding<Command>; 16] = [
    (Command::Hint, 'h', "hint", "Show a good move"),
    (Command::Undo, 'u', "undo", "Undo and redo; Home and End go all the way"),
    (Command::Redo, 'r', "redo", ""),
    (Command::Resign, 'g', "", "Give up the game"),
    (Command::Draw, 'd', "", "Offer a draw"),
    (Command::Study, 'a', "study", "Study this game on the analysis board"),
    (Command::Flip, 'f', "flip", "Turn the board round"),
    (Command::New, 'n', "new", "Start a new game, of any kind"),
    (Command::Options, 'o', "options", "Change the players, skill or engine options"),
    (Command::Save, 's', "save", "Save as PDN; load a file or an earlier game"),
    (Command::Load, 'l', "load", ""),
    (Command::Pause, 'p', "", "Pause the engine and the clocks, or go on"),
    (Command::Theme, 't', "", "Change the colours"),
    (Command::Evaluation, 'e', "", "Hide or show the evaluation"),
    (Command::Help, '?', "help", "Show this help"),
    (Command::Quit, 'q', "quit", "Leave; every game is kept"),
];

impl Command {
    pub fn applies_to(self, game: GameType) -> bool {
        match self {
            Self::Flip => game.is_draughts(),
            // A throw once seen cannot be taken back, and no position is better than another.
            Self::Hint | Self::Undo | Self::Redo | Self::Evaluation | Self::Draw | Self::Study => {
                !game.is_simultaneous()
            }
            _ => true,
        }
    }
}

impl App {
    pub fn command(&mut self, command: Command) -> Result<()> {
        self.message = None;
        match command {
            _ if !command.applies_to(self.settings.game) => {}
            Command::New | Command::Load | Command::Quit if self.not_kept.is_some() => {
                let choices = [
                    ("Save it elsewhere", MenuItem::Run(Command::Save)),
                    ("Give it up for lost", MenuItem::DropGameAndRun(command)),
                ];
                self.dialog = Some(Dialog::menu("This game could not be kept", choices));
                self.message = self.not_kept.clone();
            }
            Command::Hint if self.awaits_person() => self.start_search(Purpose::Hint),
            Command::Hint => bail!("hints are for your own turn"),
            Command::Undo => self.travel(false, false)?,
            Command::Redo => self.travel(true, false)?,
            Command::Flip => self.view.is_flipped ^= true,
            Command::New => self.dialog = Some(Dialog::form(&self.settings, true)),
            Command::Options => self.dialog = Some(Dialog::form(&self.settings, false)),
            Command::Save => self.ask_where_to_save(),
            Command::Load => self.dialog = Some(Dialog::file(false, "")),
            Command::Resign => self.ask_to_resign()?,
            Command::Draw => self.offer_draw()?,
            Command::Study => self.wants_study = true,
            Command::Pause => {
                self.is_paused ^= true;
                self.position_changed();
            }
            Command::Theme => self.settings.theme = self.settings.theme.next(),
            Command::Evaluation => {
                self.shows_score ^= true;
                if self.search.is_none() {
                    self.position_changed();
                }
            }
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Quit => self.is_leaving = true,
        }
        Ok(())
    }

    /// Goes back or forth to a person's next turn, or all the way.
    pub fn travel(&mut self, forward: bool, all_the_way: bool) -> Result<()> {
        let start = self.game.ply();
        while if forward { self.game.redo() } else { self.game.take_back() } {
            if !all_the_way && (self.seat() == Seat::Person || !self.settings.has_person()) {
                break;
            }
        }
        let verb = if forward { "redo" } else { "undo" };
        ensure!(self.game.ply() != start, "there is no move to {verb}");
        // The engine's move would wipe out those that can still be redone.
        self.is_paused = self.seat() == Seat::Engine && !self.game.is_at_end();
        self.evaluation = None;
        self.position_changed();
        Ok(())
    }
}
