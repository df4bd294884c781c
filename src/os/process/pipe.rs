//! A child's pipes. A write never waits, and a read waits no longer than its timeout: both fail
//! with `WouldBlock` instead.

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

#[cfg(unix)]
pub use polled::{PipeReader, PipeWriter, non_blocking};
#[cfg(not(unix))]
pub use threaded::{PipeReader, PipeWriter, non_blocking};

/// The caller's own thread waits on the pipe, so an answer costs no second wake-up.
#[cfg(unix)]
mod polled {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::*;

    pub struct PipeReader {
        pipe: ChildStdout,
        pub timeout: Duration,
    }

    impl PipeReader {
        pub fn new(pipe: ChildStdout) -> Self {
            Self { pipe, timeout: Duration::ZERO }
        }
    }

    impl Read for PipeReader {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            let timeout = Timespec::try_from(self.timeout).ok();
            match poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], timeout.as_ref())? {
                0 => Err(ErrorKind::WouldBlock.into()),
                _ => self.pipe.read(bytes),
            }
        }
    }

    pub type PipeWriter = ChildStdin;

    pub fn non_blocking(pipe: ChildStdin) -> io::Result<PipeWriter> {
        rustix::fs::fcntl_setfl(&pipe, rustix::fs::OFlags::NONBLOCK)?;
        Ok(pipe)
    }
}

/// Windows cannot poll such pipes, so a thread waits on each. The threads end with the child.
#[cfg(not(unix))]
mod threaded {
    use std::collections::VecDeque;
    use std::io::Write;
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};

    use super::*;

    pub struct PipeReader {
        chunks: Receiver<Vec<u8>>,
        unread: VecDeque<u8>,
        pub timeout: Duration,
    }

    impl PipeReader {
        pub fn new(mut pipe: ChildStdout) -> Self {
            let (sender, chunks) = sync_channel(16);
            std::thread::spawn(move || {
                let mut bytes = [0; 4096];
                while let Ok(length @ 1..) = pipe.read(&mut bytes)
                    && sender.send(bytes[..length].to_vec()).is_ok()
                {}
            });
            Self { chunks, unread: VecDeque::new(), timeout: Duration::ZERO }
        }
    }

    impl Read for PipeReader {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            if self.unread.is_empty() {
                match self.chunks.recv_timeout(self.timeout) {
                    Ok(chunk) => self.unread = chunk.into(),
                    Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                    Err(RecvTimeoutError::Disconnected) => return Ok(0),
                }
            }
            self.unread.read(bytes)
        }
    }

    pub struct PipeWriter(SyncSender<Vec<u8>>);

    pub fn non_blocking(mut pipe: ChildStdin) -> io::Result<PipeWriter> {
        let (sender, chunks) = sync_channel::<Vec<u8>>(16);
        std::thread::spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)));
        Ok(PipeWriter(sender))
    }

    impl Write for PipeWriter {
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
