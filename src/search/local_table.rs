//! A thread's own transposition table, for the last plies before the horizon. Most nodes lie there,
//! and searching one again costs little more than fetching its entry from main memory.

use std::hint::select_unpredictable;

use super::transposition::{Entry, Word};

/// The table is small enough to stay in the processor's own cache.
const INDEX_BITS: u32 = 14;

pub struct LocalTable(Box<[Word; 1 << INDEX_BITS]>);

impl Default for LocalTable {
    fn default() -> Self {
        Self(vec![Word::EMPTY; 1 << INDEX_BITS].try_into().expect("it has that length"))
    }
}

impl LocalTable {
    pub fn clear(&mut self) {
        self.0.fill(Word::EMPTY);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(&self.0[index(key)]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize, generation: u64) -> Option<Entry> {
        let word = self.0[index(key)];
        select_unpredictable(word.is_for(key), word, Word::EMPTY).entry(ply, generation)
    }

    /// The newest entry always takes the place.
    #[inline(always)]
    pub fn store(&mut self, key: u64, ply: usize, generation: u64, entry: Entry) {
        let slot = &mut self.0[index(key)];
        *slot = slot.replaced(key, ply, generation, entry);
    }
}

/// The key's high bits, since an entry keeps the low ones.
#[inline(always)]
fn index(key: u64) -> usize {
    (key >> (64 - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::transposition::tests::{ENTRY, KEY};

    #[test]
    fn the_newest_entry_takes_the_place() {
        let mut table = LocalTable::default();
        table.store(KEY, 3, 1, ENTRY);
        assert_eq!(table.probe(KEY, 7, 1), Some(ENTRY));
        let shallow = Entry { depth: 1, move_index: None, ..ENTRY };
        table.store(KEY + 1, 3, 1, shallow);
        assert_eq!([KEY, KEY + 1].map(|key| table.probe(key, 7, 1)), [None, Some(shallow)]);
        table.clear();
        assert_eq!(table.probe(KEY + 1, 7, 1), None);
    }

    #[test]
    fn a_position_keeps_its_move_until_it_has_another() {
        let mut table = LocalTable::default();
        table.store(KEY, 3, 1, ENTRY);
        table.store(KEY, 3, 1, Entry { move_index: None, ..ENTRY });
        assert_eq!(table.probe(KEY, 3, 2), Some(Entry { is_from_earlier_search: true, ..ENTRY }));
    }
}
