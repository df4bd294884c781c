//! Adds up the result files of a match's shards.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::builds::KnownBuilds;
use super::pdn::PdnFile;
use super::report::StandingsReport;
use super::results::{self, MatchIdentity, ResultLine};
use super::standings::Standings;
use super::{MatchSummary, remark};
use crate::arena::shard::Shard;
use crate::os::files::check_distinct;
use crate::text::printable_path;
use crate::types::GameResult;

/// The most shards that a message lists.
const LISTED_SHARDS: usize = 20;

struct Merger {
    settings: MatchIdentity,
    standings: Standings,
    builds_seen: KnownBuilds,
    event: Option<String>,
    shard_count: u64,
    results: HashMap<u64, GameResult>,
    games_by_shard: HashMap<u64, u64>,
}

pub struct MergeConfig {
    pub files: Vec<PathBuf>,
    pub pdn: Option<PathBuf>,
    /// Whether to replace a `pdn` file that is no PDN.
    pub force: bool,
    /// Whether missing games are no failure.
    pub is_partial: bool,
    /// Whether different builds may count as one engine.
    pub allows_changes: bool,
}

pub fn merge(config: &MergeConfig) -> Result<MatchSummary> {
    let files: Vec<&Path> = config.files.iter().map(PathBuf::as_path).collect();
    let pdn = config.pdn.as_deref();
    check_distinct(&[("--pdn", pdn)], &files).map_err(anyhow::Error::msg)?;
    if let Some(stream) =
        files.iter().find(|file| pdn.is_some() && file.exists() && !file.is_file())
    {
        bail!("{} is no plain file, and --pdn reads it twice", printable_path(stream));
    }
    let mut merger: Option<Merger> = None;
    for file in &files {
        results::read(file, true, &mut |entry| {
            let merger = match &mut merger {
                Some(merger) => merger,
                None => merger.insert(Merger::new(&entry, config.allows_changes)?),
            };
            merger.add(&entry)
        })?;
    }
    let merger = merger.context("the files hold no games")?;
    if let Some(gaps) = merger.gaps() {
        if !config.is_partial {
            bail!("{gaps}; --partial adds up the games that are there");
        }
        remark(format!("warning: {gaps}"));
    }
    if let Some(path) = pdn {
        PdnFile::open(path, &merger.settings, merger.event.as_deref(), config.force)?
            .restore(&files)?;
    }
    let report =
        StandingsReport { settings: &merger.settings, standings: &merger.standings }.to_string();
    Ok(MatchSummary { report, failure: None })
}

impl Merger {
    fn new(first: &ResultLine, allows_changes: bool) -> Result<Self> {
        Ok(Self {
            settings: first.settings.clone(),
            standings: Standings::new(first.settings.game.parse()?, &first.settings, true),
            builds_seen: KnownBuilds::new(&first.settings, allows_changes),
            event: first.event.clone(),
            shard_count: first.shard.count,
            results: HashMap::new(),
            games_by_shard: HashMap::new(),
        })
    }

    fn add(&mut self, entry: &ResultLine) -> Result<()> {
        self.settings.expect(&entry.settings)?;
        if entry.shard.count != self.shard_count {
            let (shard, count) = (entry.shard, self.shard_count);
            bail!("this is shard {shard}, but the others are shards of {count}");
        }
        self.settings.games = self.settings.games.max(entry.settings.games);
        let scheduled = entry.scheduled_game()?;
        self.builds_seen.check_players(scheduled, &entry.played)?;
        match self.results.insert(scheduled.number, entry.played.result) {
            None => {
                *self.games_by_shard.entry(entry.shard.number).or_default() += 1;
                self.standings.add(scheduled, &entry.played);
                Ok(())
            }
            Some(earlier) if earlier == entry.played.result => Ok(()),
            Some(_) => Err(anyhow!("game {} is there twice, with different results", entry.game)),
        }
    }

    /// Names the shards that are missing or unfinished.
    fn gaps(&self) -> Option<String> {
        if self.standings.accepted.is_some() {
            return None;
        }
        let shards = (1..=self.shard_count).map(|number| Shard { number, count: self.shard_count });
        let schedule = self.settings.schedule();
        let sized = shards.map(|shard| (shard, schedule.share_size(shard)));
        let gap = |(shard, size): (Shard, u64)| match self.games_by_shard.get(&shard.number) {
            None => Some(format!("shard {shard} is missing")),
            Some(&found) => {
                (found < size).then(|| format!("shard {shard} has {found} of {size} games"))
            }
        };
        let mut gaps = sized.take_while(|&(_, size)| size > 0).filter_map(gap);
        let listed: Vec<_> = gaps.by_ref().take(LISTED_SHARDS).collect();
        let more = if gaps.next().is_some() { ", and more" } else { "" };
        (!listed.is_empty()).then(|| listed.join(", ") + more)
    }
}
