//! The value of a position, with the line that earns it.

use anyhow::{Context, Result, bail};

use super::tactics;
use crate::engine::{Engine, Limits};
use crate::position::{Move, Position};
use crate::types::{Score, score};

/// No line is followed further.
const LONGEST_LINE: usize = 40;

/// The mover's score, and the line that earns it.
#[derive(Clone)]
pub struct ScoredLine {
    pub score: Score,
    pub line: Vec<Move>,
}

impl ScoredLine {
    /// The same value, seen from the position before a move.
    pub fn before(&self, mv: Move) -> Self {
        let one_ply_further = if score::is_decisive(self.score) { self.score.signum() } else { 0 };
        let line = std::iter::once(mv).chain(self.line.iter().copied());
        Self { score: one_ply_further - self.score, line: line.take(LONGEST_LINE).collect() }
    }
}

pub struct Examiner<'a> {
    pub engine: &'a mut Engine,
    /// For each search. Once they are stopped, every call fails.
    pub limits: Limits,
}

impl Examiner<'_> {
    /// The same examiner, with so many times the nodes and the time.
    pub(super) fn scaled(&mut self, factor: f64) -> Examiner<'_> {
        let nodes = self.limits.nodes.map(|nodes| (nodes as f64 * factor) as u64);
        let move_time = self.limits.move_time.map(|time| time.mul_f64(factor));
        Examiner { engine: self.engine, limits: Limits { nodes, move_time, ..self.limits.clone() } }
    }

    /// A search that has no choice gives no score, so forced moves are played out first.
    pub(super) fn value(&mut self, position: &Position) -> Result<ScoredLine> {
        match position.ending() {
            Some(ending) => {
                let score = score::of_outcome(ending.result(), position.side_to_move(), 0);
                Ok(ScoredLine { score, line: Vec::new() })
            }
            None => self.best(position),
        }
    }

    /// The best of the legal moves, of which there must be one, even if a rule has drawn the game.
    pub(super) fn best(&mut self, position: &Position) -> Result<ScoredLine> {
        self.best_of(position, &position.legal_moves())
    }

    pub(super) fn value_of(&mut self, position: &Position, mv: Move) -> Result<ScoredLine> {
        let mut next = position.clone();
        next.play(mv)?;
        Ok(self.value(&next)?.before(mv))
    }

    /// The best move but one, if there is another.
    pub(super) fn best_but(
        &mut self,
        position: &Position,
        excluded: Move,
    ) -> Result<Option<ScoredLine>> {
        let mut others = position.legal_moves();
        others.retain(|&other| other != excluded);
        (!others.is_empty()).then(|| self.best_of(position, &others)).transpose()
    }

    fn best_of(&mut self, position: &Position, moves: &[Move]) -> Result<ScoredLine> {
        if let &[only] = moves {
            return self.value_of(position, only);
        }
        let best = self.engine.think(position, &self.limits.clone().search_moves(moves), |_| {});
        if self.limits.stop.is_stopped() {
            bail!("interrupted");
        }
        let line = best.and_then(|best| best.lines.into_iter().find(|line| !line.pv.is_empty()));
        let value = line
            .and_then(|line| Some(ScoredLine { score: line.evaluation?.score(), line: line.pv }));
        Ok(value.context("the search gave no score: raise its limit")?)
    }

    /// As much of a line as makes its point: `least` plies if it has them, and then on until no
    /// capture is left to make, even where the search's own line broke off.
    pub(super) fn settled(
        &mut self,
        start: &Position,
        line: &[Move],
        least: usize,
    ) -> Result<Vec<Move>> {
        let (mut position, mut line) = (start.clone(), line.to_vec());
        for length in 0..LONGEST_LINE {
            if length == line.len() && tactics::must_capture(&position) {
                line.extend(self.value(&position)?.line);
            }
            // A capture after one more move is still part of the same exchange.
            let is_quiet = !line.iter().skip(length).take(2).any(|&mv| tactics::is_capture(mv));
            match line.get(length).filter(|_| length < least || !is_quiet) {
                Some(&mv) => position.play(mv)?,
                None => break,
            }
        }
        Ok(position.history_from(start.plies()).collect())
    }
}
