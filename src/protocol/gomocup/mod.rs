//! Gomocup: the protocol of gomoku's GUIs and tournaments, which calls an engine a *brain*.
//!
//! The brain keeps the board itself, and adds its own moves to it. So commands are served in order
//! beside the engine, and not as a session's requests.

mod board;
mod brain;
mod command;
mod settings;
mod swap2;

use std::io::{self, Write};
use std::time::Instant;

pub use brain::Brain;
pub use command::{Command, CommandReader, Point};
pub use settings::rule_number;

use super::transport::InputLine;
use crate::engine::{Engine, Stop};
use crate::workers;

/// How far a script may run ahead of the brain.
const MAX_WAITING: usize = 4096;

/// Whether a client that opens with this line speaks Gomocup.
pub fn is_first_line(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    ["START", "RECTSTART", "ABOUT", "INFO"].iter().any(|word| word.eq_ignore_ascii_case(first))
}

/// A brain on a thread of its own, so that `YXSTOP` and `END` are heard during a search.
pub struct Server {
    reader: CommandReader,
    /// Ends every search that has been asked for so far.
    stop: Stop,
    commands: std::sync::mpsc::SyncSender<(Command, Instant, Stop)>,
    thread: std::thread::JoinHandle<()>,
}

impl Server {
    pub fn start(engine: Engine, mut output: impl Write + Send + 'static) -> io::Result<Self> {
        let (commands, queue) = std::sync::mpsc::sync_channel(MAX_WAITING);
        let thread = workers::spawn(move || {
            let mut brain = Brain::new(engine);
            for (command, arrived, stop) in queue {
                let lines = brain.serve(command, arrived, &stop);
                let text = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
                log::trace!("sent {text:?}");
                if output.write_all(text.as_bytes()).and_then(|()| output.flush()).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { reader: CommandReader::default(), stop: Stop::default(), commands, thread })
    }

    /// Tells whether more lines are welcome.
    pub fn send(&mut self, line: &InputLine) -> bool {
        match self.reader.read(line) {
            None => true,
            Some(command @ (Command::Stop | Command::End)) => {
                std::mem::take(&mut self.stop).stop();
                command == Command::Stop
            }
            Some(command) => {
                self.commands.send((command, Instant::now(), self.stop.clone())).is_ok()
            }
        }
    }

    /// Waits for the answers that are still due.
    pub fn finish(self) {
        drop(self.commands);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}
