//! The options: how they are declared to a client, and their values.

use std::path::PathBuf;

use super::catalog;
use crate::search::skill;
use crate::text::none_of;

/// The `Skill` at which the engine plays its best.
pub const FULL_SKILL: u8 = skill::FULL;

/// How a move is chosen. Not every game has every strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Best,
    Random,
    Minimax,
    AlphaBeta,
    Minasi,
    Learned,
}

impl Strategy {
    const ALL: [Self; 6] =
        [Self::Best, Self::Random, Self::Minimax, Self::AlphaBeta, Self::Minasi, Self::Learned];
    const NAMES: [&str; 6] = ["best", "random", "minimax", "alphabeta", "minasi", "learned"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The error for a game that lacks this strategy, and plays `best` in its place.
    pub fn missing_from(self, game: &str) -> String {
        format!("{game} has no Strategy {}: playing best", self.name())
    }
}

/// Where endgame tables come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TablePath {
    /// The built-in tables and the user's data folder.
    Usual,
    /// The built-in tables and this folder.
    Folder(PathBuf),
    Off,
}

/// Every option's value but the game's, which the player holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub hash_mb: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead_ms: u64,
    /// Zero draws a seed from the system for each game.
    pub seed: u64,
    pub skill: u8,
    pub strategy: Strategy,
    pub eval_file: Option<PathBuf>,
    pub model_file: Option<PathBuf>,
    pub table_path: TablePath,
}

const DEFAULTS: Options = Options {
    hash_mb: 32,
    threads: 1,
    multi_pv: 1,
    ponder: false,
    move_overhead_ms: 10,
    seed: 0,
    skill: FULL_SKILL,
    strategy: Strategy::Best,
    eval_file: None,
    model_file: None,
    table_path: TablePath::Usual,
};

impl Default for Options {
    fn default() -> Self {
        DEFAULTS
    }
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A name from the catalog. Families such as `mnk-ROWS-COLUMNS-K` make the list endless.
    Game,
    /// The same, as a closed list and in cutechess's words.
    Variant,
    Check {
        default: bool,
    },
    Spin {
        default: u64,
        min: u64,
        max: u64,
    },
    /// The first is the default.
    Combo(&'static [&'static str]),
    /// Empty by default.
    Path,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: &'static str,
    pub kind: Kind,
}

const fn spin(name: &'static str, default: u64, min: u64, max: u64) -> Declaration {
    Declaration { name, kind: Kind::Spin { default, min, max } }
}

pub const DECLARATIONS: &[Declaration] = &[
    Declaration { name: "Game", kind: Kind::Game },
    Declaration { name: "UCI_Variant", kind: Kind::Variant },
    spin("Hash", DEFAULTS.hash_mb as u64, 1, 65_536),
    spin("Threads", DEFAULTS.threads as u64, 1, 256),
    spin("MultiPV", DEFAULTS.multi_pv as u64, 1, 500),
    Declaration { name: "Ponder", kind: Kind::Check { default: DEFAULTS.ponder } },
    spin("MoveOverhead", DEFAULTS.move_overhead_ms, 0, 10_000),
    spin("Seed", DEFAULTS.seed, 0, i32::MAX as u64),
    spin("Skill", FULL_SKILL as u64, skill::WEAKEST as u64, FULL_SKILL as u64),
    Declaration { name: "Strategy", kind: Kind::Combo(&Strategy::NAMES) },
    Declaration { name: "EvalFile", kind: Kind::Path },
    Declaration { name: "ModelFile", kind: Kind::Path },
    Declaration { name: "TablePath", kind: Kind::Path },
];

/// Finds an option by its name, in any letter case.
pub fn find(name: &str) -> Result<&'static Declaration, String> {
    let found = DECLARATIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| none_of("option", name, DECLARATIONS.iter().map(|d| d.name)))
}

impl Options {
    /// Sets an option other than the game. After an error nothing has changed.
    pub fn set(&mut self, option: &Declaration, value: &str) -> Result<(), String> {
        self.assign(option, value)
            .map_err(|cause| format!("bad value \"{value}\" for {}: {cause}", option.name))
    }

    fn assign(&mut self, option: &Declaration, value: &str) -> Result<(), String> {
        match option.name {
            "Hash" => self.hash_mb = number(option, value)? as usize,
            "Threads" => self.threads = number(option, value)? as usize,
            "MultiPV" => self.multi_pv = number(option, value)? as usize,
            "Ponder" => self.ponder = choice(&["false", "true"], value)? == 1,
            "MoveOverhead" => self.move_overhead_ms = number(option, value)?,
            // The declared range is what GUIs can hold; any 64 bits make a seed.
            "Seed" => self.seed = value.parse().map_err(|_| "it takes a number, 0 or more")?,
            "Skill" => self.skill = number(option, value)? as u8,
            "Strategy" => self.strategy = Strategy::ALL[choice(&Strategy::NAMES, value)?],
            "EvalFile" => self.eval_file = file(value, catalog::check_eval_file)?,
            "ModelFile" => self.model_file = file(value, catalog::check_model_file)?,
            "TablePath" => self.table_path = table_path(value)?,
            _ => return Err("it is not kept among the options".into()),
        }
        Ok(())
    }
}

fn number(option: &Declaration, value: &str) -> Result<u64, String> {
    let Kind::Spin { min, max, .. } = option.kind else { return Err("it takes no number".into()) };
    let number = value.parse().ok().filter(|number| (min..=max).contains(number));
    number.ok_or_else(|| format!("it takes a number from {min} to {max}"))
}

fn choice(names: &[&str], value: &str) -> Result<usize, String> {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    place.ok_or_else(|| format!("it takes one of {}", names.join(", ")))
}

/// Whether the file suits the game is seen later, as the game may not have been set yet.
fn file(value: &str, check: fn(&str) -> Result<(), String>) -> Result<Option<PathBuf>, String> {
    if is_unset(value) {
        return Ok(None);
    }
    let path = PathBuf::from(value);
    // Reading a pipe or a terminal could block for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err("it is not a file".into());
    }
    check(value).map(|()| Some(path))
}

fn table_path(value: &str) -> Result<TablePath, String> {
    match PathBuf::from(value) {
        _ if is_unset(value) => Ok(TablePath::Usual),
        _ if value.eq_ignore_ascii_case("none") => Ok(TablePath::Off),
        folder if folder.is_dir() => Ok(TablePath::Folder(folder)),
        _ => Err("it is not a folder".into()),
    }
}

fn is_unset(value: &str) -> bool {
    value.is_empty() || value == "<empty>"
}
