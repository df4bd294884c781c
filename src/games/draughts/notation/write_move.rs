//! Writes moves.

use crate::games::draughts::board::bit;
use crate::games::draughts::{Move, Moves, Position, Square, Variant, walk};

impl Variant {
    /// A legal move by its ends, or by its whole path where the ends fit another move too.
    pub fn write_move(&'static self, position: &Position, mv: Move) -> String {
        if mv.is_capture() && self.has_rival(position, mv) {
            self.write_path(position, mv)
        } else {
            self.spell(mv, &[mv.from(), mv.to()])
        }
    }

    /// Whether another legal move has the same huff and the same ends as this capture.
    fn has_rival(&'static self, position: &Position, mv: Move) -> bool {
        let position = position.without(mv.huffed_set());
        let mut others = Moves::default();
        walk::generate(self, &position, bit(mv.from()), &mut others);
        let could_step = self.huffing
            && position.all_kings() & bit(mv.from()) != 0
            && self.king_reach(mv.from(), self.empty(&position)) & bit(mv.to()) != 0;
        could_step || others.iter().filter(|other| other.to() == mv.to()).count() > 1
    }

    /// A legal move with every square that it lands on.
    pub fn write_path(&self, position: &Position, mv: Move) -> String {
        self.spell(mv, &self.path(position, mv))
    }

    /// A move as the Hub protocol has it: its ends, then the captured squares.
    pub fn write_hub_move(&self, mv: Move) -> String {
        self.spell(mv, &[vec![mv.from(), mv.to()], self.ascending(mv.captured())].concat())
    }

    fn spell(&self, mv: Move, squares: &[Square]) -> String {
        let text = self.join_names(squares, if mv.is_capture() { "x" } else { "-" });
        match mv.huffed().map(|square| self.square_name(square)) {
            Some(huffed) if mv.is_lone_huff() => format!("h{huffed}"),
            Some(huffed) => format!("h{huffed}/{text}"),
            None => text,
        }
    }
}
