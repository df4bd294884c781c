//! An engine's pipes, on which no write waits, and no read longer than it is told to.

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

/// How often a waiting runner looks at its deadline and at the stop flag.
pub const TICK: Duration = Duration::from_millis(50);

#[cfg(unix)]
pub use polled::{Input, Output, never_blocking};
#[cfg(not(unix))]
pub use threaded::{Input, Output, never_blocking};

/// The game's own thread waits on the pipe, so an answer costs no second wake-up.
#[cfg(unix)]
mod polled {
    use std::os::fd::AsRawFd;

    use super::*;

    pub struct Output {
        pipe: ChildStdout,
        pub wait: Duration,
    }

    impl Output {
        pub fn new(pipe: ChildStdout) -> Self {
            Self { pipe, wait: TICK }
        }
    }

    impl Read for Output {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            let mut pipe =
                libc::pollfd { fd: self.pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
            // SAFETY: the pointer is to one `pollfd`, which outlives the call.
            match unsafe { libc::poll(&mut pipe, 1, self.wait.as_millis() as libc::c_int) } {
                1 => self.pipe.read(bytes),
                _ => Err(ErrorKind::WouldBlock.into()),
            }
        }
    }

    pub type Input = ChildStdin;

    /// Makes a write to an engine that has stopped reading fail, instead of waiting for ever.
    pub fn never_blocking(pipe: ChildStdin) -> Input {
        // SAFETY: this only sets a flag on a descriptor that `pipe` keeps open.
        unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        pipe
    }
}

/// Windows cannot poll such pipes, so a thread waits on each. It ends with the engine.
#[cfg(not(unix))]
mod threaded {
    use std::collections::VecDeque;
    use std::io::Write;
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};

    use super::*;

    pub struct Output {
        chunks: Receiver<Vec<u8>>,
        unread: VecDeque<u8>,
        pub wait: Duration,
    }

    impl Output {
        pub fn new(mut pipe: ChildStdout) -> Self {
            let (sender, chunks) = sync_channel(16);
            std::thread::spawn(move || {
                let mut bytes = [0; 4096];
                while let Ok(length @ 1..) = pipe.read(&mut bytes)
                    && sender.send(bytes[..length].to_vec()).is_ok()
                {}
            });
            Self { chunks, unread: VecDeque::new(), wait: TICK }
        }
    }

    impl Read for Output {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            if self.unread.is_empty() {
                match self.chunks.recv_timeout(self.wait) {
                    Ok(chunk) => self.unread = chunk.into(),
                    Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                    Err(RecvTimeoutError::Disconnected) => return Ok(0),
                }
            }
            self.unread.read(bytes)
        }
    }

    pub struct Input(SyncSender<Vec<u8>>);

    pub fn never_blocking(mut pipe: ChildStdin) -> Input {
        let (sender, chunks) = sync_channel::<Vec<u8>>(16);
        std::thread::spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)));
        Input(sender)
    }

    impl Write for Input {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.0.try_send(bytes.to_vec()) {
                Ok(()) => Ok(bytes.len()),
                Err(TrySendError::Full(_)) => Err(ErrorKind::WouldBlock.into()),
                Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}
