//! How the tags of a record name its game, its players and its event.

use super::Naming;
use super::dates::DATE_TAGS;
use crate::games::draughts::{PdnStyle, Variant};
use crate::position::GameType;
use crate::types::Side;

/// Standard tags, each with the names that programs in other languages give it. In checkers Red is
/// the dark side, but beside a `Black` it is the light one.
pub const LOCAL_NAMES: [(&str, &[&str]); 3] = [
    ("Black", &["Red", "Nero", "Zwart", "Noir", "Noirs", "Schwarz", "Negras", "Pretas", "Czarne"]),
    ("White", &["Red", "Bianco", "Wit", "Blanc", "Blancs", "Weiss", "Blancas", "Brancas", "Biale"]),
    ("Result", &["Risultato", "Uitslag", "Resultat", "Ergebnis", "Resultado", "Wynik"]),
];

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
        // Chinese sites give the board's squares.
        ("64", _) => return None,
        ("100", _) => Some(GameType::default()),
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

/// Where and when a game was played, as far as its tags say more than its `title`.
pub fn details<T: AsRef<str>>(title: &str, tag: impl Fn(&str) -> Option<T>) -> String {
    let known = |name| tag(name).filter(|value| is_known(value.as_ref()));
    let date = DATE_TAGS.into_iter().find_map(known);
    let values = [known("Event"), date, known("Site"), known("Round"), known("Difficulty")];
    let values = values.iter().flatten().map(|value| value.as_ref().trim());
    Vec::from_iter(values.filter(|&value| value != title)).join(", ")
}
