//! A `damier.Limit` as the library's limits.

use std::time::Duration;

use damier::{Limits, Position};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::values::class;

/// The limits of a search in this position, whose mover's clock counts.
pub fn limits(limit: &Bound<PyAny>, position: &Position) -> PyResult<Limits> {
    if !limit.is_instance(&class(limit.py(), "Limit")?)? {
        let found = limit.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a limit is a damier.Limit, not {found}")));
    }
    let mut limits = Limits::default();
    if let Some(time) = seconds(limit, "time")? {
        limits = limits.time(time);
    }
    if let Some(depth) = count(limit, "depth")? {
        limits = limits.depth(depth.try_into().unwrap_or(u32::MAX));
    }
    if let Some(nodes) = count(limit, "nodes")? {
        limits = limits.nodes(nodes);
    }
    if let Some(moves) = count(limit, "remaining_moves")? {
        limits = limits.moves_to_go(moves.try_into().unwrap_or(u32::MAX));
    }
    let is_white = position.side_to_move() == position.game_type().white();
    let (own, other) = if is_white { ("white", "black") } else { ("black", "white") };
    let increment = seconds(limit, &format!("{own}_inc"))?.unwrap_or_default();
    match seconds(limit, &format!("{own}_clock"))? {
        Some(remaining) => Ok(limits.clock(remaining, increment)),
        None if limit.getattr(format!("{other}_clock"))?.is_none() => Ok(limits),
        None => Err(value_error(format!("the limit has {other}_clock, but {own} is to move"))),
    }
}

fn count(limit: &Bound<PyAny>, name: &str) -> PyResult<Option<u64>> {
    let value = limit.getattr(name)?;
    match value.extract::<Option<u64>>() {
        Ok(count) if count != Some(0) => Ok(count),
        _ => Err(value_error(format!("{name} is a whole number from 1, not {value:?}"))),
    }
}

fn seconds(limit: &Bound<PyAny>, name: &str) -> PyResult<Option<Duration>> {
    let value = limit.getattr(name)?;
    let refusal = || value_error(format!("{name} is a number of seconds, not {value:?}"));
    match value.extract::<Option<f64>>().map_err(|_| refusal())? {
        // A server may report a clock that has just run out.
        Some(time) if time < 0.0 && name.ends_with("_clock") => Ok(Some(Duration::ZERO)),
        time => time.map(Duration::try_from_secs_f64).transpose().map_err(|_| refusal()),
    }
}
