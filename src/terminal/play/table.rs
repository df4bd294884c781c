//! The game in progress: its moves, those taken back, and the clocks.

use std::time::Duration;

use super::settings::TimeControl;
use crate::engine::{Reason, Referee, catalog};
use crate::game::{NotationError, Outcome, Side};

#[derive(Clone)]
pub struct Played {
    pub text: String,
    pub mover: Side,
    pub fen_before: Option<String>,
    pub spent: Duration,
    /// What the engine said as it chose this move.
    pub remark: String,
}

pub struct Table {
    referee: Box<dyn Referee>,
    pub start: Option<String>,
    pub clock: Option<TimeControl>,
    /// The whole game. The referee stands at its end unless moves were taken back.
    line: Vec<Played>,
    line_outcome: Option<Outcome>,
    /// The time that the mover has used on this move.
    pub running: Duration,
    /// The players' names, in a game that was loaded.
    pub names: [Option<String>; 2],
}

impl Table {
    pub fn new(game: &str, fen: Option<&str>, clock: Option<TimeControl>) -> Result<Self, String> {
        let mut referee = catalog::referee(game)?;
        referee.set_start(fen).map_err(|error| error.to_string())?;
        let start = fen.and(referee.fen());
        let (line, running, names) = Default::default();
        Ok(Self { referee, start, clock, line, line_outcome: None, running, names })
    }

    pub fn referee(&self) -> &dyn Referee {
        &*self.referee
    }

    pub fn mover(&self) -> Side {
        self.referee.side()
    }

    /// The moves that led to the position on the board.
    pub fn played(&self) -> &[Played] {
        &self.line[..self.referee.plies()]
    }

    /// The moves played, then those taken back.
    pub fn line(&self) -> &[Played] {
        &self.line
    }

    /// Plays a move, which replaces those taken back.
    pub fn play(&mut self, text: &str, remark: String) -> Result<(), NotationError> {
        let (mover, fen_before, plies) = (self.mover(), self.referee.fen(), self.referee.plies());
        self.referee.play(text)?;
        let text = self.referee.last_move().unwrap_or_else(|| text.into());
        let spent = std::mem::take(&mut self.running);
        self.line.truncate(plies);
        self.line.push(Played { text, mover, fen_before, spent, remark });
        self.line_outcome = self.referee.ending().map(|ending| ending.outcome);
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let moved = self.referee.undo();
        self.restart_clock_if(moved)
    }

    pub fn redo(&mut self) -> bool {
        let next = self.line.get(self.referee.plies());
        let moved = next.is_some_and(|next| self.referee.play(&next.text).is_ok());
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

    /// The result at the end of the line, even while an earlier position is shown.
    pub fn final_outcome(&self) -> Option<Outcome> {
        let is_at_end = self.referee.plies() == self.line.len();
        if is_at_end { self.verdict().map(|(outcome, _)| outcome) } else { self.line_outcome }
    }

    pub fn has_flag_fallen(&self) -> bool {
        self.clock.is_some() && self.time(self.mover()).is_zero()
    }

    /// The result, and the words that follow "wins" or "drawn".
    pub fn verdict(&self) -> Option<(Outcome, &'static str)> {
        match self.referee.ending() {
            Some(ending) => Some(match ending.reason {
                Reason::Repetition => (ending.outcome, " by repetition"),
                Reason::MoveCount => (ending.outcome, " by a move-count rule"),
                Reason::PlayedOut => (ending.outcome, ""),
            }),
            None => self.has_flag_fallen().then(|| (Outcome::Win(!self.mover()), " on time")),
        }
    }
}
