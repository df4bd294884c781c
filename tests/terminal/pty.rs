//! The binary in a real pseudo-terminal, with a screen to look at.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::common::BINARY;

/// Only a hang takes this long, even on a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Pty {
    /// Runs in `home`, which is also the data folder, on 80 columns and 24 rows.
    pub fn start(home: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_program(BINARY, home, arguments, environment)
    }

    /// The same, as if on a disk that is full once a file has 1 KiB.
    pub fn start_on_full_disk(home: &Path, arguments: &[&str]) -> Self {
        let shell = ["-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" \"$@\"", BINARY];
        Self::start_program("sh", home, &[&shell, arguments].concat(), &[])
    }

    fn start_program(
        program: &str,
        home: &Path,
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home);
        command.env("DAMIER_HOME", home);
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "RUST_LOG"].iter().for_each(|name| command.env_remove(name));
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { child, master: pair.master, parser: vt100::Parser::default(), keyboard, output }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.parser.process(b"\x1b[2J");
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, is_there: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !is_there(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => panic!("{error}, and the screen shows:\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(|pty| pty.text().contains(words))
    }

    /// Waits for the program to end, and tells whether it succeeded.
    pub fn ends_well(&mut self) -> bool {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().success(),
                Err(RecvTimeoutError::Timeout) => panic!("it still runs:\n{}", self.text()),
            }
        }
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        // SAFETY: `kill` takes no pointer, and the child has not been reaped, so the id is its own.
        unsafe { libc::kill(self.child.process_id().unwrap() as i32, signal) };
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.signal(libc::SIGKILL).child.wait();
        }
    }
}
