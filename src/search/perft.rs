//! Perft: counts the lines of play of an exact length, to check and time a move generator.
//!
//! Draws by rule do not cut a line short.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::cpu::{Cpu, with_best_cpu};
use crate::types::Game;

/// The deepest count. It keeps the recursion within any thread's stack.
pub const MAX_DEPTH: u32 = 100;

/// The number of lines of `depth` plies, or `None` once `stop` is set.
pub fn count<G: Game>(
    game: &G,
    position: &G::Position,
    depth: u32,
    cache: Option<&Cache>,
    stop: &AtomicBool,
) -> Option<u64> {
    let leaves = match depth {
        0 => 1,
        1 | 2 => (game.moves(position).iter())
            .map(|&mv| count(game, &game.play(position, mv), depth - 1, cache, stop))
            .sum::<Option<u64>>()?,
        _ => with_best_cpu!(|cpu| Counter { cpu, game, cache, stop }.leaves(position, depth)),
    };
    (!stop.load(Relaxed)).then_some(leaves)
}

struct Counter<'a, C, G> {
    cpu: C,
    game: &'a G,
    cache: Option<&'a Cache>,
    stop: &'a AtomicBool,
}

impl<C: Cpu, G: Game> Counter<'_, C, G> {
    /// Counts from a depth of three or more, through the cache.
    #[inline(always)]
    fn leaves(&self, position: &G::Position, depth: u32) -> u64 {
        match self.cache {
            Some(cache) => self.cached(cache, position, depth),
            None => self.expand(position, depth),
        }
    }

    #[inline(never)]
    fn cached(&self, cache: &Cache, position: &G::Position, depth: u32) -> u64 {
        let key = self.game.key(position) ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        cache.get(key).unwrap_or_else(|| {
            let leaves = self.expand(position, depth);
            if !self.stop.load(Relaxed) {
                cache.put(key, leaves);
            }
            leaves
        })
    }

    fn expand(&self, position: &G::Position, depth: u32) -> u64 {
        self.cpu.run(
            #[inline(always)]
            || {
                if self.stop.load(Relaxed) {
                    return 0;
                }
                let mut moves = G::Moves::default();
                self.game.generate(position, &mut moves);
                let mut leaves = 0;
                for &mv in moves.iter() {
                    let child = self.game.play(position, mv);
                    leaves += match depth {
                        3 => self.game.count_replies(&child),
                        _ => self.leaves(&child, depth - 1),
                    };
                }
                leaves
            },
        )
    }
}

/// Counts already made, shared between threads without locks.
pub struct Cache {
    /// The key XOR the count, then the count: a torn entry matches no key.
    entries: Vec<[AtomicU64; 2]>,
}

impl Cache {
    /// Fails if the memory cannot be had.
    pub fn new(megabytes: usize) -> Result<Self, std::collections::TryReserveError> {
        let length = (megabytes.saturating_mul(1 << 20) / size_of::<[AtomicU64; 2]>()).max(1);
        let mut entries = Vec::new();
        entries.try_reserve_exact(length)?;
        entries.resize_with(length, Default::default);
        Ok(Self { entries })
    }

    fn entry(&self, key: u64) -> &[AtomicU64; 2] {
        &self.entries[((u128::from(key) * self.entries.len() as u128) >> 64) as usize]
    }

    fn get(&self, key: u64) -> Option<u64> {
        let [check, leaves] = self.entry(key).each_ref().map(|word| word.load(Relaxed));
        (check ^ leaves == key).then_some(leaves)
    }

    fn put(&self, key: u64, leaves: u64) {
        let [check, count] = self.entry(key);
        check.store(key ^ leaves, Relaxed);
        count.store(leaves, Relaxed);
    }
}
