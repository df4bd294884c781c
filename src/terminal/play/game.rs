//! The game in progress: its moves, those taken back, and the clocks.

use std::time::Duration;

use super::settings::FischerClock;
use crate::Error;
use crate::engine::Forecast;
use crate::game::{Outcome, Side};
use crate::rules::{Ending, Move, Position};

#[derive(Clone)]
pub struct TimedMove {
    pub mv: Move,
    pub mover: Side,
    pub spent: Duration,
    /// What the engine expected as it chose this move.
    pub forecast: Option<Forecast>,
}

pub struct TimedGame {
    position: Position,
    pub clock: Option<FischerClock>,
    /// The whole game. The position stands at its end unless moves were taken back.
    line: Vec<TimedMove>,
    /// The time that the mover has used on this move.
    pub running: Duration,
    /// The players' names, in a game that was loaded.
    pub names: [Option<String>; 2],
}

impl TimedGame {
    /// A game from a position that has no history.
    pub fn new(start: Position, clock: Option<FischerClock>) -> Self {
        let (line, running, names) = Default::default();
        Self { position: start, clock, line, running, names }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn mover(&self) -> Side {
        self.position.side_to_move()
    }

    /// The moves that led to the position on the board.
    pub fn played(&self) -> &[TimedMove] {
        &self.line[..self.position.plies()]
    }

    /// The moves played, then those taken back.
    pub fn line(&self) -> &[TimedMove] {
        &self.line
    }

    /// Plays a move, which replaces those taken back.
    pub fn play(&mut self, mv: Move, forecast: Option<Forecast>) -> Result<(), Error> {
        let (mover, plies) = (self.mover(), self.position.plies());
        self.position.play(mv)?;
        self.line.truncate(plies);
        self.line.push(TimedMove { mv, mover, spent: std::mem::take(&mut self.running), forecast });
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let moved = self.position.undo().is_some();
        self.restart_clock_if(moved)
    }

    pub fn redo(&mut self) -> bool {
        let next = self.line.get(self.position.plies());
        let moved = next.is_some_and(|next| self.position.play(next.mv).is_ok());
        self.restart_clock_if(moved)
    }

    fn restart_clock_if(&mut self, moved: bool) -> bool {
        if moved {
            self.running = Duration::ZERO;
        }
        moved
    }

    /// The time left on a side's clock, or the time that it has used if there is no clock.
    pub fn time(&self, side: Side) -> Duration {
        let moves = || self.played().iter().filter(|played| played.mover == side);
        let running = if side == self.mover() { self.running } else { Duration::ZERO };
        let used = moves().map(|played| played.spent).sum::<Duration>() + running;
        self.clock.map_or(used, |clock| {
            (clock.base + clock.increment * moves().count() as u32).saturating_sub(used)
        })
    }

    /// The position and the result at the end of the line, even while an earlier position is shown.
    pub fn at_end(&self) -> (Position, Option<Outcome>) {
        let (mut end, ahead) = (self.position.clone(), &self.line[self.position.plies()..]);
        ahead.iter().for_each(|next| end.play(next.mv).expect("it was played here before"));
        let outcome = match ahead {
            [] => self.ending().map(|(outcome, _)| outcome),
            _ => end.ending().map(Ending::outcome),
        };
        (end, outcome)
    }

    pub fn has_flag_fallen(&self) -> bool {
        self.clock.is_some() && self.time(self.mover()).is_zero()
    }

    /// The result, and the words that follow "wins" or "drawn".
    pub fn ending(&self) -> Option<(Outcome, &'static str)> {
        match self.position.ending() {
            Some(Ending::Repetition) => Some((Outcome::Draw, " by repetition")),
            Some(Ending::MoveCount) => Some((Outcome::Draw, " by a move-count rule")),
            Some(ending) => Some((ending.outcome(), "")),
            None => self.has_flag_fallen().then(|| (Outcome::Win(!self.mover()), " on time")),
        }
    }
}
