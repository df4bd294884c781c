//! Turns a record into a game, with its moves spelt as the engine spells them.

use super::lexer::text;
use super::record::{Kind, Record, Token};
use super::replay::{Cursor, Replay, Step, position_of};
use super::{Item, PdnGame};
use crate::game::Side;

pub fn draughts_game(record: &Record, replay: &Replay) -> PdnGame {
    let variant = replay.variant;
    let fen = record.tag("FEN").map(|_| variant.write_fen(&replay.start));
    let mut game = PdnGame::new(variant.name, fen.as_deref().map(|fen| (fen, replay.start.side())));
    copy_tags(record, &mut game);
    let mut cursor = Cursor::new(replay.start);
    let mut outer = Vec::new();
    let mut steps = replay.steps.iter().peekable();
    let mut index = 0;
    while let Some(token) = record.tokens.get(index) {
        let step = steps.next_if(|(at, _)| *at == index).map(|&(_, step)| step);
        game.items.extend(match (step, &token.kind) {
            (Some(Step::Move(mv)), _) => {
                cursor.play(variant, mv);
                Some(Item::Move(variant.write_move(&cursor.before, mv)))
            }
            (Some(Step::SetUp), Kind::SetUp(fen)) => {
                cursor = Cursor::new(position_of(variant, fen));
                Some(Item::SetUp(variant.write_fen(&cursor.position), cursor.position.side()))
            }
            (Some(Step::Illegal(close)), _) => {
                index = close;
                let end =
                    record.tokens.get(close).map_or(record.source.len(), |last| last.span.end);
                comment(&record.source[token.span.start..end])
            }
            (_, Kind::Open) => {
                outer.push(cursor);
                cursor = Cursor::new(cursor.before);
                Some(Item::Open)
            }
            (_, Kind::Close) => {
                cursor = outer.pop().unwrap_or(cursor);
                Some(Item::Close)
            }
            _ => item(record, token),
        });
        index += 1;
    }
    game
}

/// A game that is not draughts, with its moves as they were written.
pub fn other_game(record: &Record, name: &str) -> PdnGame {
    let mut game = PdnGame::new(name, record.tag("FEN").map(|fen| (fen, Side::First)));
    copy_tags(record, &mut game);
    game.items.extend(record.tokens.iter().filter_map(|token| item(record, token)));
    game
}

fn item(record: &Record, token: &Token) -> Option<Item> {
    match token.kind {
        Kind::Move(_) | Kind::Spelled => Some(Item::Move(record.text_of(token).into())),
        Kind::Strength(mark) => Some(Item::Strength(text(mark).trim_matches(['(', ')']).into())),
        Kind::Glyph(number) => Some(Item::Glyph(number)),
        Kind::Comment(words) => comment(words),
        Kind::Open => Some(Item::Open),
        Kind::Close => Some(Item::Close),
        Kind::SetUp(fen) => Some(Item::SetUp(text(fen).into(), Side::First)),
    }
}

fn comment(words: &[u8]) -> Option<Item> {
    let words = text(words).split(|letter: char| letter.is_whitespace() || letter.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| Item::Comment(words.join(" ")))
}

/// Copies all tags but those that the game has already written in its own way.
fn copy_tags(record: &Record, game: &mut PdnGame) {
    for (index, tag) in record.tags.iter().enumerate() {
        if tag.is("FEN") || tag.is("GameType") || tag.is("Variant") {
            continue;
        }
        let (name, value) = (text(tag.name), tag.unescaped_value());
        let is_repeated = record.tags[..index].iter().any(|earlier| earlier.is(name));
        match game.tag(name).filter(|&earlier| is_repeated && earlier != value) {
            Some(earlier) => game.set_tag(name, &format!("{earlier}; {value}")),
            None => game.set_tag(name, &value),
        }
    }
    // PDN 3.0 ends every game with `*`, so the result must move to its tag.
    if matches!(game.tag("Result").map(str::trim), Some("*" | "" | "?")) {
        let result = record.result.map_or("*", text).replace("0,5", "½").replace("1/2", "½");
        let scores: Vec<_> =
            result.split(|c: char| !c.is_numeric()).filter(|s| !s.is_empty()).collect();
        match scores[..] {
            ["½", ..] => game.set_tag("Result", "1/2-1/2"),
            [first, second] => game.set_tag("Result", &format!("{first}-{second}")),
            _ => game.set_result(None),
        }
    }
}
