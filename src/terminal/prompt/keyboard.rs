//! The keyboard during a search, when the line editor is not listening.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::interrupt::{self, Catch};

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Keyboard(());

impl Keyboard {
    /// From now on Ctrl-C does not end the program.
    pub fn new() -> Self {
        interrupt::on(Catch::CtrlC, || WAS_INTERRUPTED.store(true, Relaxed));
        Self(())
    }

    /// Whether Ctrl-C was pressed since the last call.
    pub fn take_interrupt(&self) -> bool {
        WAS_INTERRUPTED.swap(false, Relaxed)
    }

    /// A line that has been typed in full, without waiting for one. Ctrl-D reads as `quit`.
    #[cfg(unix)]
    pub fn typed_line(&self) -> Option<String> {
        let mut stdin = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, as the count says.
        if unsafe { libc::poll(&mut stdin, 1, 0) } <= 0 {
            return None;
        }
        // A terminal hands over a line at a time, so none stays behind in the buffer.
        let mut input = std::io::stdin().lock();
        let line = std::io::BufRead::fill_buf(&mut input).ok()?.to_vec();
        std::io::BufRead::consume(&mut input, line.len());
        Some(if line.is_empty() { "quit".into() } else { String::from_utf8_lossy(&line).into() })
    }

    #[cfg(not(unix))]
    pub fn typed_line(&self) -> Option<String> {
        None
    }
}
