//! The one place that maps the names of games to their types.

mod draughts;
mod grid;
mod rps;

pub use draughts::check_eval_file;
pub use grid::check_model_file;

use super::{Player, Referee};

pub const DEFAULT_GAME: &str = "international";

/// A family's answer to a name in lower case: `None` if the name is not its own, and an error if
/// it is but cannot be played, such as a board that is too large.
type Found = Option<Result<Box<dyn Player>, String>>;

/// The games that have a name of their own. Other boards and lengths are named by their numbers.
pub fn names() -> impl Iterator<Item = &'static str> {
    draughts::names().chain(grid::NAMES.iter().copied()).chain(rps::NAMES.iter().copied())
}

/// A player of the named game, at its start. Names ignore case.
pub fn player(name: &str) -> Result<Box<dyn Player>, String> {
    let lower = name.to_ascii_lowercase();
    // Freestyle is cutechess's word for the gomoku in which six in a row also wins.
    let lower = if lower == "gomokufreestyle" { "gomoku" } else { &lower };
    let found = [draughts::find, grid::find, rps::find].iter().find_map(|find| find(lower));
    found.unwrap_or_else(|| Err(crate::text::none_of("game", name, names())))
}

/// A referee of the named game, at its start.
pub fn referee(name: &str) -> Result<Box<dyn Referee>, String> {
    Ok(player(name)?)
}
