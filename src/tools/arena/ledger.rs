//! Where every finished game goes: the files, the standings and the progress bar.

use std::collections::HashSet;

use indicatif::ProgressBar;

use super::Conclusion;
use super::config::MatchConfig;
use super::pdn::PdnFile;
use super::report::{self, StandingsReport};
use super::results::{FORMAT, GameLog, MatchIdentity, ResultFile, ResultLine};
use super::schedule::Fixture;
use super::standings::Standings;
use crate::error::Failure;
use crate::game::{Outcome, Side};
use crate::text::printable;
use crate::tools::progress;
use crate::tools::shard::Shard;

pub struct Ledger {
    settings: MatchIdentity,
    shard: Shard,
    standings: Standings,
    out: Option<ResultFile>,
    pdn: Option<PdnFile>,
    games_left: u64,
    bar: ProgressBar,
}

impl Ledger {
    /// Also gives the numbers of the games that an earlier run finished.
    pub fn open(
        config: &MatchConfig,
        settings: MatchIdentity,
    ) -> Result<(Self, HashSet<u64>), Failure> {
        let shard = config.shard;
        let mut standings = Standings::new(&settings, shard.count == 1);
        let mut pdn = config.pdn.as_deref().map(PdnFile::open).transpose()?;
        let mut finished = HashSet::new();
        let mut resume = |entry: ResultLine| {
            settings.expect(&entry.settings)?;
            if entry.shard != shard {
                let found = entry.shard;
                return Err(
                    format!("this is shard {found}, not {shard}; each needs its own file").into()
                );
            }
            if finished.insert(entry.game) {
                standings.add(&entry)?;
                pdn.iter_mut().try_for_each(|pdn| pdn.restore(&entry))?;
            }
            Ok(())
        };
        let out =
            config.out.as_deref().map(|path| ResultFile::open(path, &mut resume)).transpose()?;
        let (games, done) = (standings.schedule.share_size(shard), finished.len() as u64);
        if done > 0 {
            eprintln!("resuming: {done} of {games} games are already played");
        }
        let bar = progress::bar(games).with_position(done);
        bar.reset_eta();
        let games_left = games.saturating_sub(done);
        Ok((Self { settings, shard, standings, out, pdn, games_left, bar }, finished))
    }

    pub fn games_left(&self) -> u64 {
        if self.standings.verdict.is_some() { 0 } else { self.games_left }
    }

    pub fn show_progress(&self) {
        if !self.bar.is_hidden() {
            self.bar.set_message(report::progress(&self.standings));
        }
    }

    pub fn enter(&mut self, fixture: Fixture, played: GameLog) -> Result<(), Failure> {
        let [p1, p2] = fixture.engines.map(|engine| self.settings.engines[engine].name.clone());
        let (game, shard, settings) = (fixture.number, self.shard, self.settings.clone());
        let entry = ResultLine { format: FORMAT, game, p1, p2, played, shard, settings };
        // The result file comes first, because a resumed match can mend the PDN from it.
        self.out.iter_mut().try_for_each(|out| out.append(&entry))?;
        self.standings.add(&entry)?;
        self.games_left -= 1;
        self.pdn.iter_mut().try_for_each(|pdn| pdn.append(&entry))?;
        let GameLog { result, reason, detail, .. } = &entry.played;
        if reason.is_fault() {
            let loser =
                printable(if *result == Outcome::Win(Side::First) { &entry.p2 } else { &entry.p1 });
            let reason = reason.words();
            self.bar.suspend(|| eprintln!("game {game}: {loser} loses by {reason}: {detail}"));
        }
        self.bar.inc(1);
        self.show_progress();
        Ok(())
    }

    pub fn close(self, failure: Option<Failure>) -> Conclusion {
        self.bar.finish_and_clear();
        let left = self.games_left();
        let advice = if self.out.is_some() { "; the same command resumes" } else { "" };
        let interruption = (left > 0).then(|| format!("stopped with {left} games to go{advice}"));
        let report =
            StandingsReport { settings: &self.settings, standings: &self.standings }.to_string();
        Conclusion { report, shortfall: failure.or(interruption.map(Failure::from)) }
    }
}
