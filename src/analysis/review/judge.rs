//! Judges a move by the winning chances that it gives away.

use crate::analysis::analyser::{Analyser, MAX_LINE_PLIES, ReviewError, ScoredLine};
use crate::analysis::tactics::Combination;
use crate::pdn::Naming;
use crate::position::{Move, Position};
use crate::types::{Evaluation, GameResult, Score, score};

/// The least that is shown of a line.
const MIN_LINE_PLIES: usize = 6;
/// A combination that scores less is a way to save the game rather than a chance that was missed.
const MIN_COMBINATION_SCORE: Score = 50;
/// A diagram is one position where a game is a hundred, so it gets this many times the search.
const DIAGRAM_EFFORT: f64 = 10.0;

/// How bad a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It gives away 0.18 of the [`winning_chances`] or more.
    Inaccuracy,
    /// It gives away 0.35 or more.
    Mistake,
    /// It gives away 0.6 or more: most of a man, from a level position.
    Blunder,
}

impl Severity {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// `Inaccuracy`, `Mistake` or `Blunder`.
    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// Judges a move by the mover's scores with the best move and with this one.
    pub(super) fn of(best: Score, played: Score) -> Option<Self> {
        match lost_chances(best, played) {
            0.6.. => Some(Self::Blunder),
            0.35.. => Some(Self::Mistake),
            0.18.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

/// An evaluation as chances from -1 (lost) to 1 (won), as a graph shows it. The first man won
/// matters much more than the third.
///
/// ```
/// use damier::{Evaluation, winning_chances};
///
/// assert_eq!([Evaluation::Score(0), Evaluation::LossIn(4)].map(winning_chances), [0.0, -1.0]);
/// ```
pub fn winning_chances(evaluation: Evaluation) -> f64 {
    (f64::from(evaluation.score()) / 120.0).tanh()
}

pub(super) fn lost_chances(best: Score, played: Score) -> f64 {
    winning_chances(Evaluation::of(best)) - winning_chances(Evaluation::of(played))
}

/// What a [`Review`](crate::Review) finds wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// How bad it is.
    pub severity: Severity,
    /// The move that should have been played, and what follows it.
    pub better_line: Vec<Move>,
    /// White's evaluation with that move.
    pub better_evaluation: Evaluation,
    /// Whether the better line gives pieces away by force, and wins more back.
    pub is_missed_combination: bool,
    /// The move that was played, and the best play after it.
    pub refutation: Vec<Move>,
}

impl Fault {
    /// The opponent's best answer, unless all that the move did was to miss a combination.
    pub fn punishment(&self) -> Option<Move> {
        if self.is_missed_combination { None } else { self.refutation.get(1).copied() }
    }
}

/// What a [`Review`](crate::Review) makes of a diagram without moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiagramVerdict {
    /// White's evaluation.
    pub evaluation: Evaluation,
    /// The same in words, such as `White wins in 3` or `Drawn`.
    pub words: String,
    /// The best line.
    pub solution: Vec<Move>,
}

pub(super) fn diagram(
    analyser: &mut Analyser,
    position: &Position,
    naming: Naming,
) -> Result<DiagramVerdict, ReviewError> {
    let mut analyser = analyser.scaled(DIAGRAM_EFFORT);
    let (mover, best) = (position.side_to_move(), analyser.value(position)?);
    let evaluation = Evaluation::of(best.score);
    let is_drawn = analyser.engine.table_value(position)? == Some(GameResult::Draw);
    let plies = if score::is_decisive(best.score) { MAX_LINE_PLIES } else { 2 * MIN_LINE_PLIES };
    Ok(DiagramVerdict {
        evaluation: if mover == naming.white() { evaluation } else { -evaluation },
        words: if is_drawn { "Drawn".into() } else { naming.lead(mover, evaluation) },
        solution: analyser.until_quiet(position, &best.line, plies)?,
    })
}

/// The value of a position with several legal moves, given the value of the one that was played.
pub(super) fn best_given(
    analyser: &mut Analyser,
    position: &Position,
    played: &ScoredLine,
) -> Result<ScoredLine, ReviewError> {
    let is_far_better = |line: &ScoredLine| Severity::of(line.score, played.score).is_some();
    let mut best = analyser.best(position)?;
    if best.line[0] == played.line[0] {
        if !is_far_better(&best) {
            return Ok(played.clone());
        }
        // The game has shown that the search's choice fails, but another move may hold.
        best = analyser.best_other_than(position, played.line[0])?.unwrap_or(best);
    }
    if is_far_better(&best) {
        // Blame a move only once its rival has been searched as deeply.
        best = analyser.value_of(position, best.line[0])?;
    }
    Ok(if best.score > played.score { best } else { played.clone() })
}

/// What is wrong with the move that was played. `better_evaluation` is `best` as White sees it.
pub(super) fn fault(
    analyser: &mut Analyser,
    position: &Position,
    played: &ScoredLine,
    best: &ScoredLine,
    better_evaluation: Evaluation,
) -> Result<Option<Fault>, ReviewError> {
    let Some(severity) = Severity::of(best.score, played.score) else { return Ok(None) };
    let better_line = analyser.until_quiet(position, &best.line, MIN_LINE_PLIES)?;
    Ok(Some(Fault {
        severity,
        better_evaluation,
        is_missed_combination: best.score >= MIN_COMBINATION_SCORE
            && Combination::opening(position, &better_line).is_some(),
        better_line,
        refutation: analyser.until_quiet(position, &played.line, MIN_LINE_PLIES)?,
    }))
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
