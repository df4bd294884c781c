//! The options: how they are declared to a client, and their values.

use std::path::PathBuf;

use crate::search::skill;
use crate::{Error, text};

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

/// Every option's value but the game's.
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
    pub own_book: bool,
    pub book_file: Option<PathBuf>,
    pub book_plies: u16,
    pub book_margin: u16,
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
    own_book: false,
    book_file: None,
    book_plies: 10,
    book_margin: 4,
};

impl Default for Options {
    fn default() -> Self {
        DEFAULTS
    }
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
pub enum OptionType {
    /// The name of a game. Families such as `mnk-ROWS-COLUMNS-K` make the list endless.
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
    pub kind: OptionType,
}

const fn spin(name: &'static str, default: u64, min: u64, max: u64) -> Declaration {
    Declaration { name, kind: OptionType::Spin { default, min, max } }
}

pub const DECLARATIONS: &[Declaration] = &[
    Declaration { name: "Game", kind: OptionType::Game },
    Declaration { name: "UCI_Variant", kind: OptionType::Variant },
    spin("Hash", DEFAULTS.hash_mb as u64, 1, 65_536),
    spin("Threads", DEFAULTS.threads as u64, 1, 256),
    spin("MultiPV", DEFAULTS.multi_pv as u64, 1, 500),
    Declaration { name: "Ponder", kind: OptionType::Check { default: DEFAULTS.ponder } },
    spin("MoveOverhead", DEFAULTS.move_overhead_ms, 0, 10_000),
    spin("Seed", DEFAULTS.seed, 0, i32::MAX as u64),
    spin("Skill", FULL_SKILL as u64, skill::WEAKEST as u64, FULL_SKILL as u64),
    Declaration { name: "Strategy", kind: OptionType::Combo(&Strategy::NAMES) },
    Declaration { name: "EvalFile", kind: OptionType::Path },
    Declaration { name: "ModelFile", kind: OptionType::Path },
    Declaration { name: "TablePath", kind: OptionType::Path },
    Declaration { name: "OwnBook", kind: OptionType::Check { default: DEFAULTS.own_book } },
    Declaration { name: "BookFile", kind: OptionType::Path },
    spin("BookPlies", DEFAULTS.book_plies as u64, 0, 200),
    spin("BookMargin", DEFAULTS.book_margin as u64, 0, 1_000),
];

/// Finds an option by its name, in any letter case.
pub fn find(name: &str) -> Result<&'static Declaration, Error> {
    let found = DECLARATIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let nearest = text::nearest(name, DECLARATIONS.iter().map(|option| option.name));
        Error::UnknownOption { name: name.into(), nearest }
    })
}

impl Options {
    /// Sets an option other than the game, or says what it takes. It opens no file.
    pub(super) fn set(&mut self, option: &Declaration, value: &str) -> Result<(), String> {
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
            "EvalFile" => self.eval_file = path(value),
            "ModelFile" => self.model_file = path(value),
            "TablePath" if value.eq_ignore_ascii_case("none") => self.table_path = TablePath::Off,
            "TablePath" => {
                self.table_path = path(value).map_or(TablePath::Usual, TablePath::Folder)
            }
            "OwnBook" => self.own_book = choice(&["false", "true"], value)? == 1,
            "BookFile" => self.book_file = path(value),
            "BookPlies" => self.book_plies = number(option, value)? as u16,
            "BookMargin" => self.book_margin = number(option, value)? as u16,
            _ => return Err("it is not kept among the options".into()),
        }
        Ok(())
    }
}

fn number(option: &Declaration, value: &str) -> Result<u64, String> {
    let OptionType::Spin { min, max, .. } = option.kind else {
        return Err("it takes no number".into());
    };
    let number = value.parse().ok().filter(|number| (min..=max).contains(number));
    number.ok_or_else(|| format!("it takes a number from {min} to {max}"))
}

fn choice(names: &[&str], value: &str) -> Result<usize, String> {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    place.ok_or_else(|| format!("it takes one of {}", names.join(", ")))
}

fn path(value: &str) -> Option<PathBuf> {
    (!matches!(value, "" | "<empty>")).then(|| value.into())
}
