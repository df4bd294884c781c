//! Sides and squares as Python has them, and the other plain values of `damier._values`.

use damier::{GameType, Side, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A class of `damier._values`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("damier._values").map(Bound::unbind))?;
    module.bind(py).getattr(name)
}

/// A member of the enum `damier.Side`.
pub fn side_to_python(py: Python, side: Side) -> PyResult<Bound<PyAny>> {
    class(py, "Side")?.getattr(if side == Side::First { "FIRST" } else { "SECOND" })
}

pub fn optional_side(py: Python, side: Option<Side>) -> PyResult<Option<Bound<PyAny>>> {
    side.map(|side| side_to_python(py, side)).transpose()
}

pub fn side_from_python(number: i64) -> PyResult<Side> {
    match number {
        0 => Ok(Side::First),
        1 => Ok(Side::Second),
        _ => Err(PyValueError::new_err(format!("a side is FIRST or SECOND, not {number}"))),
    }
}

/// A square by its name in moves, or by its number.
pub fn square_from_python(game: GameType, name: &Bound<PyAny>) -> PyResult<Square> {
    let name = name.str()?.to_string();
    (game.square_named(&name))
        .ok_or_else(|| PyValueError::new_err(format!("{game} has no square {name:?}")))
}
