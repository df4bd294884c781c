//! What the solver needs to know of draughts, where lines are long and can run in circles.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::cpu::Baseline;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::wide::{Draughts, Moves, Position};
use crate::games::proof::Prover;
use crate::types::{Game, Knowledge, Side};

pub struct DraughtsProver {
    game: Draughts,
    evaluation: DraughtsKnowledge,
}

impl DraughtsProver {
    pub fn new(game: &Draughts) -> Self {
        Self { game: *game, evaluation: DraughtsKnowledge::built_in(game.variant()) }
    }
}

impl Prover<Draughts> for DraughtsProver {
    /// Where no rule counts king moves their count is left out, so that a cycle repeats its key.
    fn key(&self, position: &Position) -> u128 {
        let (variant, hasher) = (self.game.variant(), BuildHasherDefault::<DefaultHasher>::new());
        let rest = match variant.draws.king_plies.and(variant.plies_before_draw(position)) {
            Some(_) => hasher.hash_one(position),
            None => hasher.hash_one((position.occupied(), variant.ending_plies_left(position))),
        };
        u128::from(rest) << 64 | u128::from(self.game.key(position))
    }

    /// The one symmetry of draughts turns the board round and swaps the colours.
    fn folded_key(&self, position: &Position) -> u128 {
        let (side, kings) = (position.side(), position.all_kings());
        let [first, second] = Side::BOTH.map(|side| position.pieces(side));
        let has_history = *position != Position::new(side, [first, second], kings);
        if has_history || side == Side::First {
            return self.key(position);
        }
        let turn = |squares| self.game.variant().board.turn(squares);
        self.key(&Position::new(!side, [turn(second), turn(first)], turn(kings)))
    }

    fn has_long_lines(&self, _: &Position) -> bool {
        true
    }

    /// Moves that leave few replies come first, as they have the shortest proofs.
    fn select(&mut self, position: &Position, moves: &mut Moves) {
        const PER_REPLY: i32 = 20;
        self.game.generate(position, moves);
        moves.sort_by_cached_key(|&mv| {
            let next = self.game.play(position, mv);
            self.evaluation.evaluate(Baseline, &self.game, &next)
                + PER_REPLY * self.game.count_moves(&next) as i32
        });
    }
}
