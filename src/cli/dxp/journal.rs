//! Each game goes to the PDN file and gets a line on stdout.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow};

use crate::files::{FileError, FileFault};
use crate::os::files;
use crate::pdn::{PDN_FILE, date};
use crate::protocol::dxp::Finished;
use crate::types::{GameResult, Side};

pub struct Journal {
    path: PathBuf,
    /// Kept open, so that the reader of a pipe does not see its end before the first game.
    _file: File,
    wins: u32,
    draws: u32,
    losses: u32,
    undecided: u32,
    unsaved: u32,
}

/// A reader of stdout that has gone is no reason to stop playing.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn warn(fault: impl Display) {
    let _ = writeln!(io::stderr(), "error: {fault}");
}

impl Journal {
    /// Fails now if no game could be saved later.
    pub fn open(chosen: Option<PathBuf>) -> Result<Self> {
        let path = chosen.map_or_else(default_path, Ok)?;
        files::check_output(&path, PDN_FILE)?;
        let _file = append(&path, "")?;
        Ok(Self { path, _file, wins: 0, draws: 0, losses: 0, undecided: 0, unsaved: 0 })
    }

    pub fn announce(&self) {
        say(format_args!("saving games to {}", self.path.display()));
    }

    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses + self.undecided
    }

    pub fn record(&mut self, game: Finished) {
        let Finished { mut pdn, own_side, outcome, cause, plies, used: [own, other] } = game;
        let (count, result) = match outcome {
            None => (&mut self.undecided, "undecided"),
            Some(GameResult::Draw) => (&mut self.draws, "draw"),
            Some(result) if result == GameResult::win(own_side) => (&mut self.wins, "win"),
            Some(_) => (&mut self.losses, "loss"),
        };
        *count += 1;
        pdn.set_tag("Date", &date(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()));
        pdn.set_tag("Round", &self.games().to_string());
        if let Err(error) = append(&self.path, &pdn.to_string()) {
            self.unsaved += 1;
            warn(format_args!("{error}. The game was:\n{pdn}"));
        }
        say(format_args!(
            "game {}: {result} as {} against {} ({cause}), {plies} plies, {:.2} s against {:.2} s",
            self.games(),
            if own_side == Side::First { "White" } else { "Black" },
            pdn.player(!own_side).unwrap_or_default(),
            own.as_secs_f64(),
            other.as_secs_f64(),
        ));
    }

    pub fn close(self) -> Result<()> {
        let Self { wins, draws, losses, undecided, unsaved, .. } = self;
        let games = self.games();
        say(format_args!(
            "games {games} wins {wins} draws {draws} losses {losses} undecided {undecided}"
        ));
        match unsaved {
            0 => Ok(()),
            _ => Err(anyhow!("{unsaved} of the games are not in {}", self.path.display())),
        }
    }
}

fn default_path() -> Result<PathBuf> {
    let folder = files::data_folder().context("there is no data folder: name a file with --pdn")?;
    files::create_folder(&folder)?;
    Ok(folder.join("dxp.pdn"))
}

/// No other copy of the game exists, so this waits for the disk.
fn append(path: &Path, text: &str) -> Result<File, FileError> {
    let file = files::append_text(path, "\n\n", text.as_bytes())?;
    let stored = if path.is_file() { file.sync_data() } else { Ok(()) };
    stored.map(|()| file).map_err(|error| FileFault::Unwritable(error).at(path))
}
