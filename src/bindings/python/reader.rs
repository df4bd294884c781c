//! PDN from a file or from a Python stream, a record at a time.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use damier::{Encoding, PdnErrorKind, PdnReader};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{OrRaise, os_error, own_exception, value_error};
use crate::tree::Tree;

/// An object with a method `read`, which gives bytes or text.
struct Stream {
    source: Py<PyAny>,
    /// Text may take more bytes than were asked for.
    pending: VecDeque<u8>,
    /// What `read` has raised, which an `io::Error` would turn into words.
    raised: Arc<OnceLock<PyErr>>,
}

impl Stream {
    fn fetch(&mut self, py: Python, count: usize) -> PyResult<()> {
        let chunk = self.source.bind(py).call_method1("read", (count,))?;
        match chunk.cast::<PyString>() {
            Ok(text) => self.pending.extend(text.to_str()?.as_bytes()),
            Err(_) => self.pending.extend(chunk.extract::<&[u8]>()?),
        }
        Ok(())
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty()
            && let Err(error) = Python::attach(|py| self.fetch(py, buffer.len()))
        {
            self.raised.get_or_init(|| error);
            return Err(io::ErrorKind::Other.into());
        }
        self.pending.read(buffer)
    }
}

/// What `damier.pdn.read_games` reads from.
#[pyclass(module = "damier._native")]
pub struct Reader {
    records: PdnReader<Box<dyn Read + Send + Sync>>,
    raised: Arc<OnceLock<PyErr>>,
}

impl Reader {
    fn new(
        input: Box<dyn Read + Send + Sync>,
        game: Option<&str>,
        encoding: Option<Encoding>,
        is_strict: bool,
    ) -> PyResult<Self> {
        let mut records = PdnReader::with_encoding(input, encoding);
        if let Some(game) = game {
            records = records.only(game.parse().or_raise()?);
        }
        if !is_strict {
            records = records.salvaging();
        }
        Ok(Self { records, raised: Arc::default() })
    }
}

fn encoding_named(label: Option<&str>) -> PyResult<Option<Encoding>> {
    let named = |label: &str| {
        label.parse().map_err(|error| value_error(format!("bad encoding {label:?}: {error}")))
    };
    label.map(named).transpose()
}

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(
        py: Python,
        path: PathBuf,
        game: Option<&str>,
        encoding: Option<&str>,
        strict: bool,
    ) -> PyResult<Self> {
        let named = encoding_named(encoding)?;
        let opened = py.detach(|| {
            let file = File::open(&path)?;
            if file.metadata()?.is_dir() {
                return Err(io::Error::from(io::ErrorKind::IsADirectory));
            }
            Ok((file, named.or_else(|| Encoding::of_file(&path))))
        });
        let (file, encoding) = opened.map_err(|error| {
            os_error(error.kind(), format!("cannot read {}: {error}", path.display()))
        })?;
        Self::new(Box::new(file), game, encoding, strict)
    }

    #[staticmethod]
    fn over(
        source: Py<PyAny>,
        game: Option<&str>,
        encoding: Option<&str>,
        strict: bool,
    ) -> PyResult<Self> {
        let raised = Arc::default();
        let stream = Stream { source, pending: VecDeque::new(), raised: Arc::clone(&raised) };
        let reader = Self::new(Box::new(stream), game, encoding_named(encoding)?, strict)?;
        Ok(Self { raised, ..reader })
    }

    /// The next game, the `PdnError` of a bad record, or `None` at the end; and the warnings.
    fn read(&mut self, py: Python) -> PyResult<(Py<PyAny>, Vec<String>)> {
        let record = py.detach(|| self.records.next());
        if let Some(error) = self.raised.get() {
            return Err(error.clone_ref(py));
        }
        let record = match record {
            None => py.None(),
            Some(Ok(tree)) => Tree { tree }.into_py_any(py)?,
            Some(Err(error)) if error.kind == PdnErrorKind::Io => {
                return Err(PyOSError::new_err(error.to_string()));
            }
            Some(Err(error)) => {
                let exception = own_exception(py, "PdnError", &error)?;
                exception.setattr("line", error.line)?;
                exception.unbind()
            }
        };
        Ok((record, self.records.take_warnings().iter().map(ToString::to_string).collect()))
    }
}
