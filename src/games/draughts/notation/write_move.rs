//! Writes moves.

use super::{Layout, WrittenMove};
use crate::games::draughts::wide::{Bitboard, Move, Moves, Position};
use crate::games::draughts::{SquareIndex, Variant, walk};

impl Variant {
    pub fn write_move(&'static self, position: &Position, mv: Move) -> String {
        self.usual_form(position, mv).to_string()
    }

    pub fn write_move_in(&'static self, layout: Layout, position: &Position, mv: Move) -> String {
        layout.respell(self.layout(), self.usual_form(position, mv)).to_string()
    }

    /// A legal move by its ends, or by its whole path where the ends fit another move too.
    pub fn usual_form(&'static self, position: &Position, mv: Move) -> WrittenMove {
        if mv.is_capture() && self.has_twin(position, mv) {
            self.path_form(position, mv)
        } else {
            self.spell(mv, &[mv.from(), mv.to()])
        }
    }

    /// Whether another legal move has the same huff and the same ends as this capture.
    fn has_twin(&'static self, position: &Position, mv: Move) -> bool {
        let position = position.without(mv.huffed_set());
        let mut others = Moves::default();
        walk::generate(self.game().0, &position, Bitboard::of(mv.from()), &mut others);
        let could_step = self.huffing
            && position.all_kings().contains(mv.from())
            && self.king_reach(mv.from(), self.empty(&position)).contains(mv.to());
        could_step || others.iter().filter(|other| other.to() == mv.to()).count() > 1
    }

    /// A legal move with every square that it lands on.
    pub fn path_form(&self, position: &Position, mv: Move) -> WrittenMove {
        self.spell(mv, &self.path(position, mv))
    }

    /// A move as these squares, after its huff.
    pub fn spell(&self, mv: Move, squares: &[SquareIndex]) -> WrittenMove {
        let squares = if mv.is_lone_huff() { &[] } else { squares };
        WrittenMove {
            huffed: mv.huffed().map(|square| self.label(square)),
            squares: squares.iter().map(|&square| self.label(square)).collect(),
            is_capture: mv.is_capture(),
        }
    }
}
