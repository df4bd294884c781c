//! Where every finished game goes: the files, the standings and the progress bar.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::builds::KnownBuilds;
use super::config::MatchConfig;
use super::pdn::PdnFile;
use super::report::{self, StandingsReport};
use super::results::{FORMAT, GameLog, MatchIdentity, ResultFile, ResultLine};
use super::resume::EarlierGames;
use super::schedule::ScheduledGame;
use super::standings::Standings;
use super::{MatchSummary, remark};
use crate::arena::shard::Shard;
use crate::os::progress;
use crate::text::printable;
use crate::types::GameResult;

pub struct MatchRecorder {
    settings: MatchIdentity,
    shard: Shard,
    event: Option<String>,
    standings: Standings,
    pub builds_seen: KnownBuilds,
    out: Option<ResultFile>,
    pdn: Option<PdnFile>,
    /// The results file, if it had games that the PDN may lack.
    resumed: Option<PathBuf>,
    games: u64,
    games_left: u64,
    /// The games that were left when this run began.
    games_to_play: u64,
    bar: ProgressBar,
}

impl MatchRecorder {
    /// Opens the match's files, and reads the games of earlier runs from them.
    pub fn open(config: &MatchConfig, settings: MatchIdentity) -> Result<(Self, EarlierGames)> {
        let shard = config.shard;
        let mut standings = Standings::new(config.game, &settings, shard.count == 1);
        let mut builds_seen = KnownBuilds::new(&settings, config.allows_changes);
        let open_pdn = |path| PdnFile::open(path, &settings, config.event.as_deref(), config.force);
        let pdn = config.pdn.as_deref().map(open_pdn).transpose()?;
        let mut earlier = EarlierGames::new(&settings, shard);
        let mut resume = |entry: ResultLine| {
            if let Some(scheduled) = earlier.add(&entry)? {
                builds_seen.check_players(scheduled, &entry.played)?;
                standings.add(scheduled, &entry.played);
            }
            Ok(())
        };
        let out = config
            .out
            .as_deref()
            .map(|path| ResultFile::open(path, config.force, &mut resume))
            .transpose()?;
        let (games, done) = (standings.schedule.share_size(shard), earlier.games());
        let games_left = games.saturating_sub(done);
        let recorder = Self {
            settings,
            shard,
            event: config.event.clone(),
            standings,
            builds_seen,
            out,
            pdn,
            resumed: config.out.clone().filter(|_| done > 0),
            games,
            games_left,
            games_to_play: games_left,
            bar: ProgressBar::hidden(),
        };
        Ok((recorder, earlier))
    }

    /// Adds to the PDN what it lacks of the earlier games, and shows the bar.
    pub fn begin(&mut self) -> Result<()> {
        let done = self.games - self.games_left;
        if let Some(out) = &self.resumed {
            remark(format!("resuming: {done} of {} games are already played", self.games));
            self.pdn.iter_mut().try_for_each(|pdn| pdn.restore(&[out]))?;
        }
        self.bar = progress::bar(self.games).with_position(done);
        self.bar.reset_eta();
        self.show_progress();
        Ok(())
    }

    pub fn games_left(&self) -> u64 {
        if self.standings.accepted.is_some() { 0 } else { self.games_left }
    }

    fn show_progress(&self) {
        if !self.bar.is_hidden() {
            self.bar.set_message(report::progress(&self.standings));
        }
    }

    /// The progress as a line of text, unless the bar shows it.
    pub fn progress_line(&self) -> Option<String> {
        let (done, elapsed) = (self.games - self.games_left, self.bar.elapsed().as_secs());
        let span = |seconds| humantime::format_duration(Duration::from_secs(seconds));
        let left = elapsed
            .saturating_mul(self.games_left)
            .checked_div(self.games_to_play - self.games_left);
        let left = left.map(|seconds| format!(", {} left", span(seconds))).unwrap_or_default();
        let score = report::progress(&self.standings);
        (self.bar.is_hidden())
            .then(|| format!("{done}/{} games after {}{left}: {score}", self.games, span(elapsed)))
    }

    pub fn say(&self, text: String) {
        self.bar.suspend(|| remark(text));
    }

    pub fn add_game(&mut self, scheduled: ScheduledGame, played: GameLog) -> Result<()> {
        self.builds_seen.check_players(scheduled, &played)?;
        let [p1, p2] = scheduled.engines.map(|engine| self.settings.engines[engine].name.clone());
        let (game, shard, settings) = (scheduled.number, self.shard, self.settings.clone());
        let event = self.event.clone();
        let entry = ResultLine { format: FORMAT, game, p1, p2, played, shard, settings, event };
        // The result file comes first, because a resumed match can mend the PDN from it.
        self.out.iter_mut().try_for_each(|out| out.append(&entry))?;
        self.standings.add(scheduled, &entry.played);
        self.games_left -= 1;
        self.pdn.iter_mut().try_for_each(|pdn| pdn.append(&entry))?;
        let GameLog { result, reason, detail, .. } = &entry.played;
        if reason.is_fault() {
            let loser = printable(if *result == GameResult::FirstPlayerWins {
                &entry.p2
            } else {
                &entry.p1
            });
            self.say(format!("game {game}: {loser} loses by {}: {detail}", reason.words()));
        }
        self.bar.inc(1);
        self.show_progress();
        Ok(())
    }

    pub fn close(self, failure: Option<anyhow::Error>) -> MatchSummary {
        self.bar.finish_and_clear();
        let left = self.games_left();
        let advice = if self.out.is_some() { "; the same command resumes" } else { "" };
        let interruption = (left > 0).then(|| format!("stopped with {left} games to go{advice}"));
        let report =
            StandingsReport { settings: &self.settings, standings: &self.standings }.to_string();
        MatchSummary { report, failure: failure.or(interruption.map(anyhow::Error::msg)) }
    }
}
