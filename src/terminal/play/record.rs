//! A game as PDN, with its players and its settings in tags of Damier's own.

use std::fs::File;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow, bail};
use rand::seq::IndexedRandom;

use super::settings::{FIELDS, Seat, Settings};
use crate::{Encoding, GameTree, LiveGame, PdnReader, Position, Side, date};

/// The settings that belong to a game wherever it goes. The others may name files of this machine.
const PORTABLE: [&str; 6] = ["First", "Second", "Skill", "MoveTime", "Clock", "Strategy"];
pub const YOU: &str = "You";
const MAX_LISTED: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The data folder, where every game is kept after each move.
    Archive,
    /// A file that a person saves or loads.
    Elsewhere,
}

impl Place {
    fn has_field(self, field: &str) -> bool {
        match self {
            Self::Archive => !matches!(field, "Game" | "Theme"),
            Self::Elsewhere => PORTABLE.contains(&field),
        }
    }
}

pub fn seconds_since_1970() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// A game from the usual start, or from a ballot that is drawn now.
pub fn new_game(settings: &Settings) -> LiveGame {
    let ballots = if settings.draws_ballot { settings.game.ballots() } else { Vec::new() };
    let ballot = ballots.choose(&mut rand::rng()).cloned();
    dated(LiveGame::new(&ballot.unwrap_or_else(|| Position::new(settings.game)), settings.clock))
}

pub fn dated(mut game: LiveGame) -> LiveGame {
    game.set_tag("Date", &date(seconds_since_1970()));
    game
}

pub fn player_name(game: &LiveGame, settings: &Settings, side: Side) -> String {
    match (settings.seats[side.index()], settings.seats[(!side).index()]) {
        (Seat::Engine, _) => settings.engine_name(),
        (Seat::Person, Seat::Engine) => YOU.into(),
        (Seat::Person, Seat::Person) => game.board().game().name(side).into(),
    }
}

pub fn to_pdn(game: &LiveGame, settings: &Settings, place: Place) -> GameTree {
    if game.is_from_elsewhere() && place == Place::Elsewhere {
        return game.record();
    }
    let mut record = game.record_as_played();
    for side in Side::BOTH {
        let name = player_name(game, settings, side);
        record.set_player(side, if name == YOU { "Player" } else { &name });
    }
    if record.tag("Date").is_none() {
        record.set_tag("Date", &date(seconds_since_1970()));
    }
    let usual = Settings::default();
    for field in FIELDS {
        let (tag, value) = (format!("Damier{field}"), settings.get(field));
        if place.has_field(field) && value != usual.get(field) {
            record.set_tag(&tag, &value);
        } else {
            record.remove_tag(&tag);
        }
    }
    record
}

/// Sets a game up at its end. One that Damier did not save is between two people.
pub fn from_pdn(
    record: &GameTree,
    current: &Settings,
    place: Place,
) -> Result<(LiveGame, Settings)> {
    let mut game = LiveGame::resume(record.clone(), None)?;
    let mut settings = Settings { game: record.game_type(), ..current.clone() };
    if game.is_from_elsewhere() {
        (settings.seats, settings.clock) = ([Seat::Person; 2], None);
        return Ok((game, settings));
    }
    let usual = Settings::default();
    for field in FIELDS.into_iter().filter(|field| place.has_field(field)) {
        let value = record.tag(&format!("Damier{field}")).map_or(usual.get(field), String::from);
        // A file that an option names may be gone, which is no reason to lose the game.
        let _ = settings.set(field, &value);
    }
    game.set_time_control(settings.clock);
    Ok((game, settings))
}

/// The first games of a file, of which there is at least one, and what is wrong with any other
/// or had to be guessed.
pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<(Vec<GameTree>, Option<String>)> {
    let name = path.display();
    let file = File::open(path).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    let (mut games, mut warning) = (Vec::new(), None);
    let mut records = PdnReader::with_encoding(file, encoding.or_else(|| Encoding::of_file(path)));
    for record in records.by_ref().take(MAX_LISTED) {
        match record {
            Ok(game) => games.push(game),
            Err(error) => warning = warning.or(Some(format!("{name}, {error}"))),
        }
    }
    if records.next().is_some() {
        warning = Some(format!("only the first {MAX_LISTED} games of {name} are listed"));
    }
    if games.is_empty() {
        bail!(warning.unwrap_or(format!("{name} holds no game")));
    }
    let guess = records.take_warnings().first().map(|guess| format!("{name}, {guess}"));
    Ok((games, warning.or(guess)))
}
