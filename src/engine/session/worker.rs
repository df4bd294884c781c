//! The search thread, which lives as long as its session.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::state::{QueuedSearch, SearchKind};
use super::{Backend, Shared};
use crate::engine::{Event, Stop};

/// Lines found sooner than this go out with the next flush: nobody could read them so fast, and
/// each flush wakes the client.
const QUIET_START: Duration = Duration::from_millis(3);

/// A part of a count is of no use, so a short one outlasts the `quit` that a script sends after it.
const PERFT_GRACE: Duration = Duration::from_secs(1);

pub fn run(shared: &Shared) {
    loop {
        drop(shared.wait_while(&shared.work, |state| state.is_idle() && state.is_open()));
        if !run_next(shared) {
            return;
        }
    }
}

/// Runs the search that has been handed over, if there is one.
pub fn run_next(shared: &Shared) -> bool {
    let Some((search, mut backend)) = shared.state().handed_over.take() else { return false };
    let result = perform(shared, &search, &mut backend);
    if search.is_unbounded() {
        shared.state().flush();
    }
    let mut state = shared.wait_while(&shared.work, |_| search.is_unbounded());
    state.print(result);
    state.end_search(backend);
    drop(state);
    shared.progress.notify_all();
    true
}

/// Returns the event that closes the search. Even a bug must not leave the client waiting for it.
fn perform(shared: &Shared, search: &QueuedSearch, backend: &mut Backend) -> Event {
    let started = Instant::now();
    let show = |event| {
        let mut state = shared.state();
        state.print(event);
        if started.elapsed() >= QUIET_START {
            state.flush();
        }
    };
    let attempt = AssertUnwindSafe(|| match &search.work {
        SearchKind::Go(go) => Event::BestMove(backend.go(go, &search.stop, &show)),
        SearchKind::Perft(depth) => perft(backend, *depth, &search.stop, &show),
    });
    catch_unwind(attempt).unwrap_or_else(|_| {
        backend.sheet.lose_position();
        shared.state().print(Event::Error("the search failed; this is a bug in Damier".into()));
        Event::BestMove(None)
    })
}

fn perft(backend: &Backend, depth: u32, stop: &Stop, show: &dyn Fn(Event)) -> Event {
    let delayed = &Stop::default();
    let (counting, counted) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut pause = PERFT_GRACE;
            while counted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = Duration::from_millis(2);
                if stop.is_stopped() {
                    delayed.stop();
                }
            }
        });
        let total = backend.perft(depth, delayed, show);
        drop(counting);
        Event::PerftTotal(total)
    })
}
