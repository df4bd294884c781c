//! Ends a self-play game once its result is plain.

use crate::game::{Outcome, Score, score};
use crate::games::draughts::Position;

const WINNING: Score = 400;
const WINNING_PLIES: i32 = 4;
const LEVEL: Score = 25;
const LEVEL_PLIES: u32 = 6;
/// This many king moves in a row, and neither side knows how to go on.
const IDLE_PLIES: usize = 14;

pub struct Judge {
    is_patient: bool,
    /// For each side, the scores in a row that have it winning.
    winning_plies: [i32; 2],
    level_plies: u32,
}

impl Judge {
    /// A patient judge stops only proven wins and dead draws.
    pub fn new(is_patient: bool) -> Self {
        Self { is_patient, winning_plies: [0; 2], level_plies: 0 }
    }

    /// The result, if the mover's latest score settles it.
    pub fn verdict(&mut self, position: &Position, score: Score) -> Option<Outcome> {
        let (mover, kings) = (position.side(), position.all_kings());
        let leader = if score > 0 { mover } else { !mover };
        let streak =
            if score.abs() >= WINNING { self.winning_plies[leader.index()] + 1 } else { 0 };
        self.winning_plies = [0; 2];
        self.winning_plies[leader.index()] = streak;
        let both_crowned = position.own() & kings != 0 && position.enemy() & kings != 0;
        self.level_plies =
            if both_crowned && score.abs() <= LEVEL { self.level_plies + 1 } else { 0 };
        if score::is_decisive(score) || (!self.is_patient && streak >= WINNING_PLIES) {
            return Some(Outcome::Win(leader));
        }
        let is_idle = !self.is_patient && position.king_plies() >= IDLE_PLIES;
        (is_idle || self.level_plies >= LEVEL_PLIES).then_some(Outcome::Draw)
    }
}
