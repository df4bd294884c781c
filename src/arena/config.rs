//! A match as the user asks for it, and whether that makes sense.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::adjudicate::Adjudication;
use super::limit::{EngineLimit, GameClock};
use super::openings::OpeningSource;
use super::player;
use super::results::{EngineIdentity, MatchIdentity};
use super::schedule::Tournament;
use super::spec::Spec;
use super::statistics::Sprt;
use crate::arena::shard::Shard;
use crate::os::files::check_distinct;
use crate::position::GameType;
use crate::text::printable;

/// The default move limit: in some variants no rule stops kings from moving about for ever.
const DRAUGHTS_MAX_MOVES: u32 = 500;
const CLOCK_MARGIN: Duration = Duration::from_millis(100);
/// A move time cannot be saved up, so one stall of the machine would otherwise lose a game.
const MOVE_TIME_MARGIN: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct MatchConfig {
    pub game: GameType,
    /// The number of games in each pairing.
    pub games: u64,
    pub engines: Vec<Spec>,
    /// The limit of the engines that have none of their own.
    pub limit: EngineLimit,
    pub tournament: Tournament,
    pub openings: OpeningSource,
    pub seed: u64,
    pub timeouts: Timeouts,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub concurrency: u16,
    pub shard: Shard,
    pub out: Option<PathBuf>,
    pub pdn: Option<PathBuf>,
    pub log: Option<PathBuf>,
    /// Whether to replace an `out` or `pdn` file that holds something else.
    pub force: bool,
    pub event: Option<String>,
    /// Whether to go on with engines or random openings that are not those of the earlier games.
    pub allows_changes: bool,
}

/// How long the runner waits before it calls a fault.
#[derive(Clone)]
pub struct Timeouts {
    pub margin_ms: Option<u32>,
    pub start_timeout: Duration,
    pub move_timeout: Duration,
}

impl Timeouts {
    /// How long a move may take, if it is timed.
    pub fn allowance(&self, spec: &Spec, clock: Option<GameClock>) -> Option<Duration> {
        let (limit, margin_ms) = (spec.limit, spec.margin_ms.or(self.margin_ms));
        let margin = |default| margin_ms.map_or(default, |ms| Duration::from_millis(ms.into()));
        let per_move = |time: Duration| time + margin(MOVE_TIME_MARGIN);
        match (limit.control, limit.move_time, clock) {
            // A DXP engine is told its move time as a clock, and may keep to either.
            (None, Some(time), Some(clock)) => Some(per_move(time.max(clock.remaining()))),
            _ => {
                let on_clock = clock.map(|clock| clock.allowance(margin(CLOCK_MARGIN)));
                on_clock.into_iter().chain(limit.move_time.map(per_move)).min()
            }
        }
    }
}

impl MatchConfig {
    /// Fills in what was left to defaults, and refuses what cannot be played.
    pub fn completed(mut self) -> Result<Self> {
        self.check()?;
        check_distinct(&self.outputs(), self.openings.file().as_slice())
            .map_err(anyhow::Error::msg)?;
        self.name_engines();
        if self.game.is_draughts() {
            self.adjudication.max_moves.get_or_insert(DRAUGHTS_MAX_MOVES);
        }
        for engine in &mut self.engines {
            apply_default_limit(engine, self.limit, self.game, self.concurrency)?;
        }
        Ok(self)
    }

    /// The files that the match writes, under their flags.
    pub fn outputs(&self) -> [(&'static str, Option<&Path>); 3] {
        [("--out", &self.out), ("--pdn", &self.pdn), ("--log", &self.log)]
            .map(|(flag, path)| (flag, path.as_deref()))
    }

    pub fn settings(&self, openings: String) -> MatchIdentity {
        let identity =
            |spec: &Spec| EngineIdentity { name: spec.name.clone(), spec: spec.identity() };
        MatchIdentity {
            game: self.game.to_string(),
            games: self.games,
            engines: self.engines.iter().map(identity).collect(),
            tournament: self.tournament,
            openings,
            seed: self.seed,
            time_margin_ms: self.timeouts.margin_ms,
            adjudication: self.adjudication,
            sprt: self.sprt,
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(self.engines.len() >= 2, "a match needs --engine at least twice");
        ensure!(
            self.sprt.is_none() || self.engines.len() == 2,
            "--sprt compares two engines, no more"
        );
        ensure!(
            self.pdn.is_none() || self.game.is_draughts(),
            "--pdn is for draughts; --out keeps the moves of any game"
        );
        Ok(())
    }

    /// An engine without a name takes its program's. A name that is taken gets a number.
    fn name_engines(&mut self) {
        let mut taken = Vec::new();
        for engine in &mut self.engines {
            let stem = engine.default_name();
            engine.name = stem.clone();
            for number in 2.. {
                if !taken.contains(&engine.name) {
                    break;
                }
                engine.name = format!("{stem}-{number}");
            }
            taken.push(engine.name.clone());
        }
    }
}

/// Gives an engine the common limit, unless it has its own, and refuses one that its protocol lacks.
pub fn apply_default_limit(
    engine: &mut Spec,
    common: EngineLimit,
    game: GameType,
    concurrency: u16,
) -> Result<()> {
    if !engine.limit.is_set() {
        let control = common.control.filter(|_| !engine.declines_clock);
        engine.limit = EngineLimit { control, ..common };
    }
    let name = printable(&engine.name);
    ensure!(
        engine.limit.is_set(),
        "{name}: it has no limit: give --tc, --movetime, --nodes or --depth"
    );
    player::check(engine, game, concurrency).map_err(|cause| anyhow!("{name}: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_has_its_margin() {
        let timeout = Duration::ZERO;
        let timeouts = Timeouts { margin_ms: None, start_timeout: timeout, move_timeout: timeout };
        for (words, used_ms, expected_ms) in [
            ("nodes=5", 0, None),
            ("movetime=50", 0, Some(1_050)),
            ("tc=10", 4_000, Some(6_100)),
            ("tc=10 timemargin=7", 4_000, Some(6_007)),
            ("tc=10 movetime=50", 9_900, Some(200)),
            ("proto=dxp movetime=50", 1_000, Some(6_000)),
            ("proto=dxp movetime=50", 9_000, Some(1_050)),
        ] {
            let spec: Spec = words.parse().unwrap();
            let mut clock = player::limit(&spec).control.map(GameClock::new);
            clock.iter_mut().for_each(|clock| clock.record_move(Duration::from_millis(used_ms)));
            let expected = expected_ms.map(Duration::from_millis);
            assert_eq!(timeouts.allowance(&spec, clock), expected, "{words}");
        }
    }
}
