//! How the tags of a record name its game, its players, its date and its result.

use std::time::{Duration, UNIX_EPOCH};

use super::Naming;
use crate::games::draughts::{PdnStyle, Variant};
use crate::position::GameType;
use crate::types::{GameResult, Side};

/// The customs of a game. Games other than draughts follow those of chess.
pub fn style(game: GameType) -> PdnStyle {
    let other = PdnStyle { game_type: None, two_point_results: false, capture_sign: 'x' };
    game.variant().map_or(other, |variant| variant.pdn)
}

/// The game that a `GameType` or `Variant` tag stands for, or else its unknown word in lower case.
/// A value that says nothing about the rules gives `None`.
pub fn game_named_by(value: &str) -> Option<Result<GameType, String>> {
    let word = value.split(',').next().unwrap_or_default().trim().to_lowercase();
    let word = word.trim_end_matches(" draughts").trim_end_matches(" checkers");
    let game = match (word, word.parse()) {
        // 99 is lidraughts' number for a game from a position.
        ("" | "?" | "-" | "99" | "from position", _) => return None,
        (_, Ok(number)) => game_numbered(number),
        _ => word.split('/').next().and_then(|name| name.parse().ok()),
    };
    Some(game.ok_or_else(|| word.to_owned()))
}

pub fn game_numbered(number: u8) -> Option<GameType> {
    const PORTUGUESE: u8 = 28;
    match number {
        PORTUGUESE => Some(GameType::draughts(&Variant::SPANISH)),
        _ => GameType::all().find(|&game| style(game).game_type == Some(number)),
    }
}

/// The tags that may name a side's player, the usual one first.
pub fn of_player(naming: Naming, side: Side) -> [&'static str; 2] {
    [if side == naming.white() { "White" } else { "Black" }, ["P1", "P2"][side.index()]]
}

/// Whether a tag's value is more than a filler such as `?` or `????.??.??`.
pub fn is_known(value: &str) -> bool {
    value.contains(char::is_alphanumeric)
}

/// What a record goes by: its players, or its event where they have no names.
pub fn title(players: [Option<&str>; 2], event: Option<&str>) -> String {
    let known = |value| Option::filter(value, |value: &&str| is_known(value)).map(str::trim);
    match players.map(known) {
        [None, None] => known(event).unwrap_or("Untitled").into(),
        names => names.map(|name| name.unwrap_or("?")).join(" - "),
    }
}

/// The value of the `Result` tag. The first number is the score of the side that starts the game.
pub fn result_text(game: GameType, result: Option<GameResult>) -> &'static str {
    let two_points = style(game).two_point_results;
    let [win, draw, loss] =
        if two_points { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match result {
        None => "*",
        Some(GameResult::FirstPlayerWins) => win,
        Some(GameResult::Draw) => draw,
        Some(GameResult::SecondPlayerWins) => loss,
    }
}

/// The reverse, on any scale of points. A game that both sides forfeited, `0-0`, has no result.
pub fn result_named_by(value: &str) -> Option<GameResult> {
    let (first, second) = value.trim().split_once('-')?;
    if matches!((first, second), ("1/2", "1/2") | ("½", "½")) {
        return Some(GameResult::Draw);
    }
    match (first.parse::<u8>().ok()?, second.parse::<u8>().ok()?) {
        (0, 0) => None,
        (first, second) if first == second => Some(GameResult::Draw),
        (first, second) if first > second => Some(GameResult::FirstPlayerWins),
        _ => Some(GameResult::SecondPlayerWins),
    }
}

/// The day in UTC, as the `Date` tag has it: `2026.12.25`.
pub fn date(seconds_since_1970: u64) -> String {
    const YEAR_10000: u64 = 253_402_300_800;
    if seconds_since_1970 >= YEAR_10000 {
        return "????.??.??".into();
    }
    let time = UNIX_EPOCH + Duration::from_secs(seconds_since_1970);
    humantime::format_rfc3339(time).to_string()[..10].replace('-', ".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_dates() {
        assert_eq!(
            [0, 951_782_400, 1_798_761_599, u64::MAX].map(date),
            ["1970.01.01", "2000.02.29", "2026.12.31", "????.??.??"]
        );
    }

    #[test]
    fn every_result_reads_back() {
        use GameResult::{Draw, FirstPlayerWins, SecondPlayerWins};
        for game in GameType::all() {
            for result in [None, Some(FirstPlayerWins), Some(Draw), Some(SecondPlayerWins)] {
                assert_eq!(result_named_by(result_text(game, result)), result, "{game}");
            }
        }
        assert_eq!(["4-6", "0-0"].map(result_named_by), [Some(SecondPlayerWins), None]);
    }
}
