//! One `go` or `perft` of a session.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::client::Client;
use super::{Event, Go};
use crate::engine::{BestMove, Engine, Report, Stop};
use crate::position::Position;
use crate::types::Evaluation;

/// Reductions can hide a win from a search that is only as deep as the win is long.
const MATE_MARGIN: u32 = 4;

/// A part of a count is of no use, so a short one outlasts the `quit` that a script sends after it.
const PERFT_GRACE: Duration = Duration::from_secs(1);
/// About how many leaves perft counts between two looks at `stop`.
const PERFT_CHUNK: u64 = 1 << 22;

pub enum SearchKind {
    Go(Box<Go>),
    Perft(u32),
}

/// A search, from the moment it is asked for, so that a `stop` can reach it before it starts.
pub struct QueuedSearch {
    pub kind: SearchKind,
    pub stop: Stop,
    /// When the `go` or its `ponderhit` arrived.
    clock_started: OnceLock<Instant>,
}

impl QueuedSearch {
    pub fn new(kind: SearchKind) -> Self {
        let search = Self { kind, stop: Stop::default(), clock_started: OnceLock::new() };
        match &search.kind {
            SearchKind::Go(go) if go.ponder => search.stop.set_pondering(true),
            _ => search.start_clock(),
        }
        search
    }

    pub fn start_clock(&self) {
        self.clock_started.get_or_init(Instant::now);
        self.stop.set_pondering(false);
    }

    /// `None` for pondering that had no hit.
    pub fn time_on_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }

    /// Whether only the client can end it.
    pub fn is_unbounded(&self) -> bool {
        let infinite = matches!(&self.kind, SearchKind::Go(go) if go.infinite);
        !self.stop.is_stopped() && (infinite || self.stop.is_pondering())
    }
}

/// A search whose turn has come, with the client's game.
pub struct StartedSearch {
    pub(super) search: Arc<QueuedSearch>,
    pub(super) client: Box<Client>,
}

impl StartedSearch {
    /// Shows what it finds, calls `poll` now and then, and returns the event that closes it.
    pub fn run(&mut self, engine: &mut Engine, show: &dyn Fn(Event), poll: &dyn Fn()) -> Event {
        let (client, stop) = (&mut *self.client, &self.search.stop);
        let should_stop = || {
            poll();
            stop.is_stopped()
        };
        match &self.search.kind {
            SearchKind::Go(go) => Event::BestMove(client.go(engine, go, stop, show, &should_stop)),
            SearchKind::Perft(depth) => {
                let started = Instant::now();
                let should_stop = || should_stop() && started.elapsed() >= PERFT_GRACE;
                let position = client.sheet.playable().cloned();
                Event::PerftTotal(position.map_or(0, |it| divide(it, *depth, show, &should_stop)))
            }
        }
    }
}

impl Client {
    fn go(
        &mut self,
        engine: &mut Engine,
        go: &Go,
        stop: &Stop,
        show: &dyn Fn(Event),
        should_stop: &dyn Fn() -> bool,
    ) -> Option<BestMove> {
        let warn = |error: crate::Error| show(Event::Error(error.to_string()));
        let (game, is_multi_pv) = (self.sheet.game_type(), engine.options().multi_pv > 1);
        show(Event::Thinking { game, is_multi_pv });
        let Some(position) = self.sheet.playable() else {
            engine.prepare(game).unwrap_or_else(warn);
            return None;
        };
        let (mut limits, refused) = go.limits(position, stop);
        if let Some(clock) = limits.clock {
            self.lag.start_turn(position, clock);
            let overhead = engine.options().move_overhead;
            limits.clock = Some(self.lag.usable(clock, limits.moves_to_go, overhead));
        }
        let mate_plies = go.mate.map(|mate| {
            if self.counts_moves { mate.saturating_mul(2).saturating_sub(1) } else { mate }
        });
        limits.depth = go.depth.or(mate_plies.map(|plies| plies.saturating_add(MATE_MARGIN)));
        if let Some(error) = refused.filter(|_| !position.legal_moves().is_empty()) {
            show(Event::Error(format!("searchmoves: {error}")));
        }
        let mut report = |report| match report {
            Report::Line(line) => {
                line.forecast.inspect(|forecast| show(Event::Text(forecast.to_string())));
                if let (Some(Evaluation::WinIn(plies)), Some(wanted)) =
                    (line.evaluation, mate_plies)
                    && plies <= wanted
                    && !go.infinite
                    && !stop.is_pondering()
                {
                    stop.stop();
                }
                show(Event::Info(line));
            }
            Report::Warning(error) => warn(error),
        };
        let best = engine.think_with_poll(position, &limits, should_stop, &mut report)?;
        Some(BestMove { ponder: best.ponder.filter(|_| engine.options().ponder), ..best })
    }
}

/// Shows the leaves below each legal move until it is stopped, and returns their sum.
fn divide(
    mut position: Position,
    depth: u32,
    show: &dyn Fn(Event),
    should_stop: &dyn Fn() -> bool,
) -> u64 {
    let Some(below) = depth.checked_sub(1) else { return 1 };
    let mut total = 0;
    for mv in position.legal_moves() {
        if let Err(error) = position.play(mv) {
            show(Event::Error(error.to_string()));
            break;
        }
        let Some(leaves) = count(&mut position, below, should_stop) else {
            show(Event::Text("perft was stopped: the total is of the moves above".into()));
            break;
        };
        position.undo();
        total += leaves;
        show(Event::PerftMove { mv, leaves });
    }
    total
}

/// Perft in chunks, so that no second thread is needed to stop it.
fn count(position: &mut Position, depth: u32, should_stop: &dyn Fn() -> bool) -> Option<u64> {
    /// A position with few moves, such as a capture's, can have many below it.
    const MIN_BRANCHING: u64 = 10;
    if should_stop() {
        return None;
    }
    let moves = position.legal_moves();
    if (moves.len() as u64).max(MIN_BRANCHING).saturating_pow(depth) <= PERFT_CHUNK {
        return position.perft(depth, None, &AtomicBool::new(false));
    }
    let mut leaves = 0;
    for mv in moves {
        position.play(mv).ok()?;
        leaves += count(position, depth - 1, should_stop)?;
        position.undo();
    }
    Some(leaves)
}
