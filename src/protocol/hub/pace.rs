//! Output for a reader that loses lines which arrive together.
//!
//! py-draughts waits with `select` and then reads through a buffer, so it stalls when the line it
//! wants came in the same read as an earlier one. That line must reach an empty pipe.

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long a reader may take to empty the pipe. Only a starved process needs this much.
const PATIENCE: Duration = Duration::from_millis(500);
/// The pause where the system does not tell what is unread.
const BLIND_PAUSE: Duration = Duration::from_millis(5);

pub trait Output: Send {
    fn write(&mut self, lines: &str) -> io::Result<()>;

    /// Returns when the reader has probably taken all that was written.
    fn let_reader_catch_up(&mut self);
}

#[derive(Default)]
pub struct PacedStdout {
    /// A reader that was waited for in vain is not waited for again until it has caught up.
    is_behind: bool,
}

impl Output for PacedStdout {
    fn write(&mut self, lines: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(lines.as_bytes())?;
        stdout.flush()
    }

    fn let_reader_catch_up(&mut self) {
        let started = Instant::now();
        loop {
            match has_unread_output() {
                None => return sleep(BLIND_PAUSE),
                Some(is_behind) if !is_behind || self.is_behind || started.elapsed() > PATIENCE => {
                    return self.is_behind = is_behind;
                }
                Some(_) => sleep(Duration::from_micros(20) + started.elapsed() / 8),
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn has_unread_output() -> Option<bool> {
    // SAFETY: only a pipe has a size to ask for, and the call takes no pointer.
    if unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_GETPIPE_SZ) } < 0 {
        return Some(false);
    }
    let mut unread: libc::c_int = 0;
    // SAFETY: FIONREAD writes one int, and `unread` is one.
    let status = unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::FIONREAD, &raw mut unread) };
    (status == 0).then_some(unread > 0)
}

/// On Windows py-draughts does not use `select`, and loses nothing.
#[cfg(not(target_os = "linux"))]
fn has_unread_output() -> Option<bool> {
    cfg!(windows).then_some(false)
}
