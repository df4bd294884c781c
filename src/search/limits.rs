//! Counts a thread's nodes, and tells it when to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use super::{MAX_DEPTH, PvLine, SearchLimits, Signals};
use crate::types::Score;

/// Reading the time costs a fair part of a node, so it is done this seldom.
const NODES_BETWEEN_POLLS: u64 = 64;
/// The caller's hook may cost far more than a look at the clock.
const NODES_BETWEEN_HOOKS: u64 = 4096;
/// The first nodes of a search are never cut short, so that even no time at all gives a sane move.
const FIRST_NODES: u64 = 256;
/// However little time there is, a search gets this much, and a few plies even on a busy machine.
const MIN_TIME: Duration = Duration::from_millis(1);
const MIN_TIMED_NODES: u64 = 1_500;
/// An only move or a proven mate gets this share of its time, up to a maximum: enough for a true score.
const EASY_MOVE_SHARE: u32 = 12;
const MAX_EASY_MOVE_TIME: Duration = Duration::from_millis(50);

/// What the threads of one search share.
pub struct SharedState<'a> {
    signals: &'a Signals,
    pub limits: SearchLimits,
    started: Instant,
    helper_nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    is_finished: AtomicBool,
}

impl<'a> SharedState<'a> {
    pub fn new(signals: &'a Signals, limits: SearchLimits) -> Self {
        Self {
            signals,
            limits,
            started: Instant::now(),
            helper_nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
            is_finished: AtomicBool::new(false),
        }
    }

    /// Ends the helpers' work when the main thread's ends, even by a panic.
    pub fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'f>(&'f AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.is_finished)
    }
}

pub struct LimitChecker<'a> {
    shared: &'a SharedState<'a>,
    /// The main thread alone checks the depth, the nodes and the soft deadline.
    is_main: bool,
    nodes: u64,
    next_poll: u64,
    /// The caller's poll hook, which only the main thread has. True stops the search.
    hook: Option<&'a mut dyn FnMut() -> bool>,
    next_hook: u64,
    /// When the mover's clock began to run: the last moment seen pondering.
    clock_started: Instant,
    pub tablebase_hits: u64,
    pub selective_depth: usize,
    pub is_stopped: bool,
}

impl<'a> LimitChecker<'a> {
    pub fn main(shared: &'a SharedState, hook: &'a mut dyn FnMut() -> bool) -> Self {
        Self { hook: Some(hook), ..Self::new(shared, true) }
    }

    pub fn helper(shared: &'a SharedState) -> Self {
        Self::new(shared, false)
    }

    fn new(shared: &'a SharedState, is_main: bool) -> Self {
        Self {
            shared,
            is_main,
            nodes: 0,
            next_poll: if is_main { FIRST_NODES } else { NODES_BETWEEN_POLLS },
            hook: None,
            next_hook: NODES_BETWEEN_HOOKS,
            clock_started: shared.started,
            tablebase_hits: 0,
            selective_depth: 0,
            is_stopped: false,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let shared = self.shared;
        let mut interval = NODES_BETWEEN_POLLS;
        if self.is_main {
            if self.nodes >= self.next_hook {
                self.call_hook();
            }
            let nodes_left = self.nodes_left();
            interval = interval.min(nodes_left.max(1));
            self.is_stopped |= nodes_left == 0;
            self.is_stopped |= self.is_out_of_time() && self.nodes >= MIN_TIMED_NODES;
        } else {
            self.is_stopped |= self.is_out_of_time();
            shared.helper_nodes.fetch_add(NODES_BETWEEN_POLLS, Relaxed);
            if self.tablebase_hits > 0 {
                shared.tablebase_hits.fetch_add(std::mem::take(&mut self.tablebase_hits), Relaxed);
            }
        }
        self.is_stopped |= shared.signals.stop.load(Relaxed) || shared.is_finished.load(Relaxed);
        self.next_poll = self.nodes + interval;
    }

    /// Reads the clock now, after work that the node count does not reflect.
    #[cold]
    pub fn poll_after_slow_work(&mut self) {
        self.call_hook();
        self.is_stopped |= self.is_out_of_time() || self.shared.signals.stop.load(Relaxed);
    }

    fn call_hook(&mut self) {
        self.next_hook = self.nodes + NODES_BETWEEN_HOOKS;
        if let Some(hook) = &mut self.hook {
            self.is_stopped |= hook();
        }
    }

    fn nodes_left(&self) -> u64 {
        self.shared.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.total_nodes()))
    }

    pub fn is_out_of_time(&mut self) -> bool {
        let Some(deadlines) = self.shared.limits.time else { return false };
        if self.is_pondering() {
            self.clock_started = Instant::now();
            return false;
        }
        self.clock_started.elapsed() >= deadlines.hard.max(MIN_TIME)
    }

    fn is_pondering(&self) -> bool {
        self.shared.signals.pondering.load(Relaxed)
    }

    /// Whether the soft deadline, stretched to `percent`, has passed. Time spent pondering counts.
    pub fn is_past_soft_deadline(&self, percent: u32) -> bool {
        let soft = self.shared.limits.time.and_then(|deadlines| deadlines.soft);
        soft.is_some_and(|soft| self.has_spent((soft / 100).saturating_mul(percent)))
    }

    /// Whether a timed search has gone far enough with a move that needs no thought.
    pub fn is_done_with_easy_move(&self) -> bool {
        let time = self.shared.limits.time.map(|it| it.soft.unwrap_or(it.hard));
        time.is_some_and(|time| self.has_spent((time / EASY_MOVE_SHARE).min(MAX_EASY_MOVE_TIME)))
    }

    /// Never true while pondering, because time saved then would be of no use.
    fn has_spent(&self, time: Duration) -> bool {
        self.is_main
            && !self.is_pondering()
            && self.nodes >= MIN_TIMED_NODES
            && self.shared.started.elapsed() >= time.max(MIN_TIME / 2)
    }

    /// Whether another iteration may start, time aside.
    pub fn may_go_on(&self) -> bool {
        !self.is_stopped && self.nodes_left() > 0 && !self.shared.signals.stop.load(Relaxed)
    }

    pub fn last_depth(&self) -> u32 {
        let asked = self.shared.limits.depth.filter(|_| self.is_main);
        asked.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    pub fn total_nodes(&self) -> u64 {
        self.nodes + self.shared.helper_nodes.load(Relaxed)
    }

    /// A line to report, with the effort so far.
    pub fn line<'m, M>(
        &self,
        rank: usize,
        depth: u32,
        score: Score,
        moves: &'m [M],
    ) -> PvLine<'m, M> {
        PvLine {
            rank,
            depth,
            selective_depth: self.selective_depth.max(moves.len()) as u32,
            score,
            moves,
            nodes: self.total_nodes(),
            tablebase_hits: self.tablebase_hits + self.shared.tablebase_hits.load(Relaxed),
            elapsed: self.shared.started.elapsed(),
        }
    }
}
