//! Searches every position of a game, and judges each move by the winning chances it gave away.

use crate::engine::{Engine, Limits};
use crate::error::Failure;
use crate::game::{Evaluation, Score, Side, score};
use crate::pdn::{GameTree, NodeId};
use crate::rules::{Move, Position};

/// How much of a better line is shown.
const LINE_PLIES: usize = 8;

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

/// A score in men, or `#n` for a win in `n` moves. What the endgame tables promise is `win` or `loss`.
pub fn score_text(score: Score) -> String {
    match Evaluation::of(score) {
        Evaluation::WinIn(plies) => format!("#{}", plies.div_ceil(2)),
        Evaluation::LossIn(plies) => format!("#-{}", plies.div_ceil(2)),
        other => other.to_string(),
    }
}

pub struct Flaw {
    pub severity: Severity,
    pub better_line: Vec<Move>,
    /// White's score after the better move.
    pub better_score: Score,
}

pub struct JudgedMove {
    /// The nodes before and after the move.
    pub parent: NodeId,
    pub node: NodeId,
    pub mv: Move,
    /// The move as its record writes it.
    pub text: String,
    /// How many moves come before it.
    pub ply: usize,
    /// As in `12.` or `12...`.
    pub number: String,
    pub mover: Side,
    /// White's score after the move.
    pub score: Score,
    pub flaw: Option<Flaw>,
}

pub struct Analysis {
    pub game: GameTree,
    pub moves: Vec<JudgedMove>,
}

impl Analysis {
    pub fn flaws(&self) -> impl Iterator<Item = (&JudgedMove, &Flaw)> {
        self.moves.iter().filter_map(|judged| Some((judged, judged.flaw.as_ref()?)))
    }

    pub fn count(&self, side: Side, severity: Severity) -> usize {
        self.flaws().filter(|(mv, flaw)| mv.mover == side && flaw.severity == severity).count()
    }

    pub fn name(&self, side: Side) -> &str {
        let colour = self.game.player_tag(side);
        self.game.player(side).filter(|name| !matches!(name.trim(), "" | "?")).unwrap_or(colour)
    }

    /// The players, then whatever is known of the event and the result.
    pub fn heading(&self) -> (String, String) {
        let known = ["Event", "Date", "Result"].iter().filter_map(|name| self.game.tag(name));
        let details: Vec<_> = known.filter(|value| value.contains(char::is_alphanumeric)).collect();
        (format!("{} - {}", self.name(Side::First), self.name(Side::Second)), details.join(", "))
    }
}

/// The mover's score, and the line that earns it.
#[derive(Clone)]
struct ScoredLine {
    score: Score,
    line: Vec<Move>,
}

impl ScoredLine {
    /// The same value, seen from the position before a move.
    fn before(&self, mv: Move) -> Self {
        let one_ply_further = if score::is_decisive(self.score) { self.score.signum() } else { 0 };
        let line = std::iter::once(mv).chain(self.line.iter().copied());
        Self { score: one_ply_further - self.score, line: line.take(LINE_PLIES).collect() }
    }
}

pub struct Annotator<'a> {
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
}

impl Annotator<'_> {
    /// Works backwards, so that what the game showed later is known when a move is judged.
    pub fn analyse(&mut self, game: GameTree, step: &dyn Fn()) -> Result<Analysis, Failure> {
        self.engine.new_game();
        self.engine.prepare(game.game_type())?;
        let mut position = game.final_position();
        let first_ply = game.first_ply();
        let mut after = self.value(&position)?;
        let mut moves = Vec::new();
        for (node, mv) in Vec::from_iter(game.main_line()).into_iter().rev() {
            position.undo();
            let (ply, mover) = (position.plies(), position.side_to_move());
            let for_white = |score: Score| if mover == game.white() { score } else { -score };
            let played = after.before(mv);
            let best = self.best_beside(&position, &played)?;
            let flaw = Severity::of(best.score, played.score).map(|severity| Flaw {
                severity,
                better_line: best.line.clone(),
                better_score: for_white(best.score),
            });
            let dots = if mover == Side::First { "." } else { "..." };
            let number = format!("{}{dots}", (ply + first_ply) / 2 + 1);
            let (parent, score) =
                (game.parent(node).unwrap_or(game.root()), for_white(-after.score));
            moves.push(JudgedMove {
                parent,
                node,
                mv,
                text: game.move_text(mv),
                ply,
                number,
                mover,
                score,
                flaw,
            });
            after = best;
            step();
        }
        moves.reverse();
        Ok(Analysis { game, moves })
    }

    /// The value of a position, given that of the move played in it.
    fn best_beside(
        &mut self,
        position: &Position,
        played: &ScoredLine,
    ) -> Result<ScoredLine, Failure> {
        let mut others = position.legal_moves();
        others.retain(|&other| other != played.line[0]);
        if others.is_empty() {
            return Ok(played.clone());
        }
        let mut best = self.search(position, &[])?;
        if best.line[0] == played.line[0] {
            // The game may have shown that the favourite fails; then another move may hold.
            best = match others[..] {
                _ if Severity::of(best.score, played.score).is_none() => return Ok(played.clone()),
                [only] => self.value_of(position, only)?,
                _ => self.search(position, &others)?,
            };
        }
        if Severity::of(best.score, played.score).is_some() {
            // Blame a move only once its rival has been searched as deeply.
            best = self.value_of(position, best.line[0])?;
        }
        Ok(if best.score > played.score { best } else { played.clone() })
    }

    /// A search that has no choice gives no score, so forced moves are played out first.
    fn value(&mut self, position: &Position) -> Result<ScoredLine, Failure> {
        match (position.ending(), &position.legal_moves()[..]) {
            (Some(ending), _) => {
                let score = score::of_outcome(ending.outcome(), position.side_to_move(), 0);
                Ok(ScoredLine { score, line: Vec::new() })
            }
            (None, &[only]) => self.value_of(position, only),
            _ => self.search(position, &[]),
        }
    }

    fn value_of(&mut self, position: &Position, mv: Move) -> Result<ScoredLine, Failure> {
        let mut next = position.clone();
        next.play(mv)?;
        Ok(self.value(&next)?.before(mv))
    }

    /// Among some moves, or else among all.
    fn search(&mut self, position: &Position, moves: &[Move]) -> Result<ScoredLine, Failure> {
        let best = self.engine.think(position, &self.limits.clone().search_moves(moves), |_| {});
        if self.limits.stop.is_stopped() {
            return Err("interrupted".into());
        }
        let line = best.and_then(|best| best.lines.into_iter().find(|line| !line.pv.is_empty()));
        let value = line
            .and_then(|line| Some(ScoredLine { score: line.evaluation?.score(), line: line.pv }));
        Ok(value.ok_or("the search gave no score: raise its limit")?)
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

    #[test]
    fn wins_are_counted_in_moves() {
        let texts = [score::WIN - 3, 4 - score::WIN, -31].map(score_text);
        assert_eq!(texts, ["#2", "#-2", "-0.31"]);
    }
}
