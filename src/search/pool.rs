//! Helper threads that live from one search to the next, and take work that borrows from the caller.

use std::io;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use crate::workers::{self, lock};

type Job<'env> = Box<dyn FnOnce() + Send + 'env>;

struct Helper {
    jobs: Sender<Job<'static>>,
    /// One for each job, once nothing is left of it. The lock only makes the pool `Sync`.
    outcomes: Mutex<Receiver<thread::Result<()>>>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct ThreadPool {
    helpers: Vec<Helper>,
    /// The process that the threads belong to.
    process: u32,
}

pub struct Scope<'pool, 'env> {
    helpers: &'pool mut Vec<Helper>,
    busy: usize,
    /// Invariant, so that no job can borrow for less than `'env`.
    env: PhantomData<&'env mut &'env ()>,
}

impl ThreadPool {
    /// Like [`thread::scope`]: it returns, or unwinds, only when all of `body`'s jobs have ended.
    pub fn scope<'env, T>(&mut self, body: impl FnOnce(&mut Scope<'_, 'env>) -> T) -> T {
        self.forget_threads_after_fork();
        let mut scope = Scope { helpers: &mut self.helpers, busy: 0, env: PhantomData };
        let result = catch_unwind(AssertUnwindSafe(|| body(&mut scope)));
        let outcomes = scope.helpers[..scope.busy].iter().map(|it| lock(&it.outcomes).recv());
        let panic = Vec::from_iter(outcomes).into_iter().flatten().find_map(Result::err);
        panic.map_or(result, Err).unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// A forked child, such as Python's `multiprocessing` makes, has the handles but not the threads.
    fn forget_threads_after_fork(&mut self) {
        if cfg!(unix) && self.process != std::process::id() {
            self.process = std::process::id();
            std::mem::forget(std::mem::take(&mut self.helpers));
        }
    }
}

impl Drop for ThreadPool {
    /// Waits for the threads to exit, since a DLL may be unloaded next.
    fn drop(&mut self) {
        self.forget_threads_after_fork();
        for Helper { jobs, thread, .. } in self.helpers.drain(..) {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl<'env> Scope<'_, 'env> {
    /// Gives the job to a thread of its own. It fails if the system grants no more threads.
    pub fn spawn(&mut self, job: impl FnOnce() + Send + 'env) -> io::Result<()> {
        if self.busy == self.helpers.len() {
            self.helpers.push(Helper::start()?);
        }
        // SAFETY: only the lifetime changes. `ThreadPool::scope` waits within `'env` for the outcome
        // of each busy helper, which is sent after its job has been run and dropped.
        let job = unsafe { std::mem::transmute::<Job<'env>, Job<'static>>(Box::new(job)) };
        self.helpers[self.busy].jobs.send(job).expect("a helper outlives a job's panic");
        self.busy += 1;
        Ok(())
    }
}

impl Helper {
    fn start() -> io::Result<Self> {
        let ((jobs, inbox), (outbox, outcomes)) = (channel::<Job>(), channel());
        let thread = workers::spawn(move || {
            inbox.into_iter().for_each(|job| _ = outbox.send(catch_unwind(AssertUnwindSafe(job))));
        })?;
        Ok(Self { jobs, outcomes: Mutex::new(outcomes), thread })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_threads_serve_after_a_panic() {
        let threads = |pool: &mut ThreadPool| {
            let mut ids = [None; 2];
            pool.scope(|scope| {
                for id in &mut ids {
                    scope.spawn(move || *id = Some(thread::current().id())).unwrap();
                }
            });
            ids.map(Option::unwrap)
        };
        let mut pool = ThreadPool::default();
        let first = threads(&mut pool);
        let failing = || pool.scope(|scope| scope.spawn(|| panic!("on purpose")).unwrap());
        assert!(catch_unwind(AssertUnwindSafe(failing)).is_err());
        assert_ne!(first[0], first[1]);
        assert_eq!(threads(&mut pool), first);
    }
}
