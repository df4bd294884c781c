//! The text commands of `enginecommand`.

use crate::guest::{Guest, lock};
use crate::variant::Variant;
use crate::{Refusal, TEXT_BYTES, board};

pub const MOVE_LIST: &str = "movelist ";
/// CheckerBoard asks for this position's moves to learn whether it should ask for any.
const PROBE: &str = "B:W1:B";
/// CheckerBoard copies a list into an array of this size, and does not check.
const MAX_MOVES: usize = 28;

pub fn answer(guest: &Guest, command: &str) -> Result<String, Refusal> {
    let (verb, rest) = first_word(command);
    let (name, value) = first_word(rest);
    let variant = guest.variant;
    let title = || format!("Damier {} ({variant:?})", env!("CARGO_PKG_VERSION"));
    Ok(match (&*verb, &*name) {
        ("name", _) => title(),
        ("about", _) => format!(
            "{}\n\nA draughts engine that has learned by playing itself.\n\
             It is free software, under the MIT or Apache-2.0 licence.",
            title()
        ),
        ("help", _) => "damier-help.txt".into(),
        ("get", "protocolversion") => "2".into(),
        ("get", "gametype") => (variant as i32).to_string(),
        ("get", "cpus") => std::thread::available_parallelism()?.to_string(),
        ("get", "movelist") => move_list(variant, value)?,
        ("get", _) => lock(&guest.settings).get(&name)?.into(),
        ("set", "gamehist") => {
            *lock(&guest.history) = None;
            *lock(&guest.history) = Some(read_history(variant, value)?);
            // The clock does not run yet.
            guest.prepare_if_idle();
            "history set".into()
        }
        ("set", _) => {
            lock(&guest.settings).set(&name, value)?;
            format!("{name} is now {value}")
        }
        // The dialogs grey out a setting that gets this answer.
        _ => return Err("?".into()),
    })
}

/// The word in lower case, and the rest as it is.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// A FEN, then the moves since.
fn read_history(variant: Variant, text: &str) -> Result<damier::Position, Refusal> {
    let mut words = text.split_whitespace();
    let mut position = variant.read_fen(words.next().unwrap_or_default())?;
    for word in words {
        let ends = word.split_once(['-', 'x']);
        let ends = ends.and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
        let (from, to) = ends.ok_or_else(|| format!("{word} is not a move"))?;
        position.play(variant.move_between(&position, from, to)?)?;
    }
    Ok(position)
}

fn move_list(variant: Variant, fen: &str) -> Result<String, Refusal> {
    let moves = match fen {
        // Three flying kings would overrun CheckerBoard's array, so it must use `islegal`.
        PROBE if variant.has_flying_kings() => return Err("?".into()),
        // No rules allow it: the man is on its crowning row.
        PROBE => Vec::new(),
        _ => {
            let position = variant.read_fen(fen)?;
            let moves = position.legal_moves().into_iter();
            moves.map(|mv| board::listed(variant, &position, mv)).collect::<Result<_, _>>()?
        }
    };
    let comma = if moves.is_empty() { "" } else { "," };
    let reply = format!("{MOVE_LIST}{}{comma}{}", moves.len(), moves.concat());
    if reply.len() >= TEXT_BYTES || (moves.len() > MAX_MOVES && !variant.has_flying_kings()) {
        return Err(format!("CheckerBoard cannot hold these {} moves", moves.len()).into());
    }
    Ok(reply)
}
