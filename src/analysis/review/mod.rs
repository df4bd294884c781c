//! Going over a game with the engine. `judge` finds the faults, and `annotate` writes them into the
//! game and takes them out again. `compare` tells a solver whether another move is as good.

mod annotate;
mod compare;
mod judge;

pub use annotate::is_review_comment;
pub use compare::is_as_good;
pub use judge::{DiagramVerdict, Fault, Severity, winning_chances};

use super::analyser::{Analyser, ReviewError, ScoredLine};
use crate::engine::{Engine, Limits};
use crate::pdn::{GameTree, NodeId, with_number};
use crate::position::{Move, Position};
use crate::types::{Evaluation, Score, Side};

/// The engine's opinion of a game's main line, or of a diagram that has no moves.
///
/// It grows by one move at each [`step`](Self::step), so a caller can show progress, pause or give
/// up. The last move is judged first: what the game showed later is then known when a move is judged.
///
/// ```
/// use damier::{Engine, Limits, PdnReader, Review, Severity, Side};
///
/// let text = "1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2";
/// let game = PdnReader::new(text.as_bytes()).next().expect("there is a game")?;
/// let mut engine = Engine::for_game(game.game_type());
/// let mut review = Review::new(game);
/// while !review.is_done() {
///     review.step(&mut engine, &Limits::default().depth(6))?;
/// }
/// let mut blunders = review.faults().filter(|(_, fault)| fault.severity == Severity::Blunder);
/// assert!(blunders.any(|(reviewed, _)| review.label(reviewed) == "2. 37-32??"));
/// assert!(review.summary(Side::First).accuracy < review.summary(Side::Second).accuracy);
/// assert!(review.annotated().to_string().contains("37-32?? {[%eval -"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    game: GameTree,
    /// The moves of the main line that are still to be judged.
    waiting: Vec<(NodeId, Move)>,
    /// The position after the last of them, and its value once that is known.
    position: Position,
    value: Option<ScoredLine>,
    /// The last move comes first.
    reviewed: Vec<ReviewedMove>,
    verdict: Option<DiagramVerdict>,
}

/// A move of the main line, as a [`Review`] has judged it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The node before the move.
    pub parent: NodeId,
    /// The node after it.
    pub node: NodeId,
    /// The move that was played.
    pub mv: Move,
    /// How many plies the move numbers count before it.
    pub ply: usize,
    /// Who played it.
    pub mover: Side,
    /// White's evaluation after the move. In a game without colours, it is the first player's.
    pub evaluation: Evaluation,
    /// The [`winning_chances`] that it gave away, from 0 to 2, unless it was the only legal move.
    pub lost_chances: Option<f64>,
    /// What is wrong with it.
    pub fault: Option<Fault>,
}

/// How one side has played, by a [`Review`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// Its moves marked `?!`.
    pub inaccuracies: usize,
    /// Its moves marked `?`.
    pub mistakes: usize,
    /// Its moves marked `??`.
    pub blunders: usize,
    /// How many of all those missed a combination.
    pub missed_combinations: usize,
    /// From 0 to 100: the mean of `100 exp(-2 lost_chances)` over its moves, if it ever had a choice.
    pub accuracy: Option<f64>,
}

impl Review {
    /// A review in which nothing has been judged yet.
    pub fn new(game: GameTree) -> Self {
        let game = annotate::without_review(game);
        Self {
            waiting: game.main_line().collect(),
            position: game.final_position(),
            value: None,
            reviewed: Vec::new(),
            verdict: None,
            game,
        }
    }

    /// The steps that are done, and all the steps: one for each move, or one for a diagram.
    pub fn progress(&self) -> (usize, usize) {
        if self.is_of_diagram() {
            (usize::from(self.verdict.is_some()), 1)
        } else {
            (self.reviewed.len(), self.reviewed.len() + self.waiting.len())
        }
    }

    /// Whether no step is left.
    pub fn is_done(&self) -> bool {
        let (done, total) = self.progress();
        done == total
    }

    /// Judges one more move, by a few searches that each have these limits. A diagram gets ten times
    /// the time or the nodes. After an error nothing has changed.
    pub fn step(&mut self, engine: &mut Engine, limits: &Limits) -> Result<(), ReviewError> {
        if self.progress().0 == 0 {
            engine.new_game();
        }
        let mut analyser = Analyser::new(engine, limits, &self.position)?;
        if let Some(&(node, mv)) = self.waiting.last() {
            self.judge(&mut analyser, node, mv)?;
            self.waiting.pop();
        } else if !self.is_done() {
            self.verdict = Some(judge::diagram(&mut analyser, &self.position, self.game.naming())?);
        }
        Ok(())
    }

    /// Takes all the steps that are left.
    pub fn run(&mut self, engine: &mut Engine, limits: &Limits) -> Result<(), ReviewError> {
        while !self.is_done() {
            self.step(engine, limits)?;
        }
        Ok(())
    }

    /// The game, without the notes of any earlier review.
    pub fn game(&self) -> &GameTree {
        &self.game
    }

    /// The moves that have been judged, in the game's order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> + ExactSizeIterator {
        self.reviewed.iter().rev()
    }

    /// Those of them that are faulty.
    pub fn faults(&self) -> impl Iterator<Item = (&ReviewedMove, &Fault)> {
        self.moves().filter_map(|reviewed| Some((reviewed, reviewed.fault.as_ref()?)))
    }

    /// White's evaluation before the first move, once the review has come to it.
    pub fn start_evaluation(&self) -> Option<Evaluation> {
        match (&self.verdict, &self.value) {
            (Some(verdict), _) => Some(verdict.evaluation),
            (None, Some(value)) if self.is_done() => {
                Some(self.for_white(self.position.side_to_move(), value.score))
            }
            _ => None,
        }
    }

    /// What a diagram without moves comes to.
    pub fn verdict(&self) -> Option<&DiagramVerdict> {
        self.verdict.as_ref()
    }

    /// A side's faults and accuracy.
    pub fn summary(&self, side: Side) -> PlayerSummary {
        let mut summary = PlayerSummary::default();
        for (_, fault) in self.faults().filter(|(reviewed, _)| reviewed.mover == side) {
            match fault.severity {
                Severity::Inaccuracy => summary.inaccuracies += 1,
                Severity::Mistake => summary.mistakes += 1,
                Severity::Blunder => summary.blunders += 1,
            }
            summary.missed_combinations += usize::from(fault.is_missed_combination);
        }
        let own_moves = self.moves().filter(|reviewed| reviewed.mover == side);
        let losses = Vec::from_iter(own_moves.filter_map(|reviewed| reviewed.lost_chances));
        if !losses.is_empty() {
            let total: f64 = losses.iter().map(|loss| 100.0 * (-2.0 * loss).exp()).sum();
            summary.accuracy = Some(total / losses.len() as f64);
        }
        summary
    }

    /// One of White's evaluations, in words that say who is ahead: `Black +1.93`.
    pub fn lead(&self, evaluation: Evaluation) -> String {
        let naming = self.game.naming();
        naming.lead(naming.white(), evaluation)
    }

    /// A move with its number and its mark: `12... 18-23?`.
    pub fn label(&self, reviewed: &ReviewedMove) -> String {
        let mark = reviewed.fault.as_ref().map_or("", |fault| fault.severity.mark());
        with_number(&self.game.naming().move_text(reviewed.mv), reviewed.ply, false) + mark
    }

    /// The same review for the game as it has been edited since, unless its main line has changed.
    pub fn moved_to(self, game: GameTree) -> Option<Self> {
        let game = annotate::without_review(game);
        let is_same = game.position(game.root()) == self.game.position(self.game.root())
            && game.main_line().eq(self.game.main_line());
        if is_same { Some(Self { game, ..self }) } else { None }
    }

    fn is_of_diagram(&self) -> bool {
        self.game.has_set_up() && self.game.next(self.game.root()).is_none()
    }

    fn judge(
        &mut self,
        analyser: &mut Analyser,
        node: NodeId,
        mv: Move,
    ) -> Result<(), ReviewError> {
        let after = match &self.value {
            Some(value) => value.clone(),
            None => analyser.value(&self.position)?,
        };
        let mut before = self.position.clone();
        before.undo();
        let (mover, played) = (before.side_to_move(), after.before(mv));
        let (mut best, mut lost_chances) = (played.clone(), None);
        if before.legal_moves().len() > 1 {
            best = judge::best_given(analyser, &before, &played)?;
            lost_chances = Some(judge::lost_chances(best.score, played.score));
        }
        let fault =
            judge::fault(analyser, &before, &played, &best, self.for_white(mover, best.score))?;
        self.reviewed.push(ReviewedMove {
            parent: self.game.parent(node).unwrap_or(self.game.root()),
            node,
            mv,
            ply: self.game.first_ply() + before.plies(),
            mover,
            evaluation: self.for_white(!mover, after.score),
            lost_chances,
            fault,
        });
        (self.position, self.value) = (before, Some(best));
        Ok(())
    }

    fn for_white(&self, side: Side, score: Score) -> Evaluation {
        Evaluation::of(if side == self.game.naming().white() { score } else { -score })
    }
}
