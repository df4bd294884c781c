//! Guesses the variant of records that do not name one, from the rules that make them legal.

use super::error::Remark;
use super::record::{RawRecord, TokenKind};
use super::replay::{Replay, replay};
use super::{stray, tokens};
use crate::games::draughts::Variant;

/// How many records decide the usual variant of a file.
const SURVEYED: usize = 40;

// Likelier variants come first. Those that differ from another only in their goal cannot be told.
const ALGEBRAIC: [&Variant; 3] = [&Variant::RUSSIAN, &Variant::BRAZILIAN, &Variant::CZECH];
const LARGE: [&Variant; 3] = [&Variant::INTERNATIONAL, &Variant::FRISIAN, &Variant::KILLER];
const SMALL: [&Variant; 4] =
    [&Variant::ENGLISH, &Variant::ITALIAN, &Variant::SPANISH, &Variant::POOL];
/// The games that CheckerBoard saves, all in numbers and without a `GameType`. Pool, which it does
/// not know, comes last: any game of Brazilian in which Black starts is legal there too.
const CHECKERBOARD: [&Variant; 7] = [
    &Variant::ENGLISH,
    &Variant::ITALIAN,
    &Variant::SPANISH,
    &Variant::RUSSIAN,
    &Variant::BRAZILIAN,
    &Variant::CZECH,
    &Variant::POOL,
];

/// The variants that the record's way of writing squares allows.
fn candidates(record: &RawRecord) -> Vec<&'static Variant> {
    // The first move tells a wide board, which nearly any set-up would fit.
    let wide = |variant| (record.start().is_none() && !record.is_empty()).then_some(variant);
    if record.is_algebraic() {
        return ALGEBRAIC.into_iter().chain(wide(&Variant::TURKISH)).collect();
    }
    if record.tokens.iter().any(|token| matches!(token.kind, TokenKind::Spelled)) {
        return vec![&Variant::POLISH];
    }
    let small = if record.has_checkerboard_header() {
        CHECKERBOARD.to_vec()
    } else {
        [&SMALL[..], &ALGEBRAIC].concat()
    };
    if record.start().is_none() || matches!(record.tag("Result"), Some("2-0" | "0-2" | "1-1")) {
        [&LARGE[..], &small, wide(&Variant::CANADIAN).as_slice()].concat()
    } else {
        [&small[..], &LARGE].concat()
    }
}

/// The variants under which most of the first records of some text are legal, likeliest first.
pub fn survey(mut text: &[u8]) -> Vec<&'static Variant> {
    let mut votes: Vec<(&'static Variant, usize)> = Vec::new();
    let mut surveyed = 0;
    while surveyed < SURVEYED && !text.is_empty() {
        let stray = stray::length(text);
        if stray > 0 {
            text = &text[stray..];
            continue;
        }
        let record = tokens::parse(text, None);
        text = &text[record.source.len().max(1)..];
        surveyed += 1;
        if record.game.is_some() || record.error.is_some() || record.is_hollow() {
            continue;
        }
        for variant in candidates(&record) {
            let Ok(replay) = replay(&record, variant) else { continue };
            let vote = if replay.was_mended { 1 } else { 2 };
            match votes.iter_mut().find(|(known, _)| *known == variant) {
                Some((_, count)) => *count += vote,
                None => votes.push((variant, vote)),
            }
        }
    }
    let most = votes.iter().map(|&(_, count)| count).max();
    votes
        .into_iter()
        .filter(|&(_, count)| Some(count) == most)
        .map(|(variant, _)| variant)
        .collect()
}

/// Replays a record under the file's usual variant, or else under the first that fits. If none
/// does, the fault is the one found under the variant that got furthest.
pub fn replay_guessing(
    record: &RawRecord,
    usual: Option<&'static Variant>,
) -> Result<Replay, Remark> {
    let mut furthest: Option<(Remark, &Variant)> = None;
    let others = std::iter::once(()).flat_map(|()| candidates(record));
    for variant in usual.into_iter().chain(others) {
        match replay(record, variant) {
            Ok(replay) => return Ok(replay),
            Err(fault)
                if furthest.as_ref().is_some_and(|(best, _)| best.offset >= fault.offset) => {}
            Err(fault) => furthest = Some((fault, variant)),
        }
    }
    let (fault, variant) = furthest.expect("there is always a candidate");
    Err(Remark { message: format!("{} (read as {})", fault.message, variant.name), ..fault })
}
