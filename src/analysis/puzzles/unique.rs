//! Shows that one move wins, and that no other does.

use crate::analysis::analyser::{Analyser, ReviewError, ScoredLine};
use crate::games::draughts::endgame::TableValue;
use crate::position::{Move, Position};
use crate::types::Score;

/// A man's worth wins. The one move must be well above that and all others well below it.
pub const MIN_WINNING_SCORE: Score = 140;
pub const MAX_OTHER_SCORE: Score = 35;
/// With so few pieces, a small edge may be a win that is too long for any search. So there the other
/// moves must be no better than level.
const ENDGAME_PIECES: usize = 10;
const MAX_OTHER_ENDGAME_SCORE: Score = 10;

/// The share of the search that every position gets first, and by how much its scores may be off.
const SCAN_EFFORT: f64 = 0.04;
const SCAN_MARGIN: Score = 40;
/// A second win is harder to see than the first, so the other moves get this many times the search.
const OTHERS_EFFORT: f64 = 4.0;
/// The best of the other moves is also played out, so far and with this share for each ply.
const PLAYOUT_PLIES: usize = 24;
const PLAYOUT_EFFORT: f64 = 0.1;
/// A playout that reaches this score has found winning chances.
const MAX_PLAYOUT_SCORE: Score = 70;

/// The winning line, if its first move is wanted and every other move is shown not to win.
pub fn only_win(
    analyser: &mut Analyser,
    position: &Position,
    is_wanted: impl Fn(Move) -> bool,
) -> Result<Option<ScoredLine>, ReviewError> {
    let mut scan = analyser.scaled(SCAN_EFFORT);
    let first = scan.best(position)?;
    if first.score < MIN_WINNING_SCORE - SCAN_MARGIN || !is_wanted(first.line[0]) {
        return Ok(None);
    }
    let second = scan.best_other_than(position, first.line[0])?;
    if second.is_some_and(|second| second.score > MAX_OTHER_SCORE + SCAN_MARGIN) {
        return Ok(None);
    }
    let win = analyser.best(position)?;
    let is_puzzle = win.score >= MIN_WINNING_SCORE
        && is_wanted(win.line[0])
        && no_other_wins(analyser, position, win.line[0])?;
    Ok(if is_puzzle { Some(win) } else { None })
}

fn no_other_wins(
    analyser: &mut Analyser,
    position: &Position,
    answer: Move,
) -> Result<bool, ReviewError> {
    if let Some(moves) = analyser.engine.table_moves(position)? {
        // A solver does not count moves, so a win that comes too late for the rules is a win too.
        let mut wins =
            moves.iter().filter(|it| matches!(it.1, TableValue::Win(_) | TableValue::LateWin));
        return Ok(wins.all(|&(mv, _)| mv == answer));
    }
    let Some(second) = analyser.scaled(OTHERS_EFFORT).best_other_than(position, answer)? else {
        return Ok(true);
    };
    let is_endgame = position.pieces().count() <= ENDGAME_PIECES;
    let max_score = if is_endgame { MAX_OTHER_ENDGAME_SCORE } else { MAX_OTHER_SCORE };
    Ok(second.score <= max_score && !wins_in_playout(analyser, position, second.line[0])?)
}

/// Lets the engine play both sides after a move, which looks much further than one search does.
fn wins_in_playout(
    analyser: &mut Analyser,
    start: &Position,
    first: Move,
) -> Result<bool, ReviewError> {
    let (mut analyser, mut position) = (analyser.scaled(PLAYOUT_EFFORT), start.clone());
    position.play(first)?;
    for _ in 0..PLAYOUT_PLIES {
        let value = analyser.value(&position)?;
        let is_own_turn = position.side_to_move() == start.side_to_move();
        let score = if is_own_turn { value.score } else { -value.score };
        match value.line.first() {
            _ if score > MAX_PLAYOUT_SCORE => return Ok(true),
            Some(&mv) if score > -MIN_WINNING_SCORE => position.play(mv)?,
            _ => break,
        }
    }
    Ok(false)
}
