//! An engine as a child process. Every wait on it has a deadline and a bound on memory.

mod launch;
mod stderr;

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use launch::{OwnCommand, program_file};
use stderr::StderrDrain;

use super::ending::{EngineError, Termination};
use super::player::Launch;
use super::spec::Protocol;
use super::stop::MatchStop;
use super::traffic::{Direction, IoLog};
use crate::os::process::{self, PipeReader, PipeWriter, Process};
use crate::text::excerpt;

/// How often a waiting runner checks its deadline and the stop flag.
pub const TICK: Duration = Duration::from_millis(50);
/// More than this on stdout or on stderr, for one answer, is a flood.
const FLOOD_BYTES: usize = 4 << 20;
/// How long a program gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(300);

pub struct Child {
    io_log: IoLog,
    process: Process,
    input: PipeWriter,
    /// `None` for an engine that speaks on a socket. Its stdout is drained with its stderr.
    output: Option<BufReader<PipeReader>>,
    /// The start of a line whose end is still to come.
    partial: Vec<u8>,
    /// Bytes read from `output` since the engine was last sent anything.
    printed: usize,
    stderr: Arc<StderrDrain>,
    stop: MatchStop,
}

impl Child {
    pub fn start(
        Launch { spec, stop, io_log, .. }: &Launch,
        arguments: &[String],
    ) -> Result<Self, EngineError> {
        let fatal = |error: io::Error| EngineError::Fatal(launch::explain(spec, &error));
        let mut command = launch::command(spec)?;
        let (stderr_reader, stderr) = io::pipe().map_err(fatal)?;
        let stdout = match spec.protocol {
            Protocol::Dxp => stderr.try_clone().map_err(fatal)?.into(),
            _ => Stdio::piped(),
        };
        command.args(arguments).stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let mut process = Process::start(&mut command).map_err(fatal)?;
        let input = process.child.stdin.take().expect("stdin is piped");
        Ok(Self {
            input: process::non_blocking(input).map_err(fatal)?,
            output: process.child.stdout.take().map(PipeReader::new).map(BufReader::new),
            process,
            partial: Vec::new(),
            printed: 0,
            stderr: StderrDrain::start(stderr_reader, io_log.clone()),
            io_log: io_log.clone(),
            stop: MatchStop::clone(stop),
        })
    }

    /// Sends whole lines, each ending in a line feed.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), EngineError> {
        self.io_log.record(Direction::Sent, lines);
        self.reset_output_count();
        let mut unsent = lines.as_bytes();
        while !unsent.is_empty() {
            match self.input.write(unsent) {
                Ok(length) => unsent = &unsent[length..],
                Err(error) if is_transient(&error) => {
                    self.keep_waiting(deadline)?;
                    sleep(Duration::from_micros(200));
                }
                Err(_) => return Err(self.crash("it closed its input")),
            }
        }
        Ok(())
    }

    /// The next line, without the blanks around it.
    pub fn read_line(&mut self, deadline: Instant) -> Result<String, EngineError> {
        loop {
            self.keep_waiting(deadline)?;
            if let Some(line) = self.poll_line(TICK)? {
                return Ok(line);
            }
        }
    }

    /// Waits this long at most for output, and gives the line that it completes, if any.
    pub fn poll_line(&mut self, wait: Duration) -> Result<Option<String>, EngineError> {
        self.check_flood()?;
        let output = self.output.as_mut().expect("only an engine on pipes is read");
        output.get_mut().timeout = wait;
        match output.fill_buf() {
            Ok(bytes @ [_, ..]) => {
                let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |at| at + 1);
                self.partial.extend_from_slice(&bytes[..length]);
                output.consume(length);
                self.printed += length;
            }
            // Describing a crash takes time, so a poll without a wait leaves it to the next read.
            Err(error) if is_transient(&error) && !wait.is_zero() => self.check_alive()?,
            _ if wait.is_zero() => {}
            _ => return Err(self.crash("it closed its output")),
        }
        if !self.partial.ends_with(b"\n") {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&self.partial);
        let line = line.trim_start_matches('\u{feff}').trim().to_owned();
        self.partial.clear();
        self.io_log.record(Direction::Received, &line);
        Ok(Some(line))
    }

    /// Starts the count of output for a new answer.
    pub fn reset_output_count(&mut self) {
        self.printed = 0;
        self.stderr.reset_output_count();
    }

    /// Fails on a flood, a stopped match or a missed deadline.
    pub fn keep_waiting(&self, deadline: Instant) -> Result<(), EngineError> {
        self.check_flood()?;
        self.stop.check_until(deadline)
    }

    fn check_flood(&self) -> Result<(), EngineError> {
        let drained = if self.output.is_some() { "stderr" } else { "stdout and stderr" };
        for (stream, bytes) in [("stdout", self.printed), (drained, self.stderr.bytes())] {
            if bytes > FLOOD_BYTES {
                let size = FLOOD_BYTES >> 20;
                return Err(
                    Termination::Flood.because(format!("it wrote over {size} MiB to {stream}"))
                );
            }
        }
        Ok(())
    }

    /// Notices a death that closed no pipe. A launcher may exit with success and leave the engine.
    pub fn check_alive(&mut self) -> Result<(), EngineError> {
        match self.process.child.try_wait() {
            Ok(Some(status)) if !status.success() => Err(self.crash("it died")),
            _ => Ok(()),
        }
    }

    /// Describes a crash by how the program ended or, if it still runs, by the symptom.
    pub fn crash(&mut self, symptom: &str) -> EngineError {
        let ending = self.await_exit().map(|status| format!("it ended with {status}"));
        within_grace(|| self.stderr.has_ended().then_some(()));
        // A job scheduler signals every process in turn, and the runner may be next.
        sleep(Duration::from_millis(10));
        let last_line = self.stderr.last_line().map(|line| format!(" after: {}", excerpt(&line)));
        let detail = ending.unwrap_or(symptom.into()) + &last_line.unwrap_or_default();
        Termination::Crash.because(detail)
    }

    /// Sends the last line, without waiting for a program that no longer reads.
    pub fn say_quit(&mut self, line: &str) {
        self.io_log.record(Direction::Sent, line);
        let _ = self.input.write(line.as_bytes());
    }

    /// Gives the program a moment to exit by itself.
    pub fn await_exit(&mut self) -> Option<ExitStatus> {
        within_grace(|| self.process.child.try_wait().ok().flatten())
    }
}

fn within_grace<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + EXIT_GRACE;
    loop {
        match poll() {
            None if Instant::now() < deadline => sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
