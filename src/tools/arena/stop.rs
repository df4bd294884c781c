//! The flag that ends a match early: on Ctrl-C, a verdict, or a failure.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::ending::Trouble;

#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that Ctrl-C and a request to terminate raise too.
    pub fn on_interrupt() -> Self {
        let stop = Self::default();
        let for_handler = stop.clone();
        let install = || {
            if let Err(error) = ctrlc::set_handler(move || for_handler.raise()) {
                log::warn!("Ctrl-C will end the match without a summary: {error}");
            }
        };
        respecting_nohup(install);
        stop
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Trouble> {
        if self.0.load(Ordering::Relaxed) { Err(Trouble::Stopped) } else { Ok(()) }
    }

    pub fn check_until(&self, deadline: Instant) -> Result<(), Trouble> {
        self.check()?;
        if Instant::now() > deadline { Err(Trouble::Late) } else { Ok(()) }
    }
}

/// `ctrlc` takes over the hang-up signal even where `nohup` asked for it to be ignored.
#[cfg(unix)]
fn respecting_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore_hang_up();
    }
}

#[cfg(not(unix))]
fn respecting_nohup(install: impl FnOnce()) {
    install();
}
