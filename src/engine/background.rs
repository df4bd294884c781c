//! An engine on a thread of its own.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{BestMove, Engine, Limits, Line, Report, Stop};
use crate::position::Position;
use crate::{Error, workers};

type Work = Box<dyn FnOnce(&mut Engine) + Send>;

/// Runs jobs on an engine, one after another, while the caller goes on. Dropping it stops every
/// job, and waits for them.
///
/// ```
/// use std::time::Duration;
/// use damier::{BackgroundEngine, Engine, GameType, Limits, Position};
///
/// let game = GameType::default();
/// let engine = BackgroundEngine::new(Engine::for_game(game))?;
/// let mut analysis = engine.think(&Position::new(game), Limits::default().infinite());
/// while analysis.lines().first().is_none_or(|line| line.depth < 5) {
///     analysis.next_report(Duration::from_millis(20)); // Draw the screen here.
/// }
/// analysis.stop();
/// assert!(analysis.wait()?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BackgroundEngine {
    engine: Arc<Mutex<Engine>>,
    /// The flags of the jobs that have not ended.
    unfinished: Arc<Mutex<Vec<Stop>>>,
    /// `None` only while it is being dropped.
    worker: Option<(Sender<Work>, JoinHandle<()>)>,
}

impl BackgroundEngine {
    /// Starts the thread, which fails where the system has none, as in a browser.
    pub fn new(engine: Engine) -> io::Result<Self> {
        let (engine, (sender, queue)) = (Arc::new(Mutex::new(engine)), mpsc::channel::<Work>());
        let shared = Arc::clone(&engine);
        let thread = workers::spawn(move || {
            for work in queue {
                work(&mut workers::lock(&shared));
            }
        })?;
        Ok(Self { engine, unfinished: Arc::default(), worker: Some((sender, thread)) })
    }

    /// Queues [`Engine::think`].
    pub fn think(&self, position: &Position, limits: Limits) -> Job<Option<BestMove>> {
        let position = position.clone();
        self.run(move |engine, stop, report| {
            // A flag of the caller's may be in `limits`, so the job's own is polled beside it.
            let stop = stop.clone();
            engine.think(&position, &limits.poll(move || stop.is_stopped()), report)
        })
    }

    /// Queues any work, such as a change of options or the review of a game. It is given the job's
    /// flag, which it should heed, and a way to send reports to the job.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Stop, &mut dyn FnMut(Report)) -> T + Send + 'static,
    ) -> Job<T> {
        let (stop, (sender, messages)) = (Stop::default(), mpsc::channel());
        workers::lock(&self.unfinished).push(stop.clone());
        let (flag, unfinished) = (stop.clone(), Arc::clone(&self.unfinished));
        self.spawn(move |engine| {
            // A job that has been dropped wants no more messages.
            let mut report = |report| _ = sender.send(Message::Report(report));
            let outcome = catch_unwind(AssertUnwindSafe(|| work(engine, &flag, &mut report)));
            workers::lock(&unfinished).retain(|other| !other.is_same(&flag));
            let _ = sender.send(Message::Done(outcome.map_err(|_| Error::EngineFailed)));
        });
        Job { stop, messages, lines: Vec::new(), outcome: None }
    }

    /// Queues work that needs no [`Job`].
    pub(super) fn spawn(&self, work: impl FnOnce(&mut Engine) + Send + 'static) {
        if let Some((sender, _)) = &self.worker {
            // If the thread has died, the work is dropped, and its job learns of that.
            let _ = sender.send(Box::new(work));
        }
    }

    /// The engine, for a quick call on this thread. It waits for the job under way.
    pub(super) fn lock(&self) -> MutexGuard<'_, Engine> {
        workers::lock(&self.engine)
    }
}

impl Drop for BackgroundEngine {
    fn drop(&mut self) {
        workers::lock(&self.unfinished).iter().for_each(Stop::stop);
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            // A panic there has already been shown.
            let _ = thread.join();
        }
    }
}

enum Message<T> {
    Report(Report),
    Done(Result<T, Error>),
}

/// Work on a [`BackgroundEngine`], which has an example. Dropping it stops the work.
#[must_use = "dropping a job stops it"]
pub struct Job<T> {
    stop: Stop,
    messages: Receiver<Message<T>>,
    lines: Vec<Line>,
    outcome: Option<Result<T, Error>>,
}

impl<T> Job<T> {
    /// Asks the work to end soon. A search still gives its best move so far.
    pub fn stop(&self) {
        self.stop.stop();
    }

    /// The next report, or `None` if the job ends or `timeout` passes first.
    pub fn next_report(&mut self, timeout: Duration) -> Option<Report> {
        if self.is_done() {
            return None;
        }
        match self.messages.recv_timeout(timeout) {
            Ok(Message::Report(report)) => {
                if let Report::Line(line) = &report {
                    let ranks = self.lines.len().max(line.rank);
                    line.update(&mut self.lines, ranks);
                }
                return Some(report);
            }
            Ok(Message::Done(outcome)) => self.outcome = Some(outcome),
            Err(RecvTimeoutError::Disconnected) => self.outcome = Some(Err(Error::EngineFailed)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        None
    }

    /// The latest line for each of the best moves, among the reports taken so far.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether [`Self::next_report`] has come to the job's end.
    pub fn is_done(&self) -> bool {
        self.outcome.is_some()
    }

    /// Waits for the end, and gives the work's value, or [`Error::EngineFailed`] if it panicked.
    pub fn wait(mut self) -> Result<T, Error> {
        loop {
            if let Some(outcome) = self.outcome.take() {
                return outcome;
            }
            self.next_report(Duration::MAX);
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop();
    }
}
