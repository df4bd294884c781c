//! Correction history: what searches have found wrong with the static score. The network misjudges
//! a structure for as long as it stands, so the error is kept by each part of the board.

use crate::types::{PARTS, Score};

const INDEX_BITS: u32 = 12;
/// Each entry tends to this and never passes it.
const LIMIT: i32 = 1024;
/// A greater error comes from tactics, and says no more about the structure.
const MAX_ERROR: Score = 40;

pub struct Corrections(Box<[[i16; 1 << INDEX_BITS]; PARTS]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(Box::new([[0; _]; _]))
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// What to add to a static score. It comes to `most` when every part agrees.
    #[inline(always)]
    pub fn get(&self, keys: [u64; PARTS], most: Score) -> Score {
        let mut sum = 0;
        for (table, key) in self.0.iter().zip(keys) {
            sum += i32::from(table[index(key)]);
        }
        sum * most / (LIMIT * PARTS as i32)
    }

    /// `error` is a search's score less the corrected static one. Deeper searches weigh more.
    #[inline(always)]
    pub fn learn(&mut self, keys: [u64; PARTS], error: Score, depth: i32, rate: i32) {
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * depth * rate / 16;
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        for (table, key) in self.0.iter_mut().zip(keys) {
            super::order::nudge(&mut table[index(key)], bonus, LIMIT);
        }
    }
}

#[inline(always)]
fn index(key: u64) -> usize {
    (key >> (64 - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_carries_over_by_the_share_of_parts_in_common() {
        let (seen, mut similar) = ([1 << 60; PARTS], [1 << 60; PARTS]);
        similar[..PARTS / 2].fill(2 << 60);
        let mut corrections = Corrections::default();
        (0..100).for_each(|_| corrections.learn(seen, -500, 20, 16));
        assert_eq!([seen, similar].map(|keys| corrections.get(keys, 40)), [-40, -20]);
        corrections.clear();
        assert_eq!(corrections.get(seen, 40), 0);
    }
}
