//! The search thread, which lives as long as its session.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Shared;
use super::desk::{Search, Work};
use crate::engine::{Choice, Core, Event, Go, Report, Signals};

/// Lines found sooner than this go out with the next flush: nobody could read them so fast, and
/// each flush wakes the client.
const QUIET_START: Duration = Duration::from_millis(3);

/// A part of a count is of no use, so a short one outlasts the `quit` that a script sends after it.
const PERFT_GRACE: Duration = Duration::from_secs(1);

pub fn run(shared: &Shared) {
    loop {
        let mut desk = shared.wait_while(&shared.work, |desk| desk.is_idle() && desk.is_open());
        let Some((search, mut core)) = desk.handed_over.take() else { return };
        drop(desk);
        let result = perform(shared, &search, &mut core);
        if search.is_unbounded() {
            shared.desk().flush();
        }
        let mut desk = shared.wait_while(&shared.work, |_| search.is_unbounded());
        desk.print(result);
        desk.end_search(core);
        drop(desk);
        shared.progress.notify_all();
    }
}

/// Returns the event that closes the search. Even a bug must not leave the client waiting for it.
fn perform(shared: &Shared, search: &Search, core: &mut Core) -> Event {
    let attempt = AssertUnwindSafe(|| match &search.work {
        Work::Go(go) => Event::BestMove(think(shared, core, go, &search.signals)),
        Work::Perft(depth) => perft(shared, core, *depth, &search.signals),
    });
    catch_unwind(attempt).unwrap_or_else(|_| {
        core.lose_position();
        shared.desk().print(Event::Error("the search failed; this is a bug in Damier".into()));
        Event::BestMove(None)
    })
}

fn think(shared: &Shared, core: &mut Core, go: &Go, signals: &Signals) -> Option<Choice> {
    let started = Instant::now();
    let fen = core.referee().and_then(|referee| referee.fen());
    shared.desk().print(Event::Thinking { game: core.game().into(), fen });
    let choice = core.think(go, signals, &mut |report| {
        let event = match report {
            Report::Line(info) => Event::Info(info),
            Report::Text(text) => Event::Text(text),
            Report::Error(error) => Event::Error(error),
        };
        show(shared, event, started);
    })?;
    Some(Choice { ponder: choice.ponder.filter(|_| core.options().ponder), ..choice })
}

fn perft(shared: &Shared, core: &mut Core, depth: u32, signals: &Signals) -> Event {
    let started = Instant::now();
    let delayed = &Signals::default();
    let (counting, counted) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut pause = PERFT_GRACE;
            while counted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = Duration::from_millis(2);
                if signals.is_stopped() {
                    delayed.stop();
                }
            }
        });
        let total = core.perft(depth, delayed, &mut |event| show(shared, event, started));
        drop(counting);
        Event::PerftTotal(total)
    })
}

fn show(shared: &Shared, event: Event, search_started: Instant) {
    let mut desk = shared.desk();
    desk.print(event);
    if search_started.elapsed() >= QUIET_START {
        desk.flush();
    }
}
