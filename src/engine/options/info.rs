//! The options' names, ranges and descriptions, for handshakes and settings forms.

use super::{DEFAULTS, Options, Strategy};
use crate::search::skill;
use crate::{Error, text};

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionType {
    /// The name of a game. Families such as `mnk-ROWS-COLUMNS-K` make the list endless.
    Game,
    /// The same, as a closed list and in cutechess's words.
    Variant,
    /// `true` or `false`.
    Check {
        /// Its value until it is set.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// Its value until it is set.
        default: u64,
        /// The least.
        min: u64,
        /// The greatest.
        max: u64,
    },
    /// One of these words. The first is the default.
    Combo(&'static [&'static str]),
    /// A file or a folder, or a word that the option's help names. It is empty by default.
    Path,
}

/// An option as the native protocol declares it.
///
/// ```
/// use damier::{OptionInfo, OptionType};
///
/// let skill = OptionInfo::named("skill")?;
/// assert_eq!((skill.name, skill.kind), ("Skill", OptionType::Spin { default: 10, min: 1, max: 10 }));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Such as `Hash`.
    pub name: &'static str,
    /// What it takes.
    pub kind: OptionType,
    /// What it does, in one line.
    pub help: &'static str,
}

const fn option(name: &'static str, kind: OptionType, help: &'static str) -> OptionInfo {
    OptionInfo { name, kind, help }
}

const fn spin(default: u64, min: u64, max: u64) -> OptionType {
    OptionType::Spin { default, min, max }
}

const fn check(default: bool) -> OptionType {
    OptionType::Check { default }
}

impl OptionInfo {
    /// Every option. Those that choose the game are the engine's, and no part of [`Options`].
    pub const ALL: &[Self] = &[
        option("Game", OptionType::Game, "The game to play"),
        option("UCI_Variant", OptionType::Variant, "The game, as cutechess names it"),
        option("Hash", spin(DEFAULTS.hash_mb as u64, 1, 65_536), "Megabytes for the hash table"),
        option("Threads", spin(DEFAULTS.threads as u64, 1, 256), "Search threads"),
        option("MultiPV", spin(DEFAULTS.multi_pv as u64, 1, 500), "How many moves get a line"),
        option("Ponder", check(DEFAULTS.ponder), "Name the expected reply in bestmove"),
        option(
            "MoveOverhead",
            spin(DEFAULTS.move_overhead.as_millis() as u64, 0, 10_000),
            "Milliseconds that each move loses on its way to the clock",
        ),
        // This range is what GUIs can hold. Any 64 bits make a seed.
        option("Seed", spin(DEFAULTS.seed, 0, i32::MAX as u64), "Fixes random choices, unless 0"),
        option(
            "Skill",
            spin(DEFAULTS.skill as u64, skill::WEAKEST as u64, Options::FULL_SKILL as u64),
            "How well the engine plays",
        ),
        option("Strategy", OptionType::Combo(Strategy::NAMES), "How moves are chosen"),
        option("EvalFile", OptionType::Path, "A weights file, or handwritten, or material"),
        option("ModelFile", OptionType::Path, "The model for the strategy learned"),
        option("TablePath", OptionType::Path, "A folder of endgame tables, or none"),
        option("OwnBook", check(DEFAULTS.own_book), "Play from the opening book"),
        option("BookFile", OptionType::Path, "An opening book in place of the built-in one"),
        option(
            "BookPlies",
            spin(DEFAULTS.book_plies as u64, 0, 200),
            "For how many plies the book varies its moves",
        ),
        option(
            "BookMargin",
            spin(DEFAULTS.book_margin as u64, 0, 1_000),
            "How far below the best a book move may score",
        ),
    ];

    /// [`Self::ALL`] and, with the feature `tune`, the search's numbers.
    pub(crate) fn declared() -> impl Iterator<Item = &'static Self> {
        let all = Self::ALL.iter();
        #[cfg(feature = "tune")]
        let all = all.chain(super::tunable::OPTIONS.iter());
        all
    }

    /// Finds an option by its name, in any letter case.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let found = Self::declared().find(|option| option.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let nearest = text::nearest(name, Self::ALL.iter().map(|option| option.name));
            Error::UnknownOption { name: name.into(), nearest }
        })
    }

    /// Whether it chooses the game.
    pub fn is_game(&self) -> bool {
        matches!(self.kind, OptionType::Game | OptionType::Variant)
    }
}
