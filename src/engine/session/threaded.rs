//! A session whose searches run in the background.
//!
//! One lock guards the state and the output. A request that finds the engine idle is served on the
//! caller's thread, so only a search costs a thread switch. When a search is done, its thread serves
//! the requests that have waited.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Event, Printer, Request, Scoresheet, SessionState, StartedSearch};
use crate::engine::{BackgroundEngine, Engine};
use crate::{Error, workers};

/// Slows a client that is far ahead, as a long script is, while a later `stop` still gets through.
const LONG_QUEUE_PAUSE: Duration = Duration::from_millis(1);

/// Lines found sooner than this go out with the next flush: nobody could read them so fast, and
/// each flush wakes the client.
const QUIET_START: Duration = Duration::from_millis(3);

struct Shared {
    state: Mutex<SessionState>,
    /// Wakes those who wait for a search to end.
    progress: Condvar,
}

/// A running engine, which any thread may use. Dropping it acts as [`Request::Quit`], and waits.
pub struct Session {
    shared: Arc<Shared>,
    engine: BackgroundEngine,
}

impl Session {
    pub fn new(engine: Engine, printer: impl Printer + 'static) -> io::Result<Self> {
        let state = Mutex::new(SessionState::new(engine.game_type(), Box::new(printer)));
        let shared = Arc::new(Shared { state, progress: Condvar::new() });
        Ok(Self { shared, engine: BackgroundEngine::new(engine)? })
    }

    /// Serves a request now, or queues it behind the search. Returns whether more are welcome,
    /// which they are until `Quit` or a failure of the printer.
    pub fn submit(&self, request: Request) -> bool {
        let mut state = self.shared.state();
        if state.has_long_queue() {
            let waited = self.shared.progress.wait_timeout(state, LONG_QUEUE_PAUSE);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        state.accept(request);
        self.serve(&mut state);
        state.is_open()
    }

    /// Looks at the client's game, unless a search is using it.
    pub fn inspect<T>(&self, look: impl FnOnce(&Scoresheet) -> T) -> Option<T> {
        self.shared.state().idle_sheet().map(look)
    }

    /// The end of input: bounded searches run to their end, and the others are stopped.
    pub fn finish(&self) {
        let mut state = self.shared.state();
        state.stop_unbounded();
        self.serve(&mut state);
        drop(self.shared.progress.wait_while(state, |state| state.is_searching()));
    }

    fn serve(&self, state: &mut SessionState) {
        if state.is_searching() {
            return state.flush();
        }
        // A search that has ended never takes the state's lock again, so this cannot deadlock.
        let search = next_search(state, &mut self.engine.lock());
        if let Some(search) = search {
            let shared = Arc::clone(&self.shared);
            self.engine.spawn(move |engine| shared.run_searches(search, engine));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.submit(Request::Quit);
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, SessionState> {
        workers::lock(&self.state)
    }

    fn run_searches(&self, first: StartedSearch, engine: &mut Engine) {
        let mut next = Some(first);
        while let Some(mut search) = next {
            let started = Instant::now();
            let show = |event| {
                let mut state = self.state();
                state.print(event);
                if started.elapsed() >= QUIET_START {
                    state.flush();
                }
            };
            // Even a bug must not leave the client waiting for its move.
            let result = catch_unwind(AssertUnwindSafe(|| search.run(engine, &show, &|| {})));
            let mut state = self.state();
            let result = result.unwrap_or_else(|_| {
                search.client.sheet.lose_position();
                state.print(Event::Error(Error::EngineFailed.to_string()));
                Event::BestMove(None)
            });
            state.end_search(search, result);
            next = next_search(&mut state, engine);
            drop(state);
            self.progress.notify_all();
        }
    }
}

/// The program has all its data built in, so nothing is ever fetched.
fn next_search(state: &mut SessionState, engine: &mut Engine) -> Option<StartedSearch> {
    state.next_search(engine, &mut |_| Err("it is not built in".into()))
}
