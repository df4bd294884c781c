//! Move ordering: the table's move first, then the moves that have caused cut-offs elsewhere.

use super::MAX_PLY;
use super::eval_cache::EvalCache;

const SLOTS: usize = 512;
/// Each history tends to this and never passes it.
const HISTORY_LIMIT: i32 = 8192;

/// The slots of the last move and of the one before it.
pub type Context = [usize; 2];

type HistoryRow = [i16; SLOTS];

/// What one thread has learned about moves, and its room to sort them.
pub struct History {
    plain: Box<HistoryRow>,
    /// By the slot of an earlier move. One side's moves never share a slot with the other's, so a
    /// row holds both the replies to that move and its follow-ups.
    continuations: Box<[HistoryRow; SLOTS]>,
    /// For each ply, each move's rating above its index. Those already tried come first.
    queues: Vec<Vec<i64>>,
    pub eval_cache: EvalCache,
}

impl Default for History {
    fn default() -> Self {
        let rows = vec![[0; SLOTS]; SLOTS].into_boxed_slice();
        Self {
            plain: Box::new([0; SLOTS]),
            continuations: rows.try_into().expect("there are SLOTS rows"),
            queues: (0..MAX_PLY).map(|_| vec![0; 64]).collect(),
            eval_cache: EvalCache::default(),
        }
    }
}

impl History {
    pub fn clear(&mut self) {
        self.plain.fill(0);
        self.eval_cache.clear();
        self.continuations.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn rating(&self, context: Context, slot: usize) -> i32 {
        let after = |earlier: usize| i32::from(self.continuations[earlier % SLOTS][slot % SLOTS]);
        i32::from(self.plain[slot % SLOTS]) + after(context[0]) + after(context[1])
    }

    /// Moves a rating toward its limit, by less the nearer it already is.
    #[inline(always)]
    pub fn reward(&mut self, context: Context, slot: usize, bonus: i32) {
        let nudge = |value: &mut i16| {
            *value += (bonus - i32::from(*value) * bonus.abs() / HISTORY_LIMIT) as i16;
        };
        nudge(&mut self.plain[slot % SLOTS]);
        for earlier in context {
            nudge(&mut self.continuations[earlier % SLOTS][slot % SLOTS]);
        }
    }
}

/// Hands out a node's moves, best first. Most nodes cut off at once, so it rates nothing until the
/// table's move has failed, and sorts no further than it is asked.
pub struct MovePicker {
    ply: usize,
    count: usize,
    first: Option<usize>,
    picked: usize,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(ply: usize, count: usize, first: Option<usize>) -> Self {
        Self { ply, count, first, picked: 0 }
    }

    /// The index of the next move that is the table's, or wanted. Both closures take an index.
    #[inline(always)]
    pub fn next(
        &mut self,
        history: &mut History,
        is_wanted: impl Fn(usize) -> bool,
        rate: impl Fn(&History, usize) -> i32,
    ) -> Option<usize> {
        let place = self.picked;
        if place == 0 && self.first.is_some() {
            self.picked = 1;
            return self.first;
        }
        if place == usize::from(self.first.is_some()) {
            self.fill(history, is_wanted, rate);
        }
        if place == self.count {
            return None;
        }
        self.picked += 1;
        let waiting = &mut history.queues[self.ply][place..self.count];
        let mut best = waiting[0];
        for other in &mut waiting[1..] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        waiting[0] = best;
        Some(index_of(best))
    }

    #[inline(always)]
    fn fill(
        &mut self,
        history: &mut History,
        is_wanted: impl Fn(usize) -> bool,
        rate: impl Fn(&History, usize) -> i32,
    ) {
        let mut queue = std::mem::take(&mut history.queues[self.ply]);
        if queue.len() <= self.count {
            queue.resize(self.count + 1, 0);
        }
        queue[0] = self.first.unwrap_or(0) as i64;
        let mut end = usize::from(self.first.is_some());
        for index in 0..self.count {
            // The next move overwrites an unwanted one, which spares a branch.
            queue[end] = i64::from(rate(history, index)) << 32 | index as i64;
            end += usize::from(is_wanted(index) & (Some(index) != self.first));
        }
        self.count = end;
        history.queues[self.ply] = queue;
    }

    /// The indices of the moves still to be handed out, once the table's move has failed.
    #[inline(always)]
    pub fn waiting<'h>(&self, history: &'h History) -> impl Iterator<Item = usize> + use<'h> {
        history.queues[self.ply][self.picked..self.count].iter().map(|&queued| index_of(queued))
    }

    /// How many moves came before the one just handed out.
    #[inline(always)]
    pub fn rank(&self) -> usize {
        self.picked - 1
    }

    /// The index of the move that had this earlier rank.
    #[inline(always)]
    pub fn earlier(&self, history: &History, rank: usize) -> usize {
        index_of(history.queues[self.ply][rank])
    }
}

#[inline(always)]
fn index_of(queued: i64) -> usize {
    queued as u32 as usize
}
