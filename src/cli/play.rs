//! `damier play`: the full-screen board.

use std::path::PathBuf;

use anyhow::Result;

use super::bad_usage;
use crate::Encoding;
use crate::terminal::play::{self, FirstScreen, Seat, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    /// A draughts variant, tictactoe, gomoku, domineering, rps, ... [default: international]
    #[arg(long)]
    game: Option<String>,
    /// Who moves first [default: person, or engine if the second player is a person]
    #[arg(long, value_name = "WHO")]
    first: Option<Seat>,
    /// Who moves second [default: whichever the first player is not]
    #[arg(long, value_name = "WHO")]
    second: Option<Seat>,
    /// The engine's strength: 1 to 2 suit beginners, 3 to 5 home players, 6 to 8 club players, and
    /// 9 to 10 masters [default: 10]
    #[arg(long)]
    skill: Option<String>,
    /// How long the engine thinks about a move [default: 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<String>,
    /// A clock for each player, in seconds, such as 300+3
    #[arg(long, value_name = "BASE+INC", conflicts_with = "movetime")]
    tc: Option<String>,
    /// An option of the engine, such as Strategy=minasi; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// wood, forest, slate or plain [default: wood, or plain if NO_COLOR is set]
    #[arg(long)]
    theme: Option<String>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Start from a three-move opening drawn at random from the English deck
    #[arg(long, conflicts_with_all = ["fen", "load"])]
    ballot: bool,
    /// Open a game from a PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "game", "new", "tc", "first", "second"])]
    load: Option<PathBuf>,
    /// The encoding of the files that are opened, such as windows-1250 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Do not offer to go on with an unfinished game
    #[arg(long)]
    new: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let settings = arguments.settings()?;
    let encoding = arguments.encoding;
    let opening = match arguments {
        Arguments { load: Some(path), .. } => FirstScreen::Load(path),
        Arguments { fen: None, new: false, ballot: false, game, .. } => {
            FirstScreen::Offer { any_game: game.is_none() }
        }
        Arguments { fen, .. } => FirstScreen::New(fen),
    };
    play::run(settings, opening, encoding)
}

impl Arguments {
    fn settings(&self) -> Result<Settings> {
        let other = |seat| if seat == Seat::Person { Seat::Engine } else { Seat::Person };
        let first = self.first.or(self.second.map(other)).unwrap_or(Seat::Person);
        let mut settings =
            Settings { seats: [first, self.second.unwrap_or(other(first))], ..Settings::default() };
        if self.ballot {
            (settings.game, settings.draws_ballot) = ("english".parse()?, true);
        }
        let fields = [
            ("Game", &self.game),
            ("Skill", &self.skill),
            ("MoveTime", &self.movetime),
            ("Clock", &self.tc),
            ("Theme", &self.theme),
        ];
        for (field, value) in fields {
            value.iter().try_for_each(|value| settings.set(field, value)).map_err(bad_usage)?;
        }
        for option in &self.option {
            let (name, value) = super::name_and_value(option)?;
            settings.set(name, value).map_err(bad_usage)?;
        }
        settings.check_ballot().map_err(bad_usage)?;
        Ok(settings)
    }
}
