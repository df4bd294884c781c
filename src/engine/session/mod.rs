//! Serves requests in order while a search runs in the background.
//!
//! One lock guards the state and the output. A request that finds the engine idle is served on the
//! caller's thread, so only a search costs a thread switch. The search thread borrows the [`Core`],
//! and when it is done it serves the requests that have waited.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{Core, Event, Request};
use crate::workers;

mod desk;
mod worker;

use desk::Desk;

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
    desk: Mutex<Desk>,
    /// Wakes the search thread: for a new search, to release a held move, or to exit.
    work: Condvar,
    /// Wakes those who wait for a search to end.
    progress: Condvar,
}

impl Shared {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(
        &self,
        signal: &Condvar,
        condition: impl FnMut(&mut Desk) -> bool,
    ) -> MutexGuard<'_, Desk> {
        signal.wait_while(self.desk(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running engine, which any thread may use. Dropping it acts as [`Request::Quit`], and waits.
pub struct Session {
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

impl Session {
    pub fn new(core: Core, printer: impl Printer + 'static) -> io::Result<Self> {
        let desk = Mutex::new(Desk::new(core, Box::new(printer)));
        let shared = Arc::new(Shared { desk, work: Condvar::new(), progress: Condvar::new() });
        let for_worker = Arc::clone(&shared);
        let worker = workers::spawn(move || worker::run(&for_worker))?;
        Ok(Self { shared, worker: Some(worker) })
    }

    /// Serves a request now, or queues it behind the search. Returns whether more are welcome,
    /// which they are until `Quit` or a failure of the printer.
    pub fn submit(&self, request: Request) -> bool {
        let mut desk = self.shared.desk();
        if desk.is_swamped() {
            let waited = self.shared.progress.wait_timeout(desk, SWAMPED_PAUSE);
            desk = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        desk.accept(request);
        let (open, searching) = (desk.is_open(), !desk.is_idle());
        drop(desk);
        if searching {
            self.shared.work.notify_one();
        }
        open
    }

    /// Waits until every request has been served. An infinite search must be stopped by someone.
    pub fn wait(&self) {
        drop(self.shared.wait_while(&self.shared.progress, |desk| !desk.is_idle()));
    }

    /// Looks at the engine's state, unless a search is using it.
    pub fn inspect<T>(&self, look: impl FnOnce(&Core) -> T) -> Option<T> {
        self.shared.desk().core.as_deref().map(look)
    }

    /// The end of input: bounded searches run to their end, and the others are stopped.
    pub fn finish(&self) {
        self.shared.desk().stop_unbounded();
        self.shared.work.notify_one();
        self.wait();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.shared.desk().accept(Request::Quit);
        self.shared.work.notify_one();
        if let Some(worker) = self.worker.take() {
            // A panic there has already been shown.
            let _ = worker.join();
        }
    }
}
