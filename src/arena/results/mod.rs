//! The `--out` file: one line of JSON for each game. Every line says which match it is from, so
//! files can be cut, sorted and joined.

mod file;

use anyhow::{Result, anyhow};
pub use file::{ResultFile, first_settings, read};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudicate::Adjudication;
use super::builds::Build;
use super::ending::Termination;
use super::schedule::{Schedule, ScheduledGame, Tournament};
use super::statistics::Sprt;
use crate::arena::shard::Shard;
use crate::text::excerpt;
use crate::types::{GameResult, Score};

pub const FORMAT: u32 = 1;

/// All that makes a match this match and no other. A later release may only add fields with
/// defaults, or it could not resume the files of this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchIdentity {
    pub game: String,
    /// The number of games in each pairing. It is higher in the lines of a match that was extended.
    pub games: u64,
    pub engines: Vec<EngineIdentity>,
    pub tournament: Tournament,
    #[serde(deserialize_with = "without_release_name")]
    pub openings: String,
    pub seed: u64,
    pub time_margin_ms: Option<u32>,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineIdentity {
    pub name: String,
    pub spec: String,
}

impl MatchIdentity {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.tournament, self.engines.len(), self.games)
    }

    /// Refuses the settings of another match, and names the first difference. `games` may differ.
    pub fn expect(&self, found: &Self) -> Result<()> {
        let found = &Self { games: self.games, ..found.clone() };
        if self == found {
            return Ok(());
        }
        let json = |settings| serde_json::to_value(settings).unwrap_or_default();
        Err(anyhow!("this is another match: {}", difference("match", &json(self), &json(found))))
    }
}

/// Drops the name that release 0.1.0 put after its random openings. A resumed match compares the
/// openings themselves.
fn without_release_name<'a, D: serde::Deserializer<'a>>(input: D) -> Result<String, D::Error> {
    Ok(String::deserialize(input)?.replace(", by Damier 0.1.0", ""))
}

fn difference(name: &str, expected: &Value, found: &Value) -> String {
    let inner = match (expected, found) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .find(|&(key, value)| *value != found[key])
            .map(|(key, value)| difference(key, value, &found[key])),
        (Value::Array(items), Value::Array(others)) => (items.iter().zip(others))
            .find(|(item, other)| item != other)
            .map(|(item, other)| difference(name, item, other)),
        _ => None,
    };
    let [expected, found] = [expected, found].map(|value| excerpt(&value.to_string()));
    inner.unwrap_or_else(|| format!("\"{name}\" is {found}, not {expected}"))
}

/// One line of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultLine {
    pub format: u32,
    /// The game's number in the whole match, from 1.
    pub game: u64,
    pub p1: String,
    pub p2: String,
    #[serde(flatten)]
    pub played: GameLog,
    #[serde(with = "shard_as_text")]
    pub shard: Shard,
    #[serde(rename = "match")]
    pub settings: MatchIdentity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
}

impl ResultLine {
    /// The game's place in its match.
    pub fn scheduled_game(&self) -> Result<ScheduledGame> {
        let engine =
            |name: &String| self.settings.engines.iter().position(|engine| engine.name == *name);
        let engines = engine(&self.p1).zip(engine(&self.p2));
        let found = engines.and_then(|pair| self.settings.schedule().find(self.game, pair.into()));
        found.ok_or_else(|| {
            let (p1, p2) = (excerpt(&self.p1), excerpt(&self.p2));
            anyhow!("the match has no game {} between {p1} and {p2}", self.game)
        })
    }
}

/// What happened in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameLog {
    #[serde(with = "outcome_as_text")]
    pub result: GameResult,
    pub reason: Termination,
    /// The particulars of a fault.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Seconds since 1970.
    pub started: u64,
    /// What p1 and p2 spent.
    pub effort: [Effort; 2],
    /// The first position, unless it is the usual one.
    pub fen: Option<String>,
    /// The opening's moves, with blanks between them.
    pub opening: String,
    /// The engines' moves. The three lists have an item for each.
    pub moves: String,
    pub scores: Vec<Option<Score>>,
    pub depths: Vec<Option<u32>>,
    pub times_us: Vec<u64>,
    /// What played as p1 and p2. Release 0.1.0 did not say.
    #[serde(default)]
    pub builds: Option<[Build; 2]>,
}

/// What an engine spent on its moves. The runner measures the time, and the engine reports the nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    pub moves: u64,
    pub time_us: u64,
    pub longest_us: u64,
    pub nodes: u64,
}

impl Effort {
    pub fn add(&mut self, more: Self) {
        self.moves = self.moves.saturating_add(more.moves);
        self.time_us = self.time_us.saturating_add(more.time_us);
        self.longest_us = self.longest_us.max(more.longest_us);
        self.nodes = self.nodes.saturating_add(more.nodes);
    }
}

mod shard_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Shard;

    pub fn serialize<S: Serializer>(shard: &Shard, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(shard)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Shard, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

mod outcome_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::GameResult;

    pub fn serialize<S: Serializer>(outcome: &GameResult, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(outcome.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<GameResult, D::Error> {
        let name = String::deserialize(input)?;
        let found = GameResult::ALL.into_iter().find(|outcome| outcome.name() == name);
        found.ok_or_else(|| de::Error::custom(format!("{name} is no result")))
    }
}
