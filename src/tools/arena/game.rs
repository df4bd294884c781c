//! One game after another between a set of engines, with Damier's rules as the referee.

use std::time::{Duration, Instant, SystemTime};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudicate::Adjudicator;
use super::ending::{Reason, Trouble};
use super::limit::{Clock, Limit};
use super::openings::Opening;
use super::plan::Plan;
use super::player::{self, Answer, Player, Turn};
use super::results::{Effort, Played, Verdict};
use super::schedule::Fixture;
use super::stop::Stop;
use crate::engine::{Referee, catalog};
use crate::game::{Outcome, Side};
use crate::text::{excerpt, printable};

/// The engines of one thread. Each is started when first needed, and again after a fault.
pub struct Table<'a> {
    plan: &'a Plan,
    number: u16,
    stop: &'a Stop,
    /// A start that failed is kept, to be that engine's next loss.
    players: Vec<Option<Result<Box<dyn Player>, Trouble>>>,
}

/// A game in progress.
struct Game {
    referee: Box<dyn Referee>,
    /// Every move from the first position, each after a blank.
    history: String,
    clocks: [Option<Clock>; 2],
    adjudicator: Adjudicator,
    played: Played,
}

impl<'a> Table<'a> {
    pub fn new(plan: &'a Plan, number: u16, stop: &'a Stop) -> Self {
        Self { plan, number, stop, players: plan.engines.iter().map(|_| None).collect() }
    }

    /// Finds a missing program or a refused option before the first game.
    pub fn start_every_engine(&mut self) -> Result<(), String> {
        (0..self.players.len()).try_for_each(|engine| match self.player(engine) {
            Err(Trouble::Fatal(cause)) => Err(self.blame(engine, &cause)),
            _ => Ok(()),
        })
    }

    /// A fault is a result like any other. The errors are `Stopped` and `Fatal`.
    pub fn play(&mut self, fixture: Fixture, opening: &Opening) -> Result<Played, Trouble> {
        let mut game = Game::new(self.plan, fixture, opening).map_err(Trouble::Fatal)?;
        let (outcome, reason) = match self.play_out(&mut game, fixture) {
            Ok(ending) => ending,
            Err((side, Trouble::Loss(reason, detail))) => {
                // A signal that ends the match may have reached the engine too.
                self.stop.check()?;
                if reason.is_fault() {
                    self.players[fixture.engines[side.index()]] = None;
                }
                game.played.detail = detail;
                (Outcome::Win(!side), reason)
            }
            Err((side, Trouble::Fatal(cause))) => {
                return Err(Trouble::Fatal(self.blame(fixture.engines[side.index()], &cause)));
            }
            Err((_, other)) => return Err(other),
        };
        for side in Side::BOTH {
            let seat = &mut self.players[fixture.engines[side.index()]];
            let deadline = Instant::now() + self.plan.patience.start_timeout;
            if let Some(Ok(player)) = seat
                && player.end_game(outcome, deadline).is_err()
            {
                *seat = None;
            }
        }
        Ok(Played { result: outcome.into(), reason, ..game.played })
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        fixture: Fixture,
    ) -> Result<(Outcome, Reason), (Side, Trouble)> {
        let mut seeds = ChaCha8Rng::seed_from_u64(!self.plan.seed);
        seeds.set_stream(fixture.number);
        for side in Side::BOTH {
            let seed = (seeds.random::<u32>() >> 1).max(1);
            self.prepare(fixture.engines[side.index()], seed).map_err(|trouble| (side, trouble))?;
        }
        loop {
            let by_rule = game.referee.ending().map(|ending| (ending.outcome, Reason::Rules));
            if let Some(ending) = by_rule.or_else(|| game.adjudicator.verdict()) {
                return Ok(ending);
            }
            let mover = game.referee.side();
            self.take_turn(game, fixture.engines[mover.index()])
                .map_err(|trouble| (mover, trouble))?;
        }
    }

    fn prepare(&mut self, engine: usize, seed: u32) -> Result<(), Trouble> {
        let timeout = self.plan.patience.start_timeout;
        let ready = self.player(engine)?.new_game(seed, Instant::now() + timeout);
        ready.map_err(|trouble| trouble.if_late(|| hang("it was not ready for a game", timeout)))
    }

    fn take_turn(&mut self, game: &mut Game, engine: usize) -> Result<(), Trouble> {
        let (spec, patience) = (&self.plan.engines[engine], &self.plan.patience);
        let timed = patience.allowance(spec.limit, game.clocks[game.referee.side().index()]);
        let allowance = timed.unwrap_or(patience.move_timeout);
        let too_late = || match timed {
            Some(_) => Reason::Time.because(format!("no move in {:.3} s", allowance.as_secs_f64())),
            None => hang("it made no move", allowance),
        };
        let answer = game.ask(self.player(engine)?, player::limit(spec), allowance);
        match answer.map_err(|trouble| trouble.if_late(too_late))? {
            answer if answer.time > allowance => Err(too_late()),
            answer => game.accept(answer),
        }
    }

    fn player(&mut self, engine: usize) -> Result<&mut dyn Player, Trouble> {
        let timeout = self.plan.patience.start_timeout;
        let start = || {
            let started = player::start(self.plan, engine, self.number, self.stop);
            started.map_err(|trouble| {
                trouble.if_late(|| hang("it did not finish its handshake", timeout))
            })
        };
        match self.players[engine].get_or_insert_with(start) {
            Ok(player) => Ok(player.as_mut()),
            Err(trouble) => Err(trouble.clone()),
        }
    }

    fn blame(&self, engine: usize, cause: &str) -> String {
        format!("{}: {cause}", printable(&self.plan.engines[engine].name))
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.players.iter_mut().flatten().flatten().for_each(|player| player.quit());
    }
}

fn hang(what: &str, timeout: Duration) -> Trouble {
    Reason::Hang.because(format!("{what} in {} s", timeout.as_secs_f64()))
}

impl Game {
    fn new(plan: &Plan, fixture: Fixture, opening: &Opening) -> Result<Self, String> {
        let mut referee = catalog::referee(&plan.game)?;
        opening.set_up(&mut *referee).map_err(|error| error.to_string())?;
        let clock = |engine: usize| player::limit(&plan.engines[engine]).control.map(Clock::new);
        Ok(Self {
            referee,
            history: opening.moves.iter().map(|text| format!(" {text}")).collect(),
            clocks: fixture.engines.map(clock),
            adjudicator: Adjudicator::new(plan.adjudication),
            played: Played {
                result: Verdict::Draw,
                reason: Reason::Rules,
                detail: String::new(),
                started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
                effort: Default::default(),
                fen: opening.fen.clone(),
                opening: opening.moves.join(" "),
                moves: String::new(),
                scores: Vec::new(),
                depths: Vec::new(),
                times_us: Vec::new(),
            },
        })
    }

    fn ask(
        &self,
        player: &mut dyn Player,
        limit: Limit,
        allowance: Duration,
    ) -> Result<Answer, Trouble> {
        let mover = self.referee.side();
        // Where moves are simultaneous, p2 learns that p1 has moved, but not how.
        let masked = self.referee.hidden_move().filter(|_| mover == Side::Second).map(|mask| {
            let known = self.history.rsplit_once(' ').map_or("", |(known, _)| known);
            format!("{known} {mask}")
        });
        player.think(&Turn {
            fen: self.played.fen.as_deref(),
            moves: masked.as_ref().unwrap_or(&self.history).trim_start(),
            mover,
            white: self.referee.white(),
            limit,
            clocks: self.clocks,
            allowance,
        })
    }

    fn accept(&mut self, Answer { text, thoughts, time }: Answer) -> Result<(), Trouble> {
        let mover = self.referee.side();
        if self.referee.hidden_move() == Some(&text) {
            return Err(Reason::IllegalMove.because(format!("only a referee may play {text}")));
        }
        let refuse = |error| Reason::IllegalMove.because(excerpt(&format!("{error}")));
        self.referee.play(&text).map_err(refuse)?;
        let text = self.referee.last_move().unwrap_or(text);
        self.history.extend([" ", &text]);
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.punch(time);
        }
        self.adjudicator.note(mover, thoughts.score);
        let (played, time_us) = (&mut self.played, time.as_micros() as u64);
        played.moves.extend([if played.times_us.is_empty() { "" } else { " " }, &text]);
        played.scores.push(thoughts.score);
        played.depths.push(thoughts.depth);
        played.times_us.push(time_us);
        let nodes = thoughts.nodes.unwrap_or(0);
        played.effort[mover.index()].add(Effort { moves: 1, time_us, longest_us: time_us, nodes });
        Ok(())
    }
}
