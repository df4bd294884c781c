//! Output for a reader that loses lines which arrive together.
//!
//! py-draughts waits with `select` and then reads through a buffer, so it stalls when the line it
//! wants came in the same read as an earlier one. That line must reach an empty pipe.

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::protocol::Output;

/// How long a reader may take to empty the pipe. Only a starved process needs this much.
const MAX_WAIT: Duration = Duration::from_millis(500);
/// The pause where the system does not tell what is unread.
const BLIND_PAUSE: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct PacedStdout {
    /// A reader that was waited for in vain is not waited for again until it has caught up.
    is_behind: bool,
}

impl Write for PacedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Output for PacedStdout {
    fn let_reader_catch_up(&mut self) {
        let started = Instant::now();
        loop {
            match has_unread_output() {
                None => return sleep(BLIND_PAUSE),
                Some(is_behind) if !is_behind || self.is_behind || started.elapsed() > MAX_WAIT => {
                    return self.is_behind = is_behind;
                }
                Some(_) => sleep(Duration::from_micros(20) + started.elapsed() / 8),
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn has_unread_output() -> Option<bool> {
    use rustix::fs::{FileType, fstat};

    if !fstat(io::stdout()).is_ok_and(|it| FileType::from_raw_mode(it.st_mode) == FileType::Fifo) {
        return Some(false);
    }
    rustix::io::ioctl_fionread(io::stdout()).ok().map(|unread| unread > 0)
}

/// On Windows py-draughts does not use `select`, and loses nothing.
#[cfg(not(target_os = "linux"))]
fn has_unread_output() -> Option<bool> {
    cfg!(windows).then_some(false)
}
