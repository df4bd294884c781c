//! Finds the positions of a game in which exactly one move wins.

use anyhow::Result;

use super::examiner::{Examiner, ScoredLine};
use super::tactics::{Combination, is_capture};
use crate::position::{Move, Position};
use crate::types::Score;

/// A man's worth wins. The one move must be well above that and all others well below it, so that a
/// deeper search does not change the answer.
const WINS: Score = 140;
const FALLS_SHORT: Score = 45;
/// The share of the search with which every position is looked at first, and how much that forgives.
const SCAN_EFFORT: f64 = 0.04;
const SCAN_SLACK: Score = 40;
/// No solution asks for more of the solver's moves, unless they are captures.
const MAX_CHOICES: usize = 6;
const SEQUEL_PLIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

pub struct Puzzle {
    /// With the game that led to it.
    pub position: Position,
    /// Each of the solver's moves in it is the only one that wins. It ends with one of them.
    pub solution: Vec<Move>,
    /// One way to go on from there, where the point is still to come.
    pub sequel: Vec<Move>,
    pub difficulty: Difficulty,
}

impl Examiner<'_> {
    /// The puzzles in the history of `end`. It calls `step` once for each move.
    pub fn puzzles(&mut self, end: &Position, step: &dyn Fn()) -> Result<Vec<Puzzle>> {
        self.engine.new_game();
        self.engine.prepare(end.game_type())?;
        let (mut position, mut puzzles) = (end.start(), Vec::new());
        puzzles.extend(self.puzzle(&position)?);
        for mv in end.history() {
            position.play(mv)?;
            if !puzzles.last().is_some_and(|last| last.gives_away(&position)) {
                puzzles.extend(self.puzzle(&position)?);
            }
            step();
        }
        Ok(puzzles)
    }

    fn puzzle(&mut self, in_game: &Position) -> Result<Option<Puzzle>> {
        // The solver sees a diagram, and no history with its repetitions and counts.
        let position = Position::starting_at(in_game.game_type(), in_game.fen().as_deref())?;
        if position.ending().is_some() || position.legal_moves().len() < 2 {
            return Ok(None);
        }
        let is_recapture = |mv| is_capture(mv) && in_game.last_move().is_some_and(is_capture);
        let glimpsed = self.scaled(SCAN_EFFORT).only_win(&position, SCAN_SLACK)?;
        if glimpsed.is_none_or(|win| is_recapture(win.line[0])) {
            return Ok(None);
        }
        let Some(win) = self.only_win(&position, 0)?.filter(|win| !is_recapture(win.line[0]))
        else {
            return Ok(None);
        };
        let (solution, sequel, choices) = self.solve(&position, win)?;
        let difficulty = match Combination::opening(&position, &[&solution[..], &sequel].concat()) {
            Some(Combination { sacrifice }) => choices as i32 + sacrifice,
            None if is_capture(solution[0]) => choices as i32,
            // A quiet move is the hardest to find.
            None => choices as i32 + 3,
        };
        let difficulty = match difficulty {
            ..=3 => Difficulty::Easy,
            4..=6 => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        Ok(Some(Puzzle { position: in_game.clone(), solution, sequel, difficulty }))
    }

    fn only_win(&mut self, position: &Position, slack: Score) -> Result<Option<ScoredLine>> {
        let best = self.best(position)?;
        if best.score < WINS - slack {
            return Ok(None);
        }
        let second = self.best_but(position, best.line[0])?;
        Ok(second.is_none_or(|second| second.score <= FALLS_SHORT + slack).then_some(best))
    }

    /// Follows a win for as long as the solver has one way only. It gives that line, its sequel,
    /// and how often the solver had a choice.
    fn solve(
        &mut self,
        start: &Position,
        mut win: ScoredLine,
    ) -> Result<(Vec<Move>, Vec<Move>, usize)> {
        let (mut position, mut choices) = (start.clone(), 0);
        loop {
            choices += usize::from(position.legal_moves().len() > 1);
            let line = self.settled(&position, &win.line, 2)?;
            position.play(line[0])?;
            let solution = Vec::from_iter(position.history_from(start.plies()));
            let reply = line.get(1).copied();
            let has_paid = Combination::opening(start, &solution).is_some();
            let Some(reply) = reply.filter(|&reply| is_capture(reply) || !has_paid) else {
                return Ok((solution, Vec::new(), choices));
            };
            let before_reply = position.clone();
            position.play(reply)?;
            let may_go_on =
                position.ending().is_none() && (choices < MAX_CHOICES || is_capture(reply));
            match may_go_on.then(|| self.only_win(&position, 0)).transpose()?.flatten() {
                Some(next) => win = next,
                None => {
                    let sequel = self.settled(&before_reply, &win.line[1..], SEQUEL_PLIES)?;
                    return Ok((solution, sequel, choices));
                }
            }
        }
    }
}

impl Puzzle {
    /// Whether the game came to a later position by this solution, which then shows it.
    fn gives_away(&self, later: &Position) -> bool {
        let mut line = self.solution.iter().chain(&self.sequel);
        later.history_from(self.position.plies()).all(|mv| line.next() == Some(&mv))
    }
}
