//! Work on the engine's thread, which Python waits for without the GIL.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use damier::{Job, Position, Report, Stop};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::{OrRaise, value_error};
use crate::moves::{History, Move};
use crate::score::Score;
use crate::values::class;

/// Makes the Python value of finished work. The engine's thread never takes the GIL, so this is left
/// to whoever waits.
pub type Answer = Box<dyn Fn(Python) -> PyResult<Py<PyAny>> + Send>;

/// The position that a task is about.
#[derive(Clone)]
pub struct Root {
    pub position: Position,
    pub history: Arc<History>,
}

impl Root {
    pub fn line<'py>(&self, py: Python<'py>, line: &damier::Line) -> PyResult<Bound<'py, PyAny>> {
        class(py, "Line")?.call1((
            Move::line(&self.history, &line.pv),
            line.evaluation.map(|evaluation| Score::of_mover(&self.position, evaluation)),
            line.depth,
            line.selective_depth,
            line.rank,
            line.nodes,
            line.tablebase_hits,
            line.time.as_secs_f64(),
        ))
    }
}

enum State {
    Running(Job<Answer>),
    Done(Result<Answer, damier::Error>),
}

/// Work that an engine has been given. Dropping it stops the work.
#[pyclass(module = "damier._native", frozen, generic)]
pub struct Task {
    state: Mutex<State>,
    stop: Stop,
    /// Where the reported lines start, if they are wanted.
    root: Option<Root>,
}

impl Task {
    /// The job must heed `stop`, which needs no lock to be raised.
    pub fn new(job: Job<Answer>, stop: Stop, root: Option<Root>) -> Self {
        Self { state: Mutex::new(State::Running(job)), stop, root }
    }

    /// It is held for a whole wait, so the GIL must be free before it is taken.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_report(&self, timeout: Duration) -> Option<Report> {
        let mut state = self.state();
        let State::Running(job) = &mut *state else { return None };
        let report = job.next_report(timeout);
        if job.is_done()
            && let State::Running(job) =
                std::mem::replace(&mut *state, State::Done(Err(damier::Error::EngineFailed)))
        {
            *state = State::Done(job.wait());
        }
        report
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

#[pymethods]
impl Task {
    /// A `Line`, the text of a warning, or `None` if the time passes or the work ends first.
    fn next_report(&self, py: Python, seconds: f64) -> PyResult<Option<Py<PyAny>>> {
        let timeout = Duration::try_from_secs_f64(seconds).map_err(value_error)?;
        match (py.detach(|| self.take_report(timeout)), &self.root) {
            (Some(Report::Line(line)), Some(root)) => Ok(Some(root.line(py, &line)?.unbind())),
            (Some(Report::Warning(warning)), _) => warning.to_string().into_py_any(py).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether `next_report` has come to the end of the work.
    fn is_done(&self, py: Python) -> bool {
        py.detach(|| matches!(*self.state(), State::Done(_)))
    }

    /// Asks the work to end soon.
    fn stop(&self) {
        self.stop.stop();
    }

    /// The value of work that is done, or its exception.
    fn result(&self, py: Python) -> PyResult<Py<PyAny>> {
        use pyo3::sync::MutexExt;
        match &*self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner) {
            State::Done(Ok(answer)) => answer(py),
            State::Done(Err(error)) => Err(error.clone()).or_raise(),
            State::Running(_) => Err(value_error("the task is not done")),
        }
    }
}
