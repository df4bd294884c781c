//! An engine as a child process. Every wait on it has a deadline and a bound on memory.

mod chatter;
mod launch;
mod pipe;
mod warden;

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use chatter::Chatter;
use launch::Process;
pub use launch::program_file;
pub use pipe::TICK;

use super::ending::{EngineError, Termination};
use super::player::Launch;
use super::spec::Protocol;
use super::stop::MatchStop;
use super::traffic::{Direction, Tap};
use crate::text::excerpt;

/// More than this on stdout or on stderr, for one answer, is a flood.
const FLOOD_BYTES: usize = 4 << 20;
/// How long a program gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(300);

pub struct Child {
    tap: Tap,
    process: Process,
    input: pipe::Input,
    /// `None` for an engine that speaks on a socket. Its stdout counts as chatter.
    output: Option<BufReader<pipe::Output>>,
    /// The start of a line whose end is still to come.
    partial: Vec<u8>,
    /// Bytes read from `output` since the engine was last sent anything.
    printed: usize,
    chatter: Arc<Chatter>,
    stop: MatchStop,
}

impl Child {
    pub fn start(
        Launch { spec, stop, tap, .. }: &Launch,
        arguments: &[String],
    ) -> Result<Self, EngineError> {
        let fatal = |error: io::Error| EngineError::Fatal(launch::explain(spec, &error));
        let mut command = launch::command(spec)?;
        let (chatter, stderr) = io::pipe().map_err(fatal)?;
        let stdout = match spec.protocol {
            Protocol::Dxp => stderr.try_clone().map_err(fatal)?.into(),
            _ => Stdio::piped(),
        };
        command.args(arguments).stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let mut process = Process::start(&mut command).map_err(fatal)?;
        let input = process.child.stdin.take().expect("stdin is piped");
        Ok(Self {
            input: pipe::never_blocking(input),
            output: process.child.stdout.take().map(pipe::Output::new).map(BufReader::new),
            process,
            partial: Vec::new(),
            printed: 0,
            chatter: Chatter::drain(chatter, tap.clone()),
            tap: tap.clone(),
            stop: MatchStop::clone(stop),
        })
    }

    /// Sends whole lines, each ending in a line feed.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), EngineError> {
        self.tap.note(Direction::Sent, lines);
        self.count_afresh();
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
        output.get_mut().wait = wait;
        match output.fill_buf() {
            Ok(bytes @ [_, ..]) => {
                let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |at| at + 1);
                self.partial.extend_from_slice(&bytes[..length]);
                output.consume(length);
                self.printed += length;
            }
            // Describing a crash takes time, which whoever will not wait does not have.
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
        self.tap.note(Direction::Heard, &line);
        Ok(Some(line))
    }

    /// Starts the count of output for a new answer.
    pub fn count_afresh(&mut self) {
        self.printed = 0;
        self.chatter.count_afresh();
    }

    /// Fails if there is a reason to wait no longer.
    pub fn keep_waiting(&self, deadline: Instant) -> Result<(), EngineError> {
        self.check_flood()?;
        self.stop.check_until(deadline)
    }

    fn check_flood(&self) -> Result<(), EngineError> {
        let chatter_source = if self.output.is_some() { "stderr" } else { "stdout and stderr" };
        for (stream, bytes) in [("stdout", self.printed), (chatter_source, self.chatter.bytes())] {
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
        within_grace(|| self.chatter.has_ended().then_some(()));
        // A job scheduler signals every process in turn, and the runner may be next.
        sleep(Duration::from_millis(10));
        let last_words = self.chatter.last_line().map(|line| format!(" after: {}", excerpt(&line)));
        let detail = ending.unwrap_or(symptom.into()) + &last_words.unwrap_or_default();
        Termination::Crash.because(detail)
    }

    /// UGI and Hub have the same word.
    pub fn say_quit(&mut self) {
        self.tap.note(Direction::Sent, "quit");
        let _ = self.input.write(b"quit\n");
    }

    /// Gives the program a moment to exit by itself.
    pub fn await_exit(&mut self) -> Option<ExitStatus> {
        within_grace(|| self.process.child.try_wait().ok().flatten())
    }
}

fn within_grace<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + EXIT_GRACE;
    loop {
        match look() {
            None if Instant::now() < deadline => sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
