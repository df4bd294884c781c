//! Ending a game early, when the scores of both engines agree on how it stands.

use serde::{Deserialize, Serialize};

use super::ending::Termination;
use crate::types::{GameResult, Score, Side};

/// Both engines have reported scores within, or beyond, `score` for `moves` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    pub moves: u32,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    pub draw: Option<Streak>,
    /// Level scores count only after this many moves each.
    pub draw_after: u32,
    pub resign: Option<Streak>,
    /// A game is drawn after this many moves each.
    pub max_moves: Option<u32>,
}

/// Follows one game's scores, from the end of the opening.
pub struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    /// For each side, how many of its latest scores were level, winning and losing.
    level: [u32; 2],
    winning: [u32; 2],
    losing: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, plies: 0, level: [0; 2], winning: [0; 2], losing: [0; 2] }
    }

    /// Engines often give no score with a forced move. A missing score leaves the streaks as they are.
    pub fn add_score(&mut self, mover: Side, score: Option<Score>) {
        let may_draw = self.plies / 2 >= self.rules.draw_after;
        self.plies += 1;
        let Some(score) = score else { return };
        let Adjudication { draw, resign, .. } = self.rules;
        for (streaks, goes_on) in [
            (&mut self.level, may_draw && draw.is_some_and(|rule| score.abs() <= rule.score)),
            (&mut self.winning, resign.is_some_and(|rule| score >= rule.score)),
            (&mut self.losing, resign.is_some_and(|rule| score <= -rule.score)),
        ] {
            streaks[mover.index()] = if goes_on { streaks[mover.index()] + 1 } else { 0 };
        }
    }

    /// The result, if the scores so far or the number of moves end the game.
    pub fn decision(&self) -> Option<(GameResult, Termination)> {
        let lasts = |rule: Option<Streak>, first: u32, second: u32| {
            rule.is_some_and(|rule| first.min(second) >= rule.moves)
        };
        let has_won = |side: &Side| {
            lasts(self.rules.resign, self.winning[side.index()], self.losing[(!*side).index()])
        };
        if let Some(winner) = Side::BOTH.into_iter().find(has_won) {
            Some((GameResult::win(winner), Termination::Adjudication))
        } else if lasts(self.rules.draw, self.level[0], self.level[1]) {
            Some((GameResult::Draw, Termination::Adjudication))
        } else if self.rules.max_moves.is_some_and(|limit| self.plies / 2 >= limit) {
            Some((GameResult::Draw, Termination::MoveLimit))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many of these scores the game ends, and how.
    fn judge(rules: Adjudication, scores: &[Option<Score>]) -> Option<(usize, GameResult)> {
        let mut adjudicator = Adjudicator::new(rules);
        scores.iter().enumerate().find_map(|(ply, &score)| {
            adjudicator.add_score(Side::BOTH[ply % 2], score);
            adjudicator.decision().map(|(outcome, _)| (ply + 1, outcome))
        })
    }

    #[test]
    fn a_win_needs_the_scores_of_both() {
        let resign = Some(Streak { moves: 2, score: 300 });
        let rules = Adjudication { resign, ..Adjudication::default() };
        let agreed = [Some(-300), Some(400), None, Some(400), Some(-500)];
        assert_eq!(judge(rules, &agreed), Some((5, GameResult::SecondPlayerWins)));
        assert_eq!(judge(rules, &[Some(900); 8]), None);
        assert_eq!(judge(rules, &[Some(900), None, Some(900), None]), None);
    }

    #[test]
    fn a_draw_needs_an_unbroken_streak_late_enough() {
        let draw = Some(Streak { moves: 2, score: 10 });
        let rules = Adjudication { draw, draw_after: 1, ..Adjudication::default() };
        assert_eq!(judge(rules, &[Some(10); 9]), Some((6, GameResult::Draw)));
        let broken = [0, 0, 0, 0, -11, 0, 0, 0, 0].map(Some);
        assert_eq!(judge(rules, &broken), Some((9, GameResult::Draw)));
    }
}
