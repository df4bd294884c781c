//! One game after another between a set of engines, with Damier's rules as the referee.

use std::time::{Duration, Instant, SystemTime};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudicate::Adjudicator;
use super::config::MatchConfig;
use super::ending::{EngineError, Termination};
use super::limit::GameClock;
use super::player::{self, Client, EngineMove, Turn};
use super::results::{Effort, GameLog};
use super::schedule::Fixture;
use super::stop::MatchStop;
use crate::error::Failure;
use crate::game::{Evaluation, Outcome, Side};
use crate::rules::{Move, Position};
use crate::text::printable;

/// The engines of one thread. Each is started when first needed, and again after a fault.
pub struct EnginePool<'a> {
    config: &'a MatchConfig,
    number: u16,
    stop: &'a MatchStop,
    /// A start that failed is kept, to be that engine's next loss.
    players: Vec<Option<Result<Box<dyn Client>, EngineError>>>,
}

/// A game in progress.
struct RunningGame {
    position: Position,
    clocks: [Option<GameClock>; 2],
    adjudicator: Adjudicator,
    played: GameLog,
}

impl<'a> EnginePool<'a> {
    pub fn new(config: &'a MatchConfig, number: u16, stop: &'a MatchStop) -> Self {
        Self { config, number, stop, players: config.engines.iter().map(|_| None).collect() }
    }

    /// Finds a missing program or a refused option before the first game.
    pub fn start_every_engine(&mut self) -> Result<(), Failure> {
        (0..self.players.len()).try_for_each(|engine| match self.player(engine) {
            Err(EngineError::Fatal(cause)) => Err(self.blame(engine, &cause).into()),
            _ => Ok(()),
        })
    }

    /// A fault is a result like any other. The errors are `Stopped` and `Fatal`.
    pub fn play(&mut self, fixture: Fixture, opening: &Position) -> Result<GameLog, EngineError> {
        let mut game = RunningGame::new(self.config, fixture, opening);
        let (outcome, reason) = match self.play_out(&mut game, fixture) {
            Ok(ending) => ending,
            Err((side, EngineError::Loss(reason, detail))) => {
                // A signal that ends the match may have reached the engine too.
                self.stop.check()?;
                if reason.is_fault() {
                    self.players[fixture.engines[side.index()]] = None;
                }
                game.played.detail = detail;
                (Outcome::Win(!side), reason)
            }
            Err((side, EngineError::Fatal(cause))) => {
                return Err(EngineError::Fatal(self.blame(fixture.engines[side.index()], &cause)));
            }
            Err((_, other)) => return Err(other),
        };
        for side in Side::BOTH {
            let seat = &mut self.players[fixture.engines[side.index()]];
            let deadline = Instant::now() + self.config.patience.start_timeout;
            if let Some(Ok(player)) = seat
                && player.end_game(outcome, deadline).is_err()
            {
                *seat = None;
            }
        }
        Ok(GameLog { result: outcome, reason, ..game.played })
    }

    fn play_out(
        &mut self,
        game: &mut RunningGame,
        fixture: Fixture,
    ) -> Result<(Outcome, Termination), (Side, EngineError)> {
        let mut seeds = ChaCha8Rng::seed_from_u64(!self.config.seed);
        seeds.set_stream(fixture.number);
        for side in Side::BOTH {
            let seed = (seeds.random::<u32>() >> 1).max(1);
            self.prepare(fixture.engines[side.index()], seed).map_err(|error| (side, error))?;
        }
        loop {
            let by_rule =
                game.position.ending().map(|ending| (ending.outcome(), Termination::Rules));
            if let Some(ending) = by_rule.or_else(|| game.adjudicator.verdict()) {
                return Ok(ending);
            }
            let mover = game.position.side_to_move();
            self.take_turn(game, fixture.engines[mover.index()]).map_err(|error| (mover, error))?;
        }
    }

    fn prepare(&mut self, engine: usize, seed: u32) -> Result<(), EngineError> {
        let timeout = self.config.patience.start_timeout;
        let ready = self.player(engine)?.new_game(seed, Instant::now() + timeout);
        ready.map_err(|error| error.if_late(|| hang("it was not ready for a game", timeout)))
    }

    fn take_turn(&mut self, game: &mut RunningGame, engine: usize) -> Result<(), EngineError> {
        let (spec, patience) = (&self.config.engines[engine], &self.config.patience);
        let timed =
            patience.allowance(spec.limit, game.clocks[game.position.side_to_move().index()]);
        let allowance = timed.unwrap_or(patience.move_timeout);
        let too_late = || match timed {
            Some(_) => {
                Termination::Time.because(format!("no move in {:.3} s", allowance.as_secs_f64()))
            }
            None => hang("it made no move", allowance),
        };
        let (position, limit, clocks) = (&game.position, player::limit(spec), game.clocks);
        let answer = self.player(engine)?.think(&Turn { position, limit, clocks, allowance });
        match answer.map_err(|error| error.if_late(too_late))? {
            answer if answer.time > allowance => Err(too_late()),
            answer => game.accept(answer),
        }
    }

    fn player(&mut self, engine: usize) -> Result<&mut dyn Client, EngineError> {
        let timeout = self.config.patience.start_timeout;
        let start = || {
            let started = player::start(self.config, engine, self.number, self.stop);
            started
                .map_err(|error| error.if_late(|| hang("it did not finish its handshake", timeout)))
        };
        match self.players[engine].get_or_insert_with(start) {
            Ok(player) => Ok(player.as_mut()),
            Err(error) => Err(error.clone()),
        }
    }

    fn blame(&self, engine: usize, cause: &str) -> String {
        format!("{}: {cause}", printable(&self.config.engines[engine].name))
    }
}

impl Drop for EnginePool<'_> {
    fn drop(&mut self) {
        self.players.iter_mut().flatten().flatten().for_each(|player| player.quit());
    }
}

fn hang(what: &str, timeout: Duration) -> EngineError {
    Termination::Hang.because(format!("{what} in {} s", timeout.as_secs_f64()))
}

impl RunningGame {
    fn new(config: &MatchConfig, fixture: Fixture, opening: &Position) -> Self {
        let clock =
            |engine: usize| player::limit(&config.engines[engine]).control.map(GameClock::new);
        Self {
            position: opening.clone(),
            clocks: fixture.engines.map(clock),
            adjudicator: Adjudicator::new(config.adjudication),
            played: GameLog {
                result: Outcome::Draw,
                reason: Termination::Rules,
                detail: String::new(),
                started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
                effort: Default::default(),
                fen: opening.start_fen(),
                opening: opening.history_text(),
                moves: String::new(),
                scores: Vec::new(),
                depths: Vec::new(),
                times_us: Vec::new(),
            },
        }
    }

    fn accept(&mut self, EngineMove { mv, stats, time }: EngineMove) -> Result<(), EngineError> {
        let (mover, score) = (self.position.side_to_move(), stats.score.map(Evaluation::score));
        if mv == Move::HIDDEN {
            return Err(Termination::IllegalMove.because(format!("only a referee may play {mv}")));
        }
        self.position.play(mv)?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.punch(time);
        }
        self.adjudicator.note(mover, score);
        let (played, time_us) = (&mut self.played, time.as_micros() as u64);
        played.moves.extend([if played.times_us.is_empty() { "" } else { " " }, &mv.to_string()]);
        played.scores.push(score);
        played.depths.push(stats.depth);
        played.times_us.push(time_us);
        let nodes = stats.nodes.unwrap_or(0);
        played.effort[mover.index()].add(Effort { moves: 1, time_us, longest_us: time_us, nodes });
        Ok(())
    }
}
