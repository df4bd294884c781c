//! All that the search is told about draughts.

use super::{Evaluator, history_keys, tactics};
use crate::cpu::Cpu;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::short::only_capture;
use crate::games::draughts::{Draughts, Goal, Move, Moves, Position, Rules, Variant, Word};
use crate::types::{Game, Knowledge, MoveList, PARTS, Record, Score, Selectivity, Side, TuningSet};

/// Without a rule that counts them, scores fade over this many plies that can be undone.
const IDLE_PLIES: u16 = 50;
/// What a huff takes: a little more than an average man.
const HUFF_COST: Score = 110;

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

    /// [`Tables::may_hold`], for a position on any board.
    #[cfg(feature = "cli")]
    pub fn may_be_in_tables(&self, position: &Position<u128>) -> bool {
        position.occupied().count() <= self.tables.most_pieces().into()
    }

    #[cfg(feature = "embedded")]
    pub fn built_in(variant: &Variant) -> Self {
        Self::new(Evaluator::built_in(variant))
    }
}

impl<R: Rules> Knowledge<Draughts<R>> for DraughtsKnowledge {
    const MOVE_SLOTS: usize = history_keys::MOVE_SLOTS;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, game: &Draughts<R>, position: &Position<R::Word>) -> Score {
        self.evaluator.score(cpu, game.variant(), position)
    }

    #[inline(always)]
    fn fade(&self, game: &Draughts<R>, position: &Position<R::Word>, score: Score) -> Score {
        // No rule ends a game of men that step to and fro, so only this urges a leader on.
        let unruled = game.variant().board.is_full::<R::Word>().then_some(IDLE_PLIES);
        match (position.king_plies(), game.variant().draws.king_plies.or(unruled)) {
            (0, _) | (_, None) => score,
            (plies, Some(limit)) => {
                let span = 2 * Score::from(limit);
                score - score * (plies as Score).min(limit.into()) / span
            }
        }
    }

    #[inline(always)]
    fn material(&self, game: &Draughts<R>, position: &Position<R::Word>) -> Score {
        tactics::material(game.variant(), position)
    }

    #[inline(always)]
    fn counterplay(&self, game: &Draughts<R>, position: &Position<R::Word>, side: Side) -> i32 {
        tactics::counterplay(game.variant(), position, side)
    }

    #[inline(always)]
    fn is_ending(&self, _: &Draughts<R>, position: &Position<R::Word>) -> bool {
        position.all_kings().any()
    }

    #[inline(always)]
    fn part_keys(&self, game: &Draughts<R>, position: &Position<R::Word>) -> Option<[u64; PARTS]> {
        Some(history_keys::parts(game.variant(), position))
    }

    #[inline(always)]
    fn move_pattern(
        &self,
        _: &Draughts<R>,
        position: &Position<R::Word>,
        mv: Move<R::Word>,
    ) -> Option<u64> {
        Some(history_keys::move_pattern(position, mv))
    }

    #[inline(always)]
    fn move_slot(
        &self,
        game: &Draughts<R>,
        position: &Position<R::Word>,
        mv: Move<R::Word>,
    ) -> usize {
        history_keys::move_slot(game.variant(), position, mv)
    }

    fn selectivity(&self, game: &Draughts<R>) -> Selectivity {
        // Where the aim is to lose pieces, any quiet position may hide a long forced win.
        if game.variant().goal == Goal::NoMove {
            Selectivity::Reductions
        } else {
            Selectivity::Margins
        }
    }

    fn tuning_set(&self, game: &Draughts<R>) -> TuningSet {
        game.variant().tuning_set()
    }

    #[inline(always)]
    fn move_prior(
        &self,
        game: &Draughts<R>,
        position: &Position<R::Word>,
        mv: Move<R::Word>,
    ) -> i32 {
        tactics::move_prior(game.variant(), position, mv)
    }

    #[inline(always)]
    fn is_forced(&self, game: &Draughts<R>, position: &Position<R::Word>) -> bool {
        game.has_capture(position, position.side())
            || (game.variant().huffing && position.huffable().any())
    }

    #[inline(always)]
    fn only_move(&self, game: &Draughts<R>, position: &Position<R::Word>) -> Option<Move<R::Word>> {
        only_capture(game.variant(), position)
    }

    #[inline(always)]
    fn forced_moves(
        &self,
        game: &Draughts<R>,
        position: &Position<R::Word>,
        moves: &mut Moves<R::Word>,
    ) {
        if game.variant().huffing {
            game.moves(position)
                .iter()
                .filter(|&&mv| tactics::takes(mv))
                .for_each(|&mv| moves.push(mv));
        } else {
            game.generate(position, moves);
        }
    }

    #[inline(always)]
    fn cost_of_declining(&self, game: &Draughts<R>) -> Option<Score> {
        game.variant().huffing.then_some(HUFF_COST)
    }

    fn omitted_moves(
        &self,
        game: &Draughts<R>,
        position: &Position<R::Word>,
        searched: &[Move<R::Word>],
        moves: &mut Moves<R::Word>,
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
    fn was_slow_to_generate(&self, moves: &[Move<R::Word>]) -> bool {
        moves.len() > 64 || moves.first().is_some_and(|mv| mv.captured().count() > 7)
    }

    #[inline(always)]
    fn is_threatened(&self, game: &Draughts<R>, position: &Position<R::Word>) -> bool {
        game.has_capture(position, !position.side())
    }

    #[inline(always)]
    fn sharp_moves(
        &self,
        game: &Draughts<R>,
        position: &Position<R::Word>,
        moves: &mut Moves<R::Word>,
    ) {
        tactics::sharp_moves(game.variant(), position, moves);
    }

    #[inline(always)]
    fn probe(&self, _: &Draughts<R>, position: &Position<R::Word>, depth: i32) -> Option<Score> {
        let position = &narrow(position)?;
        if self.tables.is_worth_probing(position, depth) {
            self.tables.score(position)
        } else {
            None
        }
    }

    fn is_in_tables(&self, _: &Draughts<R>, position: &Position<R::Word>) -> bool {
        narrow(position).is_some_and(|position| self.tables.value(&position).is_some())
    }

    fn narrow_root(
        &self,
        game: &Draughts<R>,
        record: &Record<Draughts<R>>,
        moves: &mut Vec<Move<R::Word>>,
    ) {
        if let Some(position) = narrow(record.position()).filter(|it| self.tables.may_hold(it)) {
            let repeated = Vec::from_iter(record.last_repetitions(game).iter().map(Position::cast));
            let mut kept = moves.iter().map(|mv| mv.cast()).collect();
            self.tables.narrow(&position, &repeated, &mut kept);
            *moves = kept.into_iter().map(Move::cast).collect();
        }
    }
}

impl Variant {
    pub fn tuning_set(&self) -> TuningSet {
        match (self.goal, self.board.size, self.flying_kings) {
            (Goal::NoMove, ..) => TuningSet::General,
            (_, 10.., _) => TuningSet::LargeBoard,
            (.., false) => TuningSet::ShortKings,
            (.., true) => TuningSet::FlyingKings,
        }
    }
}

/// A position as the tables take it. A search in wide words is of a board that has none.
#[inline(always)]
fn narrow<W: Word>(position: &Position<W>) -> Option<Position> {
    (!W::IS_WIDE).then(|| position.cast())
}
