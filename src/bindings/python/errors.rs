//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use damier::{DataFault, Error, OptionFault};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::values::class;

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| Python::attach(|py| exception(py, &error).unwrap_or_else(|it| it)))
    }
}

/// An exception of one of the package's own classes.
pub fn own_exception<'py>(
    py: Python<'py>,
    name: &str,
    message: &dyn Display,
) -> PyResult<Bound<'py, PyAny>> {
    class(py, name)?.call1((message.to_string(),))
}

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// The subclass of `OSError` that fits `kind`.
pub fn os_error(kind: io::ErrorKind, message: impl Display) -> PyErr {
    io::Error::new(kind, message.to_string()).into()
}

fn exception(py: Python, error: &Error) -> PyResult<PyErr> {
    let own = |name| own_exception(py, name, error);
    Ok(match error {
        Error::BadFen(_) => PyErr::from_value(own("FenError")?),
        Error::IllegalMove { .. } => PyErr::from_value(own("IllegalMoveError")?),
        Error::AmbiguousMove { candidates, .. } => {
            let raised = own("AmbiguousMoveError")?;
            raised.setattr("candidates", candidates)?;
            PyErr::from_value(raised)
        }
        Error::BadValue {
            reason: OptionFault::File(DataFault::Unreadable { kind, .. }), ..
        }
        | Error::BadFile { reason: DataFault::Unreadable { kind, .. }, .. } => {
            os_error(*kind, error)
        }
        Error::LowMemory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::EngineFailed => PyErr::from_value(own("EngineError")?),
        _ => value_error(error),
    })
}
