//! One game after another between a set of engines, with Damier's rules as the referee.

use std::sync::Arc;
use std::time::SystemTime;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudicate::Adjudicator;
use super::builds::Build;
use super::config::MatchConfig;
use super::ending::{EngineError, Termination};
use super::limit::GameClock;
use super::pause::PauseWatch;
use super::player::{EngineMove, Launch};
use super::results::{Effort, GameLog};
use super::schedule::ScheduledGame;
use super::slot::EngineSlot;
use super::spec::Spec;
use super::stop::MatchStop;
use super::traffic::{IoLog, LineSink};
use crate::position::{Move, Position};
use crate::types::{Evaluation, GameResult, Side};

/// The engines of one thread.
pub struct EnginePool<'a> {
    config: &'a MatchConfig,
    stop: &'a MatchStop,
    slots: Vec<EngineSlot<'a>>,
    /// Each engine's files, as they were when it was last started.
    builds: Vec<Build>,
}

/// A game in progress.
struct RunningGame {
    position: Position,
    clocks: [Option<GameClock>; 2],
    adjudicator: Adjudicator,
    played: GameLog,
}

/// How a game ended, or `None` if a pause of the runner spoilt it.
type Finish = Option<(GameResult, Termination)>;

impl<'a> EnginePool<'a> {
    pub fn new(
        config: &'a MatchConfig,
        thread: u16,
        builds: Vec<Build>,
        stop: &'a MatchStop,
        log: Option<&Arc<dyn LineSink>>,
    ) -> Self {
        let (game, timeouts) = (config.game, &config.timeouts);
        let slot = |spec: &'a Spec| {
            let io_log = IoLog::new(&spec.name, log.cloned());
            EngineSlot::new(Launch { spec, game, timeouts, thread, stop, io_log })
        };
        Self { config, stop, slots: config.engines.iter().map(slot).collect(), builds }
    }

    /// Finds a missing program, a wrong protocol or a refused option before the first game, and
    /// tells what has been started.
    pub fn start_every_engine(&mut self) -> Result<Vec<Build>, EngineError> {
        self.slots.iter_mut().try_for_each(EngineSlot::check_start)?;
        (self.builds.iter_mut().zip(&self.config.engines))
            .for_each(|(build, spec)| build.mark_outputs(spec));
        Ok((0..self.slots.len()).map(|engine| self.build(engine)).collect())
    }

    /// A fault is a result like any other. The errors are `Stopped` and `Fatal`. `None` means that
    /// the runner was paused, and the game must be played again.
    pub fn play(
        &mut self,
        scheduled: ScheduledGame,
        opening: &Position,
    ) -> Result<Option<GameLog>, EngineError> {
        let clocks = scheduled.engines.map(|engine| self.slots[engine].clock());
        let mut game = RunningGame::new(self.config, clocks, opening);
        let watch = PauseWatch::start();
        let finish = match self.play_out(&mut game, scheduled, watch) {
            Ok(finish) => finish,
            Err((side, EngineError::Loss(reason, detail))) => {
                // A signal that ends the match may have reached the engine too.
                self.stop.check()?;
                if reason.is_fault() {
                    self.slots[scheduled.engines[side.index()]].kill();
                }
                game.played.detail = detail;
                let is_excused = reason.is_delay() && watch.excuses_delay();
                (!is_excused).then_some((GameResult::win(!side), reason))
            }
            Err((side, error)) => {
                return Err(self.slots[scheduled.engines[side.index()]].with_name(error));
            }
        };
        for engine in scheduled.engines {
            self.slots[engine].end_game(finish.map_or(GameResult::Draw, |(outcome, _)| outcome));
        }
        let builds = Some(scheduled.engines.map(|engine| self.build(engine)));
        Ok(finish.map(|(result, reason)| GameLog { result, reason, builds, ..game.played }))
    }

    fn play_out(
        &mut self,
        game: &mut RunningGame,
        scheduled: ScheduledGame,
        watch: PauseWatch,
    ) -> Result<Finish, (Side, EngineError)> {
        let mut seeds = ChaCha8Rng::seed_from_u64(!self.config.seed);
        seeds.set_stream(scheduled.number);
        for side in Side::BOTH {
            let (engine, seed) = (scheduled.engines[side.index()], seeds.random::<u32>() >> 1);
            if !self.slots[engine].is_running() {
                self.builds[engine] =
                    self.builds[engine].rehashed(&self.config.engines[engine], self.config.game);
            }
            let ready = self.slots[engine].new_game(scheduled.number, seed.max(1));
            ready.map_err(|error| (side, error))?;
        }
        let is_timed = scheduled.engines.iter().any(|&engine| self.slots[engine].is_timed());
        loop {
            if is_timed && watch.saw_pause() {
                return Ok(None);
            }
            let by_rule =
                game.position.ending().map(|ending| (ending.result(), Termination::Rules));
            if let Some(ending) = by_rule.or_else(|| game.adjudicator.decision()) {
                return Ok(Some(ending));
            }
            let side = game.position.side_to_move();
            let engines = [side, !side].map(|side| scheduled.engines[side.index()]);
            let [mover, waiter] = self.slots.get_disjoint_mut(engines).expect("two engines meet");
            waiter.ponder(&game.position, game.clocks);
            let answer = mover.think(&game.position, game.clocks, &mut || waiter.poll_pondering());
            answer.and_then(|answer| game.accept(answer)).map_err(|error| (side, error))?;
        }
    }

    fn build(&self, engine: usize) -> Build {
        self.builds[engine].identified(&self.config.engines[engine], self.slots[engine].id())
    }
}

impl RunningGame {
    fn new(config: &MatchConfig, clocks: [Option<GameClock>; 2], opening: &Position) -> Self {
        Self {
            position: opening.clone(),
            clocks,
            adjudicator: Adjudicator::new(config.adjudication),
            played: GameLog {
                result: GameResult::Draw,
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
                builds: None,
            },
        }
    }

    fn accept(&mut self, answer: EngineMove) -> Result<(), EngineError> {
        let EngineMove { mv, stats, time, .. } = answer;
        let (mover, score) = (self.position.side_to_move(), stats.score.map(Evaluation::score));
        if mv == Move::HIDDEN {
            return Err(Termination::IllegalMove.because(format!("only a referee may play {mv}")));
        }
        self.position.play(mv)?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.record_move(time);
        }
        self.adjudicator.add_score(mover, score);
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
