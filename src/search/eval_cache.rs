//! Recent static scores. Deepening and transpositions ask for the same ones again and again.

use crate::types::Score;

/// The cache is small enough to stay in the processor's own cache.
const ENTRIES: usize = 1 << 14;

/// An entry is a key's upper 48 bits above a score.
pub struct EvalCache(Box<[u64; ENTRIES]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(vec![0; ENTRIES].try_into().expect("there are ENTRIES of them"))
    }
}

impl EvalCache {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(&self.0[key as usize % ENTRIES]);
    }

    #[inline(always)]
    pub fn score(&mut self, key: u64, evaluate: impl FnOnce() -> Score) -> Score {
        let entry = &mut self.0[key as usize % ENTRIES];
        if (*entry ^ key) >> 16 != 0 {
            *entry = key & !0xffff | u64::from(evaluate() as u16);
        }
        Score::from(*entry as i16)
    }
}
