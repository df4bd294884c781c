//! A move, and the line of play that it comes from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use damier::{GameType, Position, Square};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::OrRaise;

/// How a position came about. A move shares it with its board, which costs less than a copy of the
/// position, and lets the move be pickled.
pub struct History {
    game: GameType,
    link: Link,
}

enum Link {
    /// The FEN of the start, where the game has FENs.
    Start(Option<String>),
    Move(Arc<History>, damier::Move),
}

impl History {
    pub fn starting_at(position: &Position) -> Arc<Self> {
        Arc::new(Self { game: position.game_type(), link: Link::Start(position.fen()) })
    }

    pub fn after(self: &Arc<Self>, mv: damier::Move) -> Arc<Self> {
        Arc::new(Self { game: self.game, link: Link::Move(Arc::clone(self), mv) })
    }

    pub fn last_move(&self) -> Option<Move> {
        let Link::Move(history, mv) = &self.link else { return None };
        Some(Move::new(history, *mv))
    }

    /// From the first to the last.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> =
            std::iter::successors(self.last_move(), |mv| mv.history.last_move()).collect();
        moves.reverse();
        moves
    }

    fn position(&self) -> Result<Position, damier::Error> {
        let moves = self.moves();
        let mut position = match &moves.first().map_or(self, |first| &first.history).link {
            Link::Start(Some(fen)) => Position::from_fen(self.game, fen)?,
            _ => Position::new(self.game),
        };
        moves.iter().try_for_each(|played| position.play(played.mv))?;
        Ok(position)
    }
}

/// Frees the links in a loop, as a recursion along a long game would overflow the stack.
impl Drop for History {
    fn drop(&mut self) {
        let mut link = std::mem::replace(&mut self.link, Link::Start(None));
        while let Link::Move(earlier, _) = link {
            let Some(mut earlier) = Arc::into_inner(earlier) else { return };
            link = std::mem::replace(&mut earlier.link, Link::Start(None));
        }
    }
}

/// A legal move, from `Board.legal_moves` or `Board.parse_move`. `str(move)` is its usual text.
///
/// Two moves are equal if they do the same, in whichever position.
#[pyclass(module = "damier", frozen)]
#[derive(Clone)]
pub struct Move {
    pub mv: damier::Move,
    /// What led to the position in which it is played.
    pub history: Arc<History>,
}

impl Move {
    pub fn new(history: &Arc<History>, mv: damier::Move) -> Self {
        Self { mv, history: Arc::clone(history) }
    }

    /// Moves that follow one another.
    pub fn line(start: &Arc<History>, moves: &[damier::Move]) -> Vec<Self> {
        let mut history = Arc::clone(start);
        let link = |&mv: &damier::Move| {
            let linked = Self::new(&history, mv);
            history = history.after(mv);
            linked
        };
        moves.iter().map(link).collect()
    }

    /// The move that a `Move` or its text stands for. Whether a `Move` is legal is not checked.
    pub fn from_python(position: &Position, given: &Bound<PyAny>) -> PyResult<damier::Move> {
        if let Ok(given) = given.cast_exact::<Self>() {
            return Ok(given.get().mv);
        }
        match given.cast::<pyo3::types::PyString>() {
            Ok(text) => position.parse_move(text.to_str()?).or_raise(),
            Err(_) => Err(pyo3::exceptions::PyTypeError::new_err(format!(
                "a move is a Move or its text, not {}",
                given.get_type().name()?
            ))),
        }
    }

    fn name(&self, square: Square) -> String {
        self.history.game.square_name(square)
    }
}

#[pymethods]
impl Move {
    /// Where the piece starts and each square that it lands on, or the squares that a mark or a
    /// domino fills. A throw has none.
    #[getter]
    fn path(&self) -> Vec<String> {
        self.mv.path().into_iter().map(|square| self.name(square)).collect()
    }

    /// The first square of `path`.
    #[getter(from_square)]
    fn first_square(&self) -> Option<String> {
        self.mv.path().first().map(|&square| self.name(square))
    }

    /// The last square of `path`.
    #[getter(to_square)]
    fn last_square(&self) -> Option<String> {
        self.mv.path().last().map(|&square| self.name(square))
    }

    /// The squares of the pieces that it takes.
    #[getter]
    fn captures(&self) -> Vec<String> {
        self.mv.captures().into_iter().map(|square| self.name(square)).collect()
    }

    /// In `polish`, the square of the piece that is removed first, as it did not capture.
    #[getter]
    fn huffed(&self) -> Option<String> {
        self.mv.huffed().map(|square| self.name(square))
    }

    fn __str__(&self) -> String {
        self.mv.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.mv)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.mv == other.mv
    }

    fn __hash__(&self) -> u64 {
        hash(self.mv)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let fen = self.history.position().or_raise()?.fen();
        let restore = py.import("damier")?.getattr("_restore_move")?;
        (restore, (self.history.game.to_string(), fen, self.mv.to_string())).into_pyobject(py)
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
