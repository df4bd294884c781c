//! Holds one engine of a match, and starts it when it is first needed and again after a fault.

use std::time::{Duration, Instant};

use super::ending::{EngineError, Termination};
use super::limit::GameClock;
use super::pause::PauseWatch;
use super::player::{self, Client, EngineMove, Launch, Turn};
use super::spec::keyword;
use crate::position::Position;
use crate::text::printable;
use crate::types::GameResult;

pub struct EngineSlot<'a> {
    launch: Launch<'a>,
    client: Option<Box<dyn Client>>,
    /// What the engine called itself when it last ran.
    id: Option<String>,
}

impl<'a> EngineSlot<'a> {
    pub fn new(launch: Launch<'a>) -> Self {
        Self { launch, client: None, id: None }
    }

    pub fn is_running(&self) -> bool {
        self.client.is_some()
    }

    pub fn id(&self) -> Option<&str> {
        self.client.as_ref().map_or(self.id.as_deref(), |client| client.id())
    }

    /// Starts the engine before any game. A failure here shows a wrong set-up, not a weak engine.
    /// The errors are `Stopped` and `Fatal`.
    pub fn check_start(&mut self) -> Result<(), EngineError> {
        loop {
            let watch = PauseWatch::start();
            let Err(error) = self.client() else { return Ok(()) };
            self.launch.stop.check()?;
            match error {
                EngineError::Loss(Termination::Hang, _) if watch.excuses_delay() => {}
                EngineError::Loss(_, detail) => {
                    let protocol = keyword(&self.launch.spec.protocol);
                    let cause = format!("{detail}; does it speak proto={protocol}?");
                    return Err(self.with_name(EngineError::Fatal(cause)));
                }
                other => return Err(self.with_name(other)),
            }
        }
    }

    /// Puts the engine's name before the cause of a fatal error.
    pub fn with_name(&self, error: EngineError) -> EngineError {
        let EngineError::Fatal(cause) = error else { return error };
        EngineError::Fatal(format!("{}: {cause}", printable(&self.launch.spec.name)))
    }

    /// `number` is the game's, for the log.
    pub fn new_game(&mut self, number: u64, seed: u32) -> Result<(), EngineError> {
        self.launch.io_log.set_game(number);
        let timeout = self.launch.timeouts.start_timeout;
        let ready = self.client()?.new_game(seed, Instant::now() + timeout);
        ready.map_err(|error| error.if_late(|| hang("it was not ready for a game", timeout)))
    }

    /// The clock with which this engine starts a game.
    pub fn clock(&self) -> Option<GameClock> {
        player::limit(self.launch.spec).control.map(GameClock::new)
    }

    /// Whether the engine's moves depend on how much time passes.
    pub fn is_timed(&self) -> bool {
        let limit = self.launch.spec.limit;
        limit.control.is_some() || limit.move_time.is_some()
    }

    /// Asks for a move, and holds the engine to its limit. `meanwhile` is called as it waits.
    pub fn think(
        &mut self,
        position: &Position,
        clocks: [Option<GameClock>; 2],
        meanwhile: &mut dyn FnMut(),
    ) -> Result<EngineMove, EngineError> {
        let Launch { spec, timeouts, .. } = self.launch;
        let timed = timeouts.allowance(spec, clocks[position.side_to_move().index()]);
        let allowance = timed.unwrap_or(timeouts.move_timeout);
        let too_late = || match timed {
            Some(_) => {
                Termination::Time.because(format!("no move in {:.3} s", allowance.as_secs_f64()))
            }
            None => hang("it made no move", allowance),
        };
        let turn = Turn { position, limit: player::limit(spec), clocks, allowance };
        match self.client()?.think(&turn, meanwhile).map_err(|error| error.if_late(too_late))? {
            answer if answer.time > allowance => Err(too_late()),
            answer => Ok(answer),
        }
    }

    /// Lets the engine think on the opponent's time, if it is to, about the reply that it expects.
    pub fn ponder(&mut self, position: &Position, clocks: [Option<GameClock>; 2]) {
        let Launch { spec, timeouts, .. } = self.launch;
        if let Some(client) = self.client.as_mut().filter(|_| spec.ponders) {
            let (limit, allowance) = (spec.limit, timeouts.start_timeout);
            client.ponder(&Turn { position, limit, clocks, allowance });
        }
    }

    /// Reads what a pondering engine has written, so that a full pipe does not stall it.
    pub fn poll_pondering(&mut self) {
        self.client.iter_mut().for_each(|client| client.poll_pondering());
    }

    /// Tells the engine the result. If that fails, the engine is restarted and the result stands.
    pub fn end_game(&mut self, outcome: GameResult) {
        let deadline = Instant::now() + self.launch.timeouts.start_timeout;
        if self.client.as_mut().is_some_and(|client| client.end_game(outcome, deadline).is_err()) {
            self.kill();
        }
    }

    /// Kills the engine. The next game starts it again.
    pub fn kill(&mut self) {
        self.id = self.id().map(String::from);
        self.client = None;
    }

    fn client(&mut self) -> Result<&mut dyn Client, EngineError> {
        let client = match self.client.take() {
            Some(client) => client,
            None => player::start(&self.launch).map_err(|error| {
                let timeout = self.launch.timeouts.start_timeout;
                error.if_late(|| hang("it did not finish its handshake", timeout))
            })?,
        };
        Ok(self.client.insert(client).as_mut())
    }
}

impl Drop for EngineSlot<'_> {
    fn drop(&mut self) {
        self.client.iter_mut().for_each(|client| client.quit());
    }
}

fn hang(what: &str, timeout: Duration) -> EngineError {
    Termination::Hang.because(format!("{what} in {} s", timeout.as_secs_f64()))
}
