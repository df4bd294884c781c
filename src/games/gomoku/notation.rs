//! Moves and positions are written as in m,n,k games. `#` is a dead stone, which counts for nobody.

use super::lines::LINE_COUNT;
use super::{Gomoku, Position, square_of};
use crate::error::{Error, FenFault, MoveFault};
use crate::games::grid::Cell;
use crate::games::grid::text::Letters;
use crate::types::{Game, Notation, Piece, Side, Square};

const STONES: [char; 2] = ['x', 'o'];
const DEAD: char = '#';
const FORBIDDEN: char = '*';
const LETTERS: Letters = Letters { marks: &[STONES[0], STONES[1], DEAD], movers: STONES };

fn letter(piece: Piece) -> Option<char> {
    match piece {
        Piece::Mark(side) => Some(STONES[side.index()]),
        Piece::Covered => Some(DEAD),
        _ => None,
    }
}

impl Gomoku {
    pub fn piece_on(&self, position: &Position, square: Square) -> Option<Piece> {
        let cell = self.cell_on(square).filter(|&cell| !position.lines.is_empty(cell))?;
        Some(position.lines.owner(cell).map_or(Piece::Covered, Piece::Mark))
    }

    /// The letter of a cell that is numbered as the text numbers it, without gaps between rows.
    fn mark(&self, position: &Position, index: usize) -> Option<char> {
        self.piece_on(position, self.size.square(index)).and_then(letter)
    }

    fn cell_of_index(&self, index: usize) -> Cell {
        self.cell_on(self.size.square(index)).expect("the index is on the board")
    }
}

impl Notation for Gomoku {
    /// Without a mover, it is X's turn unless X has more stones.
    fn parse_position(&self, fen: &str) -> Result<Position, Error> {
        let layout = self.size.parse_layout(fen, &LETTERS)?;
        let mut position = self.start();
        let mut counts = [0, 0];
        for (index, mark) in layout.marks.into_iter().enumerate() {
            let Some(mark) = mark else { continue };
            position.empty_cells -= 1;
            for side in Side::BOTH.into_iter().filter(|side| mark != STONES[(!*side).index()]) {
                position.place(side, self.cell_of_index(index));
                counts[side.index()] += 1;
            }
        }
        (0..LINE_COUNT as u8).for_each(|line| self.read_line(&mut position, line));
        if layout.mover.map_or(counts[0] > counts[1], |mover| mover == Side::Second) {
            position.hand_over();
        }
        if position.has_five == [true; 2] {
            return Err(FenFault::TwoWinners(fen.into()).into());
        }
        Ok(position)
    }

    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Position, Error> {
        self.parse_position(&self.size.fen_of(pieces, letter, STONES[mover.index()])?)
    }

    fn write_position(&self, position: &Position) -> String {
        self.size.write_layout(&|index| self.mark(position, index), STONES[position.mover.index()])
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Cell, Error> {
        let index = self.size.parse_cell(text)?;
        let cell = self.cell_of_index(index);
        let fault = if !self.has_moves(position) {
            Some(MoveFault::GameOver)
        } else if let Some(mark) = self.mark(position, index) {
            Some(MoveFault::Taken(mark))
        } else {
            self.forbidden_shape(position, position.mover, cell).map(MoveFault::Forbidden)
        };
        fault.map_or(Ok(cell), |fault| Err(Error::illegal(text, fault)))
    }

    fn write_move(&self, _: &Position, cell: Cell) -> String {
        square_of(cell).to_string()
    }

    fn diagram(&self, position: &Position, last_move: Option<Cell>) -> String {
        let forbidden = self.forbidden_points(position);
        let mark = |index| match self.mark(position, index) {
            Some(mark) => Some(mark.to_ascii_uppercase()),
            None => forbidden.contains(&self.cell_of_index(index)).then_some(FORBIDDEN),
        };
        let latest = last_move.and_then(|cell| self.size.cell_on(square_of(cell)));
        self.size.diagram(&mark, latest.as_slice())
    }
}
