//! Moves such as `a1a2`, and positions such as `3/#2/#2 h`.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;

use super::{Domineering, Domino, Position};
use crate::error::{Error, MoveFault};
use crate::games::grid::text::{Letters, coordinates};
use crate::types::{Notation, Piece, Side, Square};

const COVERED: char = '#';
const LETTERS: Letters = Letters { marks: &[COVERED], movers: ['v', 'h'] };

fn mark(position: &Position, cell: usize) -> Option<char> {
    (position.free >> cell & 1 == 0).then_some(COVERED)
}

impl Notation for Domineering {
    /// Without a mover, it is Vertical's turn after an even number of dominoes.
    fn parse_position(&self, fen: &str) -> Result<Position, Error> {
        let layout = self.size.parse_layout(fen, &LETTERS)?;
        let free = (0..self.size.cells()).filter(|&cell| layout.marks[cell].is_none());
        let dominoes = layout.marks.iter().flatten().count() / 2;
        let mover = layout.mover.unwrap_or(Side::BOTH[dominoes % 2]);
        Ok(Position { free: free.map(|cell| 1 << cell).sum(), mover })
    }

    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Position, Error> {
        let mark = |piece| (piece == Piece::Covered).then_some(COVERED);
        self.parse_position(&self.size.fen_of(pieces, mark, LETTERS.movers[mover.index()])?)
    }

    fn write_position(&self, position: &Position) -> String {
        self.size.write_layout(&|cell| mark(position, cell), LETTERS.movers[position.mover.index()])
    }

    /// The cells may come in either order, with a hyphen between them.
    fn parse_move(&self, position: &Position, text: &str) -> Result<Domino, Error> {
        const FORM: &str = "a move names two cells, such as a1a2";
        let (_, (one, other)) =
            all_consuming(separated_pair(coordinates, opt(char('-')), coordinates))
                .parse(text)
                .map_err(|_| Error::illegal(text, MoveFault::Syntax(FORM.into())))?;
        let ((row, column), end) = (one.min(other), one.max(other));
        let cells = [self.size.locate((row, column), text)?, self.size.locate(end, text)?];
        let wanted = match position.mover {
            Side::First => (row + 1, column),
            Side::Second => (row, column + 1),
        };
        if end != wanted {
            return Err(Error::illegal(text, MoveFault::WrongDomino(position.mover)));
        }
        match cells.into_iter().find(|&cell| mark(position, cell).is_some()) {
            Some(cell) => Err(Error::illegal(text, MoveFault::Covered(self.size.square(cell)))),
            None => Ok(self.domino(position.mover, cells[0])),
        }
    }

    fn write_move(&self, _: &Position, domino: Domino) -> String {
        domino.cells.map(|cell| self.size.cell_name(usize::from(cell))).concat()
    }

    fn diagram(&self, position: &Position, last_move: Option<Domino>) -> String {
        let latest = last_move.map(|domino| domino.cells.map(usize::from));
        self.size.diagram(&|cell| mark(position, cell), latest.as_slice().as_flattened())
    }
}
