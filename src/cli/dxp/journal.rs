//! Each game goes to the PDN file and gets a line on stdout.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail};

use crate::error::remark;
use crate::files::{FileError, FileFault};
use crate::os::files::{self, PdnAppender, say};
use crate::pdn::date;
use crate::protocol::dxp::Finished;
use crate::types::{GameResult, Side};

pub struct Journal {
    file: PdnAppender,
    wins: u32,
    draws: u32,
    losses: u32,
    undecided: u32,
    unsaved: u32,
}

pub fn warn(fault: impl Display) {
    remark(format!("error: {fault}"));
}

impl Journal {
    /// Fails now if no game under this `name` could be saved later.
    pub fn open(chosen: Option<PathBuf>, force: bool, name: &str) -> Result<Self> {
        let file = match chosen {
            Some(path) => PdnAppender::open(&path, force)?,
            None => open_default()?,
        };
        file.check(name)?;
        Ok(Self { file, wins: 0, draws: 0, losses: 0, undecided: 0, unsaved: 0 })
    }

    pub fn announce(&self) {
        say(format_args!("saving games to {}", self.file.path().display()));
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
        if let Err(error) = store(&mut self.file, &pdn.to_string()) {
            self.unsaved += 1;
            let spare = open_default().ok();
            match spare.and_then(|mut file| store(&mut file, &pdn.to_string()).ok().and(Some(file)))
            {
                Some(file) => {
                    warn(format_args!("{error}. The game is in {}", file.path().display()))
                }
                None => warn(format_args!("{error}. The game was:\n{pdn}")),
            }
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
        if unsaved > 0 {
            bail!("{unsaved} of the games are not in {}", self.file.path().display());
        }
        Ok(())
    }
}

/// `dxp.pdn` in the data folder, or `dxp-2.pdn` and so on while other runs are writing to those.
fn open_default() -> Result<PdnAppender> {
    let folder = files::data_folder().context("there is no data folder: name a file with --pdn")?;
    files::create_folder(&folder)?;
    let (mut name, mut number) = ("dxp.pdn".to_owned(), 1);
    loop {
        match PdnAppender::open(&folder.join(name), false) {
            Err(FileError { fault: FileFault::Locked | FileFault::Occupied { .. }, .. }) => {}
            opened => return Ok(opened?),
        }
        number += 1;
        name = format!("dxp-{number}.pdn");
    }
}

/// No other copy of the game exists, so this waits for the disk.
fn store(file: &mut PdnAppender, game: &str) -> Result<(), FileError> {
    file.add(game)?;
    file.sync()
}
