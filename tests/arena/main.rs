//! `damier match`, `merge`, `suite` and `check-engine`, through the binary. `mock.sh` plays the
//! engines that misbehave.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod check;
mod dxp;
mod faults;
mod files;
mod openings;
mod play;
mod pondering;
mod repeats;
mod resuming;
mod suite;
mod tournament;
mod tuning;
mod watching;

use std::fs;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const RANDOM: &str = "option.Strategy=random option.Hash=1";
/// Tic-tac-toe from the empty board, where no limit matters.
const QUICK: &str = "--game tictactoe --random-plies 0 --nodes 1";

/// An empty folder in which commands are run.
struct Folder(TempDir);

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// The SPEC of a mock engine. What it is sent goes to the file `heard`.
fn mock(habit: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/mock.sh");
    format!("name=mock cmd=sh arg='{script}' arg={habit} arg=heard")
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, words: &str, engines: &[&str]) -> Command {
        let mut command = common::damier(&words.split_whitespace().collect::<Vec<_>>());
        command.args(engines.iter().flat_map(|engine| ["--engine", engine])).current_dir(&self.0);
        command
    }

    fn run(&self, words: &str, engines: &[&str]) -> Run {
        let output = self.command(words, engines).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        // Whether a line of progress comes depends on the machine's load.
        let stderr = stderr.split_inclusive('\n').filter(|line| !line.contains(" games after "));
        Run { status: output.status.code(), stdout, stderr: stderr.collect() }
    }

    fn play(&self, engines: &[&str], flags: &str) -> Run {
        self.run(&format!("match {flags}"), engines)
    }

    fn merge(&self, words: &str) -> Run {
        self.run(&format!("merge {words}"), &[])
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Writes a shell script, and gives the SPEC that runs it.
    fn script(&self, name: &str, body: &str) -> String {
        self.write(name, body);
        format!("name={name} cmd=sh arg={name}")
    }

    fn keep_lines(&self, name: &str, count: usize) {
        self.write(name, self.read(name).split_inclusive('\n').take(count).collect::<String>());
    }

    /// Waits until a running command has written this.
    fn await_text(&self, name: &str, wanted: &str) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.read(name).contains(wanted) {
            assert!(Instant::now() < deadline, "{wanted:?} never came in {name}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// The lines of a result file, in the order of the games' numbers.
    fn games(&self, name: &str) -> Vec<Value> {
        let parse = |line| serde_json::from_str::<Value>(line).unwrap();
        let mut games: Vec<_> = self.read(name).lines().map(parse).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

impl Run {
    /// The last line of a run that must have succeeded.
    #[track_caller]
    fn result(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.lines().last().unwrap()
    }

    /// The last line without its Elo.
    #[track_caller]
    fn score(&self) -> &str {
        self.result().split(" elo ").next().unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, cause: &str) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(self.stderr.contains(cause), "{cause:?} is not in: {}", self.stderr);
    }
}

fn signal(process: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn text<'a>(game: &'a Value, field: &str) -> &'a str {
    game[field].as_str().unwrap_or_default()
}
