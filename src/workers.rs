//! Threads with a stack that holds any search, and sharing jobs out among them.

use std::cell::Cell;
use std::io;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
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

/// Does `work` on a stack that holds a search, and `serve`s its calls on this thread.
///
/// An optimised search fits any usual stack, so it stays here. An unoptimised one takes about 20 KB
/// a ply, and gets a thread. A call gives `None` once `serve` has panicked.
pub fn with_search_stack<Call: Send, Reply: Send, T: Send>(
    work: impl FnOnce(&dyn Fn(Call) -> Option<Reply>) -> T + Send,
    serve: impl Fn(Call) -> Reply,
) -> T {
    let work = Mutex::new(Some(work));
    let take_work = &|| lock(&work).take().expect("only one thread does the work");
    let work_here = || take_work()(&|call| Some(serve(call)));
    if !cfg!(debug_assertions) || HAS_DEEP_STACK.get() {
        return work_here();
    }
    thread::scope(|scope| {
        let ((caller, calls), (replier, replies)) = (mpsc::channel(), mpsc::channel());
        let started = builder().spawn_scoped(scope, move || {
            take_work()(&|call| caller.send(call).ok().and_then(|()| replies.recv().ok()))
        });
        let Ok(thread) = started else { return work_here() };
        calls.into_iter().for_each(|call| _ = replier.send(serve(call)));
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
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
