//! What a position is worth to one side.

use damier::{Evaluation, Position, Side};
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::values::{side_from_python, side_to_python};

/// What a position is worth to the side `turn`. A man in draughts is 100.
///
/// Scores compare, with any sure win above every estimate, and `int(score)` is a number in the same
/// order. `str(score)` is such as "+0.31" or "win 5".
#[pyclass(module = "damier", frozen)]
#[derive(Clone, Copy)]
pub struct Score {
    evaluation: Evaluation,
    side: Side,
    white: Side,
}

impl Score {
    pub fn of_mover(position: &Position, evaluation: Evaluation) -> Self {
        Self { evaluation, side: position.side_to_move(), white: position.game_type().white() }
    }

    pub fn of_white(white: Side, evaluation: Evaluation) -> Self {
        Self { evaluation, side: white, white }
    }

    fn seen_by(&self, side: Side) -> Self {
        let evaluation = if side == self.side { self.evaluation } else { -self.evaluation };
        Self { evaluation, side, ..*self }
    }
}

#[pymethods]
impl Score {
    #[new]
    #[pyo3(signature = (value, turn = 0, white = 0))]
    fn new(value: i32, turn: i64, white: i64) -> PyResult<Self> {
        let (side, white) = (side_from_python(turn)?, side_from_python(white)?);
        Ok(Self { evaluation: Evaluation::of(value), side, white })
    }

    /// Whose score it is: the mover's, unless it was turned.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        side_to_python(py, self.side)
    }

    /// The score itself, under python-chess's name for the mover's.
    #[getter]
    fn relative(&self) -> Self {
        *self
    }

    /// The same position's score for a side.
    fn pov(&self, side: i64) -> PyResult<Self> {
        Ok(self.seen_by(side_from_python(side)?))
    }

    /// The same position's score for White.
    fn white(&self) -> Self {
        self.seen_by(self.white)
    }

    /// The same position's score for Black.
    fn black(&self) -> Self {
        self.seen_by(!self.white)
    }

    /// The estimate. For a sure win or loss it is `None`, or else plus or minus `mate_score`.
    #[pyo3(signature = (*, mate_score = None))]
    fn score(&self, mate_score: Option<i32>) -> Option<i32> {
        match self.evaluation {
            Evaluation::Score(estimate) => Some(estimate),
            _ => mate_score.map(|size| size.saturating_mul(self.__int__().signum())),
        }
    }

    /// The plies within which the game is won, or lost if negative, where the search has proved it.
    fn mate(&self) -> Option<i64> {
        match self.evaluation {
            Evaluation::WinIn(plies) => Some(plies.into()),
            Evaluation::LossIn(plies) => Some(-i64::from(plies)),
            _ => None,
        }
    }

    /// Whether `mate()` is a number.
    fn is_mate(&self) -> bool {
        self.mate().is_some()
    }

    /// Whether it is a sure win or loss: a mate, or what the endgame tables promise.
    fn is_decisive(&self) -> bool {
        self.score(None).is_none()
    }

    /// From -1 for a sure loss to 1 for a sure win, as a graph of the game would show it.
    fn winning_chances(&self) -> f64 {
        damier::winning_chances(self.evaluation)
    }

    fn __int__(&self) -> i32 {
        self.evaluation.score()
    }

    fn __neg__(&self) -> Self {
        self.seen_by(!self.side)
    }

    fn __richcmp__(&self, other: &Self, operation: CompareOp) -> bool {
        operation.matches(self.__int__().cmp(&other.__int__()))
    }

    fn __hash__(&self) -> i32 {
        self.__int__()
    }

    fn __str__(&self) -> String {
        self.evaluation.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Score {}>", self.evaluation)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (side, white) = (side_to_python(py, self.side)?, side_to_python(py, self.white)?);
        (self.__int__(), side, white).into_pyobject(py)
    }
}
