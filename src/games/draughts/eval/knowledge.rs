//! All that the search is told about draughts.

use super::{Evaluator, tactics};
use crate::cpu::Cpu;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::{Draughts, Goal, Move, Moves, Position, Rules};
use crate::types::{Game, Knowledge, MoveList, Record, Score, Selectivity};

#[derive(Clone)]
pub struct DraughtsKnowledge {
    pub evaluator: Evaluator,
    /// None, until they are put here. They must be those of the variant that is searched.
    pub tables: Tables,
}

impl DraughtsKnowledge {
    pub fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, tables: Tables::default() }
    }

    #[cfg(feature = "embedded")]
    pub fn built_in(variant: &crate::games::draughts::Variant) -> Self {
        Self::new(Evaluator::built_in(variant))
    }
}

impl<R: Rules> Knowledge<Draughts<R>> for DraughtsKnowledge {
    const MOVE_SLOTS: usize = tactics::MOVE_SLOTS;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, game: &Draughts<R>, position: &Position) -> Score {
        self.evaluator.score(cpu, game.variant(), position)
    }

    #[inline(always)]
    fn fade(&self, game: &Draughts<R>, position: &Position, score: Score) -> Score {
        match (position.king_plies(), game.variant().draws.king_plies) {
            (0, _) | (_, None) => score,
            (plies, Some(limit)) => {
                let span = 2 * Score::from(limit);
                score - score * (plies as Score).min(limit.into()) / span
            }
        }
    }

    #[inline(always)]
    fn lazy_bounds(&self, game: &Draughts<R>, position: &Position) -> Option<(Score, Score)> {
        tactics::material_bounds(game.variant(), position)
    }

    #[inline(always)]
    fn move_slot(&self, _: &Draughts<R>, position: &Position, mv: Move) -> usize {
        tactics::move_slot(position, mv)
    }

    fn selectivity(&self, game: &Draughts<R>) -> Selectivity {
        // Where the aim is to lose pieces, any quiet position may hide a long forced win.
        if game.variant().goal == Goal::NoMove {
            Selectivity::Reductions
        } else {
            Selectivity::Margins
        }
    }

    #[inline(always)]
    fn move_prior(&self, game: &Draughts<R>, position: &Position, mv: Move) -> i32 {
        tactics::move_prior(game.variant(), position, mv)
    }

    #[inline(always)]
    fn is_forced(&self, game: &Draughts<R>, position: &Position) -> bool {
        game.has_capture(position, position.side())
            || (game.variant().huffing && position.huffable().any())
    }

    #[inline(always)]
    fn forced_moves(&self, game: &Draughts<R>, position: &Position, moves: &mut Moves) {
        if game.variant().huffing {
            game.moves(position)
                .iter()
                .filter(|&&mv| tactics::takes(mv))
                .for_each(|&mv| moves.push(mv));
        } else {
            game.generate(position, moves);
        }
    }

    fn omitted_moves(
        &self,
        game: &Draughts<R>,
        position: &Position,
        searched: &[Move],
        moves: &mut Moves,
    ) {
        if game.variant().huffing {
            let legal = game.moves(position);
            if legal.len() > searched.len() {
                legal.iter().filter(|&&mv| !tactics::takes(mv)).for_each(|&mv| moves.push(mv));
            }
        }
    }

    /// A king that can take many pieces can take them in very many orders.
    #[inline(always)]
    fn was_slow_to_generate(&self, moves: &[Move]) -> bool {
        moves.len() > 64 || moves.first().is_some_and(|mv| mv.captured().count() > 7)
    }

    #[inline(always)]
    fn is_threatened(&self, game: &Draughts<R>, position: &Position) -> bool {
        game.has_capture(position, !position.side())
    }

    #[inline(always)]
    fn sharp_moves(&self, game: &Draughts<R>, position: &Position, moves: &mut Moves) {
        tactics::sharp_moves(game.variant(), position, moves);
    }

    #[inline(always)]
    fn probe(&self, _: &Draughts<R>, position: &Position) -> Option<Score> {
        if self.tables.may_hold(position) { self.tables.score(position) } else { None }
    }

    fn is_in_tables(&self, _: &Draughts<R>, position: &Position) -> bool {
        self.tables.value(position).is_some()
    }

    fn narrow_root(&self, game: &Draughts<R>, record: &Record<Draughts<R>>, moves: &mut Vec<Move>) {
        if self.tables.may_hold(record.position()) {
            self.tables.narrow(record.position(), &record.last_repetitions(game), moves);
        }
    }
}
