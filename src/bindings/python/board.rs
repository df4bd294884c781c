//! A position with its moves so far.

use std::sync::Arc;

use damier::{Diagram, Ending, GameType, Palette, Piece, Position, Square};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::errors::OrRaise;
use crate::move_list::move_list;
use crate::moves::{History, Move, hash};
use crate::values::{class, optional_side, side_from_python, side_to_python, square_from_python};

/// A position of any game, with the moves that led to it. A call that fails changes nothing.
///
/// `game` is a name such as "english", "gomoku" or "mnk-6-7-4", and `fen` a start of one's own.
/// Two boards are equal if they have the same game and FEN, however they came about.
#[pyclass(module = "damier", subclass)]
#[derive(Clone)]
pub struct Board {
    pub position: Position,
    pub history: Arc<History>,
}

impl Board {
    pub fn of(position: Position) -> Self {
        let start = History::starting_at(&position.start());
        let history = position.history().fold(start, |history, mv| history.after(mv));
        Self { position, history }
    }

    fn game_type(&self) -> GameType {
        self.position.game_type()
    }

    /// What makes two boards equal. A game without FENs has only its moves.
    fn identity(&self) -> (GameType, Result<String, Vec<damier::Move>>) {
        (self.game_type(), self.position.fen().ok_or_else(|| self.position.history().collect()))
    }

    /// The squares of a move, or those that a sequence names.
    fn squares(&self, given: &Bound<PyAny>) -> PyResult<Vec<Square>> {
        if let Ok(names) = given.extract::<Vec<Bound<PyAny>>>() {
            return names.iter().map(|name| square_from_python(self.game_type(), name)).collect();
        }
        Ok(Move::from_python(&self.position, given)?.path())
    }
}

fn piece_to_python(py: Python, piece: Piece) -> PyResult<Bound<PyAny>> {
    let kind = match piece {
        Piece::Man(_) => "man",
        Piece::King(_) => "king",
        Piece::Covered => "domino",
        _ => "mark",
    };
    class(py, "Piece")?.call1((kind, optional_side(py, piece.side())?))
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = "international", fen = None))]
    fn new(game: &str, fen: Option<&str>) -> PyResult<Self> {
        Ok(Self::of(Position::starting_at(game.parse().or_raise()?, fen).or_raise()?))
    }

    /// The game's usual name.
    #[getter]
    fn game(&self) -> String {
        self.game_type().to_string()
    }

    /// The side to move.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        side_to_python(py, self.position.side_to_move())
    }

    /// The side that is White in draughts, where Black may move first. Elsewhere it is `FIRST`.
    #[getter]
    fn white<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        side_to_python(py, self.game_type().white())
    }

    /// What people call a side in this game, such as "Black" or "X".
    fn side_name(&self, side: i64) -> PyResult<&'static str> {
        Ok(self.game_type().side_name(side_from_python(side)?))
    }

    /// A new list of the mover's moves. A draw by repetition or by a move count does not empty it.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self)
    }

    /// In renju with Black to move, the empty squares on which Black may not play.
    fn forbidden_points(&self) -> Vec<String> {
        self.position.forbidden_points().iter().map(ToString::to_string).collect()
    }

    /// The legal move that a text names, in any spelling that the protocol takes.
    fn parse_move(&self, text: &str) -> PyResult<Move> {
        Ok(Move::new(&self.history, self.position.parse_move(text).or_raise()?))
    }

    /// Plays a move or its text. It raises `IllegalMoveError` or `AmbiguousMoveError` if it cannot.
    fn push(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let mv = Move::from_python(&self.position, r#move)?;
        self.position.play(mv).or_raise()?;
        // An equal move from another position may print differently, so this one's is kept.
        self.history = self.history.after(self.position.last_move().unwrap_or(mv));
        Ok(())
    }

    /// Takes back the last move, and returns it. It raises `IndexError` if there is none.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        self.position.undo();
        self.history = Arc::clone(&last.history);
        Ok(last)
    }

    /// The last move. It raises `IndexError` if there is none.
    fn peek(&self) -> PyResult<Move> {
        self.history.last_move().ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// A new list of the moves so far.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.history.moves()
    }

    /// How many moves have been played, by both sides together.
    fn ply(&self) -> usize {
        self.position.history().len()
    }

    /// The position as a FEN. Rock-paper-scissors has none.
    fn fen(&self) -> Option<String> {
        self.position.fen()
    }

    /// Whether the rules have ended the game, draw rules included.
    fn is_game_over(&self) -> bool {
        self.position.ending().is_some()
    }

    /// How the game has ended, or `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(ending) = self.position.ending() else { return Ok(None) };
        let termination = class(py, "Termination")?.getattr(match ending {
            Ending::Win(_) => "WIN",
            Ending::Repetition => "REPETITION",
            Ending::MoveCount => "MOVE_COUNT",
            _ => "TIE",
        })?;
        let winner = optional_side(py, ending.result().winner())?;
        class(py, "Outcome")?.call1((termination, winner, self.result())).map(Some)
    }

    /// The result as PDN has it for this game, such as "2-0" or "1/2-1/2"; or "*".
    fn result(&self) -> &'static str {
        damier::result_text(self.game_type(), self.position.ending().map(Ending::result))
    }

    /// What stands on a square, which is named as in moves: "c3", "32" or 32.
    fn piece_at<'py>(&self, square: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let piece = self.position.piece_at(square_from_python(self.game_type(), square)?);
        piece.map(|piece| piece_to_python(square.py(), piece)).transpose()
    }

    /// Every piece, by the name of its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for (square, piece) in self.position.pieces() {
            pieces.set_item(self.game_type().square_name(square), piece_to_python(py, piece)?)?;
        }
        Ok(pieces)
    }

    /// An independent board with the same moves.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// A new board as this one was before its first move.
    fn root(&self) -> Self {
        Self::of(self.position.start())
    }

    /// The board as an SVG picture, `size` pixels wide, with the last move marked.
    ///
    /// An arrow is a move, its text, or a sequence of squares. `orientation` is the side at the
    /// bottom. `color=False` draws in black and white, for print.
    #[pyo3(signature = (*, arrows = Vec::new(), caption = "", orientation = None, coordinates = true, color = true, size = 400))]
    fn svg(
        &self,
        arrows: Vec<Bound<PyAny>>,
        caption: &str,
        orientation: Option<i64>,
        coordinates: bool,
        color: bool,
        size: u32,
    ) -> PyResult<String> {
        let last = self.position.last_move().map(damier::Move::path).unwrap_or_default();
        let mut diagram = Diagram::new(&self.position)
            .palette(if color { Palette::Colour } else { Palette::Print })
            .square_names(coordinates)
            .highlight(&last)
            .caption(caption)
            .width(size);
        if let Some(side) = orientation {
            diagram = diagram.bottom(side_from_python(side)?);
        }
        for arrow in &arrows {
            diagram = diagram.arrow(&self.squares(arrow)?);
        }
        Ok(diagram.to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(Vec::new(), "", None, true, true, 400)
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        match self.fen() {
            Some(fen) => format!("Board('{}', fen='{fen}')", self.game()),
            None => format!("<Board of {} after {} plies>", self.game(), self.ply()),
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        hash(self.identity())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let start = self.position.start().fen();
        let own_start = if start == Position::new(self.game_type()).fen() { None } else { start };
        let moves: Vec<_> = self.position.history().map(|mv| mv.to_string()).collect();
        let restore = py.import("damier")?.getattr("_restore_board")?;
        (restore, (self.game(), own_start, moves)).into_pyobject(py)
    }
}
