//! Drives the real binary from outside.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_damier");
pub const ERROR: &str = "info string error: ";

/// Only a hang takes this long, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// The binary, with a data folder that is not the user's and with logging off.
pub fn damier(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    let home = concat!(env!("CARGO_TARGET_TMPDIR"), "/home");
    command.args(arguments).env("DAMIER_HOME", home).env_remove("RUST_LOG");
    // Tests that were started in the background would pass on a Ctrl-C that is ignored.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

/// Runs the binary to its end on the given input.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = damier(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may rightly exit before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// The lines on stdout of a run that must succeed.
pub fn lines(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let output = run(arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

/// A running engine. Every line that it prints is checked for trailing blanks.
pub struct Engine {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child =
            damier(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut lines = stdout.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8(line).unwrap()))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    /// Sends one or more lines in a single write, adding the last line ending.
    pub fn send(&mut self, text: &str) {
        self.write(format!("{text}\n").as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn next(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => {
                assert_eq!(line, line.trim_end(), "a trailing blank");
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
        }
    }

    pub fn line(&mut self) -> String {
        self.next().expect("the engine has exited")
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut seen = vec![self.line()];
        while !seen[seen.len() - 1].starts_with(prefix) {
            seen.push(self.line());
        }
        seen
    }

    /// Sends lines, and returns all that is printed before `readyok`.
    pub fn sync(&mut self, text: &str) -> Vec<String> {
        self.send(&format!("{text}\nisready"));
        let mut said = self.until("readyok");
        said.pop();
        said
    }

    /// What follows `response`.
    pub fn query(&mut self, question: &str) -> String {
        self.send(&format!("query {question}"));
        self.until("response").pop().unwrap()["response".len()..].trim().to_string()
    }

    /// Sends lines, and returns what follows the next `bestmove`.
    pub fn best(&mut self, text: &str) -> String {
        self.send(text);
        self.until("bestmove").pop().unwrap()["bestmove ".len()..].to_string()
    }

    /// Ends the input, and returns the lines still to come and the exit status.
    pub fn close(mut self) -> (Vec<String>, ExitStatus) {
        self.stdin = None;
        (std::iter::from_fn(|| self.next()).collect(), self.child.wait().unwrap())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Each test crate compiles this module by itself, and this shows it that the whole of it works.
#[test]
fn the_harness_drives_the_binary() {
    assert!(lines(&[], "nonsense")[0].starts_with(ERROR));
    let mut engine = Engine::start(&["--game", "rps"]);
    assert!(engine.sync("r").is_empty());
    assert_eq!(engine.query("p1turn"), "false");
    assert_eq!(engine.best("go searchmoves p"), "p");
    assert!(engine.close().1.success());
}
