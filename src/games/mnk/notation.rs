//! Moves such as `b2`, and positions such as `x2/x1o/oox x`.

use super::{Cell, Mnk, Position};
use crate::error::{Error, FenFault, MoveFault};
use crate::games::grid::text::Letters;
use crate::types::{Game, Notation, Piece, Side, Square};

const MARKS: [char; 2] = ['x', 'o'];
const LETTERS: Letters = Letters { marks: &MARKS, movers: MARKS };

impl Mnk {
    fn mark(&self, position: &Position, cell: usize) -> Option<char> {
        self.owner(position, cell).map(|side| MARKS[side.index()])
    }
}

impl Notation for Mnk {
    /// Without a mover, it is X's turn unless X has more marks.
    fn parse_position(&self, fen: &str) -> Result<Position, Error> {
        let layout = self.size.parse_layout(fen, &LETTERS)?;
        let mut position = self.start();
        let mut counts = [0, 0];
        for (cell, mark) in layout.marks.into_iter().enumerate() {
            if let Some(side) =
                Side::BOTH.into_iter().find(|side| mark == Some(MARKS[side.index()]))
            {
                self.place(&mut position, side, cell);
                counts[side.index()] += 1;
            }
        }
        if layout.mover.map_or(counts[0] > counts[1], |mover| mover == Side::Second) {
            position.hand_over();
        }
        if Side::BOTH.into_iter().all(|side| self.has_line(&position, side)) {
            return Err(FenFault::TwoWinners(fen.into()).into());
        }
        Ok(position)
    }

    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Position, Error> {
        let mark = |piece| match piece {
            Piece::Mark(side) => Some(MARKS[side.index()]),
            _ => None,
        };
        self.parse_position(&self.size.fen_of(pieces, mark, MARKS[mover.index()])?)
    }

    fn write_position(&self, position: &Position) -> String {
        self.size.write_layout(&|cell| self.mark(position, cell), MARKS[position.mover.index()])
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Cell, Error> {
        let cell = self.size.parse_cell(text)?;
        if !self.has_moves(position) {
            return Err(Error::illegal(text, MoveFault::GameOver));
        }
        match self.mark(position, cell) {
            Some(mark) => Err(Error::illegal(text, MoveFault::Taken(mark))),
            None => Ok(cell as Cell),
        }
    }

    fn write_move(&self, _: &Position, cell: Cell) -> String {
        self.size.cell_name(usize::from(cell))
    }

    fn diagram(&self, position: &Position, last_move: Option<Cell>) -> String {
        let mark = |cell| self.mark(position, cell).map(|mark| mark.to_ascii_uppercase());
        self.size.diagram(&mark, last_move.map(usize::from).as_slice())
    }
}
