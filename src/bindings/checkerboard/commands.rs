//! The text commands of `enginecommand`.

use crate::state::{DllState, lock};
use crate::variant::Variant;
use crate::{Refusal, board, moves};

/// CheckerBoard asks for this position's moves to learn whether it should ask for any.
const PROBE: &str = "B:W1:B";

pub fn answer(state: &DllState, command: &str) -> Result<String, Refusal> {
    let (verb, rest) = first_word(command);
    let (name, value) = first_word(rest);
    let variant = state.variant;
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
        // Three flying kings would overrun CheckerBoard's array, so it must use `islegal`.
        ("get", "movelist") if value == PROBE && variant.has_flying_kings() => {
            return Err("?".into());
        }
        ("get", "movelist") => {
            let (board, colour) = board::from_fen(variant, value)?;
            moves::list(variant, &board, &board::read(variant, &board, colour)?)
        }
        ("get", _) => lock(&state.settings).get(&name)?.into(),
        ("set", "gamehist") => {
            *lock(&state.history) = None;
            *lock(&state.history) = Some(read_history(variant, value)?);
            // Loading now costs the engine none of its time: CheckerBoard starts the clock later.
            state.prepare_if_idle();
            "history set".into()
        }
        ("set", _) => {
            lock(&state.settings).set(&name, value)?;
            format!("{name} is now {value}")
        }
        // The dialogs grey out a setting that gets this answer.
        _ => return Err("?".into()),
    })
}

/// The reply to a command that must not be refused, whatever went wrong. CheckerBoard ignores the
/// failure of `get movelist`, and would loop to a count that nobody has written.
pub fn fallback(command: &str) -> Option<String> {
    let (verb, rest) = first_word(command);
    let (name, fen) = first_word(rest);
    (verb == "get" && name == "movelist" && fen != PROBE).then(|| format!("{}0", moves::LIST))
}

/// The word in lower case, and the rest as it is.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// A FEN, then the moves since.
fn read_history(variant: Variant, text: &str) -> Result<damier::Position, Refusal> {
    let mut words = text.split_whitespace();
    let (board, colour) = board::from_fen(variant, words.next().unwrap_or_default())?;
    let mut position = board::read(variant, &board, colour)?;
    for word in words {
        let ends = word.split_once(['-', 'x']);
        let ends = ends.and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
        let (from, to) = ends.ok_or_else(|| format!("{word} is not a move"))?;
        position.play(moves::between(variant, &position, [from, to])?)?;
    }
    Ok(position)
}
