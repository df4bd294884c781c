//! Colours. They come from the palette of 256, which nearly every terminal shows alike.

use anyhow::{Context, Result};
use ratatui::style::Color::{self, Indexed, Reset};

pub struct Theme {
    pub name: &'static str,
    pub light: Color,
    pub dark: Color,
    /// Every other square, where draughts is played on them all. White pieces show on it.
    pub medium: Color,
    /// The numbers of the squares.
    pub label: Color,
    pub last_move: Color,
    /// The two shades of a board that is not for draughts, and its last move.
    pub grid: [Color; 3],
}

pub const THEMES: [&Theme; 4] = [&WOOD, &FOREST, &SLATE, &Theme::PLAIN];

const WOOD: Theme = Theme {
    name: "wood",
    light: Indexed(223),
    dark: Indexed(137),
    medium: Indexed(173),
    label: Indexed(223),
    last_move: Indexed(143),
    grid: [Indexed(223), Indexed(230), Indexed(185)],
};

const FOREST: Theme = Theme {
    name: "forest",
    light: Indexed(187),
    dark: Indexed(65),
    medium: Indexed(108),
    label: Indexed(151),
    last_move: Indexed(143),
    grid: [Indexed(151), Indexed(194), Indexed(185)],
};

const SLATE: Theme = Theme {
    name: "slate",
    light: Indexed(252),
    dark: Indexed(67),
    medium: Indexed(103),
    label: Indexed(153),
    last_move: Indexed(73),
    grid: [Indexed(252), Indexed(255), Indexed(152)],
};

pub const WHITE: Color = Indexed(231);
pub const BLACK: Color = Indexed(233);
/// The whole of a square that has no room for corners.
pub const SMALL_CURSOR: Color = Indexed(38);
pub const CROWN: Color = Indexed(220);
pub const PICKED: Color = Indexed(71);
pub const TARGET: Color = Indexed(114);
pub const DANGER: Color = Indexed(167);
pub const HINT: Color = Indexed(75);
/// On the dark squares of draughts, and on the light ones of the other games.
pub const CURSORS: [Color; 2] = [Indexed(51), Indexed(19)];
pub const ACCENT: Color = Indexed(172);
/// Legible on a dark terminal and on a light one.
pub const COMMENT: Color = Indexed(31);
pub const PALE: Color = Indexed(253);
pub const GREY: Color = Indexed(240);
/// The first and the second player, where they are not White and Black.
pub const SIDES: [Color; 2] = [Indexed(160), Indexed(26)];

impl Theme {
    /// No colour at all: shapes and letters tell everything.
    pub const PLAIN: Self = Self {
        name: "plain",
        light: Reset,
        dark: Reset,
        medium: Reset,
        label: Reset,
        last_move: Reset,
        grid: [Reset; 3],
    };

    /// The first, unless `NO_COLOR` is set.
    pub fn usual() -> &'static Self {
        let wants_no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if wants_no_colour { &Self::PLAIN } else { THEMES[0] }
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let theme = THEMES.into_iter().find(|theme| theme.name.eq_ignore_ascii_case(name));
        let names = THEMES.map(|theme| theme.name).join(", ");
        theme.with_context(|| format!("unknown theme {name}: there are {names}"))
    }

    pub fn next(&self) -> &'static Self {
        let at = THEMES.iter().position(|theme| theme.name == self.name);
        THEMES[at.map_or(0, |at| (at + 1) % THEMES.len())]
    }

    pub fn is_plain(&self) -> bool {
        self.dark == Reset
    }
}
