//! Drains an engine's stderr, so that a full pipe never stalls the engine, and keeps the last line
//! to explain a crash.

use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use crate::arena::traffic::{Direction, IoLog};

const KEPT_BYTES: usize = 1024;
/// A longer line is taken in pieces.
const MAX_LINE: u64 = 1 << 16;

#[derive(Default)]
pub struct StderrDrain {
    bytes: AtomicUsize,
    has_ended: AtomicBool,
    tail: Mutex<Vec<u8>>,
}

impl StderrDrain {
    /// Reads `pipe` until it closes, on a thread of its own.
    pub fn start(pipe: impl Read + Send + 'static, io_log: IoLog) -> Arc<Self> {
        let drain = Arc::new(Self::default());
        let shared = Arc::clone(&drain);
        std::thread::spawn(move || {
            let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
            while let Ok(1..) = pipe.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
                io_log.record(Direction::Stderr, String::from_utf8_lossy(&line));
                shared.add_line(&line);
                line.clear();
            }
            shared.has_ended.store(true, Ordering::Relaxed);
        });
        drain
    }

    fn add_line(&self, bytes: &[u8]) {
        self.bytes.fetch_add(bytes.len(), Ordering::Relaxed);
        if let Ok(mut tail) = self.tail.lock() {
            tail.extend_from_slice(bytes);
            if tail.len() > 2 * KEPT_BYTES {
                let excess = tail.len() - KEPT_BYTES;
                tail.drain(..excess);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }

    pub fn reset_output_count(&self) {
        self.bytes.store(0, Ordering::Relaxed);
    }

    pub fn last_line(&self) -> Option<String> {
        let tail = self.tail.lock().ok()?;
        let text = String::from_utf8_lossy(&tail);
        // A Rust panic ends with a note on backtraces, after the line that matters.
        let is_relevant = |line: &&str| !line.is_empty() && !line.starts_with("note: ");
        text.lines().map(str::trim).rfind(is_relevant).map(str::to_owned)
    }
}
