//! The flag that ends a match early: on Ctrl-C, the end of a sequential test, or a failure.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::ending::EngineError;
use crate::os::interrupt::{self, Catch};

#[derive(Clone, Default)]
pub struct MatchStop(Arc<AtomicBool>);

impl MatchStop {
    /// A flag that Ctrl-C and a request to terminate raise too.
    pub fn on_interrupt() -> Self {
        let stop = Self::default();
        let for_handler = stop.clone();
        interrupt::on(Catch::AnyEnding, move || for_handler.raise());
        stop
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), EngineError> {
        if self.0.load(Ordering::Relaxed) { Err(EngineError::Stopped) } else { Ok(()) }
    }

    pub fn check_until(&self, deadline: Instant) -> Result<(), EngineError> {
        self.check()?;
        if Instant::now() > deadline { Err(EngineError::Late) } else { Ok(()) }
    }
}
