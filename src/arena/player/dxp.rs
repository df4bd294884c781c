//! The runner's side of DXP, as the opponent who starts the games.
//!
//! The other engine's move is passed on only when this one is to think. So whenever the referee
//! ends a game it is the runner's turn, as DXP requires of whoever ends one.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::socket::Socket;
use super::{Client, EngineMove, SearchStats, Turn};
use crate::arena::child::TICK;
use crate::arena::ending::{EngineError, Termination};
use crate::arena::limit::{EngineLimit, GameClock, TimeControl};
use crate::arena::spec::{PORT_PLACEHOLDER, Spec};
use crate::games::draughts::Variant;
use crate::position::Position;
use crate::protocol::dialect::Dialect;
use crate::protocol::dxp::{Acceptance, EndReason, GameRequest, Message, TakeBack};
use crate::types::{GameResult, Side};

/// DXP gives minutes in three characters, from `.01` to `999`.
const MIN_TIME: Duration = Duration::from_millis(600);
const MAX_TIME: Duration = Duration::from_secs(999 * 60);
const MAX_MOVES: u32 = 999;
/// The periods that stand in for an increment, and for a fixed time a move.
const INCREMENT_PERIOD: u32 = 75;
const MOVE_TIME_PERIOD: u32 = 120;

pub struct Dxp {
    socket: Socket,
    dialect: Dialect,
    id: Option<String>,
    chat: Vec<String>,
    start_timeout: Duration,
    /// The engine's side, while it is in a game.
    side: Option<Side>,
    wants_to_stop: bool,
}

pub fn check(spec: &Spec, concurrency: u16) -> Result<()> {
    let EngineLimit { nodes, depth, .. } = spec.limit;
    if spec.ponders {
        Err(anyhow!("over DXP an engine ponders by its own settings, not by the runner's"))
    } else if (nodes.is_some() || depth.is_some()) && spec.chat.is_empty() && !spec.is_damier() {
        Err(anyhow!("DXP has no node or depth limit: give this engine tc= or movetime="))
    } else if concurrency > 1 && spec.command.is_some() && !spec.takes_any_port() {
        Err(anyhow!("games at once need a port each: put {PORT_PLACEHOLDER} in its arguments"))
    } else {
        Ok(())
    }
}

/// DXP knows only so many minutes for so many moves.
pub fn nearest_limit(limit: EngineLimit) -> EngineLimit {
    let (period, base) = match (limit.control, limit.move_time) {
        (Some(TimeControl { period, base, increment }), _) => {
            let period = period.or((!increment.is_zero()).then_some(INCREMENT_PERIOD));
            (period, expressible(base + increment * period.unwrap_or(0)))
        }
        (None, Some(time)) => {
            let base = expressible(time * MOVE_TIME_PERIOD);
            (Some((base.as_millis() / time.as_millis()).max(1) as u32), base)
        }
        (None, None) => return limit,
    };
    let control = TimeControl { period, base, increment: Duration::ZERO };
    EngineLimit { control: Some(control), move_time: None, ..limit }
}

/// Rounds down to a time that can be sent.
fn expressible(time: Duration) -> Duration {
    let time = time.clamp(MIN_TIME, MAX_TIME).as_millis() as u64;
    let step = match time {
        ..60_000 => 600,
        60_000..600_000 => 6_000,
        _ => 60_000,
    };
    Duration::from_millis(time - time % step)
}

impl Dxp {
    pub fn new(
        socket: Socket,
        spec: &Spec,
        variant: &'static Variant,
        start_timeout: Duration,
    ) -> Self {
        let (dialect, chat) = (Dialect::new(variant), spec.chat.clone());
        Self { socket, dialect, id: None, chat, start_timeout, side: None, wants_to_stop: false }
    }

    /// Starts a game from the current position, in which the engine moves at once.
    fn begin(&mut self, turn: &Turn) -> Result<(), EngineError> {
        let clock = turn.own_clock();
        let [squares, usual] = [turn.position, &Position::new(self.dialect.game_type())]
            .map(|position| self.dialect.write_position(position));
        self.socket.send(&Message::GameRequest(GameRequest {
            name: "damier match".into(),
            follower: squares.mover,
            time: clock.map_or(MAX_TIME, |clock| expressible(clock.remaining())),
            moves: clock.and_then(|clock| clock.moves_to_go()).unwrap_or(0).min(MAX_MOVES) as u16,
            setup: (squares != usual).then_some(squares),
        }))?;
        let deadline = Instant::now() + self.start_timeout;
        let silent = || Termination::Hang.because("it did not answer the request for a game");
        loop {
            match self.receive(deadline).map_err(|error| error.if_late(silent))? {
                Message::GameAccept { answer: Acceptance::Accepted, name } => {
                    self.id = Some(name).filter(|name| !name.is_empty());
                    break;
                }
                Message::GameAccept { answer, .. } => {
                    return Err(EngineError::Fatal(format!(
                        "it refuses the game, with code {}",
                        answer as u8
                    )));
                }
                _ => {}
            }
        }
        self.side = Some(turn.position.side_to_move());
        Ok(())
    }

    fn finish(&mut self, reason: EndReason, deadline: Instant) -> Result<(), EngineError> {
        self.side = None;
        self.socket.send(&Message::GameEnd { reason, stop: false })?;
        while !matches!(self.receive(deadline)?, Message::GameEnd { .. }) {}
        Ok(())
    }

    /// The next message that is about the game.
    fn receive(&mut self, deadline: Instant) -> Result<Message, EngineError> {
        loop {
            match self.socket.receive(deadline)? {
                Message::Chat(_) | Message::BackAccept(_) => {}
                Message::BackRequest { .. } => {
                    self.socket.send(&Message::BackAccept(TakeBack::Unsupported))?;
                }
                Message::GameRequest(_) => {
                    return Err(EngineError::Fatal(
                        "it starts games itself; set it to follow".into(),
                    ));
                }
                message => {
                    self.wants_to_stop |= matches!(message, Message::GameEnd { stop: true, .. });
                    return Ok(message);
                }
            }
        }
    }

    /// Gives `None` if the engine declares the game over, when the referee has not.
    fn await_move(
        &mut self,
        turn: &Turn,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<Option<EngineMove>, EngineError> {
        let started = Instant::now();
        let deadline = started + turn.allowance;
        loop {
            let message = match self.receive(deadline.min(Instant::now() + TICK)) {
                Err(EngineError::Late) if Instant::now() <= deadline => {
                    meanwhile();
                    continue;
                }
                other => other?,
            };
            match message {
                Message::Move { mv, .. } => {
                    let time = started.elapsed();
                    let mv = self.dialect.read_square_move(turn.position, &mv)?;
                    let (stats, best_moves) = (SearchStats::default(), Vec::new());
                    return Ok(Some(EngineMove { mv, stats, time, best_moves }));
                }
                Message::GameEnd { reason, stop } => {
                    self.side = None;
                    self.socket.send(&Message::GameEnd { reason: EndReason::Unknown, stop })?;
                    return match reason {
                        EndReason::SenderLoses => Err(Termination::Resignation.because("")),
                        _ => Ok(None),
                    };
                }
                _ => {}
            }
        }
    }
}

impl Client for Dxp {
    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn new_game(&mut self, _seed: u32, _deadline: Instant) -> Result<(), EngineError> {
        self.chat.iter().try_for_each(|text| self.socket.send(&Message::Chat(text.clone())))
    }

    /// A new period, or a claim that the referee denies, goes on as a new DXP game.
    fn think(
        &mut self,
        turn: &Turn,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<EngineMove, EngineError> {
        let to_go = turn.own_clock().as_ref().and_then(GameClock::moves_to_go);
        let period = turn.limit.control.and_then(|control| control.period);
        if self.side.is_some() && period.is_some() && to_go == period {
            self.finish(EndReason::Unknown, Instant::now() + turn.allowance)?;
        }
        let started = Instant::now();
        let mut wasted = Duration::ZERO;
        if let Some(mv) = turn.position.last_move().filter(|_| self.side.is_some()) {
            self.socket.send(&Message::Move { seconds: 0, mv: self.dialect.square_move(mv) })?;
            match self.await_move(turn, meanwhile)? {
                Some(answer) => return Ok(EngineMove { time: started.elapsed(), ..answer }),
                None => wasted = started.elapsed(),
            }
        }
        self.begin(turn)?;
        let refusal = || Termination::IllegalMove.because("it ends a game that is not over");
        let answer = self.await_move(turn, meanwhile)?.ok_or_else(refusal)?;
        Ok(EngineMove { time: answer.time + wasted, ..answer })
    }

    fn end_game(&mut self, outcome: GameResult, deadline: Instant) -> Result<(), EngineError> {
        if let Some(side) = self.side {
            let reason = match outcome.winner() {
                None => EndReason::Draw,
                Some(winner) if winner == side => EndReason::SenderLoses,
                Some(_) => EndReason::SenderWins,
            };
            self.finish(reason, deadline)?;
        }
        if self.wants_to_stop { Err(EngineError::Stopped) } else { Ok(()) }
    }

    fn quit(&mut self) {
        let _ = self.socket.send(&Message::GameEnd { reason: EndReason::Unknown, stop: true });
        self.socket.await_exit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_limit_becomes_minutes_for_moves() {
        for (asked, told) in [
            ("tc=40/60", "tc=40/60+0"),
            ("tc=10", "tc=9.6+0"),
            ("tc=60+0.8", "tc=75/120+0"),
            ("movetime=10", "tc=120/1.2+0"),
            ("movetime=1", "tc=600/0.6+0"),
            ("movetime=500", "tc=120/60+0"),
        ] {
            assert_eq!(nearest_limit(asked.parse::<Spec>().unwrap().limit).to_string(), told);
        }
    }
}
