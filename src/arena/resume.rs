//! What earlier runs of a match have played, and whether this one can go on from there.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};

use super::builds::{Build, KnownBuilds};
use super::config::MatchConfig;
use super::ending::EngineError;
use super::openings::Openings;
use super::remark;
use super::results::{MatchIdentity, ResultLine};
use super::schedule::ScheduledGame;
use super::stop::MatchStop;
use crate::arena::shard::Shard;
use crate::position::Position;

/// How many finished rounds have their random opening made again. A changed search changes the
/// opening of most rounds, so a few are enough to detect it.
const SAMPLED_ROUNDS: usize = 12;

pub struct EarlierGames {
    settings: MatchIdentity,
    shard: Shard,
    games_per_round: u64,
    numbers: HashSet<u64>,
    /// The rounds that lack a game, and a sample of the others.
    rounds: BTreeMap<u64, BegunRound>,
    /// Whether some game does not say what played it.
    lacks_builds: bool,
}

struct BegunRound {
    opening: String,
    games: u64,
}

impl EarlierGames {
    pub fn new(settings: &MatchIdentity, shard: Shard) -> Self {
        let games_per_round = settings.schedule().games_per_round();
        Self {
            settings: settings.clone(),
            shard,
            games_per_round,
            numbers: HashSet::new(),
            rounds: BTreeMap::new(),
            lacks_builds: false,
        }
    }

    /// Refuses a game of another match, and passes over one that is there twice.
    pub fn add(&mut self, entry: &ResultLine) -> Result<Option<ScheduledGame>> {
        self.settings.expect(&entry.settings)?;
        let (shard, games) = (self.shard, self.settings.games);
        if entry.shard != shard {
            let found = entry.shard;
            bail!("this is shard {found}, not {shard}; each needs its own file");
        } else if entry.settings.games > games {
            let found = entry.settings.games;
            bail!("this match has {found} games, not {games}; --games can only rise");
        }
        let scheduled = entry.scheduled_game()?;
        if !self.numbers.insert(scheduled.number) {
            return Ok(None);
        }
        self.lacks_builds |= entry.played.builds.is_none();
        let begun = || BegunRound { opening: entry.played.opening.clone(), games: 0 };
        let round = self.rounds.entry(scheduled.round).or_insert_with(begun);
        round.games += 1;
        if round.games == self.games_per_round && self.rounds.len() > SAMPLED_ROUNDS {
            self.rounds.remove(&scheduled.round);
        }
        Ok(Some(scheduled))
    }

    pub fn games(&self) -> u64 {
        self.numbers.len() as u64
    }

    pub fn has(&self, scheduled: ScheduledGame) -> bool {
        self.numbers.contains(&scheduled.number)
    }

    /// Refuses to go on if this build's search chooses other random openings than the earlier games had.
    pub fn check_openings(
        &self,
        config: &MatchConfig,
        openings: &mut Openings,
        stop: &MatchStop,
    ) -> Result<(), EngineError> {
        let Openings::Random(random) = openings else { return Ok(()) };
        let mut differs = false;
        for (&round, BegunRound { opening, .. }) in &self.rounds {
            differs = differs || random.of_round(round, stop)?.history_text() != *opening;
            let mut position = Position::new(config.game);
            for text in opening.split_whitespace() {
                position.play_text(text).map_err(EngineError::fatal)?;
            }
            // Whatever else changes, the two games of a pair share their opening.
            random.pin(round, position);
        }
        let message = "this build of Damier makes other random openings than the earlier games had";
        if differs && !config.allows_changes {
            return Err(EngineError::Fatal(format!(
                "{message}; --allow-changed goes on with them"
            )));
        } else if differs {
            remark(format!("warning: {message}"));
        }
        Ok(())
    }

    /// Refuses engines that are not the ones that played.
    pub fn check_builds(&self, builds_seen: &mut KnownBuilds, builds: &[Build]) -> Result<()> {
        builds
            .iter()
            .enumerate()
            .try_for_each(|(engine, build)| builds_seen.check(engine, build))?;
        if self.lacks_builds {
            remark("warning: the earlier games name no build, so a changed engine would go unseen");
        }
        Ok(())
    }
}
