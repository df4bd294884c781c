//! Every line to and from the engines: for `--log`, for `RUST_LOG`, and for `check-engine`.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::Result;

use super::remark;
use crate::files::FileKind;
use crate::os::files::Appender;
use crate::text::printable;
use crate::workers::lock;

const LOG_FILE: FileKind = FileKind {
    name: "a log of engines' traffic",
    fits: |start| {
        let text = String::from_utf8_lossy(start);
        text.split_once(' ').is_some_and(|(time, _)| humantime::parse_rfc3339(time).is_ok())
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Sent,
    Received,
    /// Written to stderr, or to stdout by an engine that speaks on a socket.
    Stderr,
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Sent => ">",
            Self::Received => "<",
            Self::Stderr => "!",
        })
    }
}

pub trait LineSink: Send + Sync {
    fn record(&self, game: u64, engine: &str, direction: Direction, line: &str);
}

/// Labels one engine's lines and passes them on. Its clones share the game's number.
#[derive(Clone)]
pub struct IoLog {
    engine: String,
    game: Arc<AtomicU64>,
    sink: Option<Arc<dyn LineSink>>,
}

impl IoLog {
    pub fn new(engine: &str, sink: Option<Arc<dyn LineSink>>) -> Self {
        Self { engine: printable(engine), game: Arc::default(), sink }
    }

    pub fn set_game(&self, number: u64) {
        self.game.store(number, Ordering::Relaxed);
    }

    pub fn record(&self, direction: Direction, text: impl fmt::Display) {
        if self.sink.is_none() && !log::log_enabled!(log::Level::Debug) {
            return;
        }
        for line in text.to_string().lines().map(printable) {
            log::debug!("{} {direction} {line}", self.engine);
            if let Some(sink) = &self.sink {
                sink.record(self.game.load(Ordering::Relaxed), &self.engine, direction, &line);
            }
        }
    }
}

/// The `--log` file. Each line is one write, so threads do not mix and a crash loses none.
pub struct LogFile {
    file: Mutex<Appender>,
    /// What the lines are numbered by, such as "game".
    unit: &'static str,
    has_failed: AtomicBool,
}

impl LogFile {
    pub fn open(path: Option<&Path>, unit: &'static str) -> Result<Option<Arc<dyn LineSink>>> {
        let Some(path) = path else { return Ok(None) };
        let file = Mutex::new(Appender::open_log(path, LOG_FILE)?);
        Ok(Some(Arc::new(Self { file, unit, has_failed: false.into() })))
    }
}

impl LineSink for LogFile {
    fn record(&self, game: u64, engine: &str, direction: Direction, line: &str) {
        let time = humantime::format_rfc3339_millis(SystemTime::now());
        let line = format!("{time} {} {game} {engine} {direction} {line}\n", self.unit);
        if let Err(error) = lock(&self.file).append(line.as_bytes())
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            remark(format!("warning: lines are missing from the log: {error}"));
        }
    }
}
