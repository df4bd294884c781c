//! Which of the legal moves CheckerBoard can play, list and read back from a saved game.

use damier::{Move, Position};

use crate::board::{Board, FullMove};
use crate::variant::Variant;
use crate::{Refusal, TEXT_BYTES};

/// The start of the reply to `get movelist`.
pub const LIST: &str = "movelist ";
/// CheckerBoard copies a list into an array of this size, and does not check.
const MAX_LISTED: usize = 28;

/// The move that `islegal` gives for these ends: of several, one that takes the most.
pub fn between(variant: Variant, position: &Position, ends: [i32; 2]) -> Result<Move, Refusal> {
    let fitting = position.legal_moves().into_iter().filter(|&mv| variant.ends(mv) == ends);
    let longest = fitting.max_by_key(|mv| mv.captures().len());
    longest.ok_or_else(|| format!("{}-{} is not a legal move", ends[0], ends[1]).into())
}

/// The moves among which the engine may choose.
///
/// Where CheckerBoard asks for lists, it plays no move that is not listed. Elsewhere it saves a
/// move by its ends, and reads that back as the one that `islegal` gives.
pub fn playable(variant: Variant, board: &Board, position: &Position) -> Vec<Move> {
    if !variant.has_flying_kings() {
        return listed(variant, board, position).into_iter().map(|(mv, _)| mv).collect();
    }
    let reads_back = |&mv: &Move| {
        between(variant, position, variant.ends(mv)).is_ok_and(|found| found == mv)
            && FullMove::of(variant, board, position, mv).is_ok()
    };
    position.legal_moves().into_iter().filter(reads_back).collect()
}

/// The reply to `get movelist`.
pub fn list(variant: Variant, board: &Board, position: &Position) -> String {
    let entries = Vec::from_iter(listed(variant, board, position).into_iter().map(|(_, it)| it));
    let comma = if entries.is_empty() { "" } else { "," };
    format!("{LIST}{}{comma}{}", entries.len(), entries.concat())
}

/// As many moves as a reply can hold, each with its entry.
fn listed(variant: Variant, board: &Board, position: &Position) -> Vec<(Move, String)> {
    let mut room = TEXT_BYTES - LIST.len() - "999,\0".len();
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        let Ok(full) = FullMove::of(variant, board, position, mv) else { continue };
        let entry = full.list_entry(variant, mv);
        if entry.len() > room || (moves.len() == MAX_LISTED && !variant.has_flying_kings()) {
            break;
        }
        room -= entry.len();
        moves.push((mv, entry));
    }
    moves
}
