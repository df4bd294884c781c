//! Who plays what, and how. Each setting can be read and written as text.

use std::time::Duration;

use anyhow::{Context, Result};
use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt};
use nom::number::complete::double;
use nom::sequence::preceded;

use crate::engine::Engine;
use crate::engine::options::{self, OptionType};
use crate::position::GameType;
use crate::terminal::screen::theme::{THEMES, Theme};
use crate::terminal::screen::thinker::OptionValues;

/// The settings in the order of their form. All but the first few are options of the engine.
pub const FIELDS: [&str; 16] = [
    "Game",
    "First",
    "Second",
    "Skill",
    "MoveTime",
    "Clock",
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
const SKILLS: [&str; options::FULL_SKILL as usize] = [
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
const LONGEST_TIME: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Seat {
    #[value(alias = "human")]
    Person,
    #[value(alias = "computer")]
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FischerClock {
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone)]
pub struct Settings {
    pub game: GameType,
    pub seats: [Seat; 2],
    /// How long the engine thinks when there is no clock.
    pub move_time: Duration,
    pub clock: Option<FischerClock>,
    pub theme: &'static Theme,
    pub options: OptionValues,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: GameType::default(),
            seats: [Seat::Person, Seat::Engine],
            move_time: Duration::from_secs(1),
            clock: None,
            theme: Theme::usual(),
            options: OptionValues::new(),
        }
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
            "Clock" => self.clock.map_or("none".into(), |FischerClock { base, increment }| {
                format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }),
            "Theme" => self.theme.name.into(),
            _ => self.options.get(field).cloned().unwrap_or_else(|| default_of(field)),
        }
    }

    /// After an error nothing has changed.
    pub fn set(&mut self, field: &str, value: &str) -> Result<()> {
        let seat = || {
            let seat = clap::ValueEnum::from_str(value, true);
            seat.map_err(|_| format!("a player is person or engine, not {value}"))
        };
        match field {
            "Game" => self.game = value.parse()?,
            "First" => self.seats[0] = seat().map_err(anyhow::Error::msg)?,
            "Second" => self.seats[1] = seat().map_err(anyhow::Error::msg)?,
            "MoveTime" => {
                let time = value.parse().ok().filter(|&time: &u32| time > 0);
                let time =
                    time.with_context(|| format!("a move time is in milliseconds, not {value}"))?;
                self.move_time = Duration::from_millis(time.into());
            }
            "Clock" if value == "none" => self.clock = None,
            "Clock" => self.clock = Some(time_control(value).map_err(anyhow::Error::msg)?),
            "Theme" => self.theme = Theme::named(value).map_err(anyhow::Error::msg)?,
            _ => return self.set_option(field, value),
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let option = options::find(name)?;
        if matches!(option.kind, OptionType::Game | OptionType::Variant) {
            return self.set("Game", value);
        }
        Engine::for_game(self.game).set_option(name, value)?;
        if value == default_of(option.name) {
            self.options.remove(option.name);
        } else {
            self.options.insert(option.name, value.into());
        }
        Ok(())
    }

    /// The options of the engine that plays.
    pub fn of_opponent(&self) -> OptionValues {
        let mut options = self.options.clone();
        options.insert("OwnBook", self.get("OwnBook"));
        options
    }

    /// The options without the book, and without those that make a weaker player of the engine.
    pub fn at_full_strength(&self) -> OptionValues {
        let mut options = self.options.clone();
        options.retain(|name, _| !["OwnBook", "Skill", "Strategy", "ModelFile"].contains(name));
        options
    }

    pub fn has_person(&self) -> bool {
        self.seats.contains(&Seat::Person)
    }

    /// The engine as a player, with whatever makes it weaker than it can be.
    pub fn engine_name(&self) -> String {
        match (self.options.get("Strategy"), self.options.get("Skill")) {
            (Some(strategy), _) => format!("Damier {strategy}"),
            (None, Some(skill)) => format!("Damier skill {skill}"),
            (None, None) => "Damier".into(),
        }
    }
}

fn default_of(option: &str) -> String {
    match options::find(option).map(|option| option.kind) {
        _ if option == "OwnBook" => true.to_string(),
        Ok(OptionType::Spin { default, .. }) => default.to_string(),
        Ok(OptionType::Check { default }) => default.to_string(),
        Ok(OptionType::Combo(names)) => names[0].into(),
        _ => String::new(),
    }
}

/// The values that the arrow keys run through. Any other can be typed.
pub fn choices(field: &str) -> Vec<String> {
    let words: Vec<&str> = match field {
        "Game" => {
            return GameType::all().map(|game| game.to_string()).chain(["rps-20".into()]).collect();
        }
        "First" | "Second" => vec!["person", "engine"],
        "Skill" => return (1..=options::FULL_SKILL).map(|skill| skill.to_string()).collect(),
        "MoveTime" => vec!["100", "300", "1000", "3000", "10000", "30000"],
        "Clock" => vec!["none", "60+1", "180+2", "300+3", "600+5", "900+10", "4800+60"],
        "Theme" => THEMES.iter().map(|theme| theme.name).collect(),
        "OwnBook" => vec!["true", "false"],
        "Threads" => vec!["1", "2", "4", "8", "16"],
        "Hash" => vec!["16", "32", "128", "512", "2048"],
        _ => match options::find(field).map(|option| option.kind) {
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

fn time_control(text: &str) -> Result<FischerClock, String> {
    let mut parser = all_consuming((double::<_, ()>, opt(preceded(char('+'), double))));
    match parser.parse(text).map(|(_, (base, increment))| (base, increment.unwrap_or(0.0))) {
        Ok((base @ 0.001..=LONGEST_TIME, increment @ 0.0..=LONGEST_TIME)) => Ok(FischerClock {
            base: Duration::from_secs_f64(base),
            increment: Duration::from_secs_f64(increment),
        }),
        _ => Err(format!("a clock is seconds+increment, such as 300+3, not {text}")),
    }
}
