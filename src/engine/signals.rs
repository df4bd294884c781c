//! Names for the flags that steer a search.

use std::sync::atomic::Ordering::Relaxed;

use super::Signals;

impl Signals {
    /// For a search that starts on the opponent's time.
    pub fn pondering() -> Self {
        Self { stop: false.into(), pondering: true.into() }
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub fn ponder_hit(&self) {
        self.pondering.store(false, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
