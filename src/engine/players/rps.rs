//! The player of rock-paper-scissors, who reads the opponent instead of searching.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Job, OWN_GAME, Player, no_strategy};
use crate::Error;
use crate::engine::options::FULL_SKILL;
use crate::engine::{Forecast, Line, Options, Report, Strategy};
use crate::games::rps::{Ensemble, Follower, Minasi, MixedStrategy, Rounds, Sent, Throw};
use crate::position::{Checkpoint, GameType, Move, Position};
use crate::search::Searcher;
use crate::types::score::MAX_EVALUATION;
use crate::types::{Evaluation, Score};

/// What one side has learned of the other.
#[derive(Default)]
struct Readers {
    ensemble: Follower<Ensemble>,
    minasi: Follower<Minasi>,
}

#[derive(Default)]
pub struct RpsPlayer {
    /// A client may ask for both sides' throws in turn.
    readers: [Readers; 2],
    /// The last whole round that a reader was told of.
    read_up_to: Option<Checkpoint>,
}

impl RpsPlayer {
    /// Throws are uniform when the time runs out before a long new history has been read.
    fn mix(&mut self, job: &Job, rounds: &Rounds) -> MixedStrategy {
        let (finished, side) = (rounds.finished(), rounds.side());
        let earlier = self.read_up_to.replace(job.position.checkpoint(2 * finished.len()));
        if !earlier.is_some_and(|earlier| job.position.passes_through(earlier)) {
            for readers in &mut self.readers {
                readers.ensemble.rewind(0);
                readers.minasi.rewind(0);
            }
        }
        let limit = time_limit(job);
        let interrupted = || {
            job.limits.stop.is_stopped()
                || limit.is_some_and(|limit| job.started.elapsed() >= limit)
        };
        let readers = &mut self.readers[side.index()];
        let mix = match job.options.strategy {
            Strategy::Random => None,
            Strategy::Minasi => readers.minasi.plan(finished, side, interrupted),
            _ => {
                let skill = f32::from(job.options.skill) / f32::from(FULL_SKILL);
                // Noise alone would be no weakness: nobody can beat uniform throws.
                let weaken = |mix: MixedStrategy| match finished.last() {
                    Some(last) => mix.weakened(skill, last.seen_by(side).ours),
                    None => mix,
                };
                readers.ensemble.plan(finished, side, interrupted).map(weaken)
            }
        };
        mix.unwrap_or(MixedStrategy::UNIFORM)
    }
}

fn time_limit(job: &Job) -> Option<Duration> {
    const SHARE_OF_CLOCK: u32 = 4;
    let on_clock = job.limits.clock.map(|(remaining, _)| remaining / SHARE_OF_CLOCK);
    let time = on_clock.into_iter().chain(job.limits.move_time).min()?;
    Some(time.saturating_sub(Duration::from_millis(job.options.move_overhead_ms)))
}

impl Player for RpsPlayer {
    fn check(&self, game: GameType, options: &Options) -> Result<(), Error> {
        match options.strategy {
            Strategy::Best | Strategy::Random | Strategy::Minasi => Ok(()),
            other => Err(no_strategy(game, other)),
        }
    }

    fn think(&mut self, job: &Job, _: &mut Searcher, report: &mut dyn FnMut(Report)) -> Vec<Move> {
        let rounds = job.position.rounds().expect(OWN_GAME);
        if rounds.plies_left() == 0 {
            return Vec::new();
        }
        let export = |throw| Move::sent(Sent::Open(throw));
        let (allowed, mix) = (job.limits.allowed(&Throw::ALL, export), self.mix(job, rounds));
        let mut random = ChaCha8Rng::seed_from_u64(job.seed);
        let planned = allowed.choose_weighted(&mut random, |throw| mix.throws[throw.index()]);
        let throw = planned.ok().or_else(|| allowed.choose(&mut random));
        let pv = Vec::from_iter(throw.copied().map(export));
        let tally = rounds.tally(rounds.side());
        report(Report::Line(Line {
            evaluation: Some(Evaluation::Score(self.evaluate(job.position))),
            depth: 1,
            selective_depth: 1,
            nodes: 1,
            time: job.started.elapsed(),
            forecast: Some(Forecast { favourite: mix.favourite(), chances: mix.forecast, tally }),
            ..Line::of(pv.clone())
        }));
        pv
    }

    /// The mover's lead in rounds.
    fn evaluate(&self, position: &Position) -> Score {
        let rounds = position.rounds().expect(OWN_GAME);
        rounds.tally(rounds.side()).lead().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
