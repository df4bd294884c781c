//! What the keys do, other than making a move.

use super::app::App;
use super::dialog::Dialog;
use super::settings::Seat;
use super::thought::Aim;
use crate::position::GameType;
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
    (Command::Save, 's', "save", "Save the game as PDN, or load one"),
    (Command::Load, 'l', "load", ""),
    (Command::Pause, 'p', "", "Pause the engine and the clocks, or go on"),
    (Command::Theme, 't', "", "Change the colours"),
    (Command::Evaluation, 'e', "", "Hide or show the evaluation"),
    (Command::Help, '?', "help", "Show this help"),
    (Command::Quit, 'q', "quit", "Leave; the game is offered again next time"),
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
    pub fn command(&mut self, command: Command) {
        self.message = None;
        match command {
            _ if !command.applies_to(self.settings.game) => {}
            Command::Hint if self.awaits_person() => self.think(Aim::Hint),
            Command::Hint => self.message = Some("hints are for your own turn".into()),
            Command::Undo => self.travel(false, false),
            Command::Redo => self.travel(true, false),
            Command::Flip => self.board.is_flipped ^= true,
            Command::New => self.dialog = Some(Dialog::form(&self.settings, true)),
            Command::Options => self.dialog = Some(Dialog::form(&self.settings, false)),
            Command::Save => {
                let path = self.saved_at.as_ref().map(|path| path.display().to_string());
                self.dialog = Some(Dialog::file(true, &path.unwrap_or_default()));
            }
            Command::Load => self.dialog = Some(Dialog::file(false, "")),
            Command::Resign => self.message = self.ask_to_resign().err().map(String::from),
            Command::Draw => self.message = self.offer_draw().err().map(String::from),
            Command::Study => self.wants_study = true,
            Command::Pause => {
                self.is_paused ^= true;
                self.position_changed();
            }
            Command::Theme => self.settings.theme = self.settings.theme.next(),
            Command::Evaluation => {
                self.shows_score ^= true;
                if self.thought.is_none() {
                    self.position_changed();
                }
            }
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Quit => self.is_leaving = true,
        }
    }

    /// Goes back or forth to a person's next turn, or all the way.
    pub fn travel(&mut self, forward: bool, all_the_way: bool) {
        if !Command::Undo.applies_to(self.settings.game) {
            return;
        }
        let mut steps = 0;
        while if forward { self.game.redo() } else { self.game.undo() } {
            steps += 1;
            if !all_the_way && (self.seat() == Seat::Person || !self.settings.has_person()) {
                break;
            }
        }
        if steps == 0 {
            self.message =
                Some(format!("there is no move to {}", if forward { "redo" } else { "undo" }));
            return;
        }
        // The engine's move would wipe out those that can still be redone.
        self.is_paused =
            self.seat() == Seat::Engine && self.game.played().len() < self.game.line().len();
        self.outlook = None;
        self.position_changed();
    }
}
