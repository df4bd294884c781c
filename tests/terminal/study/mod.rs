//! `damier study` on a screen of 80x24.

mod collection;
mod files;
mod journal;
mod moves;

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::pty::Pty;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
const ERASE: &str = "\x15";

/// A folder with `club.pdn` in it, which is also the data folder.
struct Home(TempDir);

impl Home {
    fn with(text: impl AsRef<[u8]>) -> Self {
        let home = Self(tempdir().unwrap());
        home.write("club.pdn", text);
        home
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Pty {
        let mut pty = Pty::start(self.0.path(), &Vec::from_iter(arguments.split_whitespace()), &[]);
        pty.until(|pty| ["quit", "cancel", "close"].iter().any(|key| pty.text().contains(key)));
        pty
    }

    fn study(&self, arguments: &str) -> Pty {
        self.run(&format!("study {arguments}"))
    }

    /// Saves to the same file, and gives its text on one line.
    fn saved_by(&self, pty: &mut Pty) -> String {
        pty.press("s\r").see("Saved club.pdn");
        self.read("club.pdn").replace('\n', " ")
    }
}

impl Pty {
    fn paste(&mut self, text: &str) -> &mut Self {
        self.press(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Clicks the first place at which the screen has these words.
    fn click_on(&mut self, words: &str) -> &mut Self {
        let text = self.see(words).text();
        let (row, line) = text.lines().enumerate().find(|(_, line)| line.contains(words)).unwrap();
        let column = line[..line.find(words).unwrap()].chars().count();
        self.press(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    #[track_caller]
    fn lose(&mut self, words: &str) -> &mut Self {
        self.until(|pty| !pty.text().contains(words))
    }
}
