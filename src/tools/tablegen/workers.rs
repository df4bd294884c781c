//! Shares a range of work among threads.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::TableError;

/// So many parts a thread that none is left alone with the last for long.
const PARTS_PER_THREAD: usize = 32;

/// A number of threads.
#[derive(Clone, Copy)]
pub struct Workers(pub usize);

type Work<'w> = dyn Fn(Range<usize>) -> Result<(), TableError> + Sync + 'w;

impl Workers {
    /// Calls `work` on parts of `0..count`, in any order, until all are done or one fails.
    pub fn share(self, count: usize, work: &Work) -> Result<(), TableError> {
        let part = count.div_ceil(self.0 * PARTS_PER_THREAD).max(1);
        let next = AtomicUsize::new(0);
        let take_parts = || loop {
            let start = next.fetch_add(part, Relaxed);
            if start >= count {
                return Ok(());
            }
            work(start..count.min(start + part)).inspect_err(|_| next.store(count, Relaxed))?;
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses leaves its parts to the others.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, take_parts).ok();
            let others: Vec<_> = (1..self.0.min(count)).filter_map(spawn).collect();
            take_parts()?;
            others.into_iter().try_for_each(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}
