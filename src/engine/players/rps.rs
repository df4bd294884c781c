//! The player of rock-paper-scissors, which predicts the opponent instead of searching.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{OWN_GAME, Player, Turn};
use crate::Error;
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
    fn mix(&mut self, turn: &Turn, rounds: &Rounds) -> MixedStrategy {
        let (finished, side) = (rounds.finished(), rounds.side());
        let earlier = self.read_up_to.replace(turn.position.checkpoint(2 * finished.len()));
        if !earlier.is_some_and(|earlier| turn.position.passes_through(earlier)) {
            for readers in &mut self.readers {
                readers.ensemble.rewind(0);
                readers.minasi.rewind(0);
            }
        }
        let limit = time_limit(turn);
        let interrupted =
            || (turn.poll)() || limit.is_some_and(|limit| turn.started.elapsed() >= limit);
        let readers = &mut self.readers[side.index()];
        let mix = match turn.options.strategy {
            Strategy::Random => None,
            Strategy::Minasi => readers.minasi.plan(finished, side, interrupted),
            _ => {
                let skill = f32::from(turn.options.skill) / f32::from(Options::FULL_SKILL);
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

fn time_limit(turn: &Turn) -> Option<Duration> {
    const SHARE_OF_CLOCK: u32 = 4;
    let on_clock = turn.limits.clock.map(|(remaining, _)| remaining / SHARE_OF_CLOCK);
    let time = on_clock.into_iter().chain(turn.limits.move_time).min()?;
    Some(time.saturating_sub(turn.options.move_overhead))
}

impl Player for RpsPlayer {
    fn check(&self, game: GameType, options: &Options) -> Result<(), Error> {
        match options.strategy {
            Strategy::Best | Strategy::Random | Strategy::Minasi => Ok(()),
            strategy => Err(Error::NoStrategy { game, strategy }),
        }
    }

    fn think(
        &mut self,
        turn: &Turn,
        _: &mut Searcher,
        report: &mut dyn FnMut(Report),
    ) -> Vec<Move> {
        let rounds = turn.position.rounds().expect(OWN_GAME);
        if rounds.plies_left() == 0 {
            return Vec::new();
        }
        let export = |throw| Move::sent(Sent::Open(throw));
        let (allowed, mix) = (turn.limits.allowed(&Throw::ALL, export), self.mix(turn, rounds));
        let mut random = ChaCha8Rng::seed_from_u64(turn.seed);
        let planned = allowed.choose_weighted(&mut random, |throw| mix.throws[throw.index()]);
        let throw = planned.ok().or_else(|| allowed.choose(&mut random));
        let pv = Vec::from_iter(throw.copied().map(export));
        let tally = rounds.tally(rounds.side());
        report(Report::Line(Line {
            evaluation: Some(Evaluation::Score(self.evaluate(turn.position))),
            depth: 1,
            selective_depth: 1,
            nodes: 1,
            time: turn.started.elapsed(),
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
