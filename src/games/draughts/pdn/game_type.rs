//! How the tags of a record name its game, its players and its result.

use crate::game::{Outcome, Side};
use crate::games::draughts::Variant;
use crate::games::draughts::rules::PdnStyle;

/// The customs of a game. Games other than draughts follow those of chess.
pub fn style(game: &str) -> PdnStyle {
    let other = PdnStyle { game_type: None, two_point_results: false, capture_sign: 'x' };
    Variant::named(game).map_or(other, |variant| variant.pdn)
}

/// The game that a `GameType` or `Variant` tag stands for. Unknown words come back in lower case,
/// and a value that says nothing about the rules gives `None`.
pub fn game_named_by(value: &str) -> Option<String> {
    let word = value.split(',').next().unwrap_or_default().trim().to_lowercase();
    let word = word.trim_end_matches(" draughts").trim_end_matches(" checkers");
    let variant = match (word, word.parse()) {
        // 99 is lidraughts' number for a game from a position.
        ("" | "?" | "-" | "99" | "from position", _) => return None,
        ("28", _) => Variant::named("portuguese"),
        (_, Ok(number)) => Variant::ALL.into_iter().find(|v| v.pdn.game_type == Some(number)),
        _ => Variant::named(word.split('/').next().unwrap_or(word)),
    };
    Some(variant.map_or(word, |variant| variant.name).to_owned())
}

/// The value of the `Result` tag. The first number is the score of the side that starts the game.
pub fn result_text(game: &str, outcome: Option<Outcome>) -> &'static str {
    let two_points = style(game).two_point_results;
    let [win, draw, loss] =
        if two_points { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match outcome {
        None => "*",
        Some(Outcome::Win(Side::First)) => win,
        Some(Outcome::Draw) => draw,
        Some(Outcome::Win(Side::Second)) => loss,
    }
}

/// The tags that name the first and the second player.
pub fn player_tags(game: &str) -> [&'static str; 2] {
    let variant = Variant::named(game).unwrap_or(&Variant::INTERNATIONAL);
    Side::BOTH.map(|side| variant.colour(side).name())
}
