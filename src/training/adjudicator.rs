//! Ends a game between Damiers once its result is plain.

use crate::games::draughts::wide::Position;
use crate::types::{GameResult, Score, score};

const WINNING: Score = 220;
const WINNING_PLIES: u32 = 6;
const LEVEL: Score = 15;
const LEVEL_PLIES: u32 = 8;
/// This many plies in a row that can be undone, without a clear lead, and neither side knows how to go on.
const IDLE_PLIES: usize = 16;
const CLEAR_LEAD: Score = 70;

pub struct Adjudicator {
    plays_to_the_end: bool,
    /// For each side, the scores in a row that have it winning.
    winning_plies: [u32; 2],
    level_plies: u32,
}

impl Adjudicator {
    /// One that `plays_to_the_end` stops only a game whose end the search has seen.
    pub fn new(plays_to_the_end: bool) -> Self {
        Self { plays_to_the_end, winning_plies: [0; 2], level_plies: 0 }
    }

    /// The result, if the mover's latest score settles it. A win from the tables is played on,
    /// since only that tells how far off the end is.
    pub fn result(&mut self, position: &Position, score: Score) -> Option<GameResult> {
        let (mover, kings) = (position.side(), position.all_kings());
        let leader = if score > 0 { mover } else { !mover };
        let is_winning = score.abs() >= WINNING && !score::is_decisive(score);
        let streak = if is_winning { self.winning_plies[leader.index()] + 1 } else { 0 };
        self.winning_plies = [0; 2];
        self.winning_plies[leader.index()] = streak;
        let both_crowned = position.own().intersects(kings) && position.enemy().intersects(kings);
        self.level_plies =
            if both_crowned && score.abs() <= LEVEL { self.level_plies + 1 } else { 0 };
        let is_idle = position.king_plies() >= IDLE_PLIES && score.abs() < CLEAR_LEAD;
        match score::plies_to_end(score) {
            Some(_) => Some(GameResult::win(leader)),
            None if self.plays_to_the_end => None,
            None if streak >= WINNING_PLIES => Some(GameResult::win(leader)),
            None => (is_idle || self.level_plies >= LEVEL_PLIES).then_some(GameResult::Draw),
        }
    }
}
