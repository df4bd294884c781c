//! Searches every position of a game, and judges each move by the winning chances it gave away.

use anyhow::Result;

use super::annotate::without_review;
use super::examiner::{Examiner, ScoredLine};
use super::tactics::Combination;
use crate::pdn::{GameTree, NodeId, with_number};
use crate::position::{Move, Position};
use crate::types::{Evaluation, GameResult, Score, Side, score};

/// The least that is shown of a line.
const LINE_PLIES: usize = 6;
/// A combination that scores less is a way to save the game rather than a chance that was missed.
const WORTHWHILE: Score = 50;
/// A diagram is one position where a game is a hundred, so it gets this many times the search.
const DIAGRAM_EFFORT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move by the mover's scores with the best move and with this one.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        match chances(best) - chances(played) {
            0.6.. => Some(Self::Blunder),
            0.35.. => Some(Self::Mistake),
            0.18.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// Winning chances from -1 to 1. The first man won matters much more than the third.
pub fn chances(score: Score) -> f64 {
    (f64::from(score) / 120.0).tanh()
}

pub struct Flaw {
    pub severity: Severity,
    pub better_line: Vec<Move>,
    /// White's score after the better move.
    pub better_score: Score,
    pub is_missed_combination: bool,
    /// The move that was played, and the opponent's best answer to it.
    pub refutation: Vec<Move>,
}

impl Flaw {
    /// The opponent's best answer, unless all that the move did was to miss a chance.
    pub fn punishment(&self) -> Option<Move> {
        self.refutation.get(1).copied().filter(|_| !self.is_missed_combination)
    }
}

pub struct JudgedMove {
    /// The nodes before and after the move.
    pub parent: NodeId,
    pub node: NodeId,
    pub mv: Move,
    /// How many plies the move numbers count before it.
    pub ply: usize,
    pub mover: Side,
    /// White's score after the move.
    pub score: Score,
    pub flaw: Option<Flaw>,
}

/// What a diagram without moves comes to.
pub struct Verdict {
    /// White's.
    pub score: Score,
    pub words: String,
    pub solution: Vec<Move>,
}

pub struct Analysis {
    /// Without the notes of any earlier analysis.
    pub game: GameTree,
    pub moves: Vec<JudgedMove>,
    pub verdict: Option<Verdict>,
}

impl Analysis {
    pub fn flaws(&self) -> impl Iterator<Item = (&JudgedMove, &Flaw)> {
        self.moves.iter().filter_map(|judged| Some((judged, judged.flaw.as_ref()?)))
    }

    /// A side's inaccuracies, mistakes and blunders, and how many of them missed a combination.
    pub fn counts(&self, side: Side) -> [usize; 4] {
        let mut counts = [0; 4];
        for (_, flaw) in self.flaws().filter(|(judged, _)| judged.mover == side) {
            counts[flaw.severity as usize] += 1;
            counts[3] += usize::from(flaw.is_missed_combination);
        }
        counts
    }

    /// One of White's scores, in words that say who is ahead.
    pub fn lead(&self, score: Score) -> String {
        let naming = self.game.naming();
        naming.lead(naming.white(), Evaluation::of(score))
    }

    /// As in `12... 18-23?`.
    pub fn label(&self, judged: &JudgedMove) -> String {
        let mark = judged.flaw.as_ref().map_or("", |flaw| flaw.severity.mark());
        with_number(&self.game.naming().move_text(judged.mv), judged.ply, false) + mark
    }
}

impl Examiner<'_> {
    /// Calls `step` once for each move of the main line.
    pub fn analyse(&mut self, game: GameTree, step: &dyn Fn()) -> Result<Analysis> {
        self.engine.new_game();
        self.engine.prepare(game.game_type())?;
        let game = without_review(game);
        if game.has_set_up() && game.next(game.root()).is_none() {
            let verdict = Some(self.scaled(DIAGRAM_EFFORT).verdict(&game)?);
            return Ok(Analysis { game, moves: Vec::new(), verdict });
        }
        Ok(Analysis { moves: self.judge_moves(&game, step)?, game, verdict: None })
    }

    fn verdict(&mut self, game: &GameTree) -> Result<Verdict> {
        let (position, naming) = (game.position(game.root()), game.naming());
        let (mover, best) = (position.side_to_move(), self.value(&position)?);
        let is_drawn = self.engine.table_value(&position)? == Some(GameResult::Draw);
        let words =
            if is_drawn { "Drawn".into() } else { naming.lead(mover, Evaluation::of(best.score)) };
        let plies = if score::is_decisive(best.score) { usize::MAX } else { 2 * LINE_PLIES };
        let score = if mover == naming.white() { best.score } else { -best.score };
        Ok(Verdict { score, words, solution: self.settled(&position, &best.line, plies)? })
    }

    /// Works backwards, so that what the game showed later is known when a move is judged.
    fn judge_moves(&mut self, game: &GameTree, step: &dyn Fn()) -> Result<Vec<JudgedMove>> {
        let (mut position, first_ply) = (game.final_position(), game.first_ply());
        let mut after = self.value(&position)?;
        let mut moves = Vec::new();
        for (node, mv) in Vec::from_iter(game.main_line()).into_iter().rev() {
            position.undo();
            let (ply, mover) = (first_ply + position.plies(), position.side_to_move());
            let sign = if mover == game.naming().white() { 1 } else { -1 };
            let played = after.before(mv);
            let best = self.best_beside(&position, &played)?;
            let flaw = self.flaw(&position, &played, &best, sign)?;
            let (parent, score) = (game.parent(node).unwrap_or(game.root()), -sign * after.score);
            moves.push(JudgedMove { parent, node, mv, ply, mover, score, flaw });
            after = best;
            step();
        }
        moves.reverse();
        Ok(moves)
    }

    /// The value of a position, given that of the move played in it.
    fn best_beside(&mut self, position: &Position, played: &ScoredLine) -> Result<ScoredLine> {
        if position.legal_moves().len() == 1 {
            return Ok(played.clone());
        }
        let is_far_better = |line: &ScoredLine| Severity::of(line.score, played.score).is_some();
        let mut best = self.best(position)?;
        if best.line[0] == played.line[0] {
            if !is_far_better(&best) {
                return Ok(played.clone());
            }
            // The game has shown that the favourite fails, but another move may hold.
            best = self.best_but(position, played.line[0])?.unwrap_or(best);
        }
        if is_far_better(&best) {
            // Blame a move only once its rival has been searched as deeply.
            best = self.value_of(position, best.line[0])?;
        }
        Ok(if best.score > played.score { best } else { played.clone() })
    }

    /// `sign` turns the mover's scores into White's.
    fn flaw(
        &mut self,
        position: &Position,
        played: &ScoredLine,
        best: &ScoredLine,
        sign: Score,
    ) -> Result<Option<Flaw>> {
        let Some(severity) = Severity::of(best.score, played.score) else { return Ok(None) };
        let better_line = self.settled(position, &best.line, LINE_PLIES)?;
        Ok(Some(Flaw {
            severity,
            better_score: sign * best.score,
            is_missed_combination: best.score >= WORTHWHILE
                && Combination::opening(position, &better_line).is_some(),
            better_line,
            refutation: self.settled(position, &played.line, LINE_PLIES)?,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_matters_only_while_the_game_is_open() {
        assert_eq!(Severity::of(0, -100), Some(Severity::Blunder));
        assert_eq!(Severity::of(20, -30), Some(Severity::Mistake));
        assert_eq!(Severity::of(10, -15), Some(Severity::Inaccuracy));
        assert_eq!(Severity::of(10, 0), None);
        assert_eq!(Severity::of(500, 400), None);
    }
}
