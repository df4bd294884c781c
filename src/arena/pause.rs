//! Detects that the runner itself was suspended, so that no engine is charged for the time.
//!
//! A stop by a signal, such as Ctrl-Z, is known by the signal that ends it. A frozen container or
//! virtual machine sends none, and is known by the gap between two readings of the clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{Builder, sleep};
use std::time::{Duration, Instant};

use crate::workers::lock;

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// A longer gap between two checks is a pause.
const MAX_GAP: Duration = Duration::from_secs(1);

struct SuspendDetector {
    was_continued: Arc<AtomicBool>,
    /// `None` if no thread could be started to make the checks.
    last_check: Option<Instant>,
    pauses: u64,
}

static DETECTOR: LazyLock<Mutex<SuspendDetector>> = LazyLock::new(|| {
    let was_continued = Arc::default();
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGCONT, Arc::clone(&was_continued));
    let checker = Builder::new().spawn(|| {
        loop {
            sleep(CHECK_INTERVAL);
            lock(&DETECTOR).count_pauses();
        }
    });
    Mutex::new(SuspendDetector {
        was_continued,
        last_check: checker.ok().map(|_| Instant::now()),
        pauses: 0,
    })
});

impl SuspendDetector {
    /// Checks for a new pause, and gives the number of pauses so far.
    fn count_pauses(&mut self) -> u64 {
        let now = Instant::now();
        let gap = self.last_check.as_mut().map(|last| now - std::mem::replace(last, now));
        if self.was_continued.swap(false, Ordering::Relaxed) || gap > Some(MAX_GAP) {
            self.pauses += 1;
        }
        self.pauses
    }
}

/// Tells whether the runner has been paused since the watch started.
#[derive(Clone, Copy)]
pub struct PauseWatch(u64);

impl PauseWatch {
    pub fn start() -> Self {
        Self(lock(&DETECTOR).count_pauses())
    }

    pub fn saw_pause(self) -> bool {
        lock(&DETECTOR).count_pauses() != self.0
    }

    /// Whether a pause may be why an engine seemed late. SIGCONT may reach another thread a
    /// moment after this one has woken, so the check is made twice.
    pub fn excuses_delay(self) -> bool {
        self.saw_pause() || {
            sleep(CHECK_INTERVAL);
            self.saw_pause()
        }
    }
}
