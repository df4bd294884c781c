//! An opening on one line: a position in any notation that Damier knows, moves, or both.

use super::gomocup;
use crate::engine::Request;
use crate::position::{GameType, Position};
use crate::protocol::dialect::Dialect;
use crate::protocol::native::parse_line;
use crate::protocol::squares::WirePosition;
use crate::text::excerpt;

/// What follows a position in a test suite.
const OPERATIONS: [&str; 11] =
    ["bm", "am", "id", "c0", "acd", "acn", "ce", "eco", "fmvn", "hmvc", "pv"];

/// Spreadsheets quote a line that has commas, and joined files have byte-order marks inside.
pub fn trimmed(line: &str) -> &str {
    line.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '"' | ',' | '\u{feff}' | '\x1a')
    })
}

/// The line up to any comment or operation.
pub fn without_notes(line: &str, game: GameType) -> &str {
    let line = trimmed(line);
    let starts_note = |word: &str| {
        // A Domineering FEN has `#` too, but with a `/` in the same word.
        let is_fen = !game.is_draughts() && word.contains('/') && !word.starts_with("//");
        let sign =
            word.find(['#', ';', '%', '{']).filter(|&at| !is_fen || word[at..].starts_with(';'));
        if word.starts_with("//") || OPERATIONS.contains(&word) { Some(0) } else { sign }
    };
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let end = line.split_whitespace().find_map(|word| Some(offset(word) + starts_note(word)?));
    trimmed(&line[..end.unwrap_or(line.len())])
}

/// Whether a semicolon may part two cells of a spreadsheet, rather than start a comment.
pub fn has_second_cell(line: &str, game: GameType) -> bool {
    let Some((first, rest)) = line.split_once(';') else { return false };
    let (first, cell) = (trimmed(first), without_notes(rest, game));
    if first.is_empty() || without_notes(first, game) != first {
        return false;
    }
    let is_move = |word| game.variant().is_some_and(|variant| variant.read_move(word).is_ok());
    let is_moves = cell.contains(['-', 'x']) && cell.split_whitespace().all(is_move);
    is_moves || position(cell, game).is_some_and(|read| read.is_ok())
}

/// The opening of a line that starts with a position, if it does: what follows `position` in the
/// native protocol, or `pos` in Hub.
pub fn position(line: &str, game: GameType) -> Option<Result<Position, String>> {
    let line = ["position ", "fen ", "pos ", "pos="]
        .iter()
        .fold(line, |rest, word| rest.strip_prefix(word).unwrap_or(rest).trim_start());
    let first = line.split_whitespace().next()?;
    let is_hub = first.len() > 30 && first.chars().all(|letter| "wbeWBE".contains(letter));
    if let Some(variant) = game.variant().filter(|_| is_hub) {
        return Some(from_hub(Dialect::new(variant), first, &line[first.len()..]));
    }
    let is_fen = match game.is_draughts() {
        true => line
            .split_once(':')
            .is_some_and(|(mover, _)| matches!(mover.trim(), "W" | "B" | "w" | "b" | "?")),
        false => {
            first.contains('/') && !first.starts_with('/')
                || matches!(
                    line[first.len()..].split_whitespace().next(),
                    Some("x" | "o" | "h" | "v")
                )
        }
    };
    (is_fen || first.eq_ignore_ascii_case("startpos")).then(|| from_native(line, game))
}

fn from_native(line: &str, game: GameType) -> Result<Position, String> {
    let Some(Request::Position { fen, moves }) = parse_line(&format!("position fen {line}")).pop()
    else {
        return Err(format!(
            "{} is not a FEN or startpos, with any moves after `moves`",
            excerpt(line)
        ));
    };
    let mut opening = Position::starting_at(game, fen.as_deref()).map_err(refusal)?;
    moves
        .split_whitespace()
        .try_for_each(|text| opening.play_text(text).map(drop))
        .map_err(refusal)?;
    Ok(opening)
}

fn from_hub(dialect: Dialect, squares: &str, rest: &str) -> Result<Position, String> {
    let read = squares.parse().and_then(|squares: WirePosition| dialect.read_position(&squares));
    let mut opening = read.map_err(|cause| format!("bad position: {cause}"))?;
    let words = rest.split(|sign: char| sign.is_whitespace() || matches!(sign, '=' | '"'));
    for text in words.filter(|word| !matches!(*word, "" | "moves")) {
        dialect.read_move(&opening, text).and_then(|mv| opening.play(mv)).map_err(refusal)?;
    }
    Ok(opening)
}

/// Moves from the usual start. With numbers, those of draughts are PDN instead.
pub fn bare_moves(line: &str, game: GameType) -> Result<Position, String> {
    if let Some(opening) = game.gomoku_rules().and_then(|rules| gomocup::opening(line, rules)) {
        return opening;
    }
    let words = line.split(|sign: char| sign.is_whitespace() || sign == ',');
    let mut opening = Position::new(game);
    let unnumbered = words.map(|word| {
        word.rsplit_once('.').filter(|_| !game.is_draughts()).map_or(word, |(_, text)| text)
    });
    for text in unnumbered.filter(|word| !matches!(*word, "" | "moves" | "*")) {
        opening.play_text(text).map_err(|error| match opening.plies() {
            0 => format!("{} is no position, and {}", excerpt(line), refusal(error)),
            _ => refusal(error),
        })?;
    }
    Ok(opening)
}

fn refusal(error: crate::Error) -> String {
    excerpt(&error.to_string())
}
