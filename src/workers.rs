//! Threads with a stack that holds any search, and sharing jobs out among them.

use std::cell::Cell;
use std::io;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, JoinHandle};

/// Room for the deepest search of any game.
pub const STACK_BYTES: usize = 32 << 20;

thread_local! {
    #[allow(clippy::missing_const_for_thread_local, reason = "a false alarm on Windows")]
    static HAS_DEEP_STACK: Cell<bool> = const { Cell::new(false) };
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A panic on another thread is passed on by whoever joins it, so poison says nothing new.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread that may search.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    builder().spawn(|| {
        HAS_DEEP_STACK.set(true);
        work();
    })
}

fn builder() -> Builder {
    Builder::new().name("search".into()).stack_size(STACK_BYTES)
}

/// Calls `work` on `threads` threads that may search, each with its number, and waits for them.
/// The caller's thread is number 0 if it can be. One that the system refuses is left out.
fn broadcast(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    thread::scope(|scope| {
        let start = |number| {
            let started = builder().spawn_scoped(scope, move || {
                HAS_DEEP_STACK.set(true);
                work(number);
            });
            started.inspect_err(|error| log::warn!("working with fewer threads: {error}")).ok()
        };
        let first = if HAS_DEEP_STACK.get() { None } else { start(0) };
        let others: Vec<_> = (1..threads).filter_map(start).collect();
        if first.is_none() {
            work(0);
        }
        for thread in first.into_iter().chain(others) {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// Shares `jobs` out among threads that may search. Each thread calls `work` once, with its number
/// and the jobs that fall to it, so it can keep a state of its own from job to job.
///
/// After a failure no more jobs are handed out, and the first failure is returned.
pub fn share<J, E: Send>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(usize, &mut dyn Iterator<Item = J>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue = Mutex::new(Ok(jobs.fuse()));
    broadcast(threads, &|number| {
        let mut own_jobs = std::iter::from_fn(|| lock(&queue).as_mut().ok()?.next());
        if let Err(failure) = work(number, &mut own_jobs)
            && let queue @ Ok(_) = &mut *lock(&queue)
        {
            *queue = Err(failure);
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_once() {
        let done = Mutex::new(Vec::new());
        let shared = share(3, 0..500, |_, jobs| {
            jobs.for_each(|job| lock(&done).push(job));
            Ok::<(), ()>(())
        });
        lock(&done).sort_unstable();
        assert_eq!((shared, lock(&done).clone()), (Ok(()), (0..500).collect()));
    }

    #[test]
    fn a_failure_ends_endless_work() {
        let shared = share(3, 0_u64.., |_, jobs| {
            for job in jobs {
                if job == 70 {
                    return Err(job);
                }
            }
            Ok(())
        });
        assert_eq!(shared, Err(70));
    }
}
