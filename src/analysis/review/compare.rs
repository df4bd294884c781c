//! Whether a solver's move is as good as the one in the solution.

use std::mem::discriminant;

use super::Severity;
use crate::analysis::analyser::{Analyser, MAX_LINE_PLIES, ReviewError};
use crate::engine::{Engine, Limits};
use crate::position::{Move, Position};
use crate::types::Score;

/// The share of the search for each position along the solution.
const LINE_EFFORT: f64 = 0.25;

/// Whether `mv` is as good as the first move of `solution`, or as the engine's choice if that is
/// empty: by the endgame tables where they hold the position, and else if a [`Review`](crate::Review)
/// would not mark it. The rest of the solution shows the search a point that lies beyond its limits.
///
/// ```
/// use damier::{Engine, Limits, Position, is_as_good};
///
/// let position = Position::from_fen("english".parse()?, "W:WK18,K19:BK1")?;
/// let (other, solution) = (position.parse_move("19-15")?, [position.parse_move("18-14")?]);
/// let mut engine = Engine::for_game(position.game_type());
/// assert!(is_as_good(&mut engine, &Limits::default().depth(8), &position, other, &solution)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_as_good(
    engine: &mut Engine,
    limits: &Limits,
    position: &Position,
    mv: Move,
    solution: &[Move],
) -> Result<bool, ReviewError> {
    if solution.first() == Some(&mv) {
        return Ok(true);
    }
    let mut analyser = Analyser::new(engine, limits, position)?;
    if let Some(is_as_good) = by_tables(analyser.engine, position, mv, solution.first())? {
        return Ok(is_as_good);
    }
    let score = analyser.value_of(position, mv)?.score;
    let matches = |wanted| Severity::of(wanted, score).is_none();
    let Some(&first) = solution.first() else { return Ok(matches(analyser.best(position)?.score)) };
    Ok(matches(analyser.value_of(position, first)?.score)
        && matches(score_along(&mut analyser, position, solution)?))
}

/// The answer of the tables, if they hold the position. Any win is as good as a quicker one.
fn by_tables(
    engine: &mut Engine,
    position: &Position,
    mv: Move,
    expected: Option<&Move>,
) -> Result<Option<bool>, ReviewError> {
    let best_first = engine.table_moves(position)?.unwrap_or_default();
    let rank = |wanted: Move| best_first.iter().position(|&(listed, _)| listed == wanted);
    let ranks = rank(mv).zip(expected.map_or(Some(0), |&expected| rank(expected)));
    Ok(ranks.map(|(own, expected)| {
        own <= expected || discriminant(&best_first[own].1) == discriminant(&best_first[expected].1)
    }))
}

/// What a line is worth to its first player, whose opponent may leave it for a better defence.
fn score_along(
    analyser: &mut Analyser,
    start: &Position,
    line: &[Move],
) -> Result<Score, ReviewError> {
    let (mut analyser, mut position) = (analyser.scaled(LINE_EFFORT), start.clone());
    let line = &line[..line.len().min(MAX_LINE_PLIES)];
    line.iter().try_for_each(|&mv| position.play(mv))?;
    let mut value = analyser.value(&position)?;
    for &mv in line.iter().rev() {
        position.undo();
        value = value.before(mv);
        if position.side_to_move() != start.side_to_move()
            && let Some(defence) = analyser.best_other_than(&position, mv)?
            && defence.score > value.score
        {
            value = defence;
        }
    }
    Ok(value.score)
}
