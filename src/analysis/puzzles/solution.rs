//! Follows a win until anyone can see that it is one.

use super::Difficulty;
use super::unique::{MAX_OTHER_SCORE, MIN_WINNING_SCORE};
use crate::analysis::analyser::{Analyser, MAX_LINE_PLIES, ReviewError, ScoredLine};
use crate::analysis::tactics::{self, Combination, is_capture};
use crate::position::{Move, Position};

/// A win that takes more of the solver's choices, captures aside, is technique rather than a puzzle.
const MAX_QUIET_CHOICES: usize = 7;
/// So is one that takes more moves for which another would do.
const MAX_FREE_CHOICES: usize = 3;

#[derive(Default)]
pub struct Solution {
    pub moves: Vec<Move>,
    /// The index of the first of the solver's moves that may not be the only one that wins.
    pub first_free_choice: Option<usize>,
    /// How often the solver has to find the one winning move among several.
    only_moves: usize,
}

/// The solution that starts with `win`, unless its point stays out of sight or the win does not hold.
pub fn follow(
    analyser: &mut Analyser,
    start: &Position,
    win: ScoredLine,
) -> Result<Option<Solution>, ReviewError> {
    let (solver, mut position, mut next) = (start.side_to_move(), start.clone(), win);
    let mut solution = Solution::default();
    let (mut quiet_choices, mut free_choices) = (0, 0);
    while let Some(&mv) = next.line.first() {
        if position.side_to_move() == solver && position.legal_moves().len() > 1 {
            quiet_choices += usize::from(!is_capture(mv));
            if solution.moves.is_empty() || is_only_win(analyser, &position, mv)? {
                solution.only_moves += 1;
            } else {
                free_choices += 1;
                solution.first_free_choice.get_or_insert(solution.moves.len());
            }
        }
        let is_too_long = quiet_choices > MAX_QUIET_CHOICES
            || free_choices > MAX_FREE_CHOICES
            || solution.moves.len() == MAX_LINE_PLIES;
        if is_too_long {
            break;
        }
        position.play(mv)?;
        solution.moves.push(mv);
        next = analyser.value(&position)?;
        let score = if position.side_to_move() == solver { next.score } else { -next.score };
        if score < MIN_WINNING_SCORE {
            break;
        } else if is_plain(analyser, start, &position, &next.line)? {
            return Ok(Some(solution));
        }
    }
    Ok(None)
}

fn is_only_win(
    analyser: &mut Analyser,
    position: &Position,
    mv: Move,
) -> Result<bool, ReviewError> {
    Ok(analyser.best_other_than(position, mv)?.is_none_or(|other| other.score <= MAX_OTHER_SCORE))
}

/// Whether the game is over, or the solver has won material, is ahead, and stays so.
fn is_plain(
    analyser: &mut Analyser,
    start: &Position,
    position: &Position,
    best_line: &[Move],
) -> Result<bool, ReviewError> {
    let Some(&next) = best_line.first() else { return Ok(true) };
    let lead = |position: &Position| tactics::material(position, start.side_to_move());
    let has_gained = |position: &Position| lead(position) > lead(start).max(0);
    if !tactics::material_counts(start.game_type()) || is_capture(next) || !has_gained(position) {
        return Ok(false);
    }
    let mut later = position.clone();
    for mv in analyser.until_quiet(position, best_line, 0)? {
        later.play(mv)?;
    }
    Ok(has_gained(&later))
}

impl Solution {
    /// Adds up the only moves, the men given away, and 3 for a quiet first move.
    pub fn difficulty(&self, start: &Position) -> Difficulty {
        let first_move = match Combination::opening(start, &self.moves) {
            Some(Combination { sacrifice }) => sacrifice as usize,
            None if is_capture(self.moves[0]) => 0,
            None => 3,
        };
        match self.only_moves + first_move {
            ..=3 => Difficulty::Easy,
            4..=6 => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}
