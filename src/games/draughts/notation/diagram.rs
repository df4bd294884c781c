//! The board in plain text, with White at the bottom.

use crate::games::draughts::board::SquareIndex;
use crate::games::draughts::wide::{Bitboard, Move, Position};
use crate::games::draughts::{Colour, Numbering, Variant};

impl Variant {
    /// Men are `w` and `b`, kings `W` and `B`. The last move went from `(.)` to the piece in
    /// brackets, and took the pieces marked `x`. Numbers stand on a second board, to the right.
    pub fn diagram(&self, position: &Position, last_move: Option<Move>) -> String {
        let size = self.board.size;
        let draw_row = |row, draw: &dyn Fn(SquareIndex) -> String| -> String {
            let cell = |column| self.square_at(row, column).map_or("   ".to_owned(), draw);
            (0..size).map(cell).collect()
        };
        let mut lines = Vec::new();
        for row in 0..size {
            let pieces = draw_row(row, &|square| self.cell(position, last_move, square));
            lines.push(if self.numbering == Numbering::Algebraic {
                format!("{} {pieces}", size - row)
            } else {
                format!("{pieces}   {}", draw_row(row, &|at| format!("{:>2} ", self.number(at))))
            });
        }
        if self.numbering == Numbering::Algebraic {
            let files = (0..size).map(|column| format!("  {}", char::from(b'a' + column)));
            lines.push(format!(" {}", files.collect::<String>()));
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn cell(&self, position: &Position, last_move: Option<Move>, square: SquareIndex) -> String {
        let holds = |set: Bitboard| set.contains(square);
        let owner =
            Colour::BOTH.into_iter().find(|&colour| holds(position.pieces(self.side(colour))));
        let symbol = match owner {
            Some(colour) if holds(position.all_kings()) => colour.letter(),
            Some(colour) => colour.letter().to_ascii_lowercase(),
            None if last_move.is_some_and(|mv| holds(mv.captured() | mv.huffed_set())) => 'x',
            None => '.',
        };
        match last_move {
            Some(mv) if mv.to() == square => format!("[{symbol}]"),
            Some(mv) if mv.from() == square => format!("({symbol})"),
            _ => format!(" {symbol} "),
        }
    }
}
