//! Writes moves.

use crate::game::Game;
use crate::games::draughts::{Draughts, Move, Moves, Position, Square, Variant};

impl Variant {
    /// A legal move by its ends, or by its whole path where the ends fit another move too.
    pub fn write_move(&'static self, position: &Position, mv: Move) -> String {
        let mut legal = Moves::default();
        if mv.is_capture() {
            Draughts(self).generate(position, &mut legal);
        }
        let ends = |mv: Move| (mv.huffed(), mv.from(), mv.to());
        if legal.iter().any(|&other| other != mv && ends(other) == ends(mv)) {
            self.write_path(position, mv)
        } else {
            self.spell(mv, &[mv.from(), mv.to()])
        }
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
