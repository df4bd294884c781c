//! Serves requests in order while a search runs in the background.
//!
//! One lock guards the state and the output. A request that finds the engine idle is served on the
//! caller's thread, so only a search costs a thread switch. The search thread borrows the [`Backend`],
//! and when it is done it serves the requests that have waited.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{Engine, Event, Request, Scoresheet};
use crate::workers;

mod backend;
pub mod go;
pub mod message;
mod state;
mod worker;

use backend::Backend;
use state::SessionState;

/// Slows a client that is far ahead, as a long script is, while a later `stop` still gets through.
const SWAMPED_PAUSE: Duration = Duration::from_millis(1);

/// Where a session's events go. It is called from any thread, but from one at a time, and must not
/// call the session.
pub trait Printer: Send {
    fn print(&mut self, event: Event);

    /// The client should now see all that was printed. An error ends the session.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Printer for std::sync::mpsc::Sender<Event> {
    fn print(&mut self, event: Event) {
        // A receiver that has gone wants no more events.
        let _ = self.send(event);
    }
}

struct Shared {
    state: Mutex<SessionState>,
    /// Wakes the search thread: for a new search, to release a held move, or to exit.
    work: Condvar,
    /// Wakes those who wait for a search to end.
    progress: Condvar,
}

impl Shared {
    fn new(engine: Engine, printer: Box<dyn Printer>) -> Self {
        let state = Mutex::new(SessionState::new(Backend::new(engine), printer));
        Self { state, work: Condvar::new(), progress: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, SessionState> {
        workers::lock(&self.state)
    }

    fn wait_while(
        &self,
        signal: &Condvar,
        condition: impl FnMut(&mut SessionState) -> bool,
    ) -> MutexGuard<'_, SessionState> {
        signal.wait_while(self.state(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running engine, which any thread may use. Dropping it acts as [`Request::Quit`], and waits.
pub struct Session {
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

impl Session {
    pub fn new(engine: Engine, printer: impl Printer + 'static) -> io::Result<Self> {
        let shared = Arc::new(Shared::new(engine, Box::new(printer)));
        let for_worker = Arc::clone(&shared);
        let worker = workers::spawn(move || worker::run(&for_worker))?;
        Ok(Self { shared, worker: Some(worker) })
    }

    /// Serves a whole script on the caller's thread. A fuzzer cannot afford a thread for each input.
    #[cfg(any(test, fuzzing))]
    pub fn serve_here(engine: Engine, printer: impl Printer + 'static, requests: &[Request]) {
        let shared = Shared::new(engine, Box::new(printer));
        requests.iter().for_each(|request| shared.state().accept(request.clone()));
        shared.state().stop_unbounded();
        workers::trust_this_stack();
        while worker::run_next(&shared) {}
    }

    /// Serves a request now, or queues it behind the search. Returns whether more are welcome,
    /// which they are until `Quit` or a failure of the printer.
    pub fn submit(&self, request: Request) -> bool {
        let mut state = self.shared.state();
        if state.is_swamped() {
            let waited = self.shared.progress.wait_timeout(state, SWAMPED_PAUSE);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        state.accept(request);
        let (open, searching) = (state.is_open(), !state.is_idle());
        drop(state);
        if searching {
            self.shared.work.notify_one();
        }
        open
    }

    /// Waits until every request has been served. An infinite search must be stopped by someone.
    pub fn wait(&self) {
        drop(self.shared.wait_while(&self.shared.progress, |state| !state.is_idle()));
    }

    /// Looks at the client's game, unless a search is using it.
    pub fn inspect<T>(&self, look: impl FnOnce(&Scoresheet) -> T) -> Option<T> {
        self.shared.state().backend.as_deref().map(|backend| look(&backend.sheet))
    }

    /// The end of input: bounded searches run to their end, and the others are stopped.
    pub fn finish(&self) {
        self.shared.state().stop_unbounded();
        self.shared.work.notify_one();
        self.wait();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.shared.state().accept(Request::Quit);
        self.shared.work.notify_one();
        if let Some(worker) = self.worker.take() {
            // A panic there has already been shown.
            let _ = worker.join();
        }
    }
}
