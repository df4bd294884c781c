//! The solver's memory. It starts small and doubles up to its limit, so that a short solve stays
//! in the cache; once it is full, the entries that took least work give way.

use std::io;

use memmap2::MmapMut;

use crate::games::grid::mix;
use crate::games::proof::Value;

/// The two halves of a key, then an entry, which is never zero.
type Slot = [u64; 3];
type Bucket = [Slot; 4];

const FIRST_BUCKETS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub least: Value,
    pub most: Value,
    /// How many plies the search looked ahead.
    pub depth: u16,
    /// The place of the best move in the list.
    pub best: u16,
    /// The number of bits in the count of nodes that it took, at least 1.
    pub work: u8,
}

impl Entry {
    fn pack(self) -> u64 {
        let ([depth0, depth1], [best0, best1]) =
            (self.depth.to_le_bytes(), self.best.to_le_bytes());
        let (least, most) = (self.least as u8, self.most as u8);
        u64::from_le_bytes([least, most, depth0, depth1, best0, best1, 0, self.work.max(1)])
    }

    fn unpack(packed: u64) -> Self {
        let [least, most, depth0, depth1, best0, best1, _, work] = packed.to_le_bytes();
        let (depth, best) =
            (u16::from_le_bytes([depth0, depth1]), u16::from_le_bytes([best0, best1]));
        Self { least: least as Value, most: most as Value, depth, best, work }
    }
}

pub struct ProofTable {
    /// The system hands out its pages only as they are first used.
    memory: MmapMut,
    buckets: usize,
    entries: usize,
}

fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

fn spread(low: u64, high: u64) -> usize {
    mix(low ^ mix(high)) as usize
}

impl ProofTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let most = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(FIRST_BUCKETS);
        let memory = MmapMut::map_anon(most * size_of::<Bucket>())?;
        // Doubling from here ends within a hundredth of the limit.
        let buckets = most >> (most / FIRST_BUCKETS).ilog2();
        Ok(Self { memory, buckets, entries: 0 })
    }

    fn all(&mut self) -> &mut [Bucket] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    fn bucket(&mut self, [low, high]: [u64; 2]) -> &mut Bucket {
        let index = spread(low, high) % self.buckets;
        &mut self.all()[index]
    }

    pub fn get(&mut self, key: u128) -> Option<Entry> {
        let key = halves(key);
        let slot = self.bucket(key).iter().find(|slot| slot[..2] == key && slot[2] != 0)?;
        Some(Entry::unpack(slot[2]))
    }

    pub fn put(&mut self, key: u128, entry: Entry) {
        if self.entries > self.buckets && 2 * self.buckets <= self.all().len() {
            self.double();
        }
        let key = halves(key);
        let bucket = self.bucket(key);
        // Work is the top byte, so the least entry is an empty one or the cheapest.
        if let Some(slot) = bucket.iter_mut().min_by_key(|slot| (slot[..2] != key, slot[2])) {
            let was_empty = slot[2] == 0;
            *slot = [key[0], key[1], entry.pack()];
            self.entries += usize::from(was_empty);
        }
    }

    fn double(&mut self) {
        let buckets = self.buckets;
        let (old, new) = self.all().split_at_mut(buckets);
        let slots = old.as_flattened_mut().iter_mut().zip(new.as_flattened_mut());
        for (slot, twin) in slots {
            if slot[2] != 0 && spread(slot[0], slot[1]) % (2 * buckets) >= buckets {
                std::mem::swap(slot, twin);
            }
        }
        self.buckets *= 2;
    }
}
