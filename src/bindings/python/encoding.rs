//! Positions and moves as numbers, for learning. `damier.rl` makes arrays of them, and
//! `docs/python.md` has the layout.

use damier::{GameType, Piece, Position, Side, Square, Throw};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::Board;
use crate::values::side_from_python;

/// Two kinds of piece for each side, dominoes, and the observer's seat.
const PLANES: usize = 6;
/// The rounds of rock-paper-scissors that an observation holds.
const RECENT_ROUNDS: usize = 16;
/// Actions for the moves of draughts whose ends another move has too.
const SPARE_ACTIONS: usize = 256;

pub fn shape(game: GameType) -> (usize, usize, usize) {
    if game.is_simultaneous() {
        return (RECENT_ROUNDS, 2, Throw::ALL.len());
    }
    (game.ranks().into(), game.files().into(), PLANES)
}

/// A square's place, row by row from the top left.
fn cell(game: GameType, square: Square) -> usize {
    usize::from(game.ranks() - 1 - square.rank) * usize::from(game.files())
        + usize::from(square.file)
}

/// Appends what `observer` sees.
pub fn observe(position: &Position, observer: Side, out: &mut Vec<u8>) {
    let game = position.game_type();
    let (rows, columns, planes) = shape(game);
    let start = out.len();
    out.resize(start + rows * columns * planes, 0);
    let out = &mut out[start..];
    if game.is_simultaneous() {
        return observe_throws(position, observer, out);
    }
    for (square, piece) in position.pieces() {
        let plane = match piece.side() {
            Some(side) => {
                2 * usize::from(side != observer) + usize::from(piece == Piece::King(side))
            }
            None => 4,
        };
        out[cell(game, square) * PLANES + plane] = 1;
    }
    for planes in out.chunks_mut(PLANES) {
        planes[5] = u8::from(observer == Side::Second);
    }
}

/// The finished rounds, the latest first. A throw that still awaits its answer stays hidden.
fn observe_throws(position: &Position, observer: Side, out: &mut [u8]) {
    let latest_first = position.history().enumerate().rev().skip(position.history().len() % 2);
    for (place, (ply, mv)) in latest_first.take(2 * RECENT_ROUNDS).enumerate() {
        let thrower = if ply % 2 == 0 { Side::First } else { Side::Second };
        if let Some(throw) = throw_number(mv) {
            out[(place / 2 * 2 + usize::from(thrower != observer)) * Throw::ALL.len() + throw] = 1;
        }
    }
}

fn throw_number(mv: damier::Move) -> Option<usize> {
    Throw::ALL.iter().position(|&throw| mv.throw() == Some(throw))
}

/// The actions that name a move by its squares alone.
fn plain_actions(game: GameType) -> usize {
    let squares = game.squares().count();
    if game.is_draughts() { squares * squares } else { squares }
}

/// The action of each of these legal moves.
pub fn actions(game: GameType, legal: &[damier::Move]) -> PyResult<Vec<usize>> {
    if game.is_simultaneous() {
        return Ok(legal.iter().copied().filter_map(throw_number).collect());
    }
    let squares: Vec<_> = game.squares().map(|square| cell(game, square)).collect();
    let number = |square: &Square| squares.binary_search(&cell(game, *square)).ok();
    let plain_action = |mv: damier::Move| {
        let path = mv.path();
        let (from, to) = (number(path.first()?)?, number(path.last()?)?);
        Some(if game.is_draughts() { from * squares.len() + to } else { from })
    };
    let first_spare = plain_actions(game);
    let mut spares = first_spare..first_spare + SPARE_ACTIONS;
    let mut actions = Vec::with_capacity(legal.len());
    for &mv in legal {
        let plain = plain_action(mv).filter(|it| mv.huffed().is_none() && !actions.contains(it));
        actions.push(plain.or_else(|| spares.next()).ok_or_else(|| {
            let limit = format!("more than {SPARE_ACTIONS} moves share their ends with another");
            PyValueError::new_err(format!("the position has no mask of actions: {limit}"))
        })?);
    }
    Ok(actions)
}

/// The shape of an observation in this board's game.
#[pyfunction]
pub fn observation_shape(board: &Board) -> (usize, usize, usize) {
    shape(board.position.game_type())
}

/// What a side sees, as the bytes of an array of that shape.
#[pyfunction]
pub fn observation<'py>(
    py: Python<'py>,
    board: &Board,
    side: i64,
) -> PyResult<Bound<'py, PyByteArray>> {
    let mut bytes = Vec::new();
    observe(&board.position, side_from_python(side)?, &mut bytes);
    Ok(PyByteArray::new(py, &bytes))
}

/// How many actions this board's game has.
#[pyfunction]
pub fn action_count(board: &Board) -> usize {
    match board.position.game_type() {
        game if game.is_simultaneous() => Throw::ALL.len(),
        game if game.is_draughts() => plain_actions(game) + SPARE_ACTIONS,
        game => plain_actions(game),
    }
}

/// The action of each legal move, in the order of `Board.legal_moves`.
#[pyfunction]
pub fn legal_actions(board: &Board) -> PyResult<Vec<usize>> {
    actions(board.position.game_type(), &board.position.legal_moves())
}
