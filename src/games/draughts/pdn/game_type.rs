//! What the PDN standard says about each variant: its `GameType`, results and capture sign.

use crate::game::{Outcome, Side};

const GAME_TYPES: [(&str, &str); 12] = [
    ("international", "20"),
    ("english", "21"),
    ("italian", "22"),
    ("pool", "23"),
    ("spanish", "24"),
    ("russian", "25"),
    ("brazilian", "26"),
    ("czech", "29"),
    ("frisian", "40"),
    // lidraughts' own numbers.
    ("breakthrough", "96"),
    ("frysk", "97"),
    ("antidraughts", "98"),
];

/// The `GameType` of a game, if it has one.
pub fn number_of(game: &str) -> Option<&'static str> {
    GAME_TYPES.iter().find(|(name, _)| *name == game).map(|&(_, number)| number)
}

/// The game that a `GameType` or `Variant` tag stands for. Unknown words come back in lower case,
/// and a value that says nothing about the rules gives `None`.
pub fn game_named_by(value: &str) -> Option<String> {
    let word = value.split(',').next().unwrap_or_default().trim().to_lowercase();
    let word = word.trim_end_matches(" draughts").trim_end_matches(" checkers");
    let name = match word {
        "" | "?" | "-" | "99" | "from position" => return None,
        "standard" | "draughts" => "international",
        "american" | "checkers" | "american/english" => "english",
        "28" | "portuguese" => "spanish",
        "frysk!" => "frysk",
        _ => GAME_TYPES.iter().find(|(_, number)| *number == word).map_or(word, |(name, _)| name),
    };
    Some(name.to_owned())
}

/// The value of the `Result` tag. The first number is the score of the side that starts the game.
pub fn result_text(game: &str, outcome: Option<Outcome>) -> &'static str {
    let two_points =
        matches!(game, "international" | "killer" | "breakthrough" | "frysk" | "antidraughts");
    let [win, draw, loss] =
        if two_points { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match outcome {
        None => "*",
        Some(Outcome::Win(Side::First)) => win,
        Some(Outcome::Draw) => draw,
        Some(Outcome::Win(Side::Second)) => loss,
    }
}

pub fn capture_sign(game: &str) -> &'static str {
    if game == "russian" { ":" } else { "x" }
}

/// The tags that name the first and the second player.
pub fn player_tags(game: &str) -> [&'static str; 2] {
    match game {
        "english" | "pool" | "french" | "polish" => ["Black", "White"],
        _ => ["White", "Black"],
    }
}
