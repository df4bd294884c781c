//! The review of games, puzzles, diagrams and sheets: through the program, and through the library.

mod analyse;
#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;
mod diagrams;
mod library;
mod puzzles;
mod saving;

use std::fs;

use tempfile::TempDir;

/// White's second move loses a man to the oldest shot of all.
const SHOT: &str = "1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26";

/// A new folder in which the program runs.
struct Folder(TempDir);

impl Folder {
    /// With this text as `games.pdn`.
    fn with(games: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pdn", games);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The exit status, stdout and stderr. The command is split at blanks, and `more` is not.
    fn run(&self, command: &str, more: &[&str]) -> (i32, String, String) {
        let mut program = common::damier(&Vec::from_iter(command.split(' ')));
        let output = program.args(more).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// Stdout and then stderr of a command that must succeed.
    fn succeed(&self, command: &str) -> String {
        let (status, stdout, stderr) = self.run(command, &[]);
        assert_eq!(status, 0, "{command}: {stderr}");
        stdout + &stderr
    }

    /// Checks that a command fails with this status, and says these words.
    fn refuses(&self, command: &str, status: i32, words: &str) {
        let (found, _, stderr) = self.run(command, &[]);
        assert!(found == status && stderr.contains(words), "{command}: {found} {stderr}");
    }
}
