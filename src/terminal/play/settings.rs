//! Who plays what, and how. Each setting can be read and written as text.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::terminal::screen::theme::{THEMES, Theme};
use crate::{GameType, OptionInfo, OptionType, Options, Strategy, TimeControl};

/// The settings in the order of their form. All but the first few are options of the engine.
pub const FIELDS: [&str; 17] = [
    "Game",
    "First",
    "Second",
    "Skill",
    "MoveTime",
    "Clock",
    "Opening",
    "Theme",
    "Strategy",
    "ModelFile",
    "EvalFile",
    "TablePath",
    "OwnBook",
    "BookFile",
    "Threads",
    "Hash",
    "Seed",
];
/// Whom each skill suits.
const SKILLS: [&str; Options::FULL_SKILL as usize] = [
    "For a first game: it gives pieces away",
    "For a child or a beginner: it blunders often",
    "For someone who knows the rules: it sees a capture",
    "For a home player: it falls for simple shots",
    "For a good home player: it sees two for one",
    "For a new club player: it sees short combinations",
    "For a club player: it seldom slips",
    "For a strong club player: it sees most combinations",
    "For a master: it makes no slips on purpose",
    "Full strength: for anyone who does not mind losing",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Seat {
    #[value(alias = "human")]
    Person,
    #[value(alias = "computer")]
    Engine,
}

#[derive(Clone)]
pub struct Settings {
    pub game: GameType,
    pub seats: [Seat; 2],
    /// How long the engine thinks when there is no clock.
    pub move_time: Duration,
    pub clock: Option<TimeControl>,
    /// Whether a new game starts from a ballot drawn at random.
    pub draws_ballot: bool,
    pub theme: &'static Theme,
    /// Those of the engine that plays.
    pub options: Options,
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self {
            game: GameType::default(),
            seats: [Seat::Person, Seat::Engine],
            move_time: Duration::from_secs(1),
            clock: None,
            draws_ballot: false,
            theme: Theme::usual(),
            options: Options::default(),
        };
        settings.options.own_book = true;
        settings
    }
}

impl Settings {
    pub fn get(&self, field: &str) -> String {
        let seat = |index: usize| ["person", "engine"][self.seats[index] as usize].to_owned();
        match field {
            "Game" => self.game.to_string(),
            "First" => seat(0),
            "Second" => seat(1),
            "MoveTime" => self.move_time.as_millis().to_string(),
            "Clock" => self.clock.map_or("none".into(), |clock| clock.to_string()),
            "Opening" => if self.draws_ballot { "ballot" } else { "usual" }.into(),
            "Theme" => self.theme.name.into(),
            _ => self.options.get(field).unwrap_or_default(),
        }
    }

    /// After an error nothing has changed.
    pub fn set(&mut self, field: &str, value: &str) -> Result<()> {
        let seat = || {
            let seat = clap::ValueEnum::from_str(value, true);
            seat.map_err(|_| anyhow!("a player is person or engine, not {value}"))
        };
        match field {
            "Game" => self.game = value.parse()?,
            "First" => self.seats[0] = seat()?,
            "Second" => self.seats[1] = seat()?,
            "MoveTime" => {
                let time = value.parse().ok().filter(|&time: &u32| time > 0);
                let time =
                    time.with_context(|| format!("a move time is in milliseconds, not {value}"))?;
                self.move_time = Duration::from_millis(time.into());
            }
            "Clock" if value == "none" => self.clock = None,
            "Clock" => self.clock = Some(value.parse()?),
            "Opening" => {
                ensure!(
                    matches!(value, "usual" | "ballot"),
                    "an opening is usual or ballot, not {value}"
                );
                self.draws_ballot = value == "ballot";
            }
            "Theme" => self.theme = Theme::named(value)?,
            _ => match OptionInfo::named(field)?.kind {
                OptionType::Game | OptionType::Variant => self.game = value.parse()?,
                _ => self.options.set(field, value)?,
            },
        }
        Ok(())
    }

    pub fn check_ballot(&self) -> Result<()> {
        let lacks_deck = self.draws_ballot && self.game.ballots().is_empty();
        ensure!(!lacks_deck, "{} has no ballots: english has", self.game);
        Ok(())
    }

    /// The options without the book, and without those that make a weaker player of the engine.
    pub fn at_full_strength(&self) -> Options {
        let mut options = self.options.clone();
        (options.skill, options.strategy) = (Options::FULL_SKILL, Strategy::Best);
        (options.own_book, options.model_file) = (false, None);
        options
    }

    pub fn has_person(&self) -> bool {
        self.seats.contains(&Seat::Person)
    }

    /// The engine as a player, with whatever makes it weaker than it can be.
    pub fn engine_name(&self) -> String {
        match (self.options.strategy, self.options.skill) {
            (Strategy::Best, Options::FULL_SKILL) => "Damier".into(),
            (Strategy::Best, skill) => format!("Damier skill {skill}"),
            (strategy, _) => format!("Damier {strategy}"),
        }
    }
}

/// The values that the arrow keys run through. Any other can be typed.
pub fn choices(field: &str) -> Vec<String> {
    let words: Vec<&str> = match field {
        "Game" => {
            return GameType::all().map(|game| game.to_string()).chain(["rps-20".into()]).collect();
        }
        "First" | "Second" => vec!["person", "engine"],
        "Skill" => return (1..=Options::FULL_SKILL).map(|skill| skill.to_string()).collect(),
        "MoveTime" => vec!["100", "300", "1000", "3000", "10000", "30000"],
        "Clock" => vec!["none", "60+1", "180+2", "300+3", "600+5", "900+10", "4800+60"],
        "Opening" => vec!["usual", "ballot"],
        "Theme" => THEMES.iter().map(|theme| theme.name).collect(),
        "OwnBook" => vec!["true", "false"],
        "Threads" => vec!["1", "2", "4", "8", "16"],
        "Hash" => vec!["16", "32", "128", "512", "2048"],
        _ => match OptionInfo::named(field).map(|option| option.kind) {
            Ok(OptionType::Combo(names)) => names.to_vec(),
            _ => Vec::new(),
        },
    };
    words.into_iter().map(String::from).collect()
}

pub fn explanation(field: &str, value: &str) -> &'static str {
    match field {
        "Game" => "Or type a size: mnk-6-7-4, domineering-6x6, rps-50",
        "First" => "Who makes the first move",
        "Second" => "Who makes the second move",
        "Skill" => {
            let level =
                value.parse().ok().and_then(|skill: usize| SKILLS.get(skill.checked_sub(1)?));
            level.unwrap_or(&"From 1, a beginner, up to full strength")
        }
        "MoveTime" => "Milliseconds of thought, when there is no clock",
        "Clock" => "Seconds for the game + seconds added at each move",
        "Opening" => "In english, a ballot is three moves drawn from a deck",
        "Theme" => "The board's colours",
        "Strategy" => "minasi is for rps; learned needs a ModelFile",
        "ModelFile" => "A file written by damier learn",
        "EvalFile" => "A file written by damier train",
        "TablePath" => "A folder of endgame tables, or none",
        "OwnBook" => "Whether it opens from its book, which varies its games",
        "BookFile" => "A file written by damier book",
        "Threads" => "Processor cores for the search",
        "Hash" => "Megabytes of memory for the search",
        _ => "0 gives different games each time",
    }
}
