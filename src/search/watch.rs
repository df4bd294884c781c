//! Counts a thread's nodes, and tells it when to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::{Limits, Line, MAX_DEPTH, Signals};
use crate::game::Score;

/// Reading the time costs a fair part of a node, so it is done this seldom.
const NODES_BETWEEN_POLLS: u64 = 64;
/// These are never cut short, so that even no time at all gives a sane move.
const FIRST_NODES: u64 = 256;

/// What the threads of one search share.
pub struct Team<'a> {
    signals: &'a Signals,
    pub limits: Limits,
    started: Instant,
    helper_nodes: AtomicU64,
    table_hits: AtomicU64,
    pub is_finished: AtomicBool,
}

impl<'a> Team<'a> {
    pub fn new(signals: &'a Signals, limits: Limits) -> Self {
        Self {
            signals,
            limits,
            started: Instant::now(),
            helper_nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            is_finished: AtomicBool::new(false),
        }
    }
}

pub struct Watch<'a> {
    team: &'a Team<'a>,
    /// The leader alone minds the limits.
    is_leader: bool,
    nodes: u64,
    next_poll: u64,
    /// When the mover's clock began to run: the last moment seen pondering.
    clock_started: Instant,
    pub table_hits: u64,
    pub selective_depth: usize,
    pub is_stopped: bool,
}

impl<'a> Watch<'a> {
    pub fn leader(team: &'a Team) -> Self {
        Self::new(team, true)
    }

    pub fn helper(team: &'a Team) -> Self {
        Self::new(team, false)
    }

    fn new(team: &'a Team, is_leader: bool) -> Self {
        Self {
            team,
            is_leader,
            nodes: 0,
            next_poll: if is_leader { FIRST_NODES } else { NODES_BETWEEN_POLLS },
            clock_started: team.started,
            table_hits: 0,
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
        let team = self.team;
        let mut interval = NODES_BETWEEN_POLLS;
        if self.is_leader {
            let nodes_left = self.nodes_left();
            interval = interval.min(nodes_left.max(1));
            self.is_stopped |= nodes_left == 0 || self.is_past_hard_deadline();
        } else {
            team.helper_nodes.fetch_add(NODES_BETWEEN_POLLS, Relaxed);
            if self.table_hits > 0 {
                team.table_hits.fetch_add(std::mem::take(&mut self.table_hits), Relaxed);
            }
        }
        self.is_stopped |= team.signals.stop.load(Relaxed) || team.is_finished.load(Relaxed);
        self.next_poll = self.nodes + interval;
    }

    fn nodes_left(&self) -> u64 {
        self.team.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.total_nodes()))
    }

    fn is_past_hard_deadline(&mut self) -> bool {
        let Some(deadlines) = self.team.limits.time else { return false };
        if self.is_pondering() {
            self.clock_started = Instant::now();
            return false;
        }
        self.clock_started.elapsed() >= deadlines.hard
    }

    fn is_pondering(&self) -> bool {
        self.team.signals.pondering.load(Relaxed)
    }

    /// Whether time saved now is of use to the player.
    pub fn is_hurried(&self) -> bool {
        self.is_leader && self.team.limits.time.is_some() && !self.is_pondering()
    }

    /// Whether the soft deadline, stretched to `percent`, has passed. Time spent pondering counts.
    pub fn is_past_soft_deadline(&self, percent: u32) -> bool {
        let soft = self.team.limits.time.and_then(|deadlines| deadlines.soft);
        let has_passed =
            |soft: Duration| self.team.started.elapsed() >= (soft / 100).saturating_mul(percent);
        self.is_hurried() && soft.is_some_and(has_passed)
    }

    /// Whether another iteration may start, time aside.
    pub fn may_go_on(&self) -> bool {
        !self.is_stopped && self.nodes_left() > 0 && !self.team.signals.stop.load(Relaxed)
    }

    pub fn last_depth(&self) -> u32 {
        let asked = self.team.limits.depth.filter(|_| self.is_leader);
        asked.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    pub fn total_nodes(&self) -> u64 {
        self.nodes + self.team.helper_nodes.load(Relaxed)
    }

    /// A line to report, with the effort so far.
    pub fn line<'m, M>(
        &self,
        rank: usize,
        depth: u32,
        score: Score,
        moves: &'m [M],
    ) -> Line<'m, M> {
        Line {
            rank,
            depth,
            selective_depth: self.selective_depth.max(moves.len()) as u32,
            score,
            moves,
            nodes: self.total_nodes(),
            table_hits: self.table_hits + self.team.table_hits.load(Relaxed),
            elapsed: self.team.started.elapsed(),
        }
    }
}
