//! A game's review as the arguments of `damier.Review`.

use damier::{Review, ReviewError, Side};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{OrRaise, value_error};
use crate::moves::Move;
use crate::score::Score;
use crate::tree::Tree;
use crate::values::{class, side_to_python};

pub fn review_to_python(py: Python, review: &Result<Review, ReviewError>) -> PyResult<Py<PyAny>> {
    let review = match review {
        Ok(review) => review,
        Err(ReviewError::Engine(error)) => return Err(error.clone()).or_raise(),
        Err(other) => return Err(value_error(other)),
    };
    let game = review.game();
    let score = |evaluation| Score::of_white(game.naming().white(), evaluation);
    let mut moves = Vec::new();
    for reviewed in review.moves() {
        let before = Board::of(game.position(reviewed.parent)).history;
        let fault = reviewed.fault.as_ref().map(|fault| {
            class(py, "Fault")?.call1((
                fault.severity.name().to_lowercase(),
                Move::line(&before, &fault.better_line),
                score(fault.better_evaluation),
                Move::line(&before, &fault.refutation),
            ))
        });
        moves.push((
            reviewed.parent.index(),
            review.label(reviewed),
            Move::new(&before, reviewed.mv),
            side_to_python(py, reviewed.mover)?,
            score(reviewed.evaluation),
            fault.transpose()?,
        ));
    }
    let summary = |side| {
        let summary = review.summary(side);
        class(py, "PlayerSummary")?.call1((
            summary.accuracy,
            summary.inaccuracies,
            summary.mistakes,
            summary.blunders,
            summary.missed_combinations,
        ))
    };
    let players = vec![summary(Side::First)?, summary(Side::Second)?];
    (Tree { tree: review.annotated() }, moves, players).into_py_any(py)
}
