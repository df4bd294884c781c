//! A board's legal moves as a list. Making and freeing an object for each would take a third of a
//! playout's time, so the moves that take nothing, which read the same in any position, are shared.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use foldhash::fast::FixedState;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::board::Board;
use crate::moves::{History, Move};

/// It holds at most a move for each two squares of each game.
static QUIET_MOVES: LazyLock<Mutex<HashMap<damier::Move, Py<Move>, FixedState>>> =
    LazyLock::new(Mutex::default);

pub fn move_list<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyList>> {
    let legal = board.position.legal_moves();
    let unshared = |mv| Bound::new(py, Move::new(&board.history, mv));
    // Allocating can run a finalizer, which could ask for moves and would wait for ever.
    let Ok(mut shared) = QUIET_MOVES.try_lock() else {
        return PyList::new(py, legal.into_iter().map(unshared).collect::<PyResult<Vec<_>>>()?);
    };
    let mut objects = Vec::with_capacity(legal.len());
    for &mv in &legal {
        objects.push(match shared.get(&mv) {
            Some(known) => known.bind(py).clone(),
            None if mv.huffed().is_none() && mv.captures().is_empty() => {
                // The board's own history would be kept alive for ever.
                let history = History::starting_at(&board.position);
                let object = Bound::new(py, Move::new(&history, mv))?;
                shared.insert(mv, object.clone().unbind());
                object
            }
            None => unshared(mv)?,
        });
    }
    PyList::new(py, objects)
}
