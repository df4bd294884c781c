//! Move ordering: the table's move first, then the moves that have caused cut-offs elsewhere.

use super::MAX_PLY;
use super::correction::Corrections;
use super::eval_cache::EvalCache;
use super::local_table::LocalTable;

const SLOTS: usize = 512;
/// Each history tends to this and never passes it.
const HISTORY_LIMIT: i32 = 8192;
/// There are 2 to this power entries for patterns.
const PATTERN_BITS: u32 = 16;

/// What a move is remembered by, besides its slot.
#[derive(Clone, Copy)]
pub enum Context {
    /// The slots of the last move and of the one before it.
    After([usize; 2]),
    /// What stands around it.
    Pattern(u64),
}

type HistoryRow = [i16; SLOTS];

/// What one thread has learned about moves and scores, and its room to sort moves.
pub struct History {
    plain: Box<HistoryRow>,
    /// By the slot of an earlier move. One side's moves never share a slot with the other's, so a
    /// row holds both the replies to that move and its follow-ups.
    continuations: Box<[HistoryRow; SLOTS]>,
    patterns: Box<[i16; 1 << PATTERN_BITS]>,
    /// For each ply, each move's rating above its index. Those already tried come first.
    queues: Vec<Vec<i64>>,
    pub eval_cache: EvalCache,
    pub corrections: Corrections,
    pub local_table: LocalTable,
}

impl Default for History {
    fn default() -> Self {
        let rows = vec![[0; SLOTS]; SLOTS].into_boxed_slice();
        Self {
            plain: Box::new([0; SLOTS]),
            continuations: rows.try_into().expect("there are SLOTS rows"),
            patterns: vec![0; 1 << PATTERN_BITS].try_into().expect("it has that length"),
            queues: (0..MAX_PLY).map(|_| vec![0; 64]).collect(),
            eval_cache: EvalCache::default(),
            corrections: Corrections::default(),
            local_table: LocalTable::default(),
        }
    }
}

impl History {
    pub fn clear(&mut self) {
        self.plain.fill(0);
        self.patterns.fill(0);
        self.eval_cache.clear();
        self.corrections.clear();
        self.local_table.clear();
        self.continuations.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn rating(&self, (context, slot): (Context, usize)) -> i32 {
        let after = |earlier: usize| i32::from(self.continuations[earlier % SLOTS][slot % SLOTS]);
        i32::from(self.plain[slot % SLOTS])
            + match context {
                Context::After([last, earlier]) => after(last) + after(earlier),
                Context::Pattern(pattern) => self.patterns[pattern_index(pattern, slot)].into(),
            }
    }

    #[inline(always)]
    pub fn reward(&mut self, (context, slot): (Context, usize), bonus: i32) {
        nudge(&mut self.plain[slot % SLOTS], bonus, HISTORY_LIMIT);
        match context {
            Context::After(moves) => {
                for earlier in moves {
                    let entry = &mut self.continuations[earlier % SLOTS][slot % SLOTS];
                    nudge(entry, bonus, HISTORY_LIMIT);
                }
            }
            // A pattern is seldom seen, so it must learn faster.
            Context::Pattern(pattern) => {
                nudge(&mut self.patterns[pattern_index(pattern, slot)], 2 * bonus, HISTORY_LIMIT);
            }
        }
    }
}

#[inline(always)]
fn pattern_index(pattern: u64, slot: usize) -> usize {
    let key = pattern ^ (slot as u64).wrapping_mul(0xbe54_66cf_34e9_0c6d);
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PATTERN_BITS)) as usize
}

/// Moves an entry toward its limit, by less the nearer it already is.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32, limit: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / limit) as i16;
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
