//! The running totals of a match. They do not depend on the order in which games finish.

use std::collections::{BTreeMap, HashMap};

use super::ending::Termination;
use super::repeats::{GameKey, SeenPairs};
use super::results::{Effort, GameLog, MatchIdentity};
use super::schedule::{Schedule, ScheduledGame};
use super::statistics::{Hypothesis, Pentanomial, Sprt};
use crate::position::GameType;
use crate::types::{GameResult, Side};

/// One engine's results against some opponents.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatchScore {
    /// Losses, draws and wins: a game is counted under its half-points.
    pub games: [u64; 3],
    /// The pairs that are evidence: not those that repeat an earlier one.
    pub pairs: Pentanomial,
}

/// All that is known of one engine.
#[derive(Clone, Debug, Default)]
pub struct EngineStats {
    pub score: MatchScore,
    pub effort: Effort,
    pub faults: BTreeMap<Termination, u64>,
}

/// As much of a game as the totals need.
#[derive(Clone, Copy)]
struct Summary {
    scheduled: ScheduledGame,
    outcome: GameResult,
    reason: Termination,
    effort: [Effort; 2],
    key: GameKey,
}

pub struct Standings {
    pub schedule: Schedule,
    pub engines: Vec<EngineStats>,
    /// The score of each pairing's first engine.
    pub pairings: Vec<MatchScore>,
    pub endings: BTreeMap<Termination, u64>,
    pub sprt: Option<Sprt>,
    /// The hypothesis that ended the sequential test.
    pub accepted: Option<Hypothesis>,
    /// The pairs that repeat an earlier one move for move.
    pub repeated_pairs: u64,
    game: GameType,
    seen_pairs: SeenPairs,
    counted: u64,
    /// The first engine's half-points and the game's key, where a pair's other game is still to come.
    half_pairs: HashMap<u64, (usize, GameKey)>,
    /// Games that finished before their turn. A sequential test takes games in the schedule's order,
    /// so that short games do not bias it, and it stops at the same game however the match is run.
    early: HashMap<u64, Summary>,
}

impl Standings {
    /// A sequential test needs every game in turn, so it is applied only to a whole match.
    pub fn new(game: GameType, settings: &MatchIdentity, is_whole: bool) -> Self {
        let schedule = settings.schedule();
        Self {
            engines: vec![EngineStats::default(); settings.engines.len()],
            pairings: vec![MatchScore::default(); schedule.pairings().len()],
            schedule,
            endings: BTreeMap::new(),
            sprt: settings.sprt.filter(|_| is_whole),
            accepted: None,
            repeated_pairs: 0,
            game,
            seen_pairs: SeenPairs::default(),
            counted: 0,
            half_pairs: HashMap::new(),
            early: HashMap::new(),
        }
    }

    /// Takes a game that has not been added before.
    pub fn add(&mut self, scheduled: ScheduledGame, played: &GameLog) {
        let (outcome, key) = (played.result, GameKey::of(self.game, played));
        let game =
            Summary { scheduled, outcome, reason: played.reason, effort: played.effort, key };
        let Some(sprt) = self.sprt else {
            return self.count(game);
        };
        self.early.insert(scheduled.number, game);
        while self.accepted.is_none()
            && let Some(next) = self.early.remove(&(self.counted + 1))
        {
            self.count(next);
            if self.half_pairs.is_empty() {
                self.accepted = sprt.verdict(self.engines[0].score.pairs);
            }
        }
    }

    fn count(&mut self, Summary { scheduled, outcome, reason, effort, key }: Summary) {
        self.counted += 1;
        *self.endings.entry(reason).or_default() += 1;
        let [engine, opponent] = self.schedule.pairings()[scheduled.pairing];
        let engine_side = if scheduled.engines[0] == engine { Side::First } else { Side::Second };
        let points = match outcome.winner() {
            Some(winner) => 2 * usize::from(winner == engine_side),
            None => 1,
        };
        let mut pair = None;
        if let Some((other_points, other_key)) = self.half_pairs.remove(&scheduled.pair) {
            let keys = if engine_side == Side::First { [key, other_key] } else { [other_key, key] };
            if self.seen_pairs.insert(scheduled.pairing, keys) {
                pair = Some(points + other_points);
            } else {
                self.repeated_pairs += 1;
            }
        } else {
            self.half_pairs.insert(scheduled.pair, (points, key));
        }
        self.pairings[scheduled.pairing].add(points, pair);
        self.engines[engine].score.add(points, pair);
        self.engines[opponent].score.add(2 - points, pair.map(|points| 4 - points));
        for side in Side::BOTH {
            let stats = &mut self.engines[scheduled.engines[side.index()]];
            stats.effort.add(effort[side.index()]);
            if reason.is_fault() && outcome == GameResult::win(!side) {
                *stats.faults.entry(reason).or_default() += 1;
            }
        }
    }
}

impl MatchScore {
    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// Adds a game's half-points, and those of any new pair that it completes.
    fn add(&mut self, game: usize, pair: Option<usize>) {
        self.games[game] += 1;
        if let Some(pair) = pair {
            self.pairs.0[pair] += 1;
        }
    }
}
