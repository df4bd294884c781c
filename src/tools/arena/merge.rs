//! Adds up the result files of a match's shards.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Conclusion;
use super::pdn::PdnFile;
use super::report::StandingsReport;
use super::results::{self, MatchIdentity, ResultLine};
use super::standings::Standings;
use crate::error::Failure;
use crate::game::Outcome;
use crate::tools::shard::Shard;

/// The most shards that a message lists.
const LISTED_SHARDS: usize = 20;

struct Merger {
    settings: MatchIdentity,
    standings: Standings,
    shard_count: u64,
    results: HashMap<u64, Outcome>,
    games_by_shard: HashMap<u64, u64>,
}

/// With `is_partial`, missing games are no failure.
pub fn merge(
    files: &[PathBuf],
    pdn: Option<&Path>,
    is_partial: bool,
) -> Result<Conclusion, Failure> {
    let mut merger = None;
    for file in files {
        results::read(file, &mut |entry| {
            merger.get_or_insert_with(|| Merger::new(&entry)).add(&entry)
        })?;
    }
    let merger = merger.ok_or("the files hold no games")?;
    if let Some(gaps) = merger.gaps() {
        if !is_partial {
            return Err(format!("{gaps}; --partial adds up the games that are there").into());
        }
        eprintln!("warning: {gaps}");
    }
    if let Some(path) = pdn {
        write_pdn(files, path)?;
    }
    let report =
        StandingsReport { settings: &merger.settings, standings: &merger.standings }.to_string();
    Ok(Conclusion { report, shortfall: None })
}

fn write_pdn(files: &[PathBuf], path: &Path) -> Result<(), Failure> {
    let mut pdn = PdnFile::open(path)?;
    let mut written = HashSet::new();
    let mut write =
        |entry: ResultLine| if written.insert(entry.game) { pdn.restore(&entry) } else { Ok(()) };
    files.iter().try_for_each(|file| results::read(file, &mut write).map_err(Failure::from))
}

impl Merger {
    fn new(first: &ResultLine) -> Self {
        Self {
            settings: first.settings.clone(),
            standings: Standings::new(&first.settings, true),
            shard_count: first.shard.count,
            results: HashMap::new(),
            games_by_shard: HashMap::new(),
        }
    }

    fn add(&mut self, entry: &ResultLine) -> Result<(), Failure> {
        self.settings.expect(&entry.settings)?;
        if entry.shard.count != self.shard_count {
            let (shard, count) = (entry.shard, self.shard_count);
            return Err(
                format!("this is shard {shard}, but the others are shards of {count}").into()
            );
        }
        match self.results.insert(entry.game, entry.played.result) {
            None => {
                *self.games_by_shard.entry(entry.shard.number).or_default() += 1;
                self.standings.add(entry)
            }
            Some(earlier) if earlier == entry.played.result => Ok(()),
            Some(_) => {
                Err(format!("game {} is there twice, with different results", entry.game).into())
            }
        }
    }

    /// Names the shards that are missing or unfinished.
    fn gaps(&self) -> Option<String> {
        if self.standings.verdict.is_some() {
            return None;
        }
        let shards = (1..=self.shard_count).map(|number| Shard { number, count: self.shard_count });
        let sized = shards.map(|shard| (shard, self.standings.schedule.share_size(shard)));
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
