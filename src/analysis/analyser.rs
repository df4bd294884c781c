//! The value of a position, with the line that earns it.

use super::tactics;
use crate::Error;
use crate::engine::{Engine, Limits};
use crate::position::{Move, Position};
use crate::types::{Score, score};

/// No line is followed further.
pub const MAX_LINE_PLIES: usize = 40;

/// Why a review or a search for puzzles could not take its next step. The step can be tried again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The limits were stopped.
    #[error("interrupted")]
    Stopped,
    /// A search gave no score: its limit is too low, or the engine's strategy does not search.
    #[error("the search gave no score: raise its limit")]
    NoScore,
    /// The engine cannot play the game, or a move that was given is illegal.
    #[error(transparent)]
    Engine(#[from] Error),
}

/// The mover's score, and the line that earns it.
#[derive(Clone, Debug)]
pub struct ScoredLine {
    pub score: Score,
    pub line: Vec<Move>,
}

impl ScoredLine {
    /// The same value, seen from the position before a move.
    pub fn before(&self, mv: Move) -> Self {
        let one_ply_further = if score::is_decisive(self.score) { self.score.signum() } else { 0 };
        let line = std::iter::once(mv).chain(self.line.iter().copied());
        Self { score: one_ply_further - self.score, line: line.take(MAX_LINE_PLIES).collect() }
    }
}

/// An engine, and the limits of each of its searches.
pub struct Analyser<'a> {
    pub engine: &'a mut Engine,
    limits: Limits,
}

impl<'a> Analyser<'a> {
    /// An analyser whose engine is ready for the game of `position`.
    pub fn new(
        engine: &'a mut Engine,
        limits: &Limits,
        position: &Position,
    ) -> Result<Self, ReviewError> {
        engine.prepare(position.game_type())?;
        let analyser = Self { engine, limits: limits.clone() };
        analyser.check_stop()?;
        Ok(analyser)
    }

    /// The same engine, with so many times the nodes and the time.
    pub fn scaled(&mut self, factor: f64) -> Analyser<'_> {
        /// With fewer nodes, a search may end before it has a score.
        const MIN_NODES: u64 = 1_000;
        let mut limits = self.limits.clone();
        limits.nodes = limits.nodes.map(|nodes| ((nodes as f64 * factor) as u64).max(MIN_NODES));
        limits.move_time = limits.move_time.map(|time| time.mul_f64(factor));
        Analyser { engine: self.engine, limits }
    }

    /// The value of any position. It has no line once the game is over.
    pub fn value(&mut self, position: &Position) -> Result<ScoredLine, ReviewError> {
        match position.ending() {
            Some(ending) => {
                let score = score::of_outcome(ending.result(), position.side_to_move(), 0);
                Ok(ScoredLine { score, line: Vec::new() })
            }
            None => self.best(position),
        }
    }

    /// The best of the legal moves, of which there must be one, even if a rule has drawn the game.
    pub fn best(&mut self, position: &Position) -> Result<ScoredLine, ReviewError> {
        self.best_of(position, &position.legal_moves())
    }

    /// The value of one move to its player.
    pub fn value_of(&mut self, position: &Position, mv: Move) -> Result<ScoredLine, ReviewError> {
        let mut next = position.clone();
        next.play(mv)?;
        Ok(self.value(&next)?.before(mv))
    }

    /// The best move other than `excluded`, if there is one.
    pub fn best_other_than(
        &mut self,
        position: &Position,
        excluded: Move,
    ) -> Result<Option<ScoredLine>, ReviewError> {
        let mut others = position.legal_moves();
        others.retain(|&other| other != excluded);
        if others.is_empty() { Ok(None) } else { self.best_of(position, &others).map(Some) }
    }

    fn best_of(&mut self, position: &Position, moves: &[Move]) -> Result<ScoredLine, ReviewError> {
        // A search that has no choice gives no score, so a forced move is played first.
        if let &[only] = moves {
            return self.value_of(position, only);
        }
        let best = self.engine.think(position, &self.limits.clone().search_moves(moves), |_| {});
        self.check_stop()?;
        let line = best.and_then(|best| best.lines.into_iter().find(|line| !line.pv.is_empty()));
        line.and_then(|line| Some(ScoredLine { score: line.evaluation?.score(), line: line.pv }))
            .ok_or(ReviewError::NoScore)
    }

    /// The first `min_plies` of a line, and then more until no capture is left to make, even where
    /// the search's own line broke off.
    pub fn until_quiet(
        &mut self,
        start: &Position,
        line: &[Move],
        min_plies: usize,
    ) -> Result<Vec<Move>, ReviewError> {
        let (mut position, mut line) = (start.clone(), line.to_vec());
        for length in 0..MAX_LINE_PLIES {
            if length == line.len() && tactics::must_capture(&position) {
                line.extend(self.value(&position)?.line);
            }
            match line.get(length) {
                Some(&mv) if length < min_plies || !tactics::is_quiet(&line[length..]) => {
                    position.play(mv)?
                }
                _ => break,
            }
        }
        Ok(position.history_from(start.plies()).collect())
    }

    fn check_stop(&self) -> Result<(), ReviewError> {
        if self.limits.is_stopped() { Err(ReviewError::Stopped) } else { Ok(()) }
    }
}
