//! The transposition table. An entry is one atomic word, so threads share it without a lock.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::types::Score;
use crate::types::score::DECISIVE;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The best move's place among the position's candidates. A place needs no knowledge of the
    /// game to store, and cannot name an illegal move when two keys collide.
    pub move_index: Option<usize>,
    pub is_from_earlier_search: bool,
}

impl Entry {
    /// Whether the score answers a search with this window, depth aside.
    #[inline(always)]
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}

/// From the lowest bit: score 16, key 24, move 12, depth 7, bound 2, generation 3.
#[derive(Clone, Copy, Debug)]
pub struct Word(u64);

const KEY_BITS: u64 = 0xff_ffff << 16;
const MOVE_BITS: u64 = 0xfff << 40;
const GENERATIONS: u64 = 8;

impl Word {
    pub const EMPTY: Self = Self(0);

    /// The word that takes this one's place. An entry without a move keeps its position's old one.
    #[inline(always)]
    pub fn replaced(self, key: u64, ply: usize, generation: u64, entry: Entry) -> Self {
        let move_number = entry.move_index.map_or(0, |index| index as u64 + 1);
        let keeps_move = self.is_for(key) & entry.move_index.is_none();
        let fields = u64::from(shift_distance(entry.score, -(ply as i32)) as u16)
            | (key << 16 & KEY_BITS)
            | (select_unpredictable(keeps_move, self.0, move_number << 40) & MOVE_BITS)
            | (entry.depth.min(127) as u64) << 52
            | (entry.bound as u64) << 59;
        Self(fields | generation << 61)
    }

    #[inline(always)]
    pub fn is_for(self, key: u64) -> bool {
        (self.0 ^ key << 16) & KEY_BITS == 0
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        (self.0 >> 52 & 127) as i32
    }

    #[inline(always)]
    fn age(self, generation: u64) -> i32 {
        (generation.wrapping_sub(self.0 >> 61) % GENERATIONS) as i32
    }

    /// What is lost if an entry for `key` takes this one's place: least if it has that key itself,
    /// then if it is empty.
    #[inline(always)]
    fn worth(self, key: u64, generation: u64) -> i32 {
        let worth =
            select_unpredictable(self.0 == 0, -999, self.depth() - 4 * self.age(generation));
        select_unpredictable(self.is_for(key), -1000, worth)
    }

    #[inline(always)]
    pub fn entry(self, ply: usize, generation: u64) -> Option<Entry> {
        let bound = match self.0 >> 59 & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let move_index = (((self.0 & MOVE_BITS) >> 40) as usize).checked_sub(1);
        Some(Entry {
            score: shift_distance(Score::from(self.0 as i16), ply as i32),
            bound,
            depth: self.depth(),
            move_index,
            is_from_earlier_search: self.age(generation) > 0,
        })
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: u64,
    is_blank: bool,
}

impl TranspositionTable {
    /// A table of this size, or of the largest half of it that the system grants.
    pub fn new(megabytes: usize) -> Self {
        let mut count = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        while buckets.try_reserve_exact(count).is_err() && count > 1 {
            count /= 2;
        }
        crate::cpu::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Self { buckets, generation: 0, is_blank: true }
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&self.buckets[..]) >> 20
    }

    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_blank, true) {
            self.buckets.fill_with(Bucket::default);
        }
        self.generation = 0;
    }

    /// Starts a search: the entries of earlier ones become cheaper to replace.
    pub fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
        self.is_blank = false;
    }

    /// Tells the entries of this search from those of earlier ones.
    #[inline(always)]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The key's high bits choose the bucket, and its low bits are kept in the entry.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let words = self.bucket(key).0.iter().map(|slot| Word(slot.load(Relaxed)));
        // Which slot holds the key is too irregular for a branch.
        let choose = |found, word: Word| select_unpredictable(word.is_for(key), word, found);
        words.rfold(Word::EMPTY, choose).entry(ply, self.generation)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let slots = &self.bucket(key).0;
        let words = slots.each_ref().map(|slot| Word(slot.load(Relaxed)));
        // A minimum over each slot's worth above its place finds the victim without a branch.
        let rank = |place: usize| words[place].worth(key, self.generation) << 2 | place as i32;
        let victim = (rank(0).min(rank(1)).min(rank(2).min(rank(3))) & 3) as usize;
        let old = words[victim];
        let is_much_deeper = (old.depth() > entry.depth + 2) & (old.age(self.generation) == 0);
        if old.is_for(key) & is_much_deeper & (entry.bound != Bound::Exact) {
            return;
        }
        slots[victim].store(old.replaced(key, ply, self.generation, entry).0, Relaxed);
    }
}

/// Puts a win or a loss `plies` further away. The search counts from the root, but a stored score
/// counts from its own position, which may be met again at another ply.
#[inline(always)]
pub fn shift_distance(score: Score, plies: i32) -> Score {
    match score {
        DECISIVE.. => score - plies,
        _ if score <= -DECISIVE => score + plies,
        _ => score,
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::types::score::WIN;

    pub const KEY: u64 = 0x9e37_79b9_7f4a_7c15;
    pub const ENTRY: Entry = Entry {
        score: -37,
        bound: Bound::Upper,
        depth: 9,
        move_index: Some(360),
        is_from_earlier_search: false,
    };

    #[test]
    fn gives_back_what_it_stored_until_cleared() {
        let mut table = TranspositionTable::new(1);
        table.age();
        table.store(KEY, 3, ENTRY);
        assert_eq!(table.probe(KEY, 7), Some(ENTRY));
        assert_eq!(table.probe(KEY ^ 1, 7), None);
        table.clear();
        assert_eq!(table.probe(KEY, 7), None);
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1);
        table.store(KEY, 3, Entry { score: WIN - 8, ..ENTRY });
        assert_eq!(table.probe(KEY, 7).map(|entry| entry.score), Some(WIN - 12));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1);
        for (offset, depth) in [(0, 5), (1, 2), (2, 7), (3, 4), (4, 1)] {
            table.store(KEY + offset, 0, Entry { depth, ..ENTRY });
        }
        let kept = [0, 1, 2, 3, 4].map(|offset| table.probe(KEY + offset, 0).is_some());
        assert_eq!(kept, [true, false, true, true, true]);
    }
}
