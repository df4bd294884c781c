//! Cells' names, rows of marks, and diagrams.

use nom::character::complete::{anychar, satisfy, usize as number};
use nom::combinator::all_consuming;
use nom::multi::many0;
use nom::{IResult, Parser, branch::alt};

use super::Size;
use crate::error::{Error, FenFault, MoveFault};
use crate::types::{Piece, Side, Square};

/// The letters of a game's FEN, in lower case.
pub struct Letters {
    /// What a cell may hold.
    pub marks: &'static [char],
    /// The first player and the second.
    pub movers: [char; 2],
}

/// What a FEN says: each cell's mark, and the mover unless it is left out.
pub struct Layout {
    pub marks: Vec<Option<char>>,
    pub mover: Option<Side>,
}

/// A cell's name as its row and column, which may lie off the board.
pub fn coordinates(input: &str) -> IResult<&str, (usize, usize)> {
    let column = satisfy(|letter| letter.is_ascii_alphabetic())
        .map(|letter| usize::from(letter.to_ascii_lowercase() as u8 - b'a'));
    (column, number).map(|(column, row)| (row.wrapping_sub(1), column)).parse(input)
}

fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// Runs of like cells: a mark, a number of empty cells, or a dot for one.
fn runs(input: &str) -> IResult<&str, Vec<(Option<char>, usize)>> {
    let mark = anychar.map(|mark| ((mark != '.').then_some(mark.to_ascii_lowercase()), 1));
    all_consuming(many0(alt((number.map(|count| (None, count)), mark)))).parse(input)
}

impl Letters {
    fn parse_mover(&self, word: &str) -> Result<Side, String> {
        let is_named =
            |side: &Side| word.eq_ignore_ascii_case(&self.movers[side.index()].to_string());
        let [first, second] = self.movers;
        let complaint = || format!("the mover is {first} or {second}, not {word}");
        Side::BOTH.into_iter().find(is_named).ok_or_else(complaint)
    }
}

impl Size {
    pub fn cell_name(self, cell: usize) -> String {
        self.square(cell).to_string()
    }

    /// The cell at some coordinates of the move `text`.
    pub fn locate(self, (row, column): (usize, usize), text: &str) -> Result<usize, Error> {
        if row < self.rows && column < self.columns {
            return Ok(self.cell(row, column));
        }
        Err(Error::illegal(text, MoveFault::OffBoard(self.square(self.cells() - 1))))
    }

    /// The cell that a move names.
    pub fn parse_cell(self, text: &str) -> Result<usize, Error> {
        const FORM: &str = "a move is the name of a cell, such as a1";
        let (_, place) = (all_consuming(coordinates).parse(text))
            .map_err(|_| Error::illegal(text, MoveFault::Syntax(FORM.into())))?;
        self.locate(place, text)
    }

    pub fn parse_layout(self, fen: &str, letters: &Letters) -> Result<Layout, Error> {
        self.read_layout(fen, letters).map_err(|cause| FenFault::Syntax(cause).into())
    }

    /// The FEN of a list of pieces. `mark` gives the letter of each piece that the game has.
    pub fn fen_of(
        self,
        pieces: &[(Square, Piece)],
        mark: impl Fn(Piece) -> Option<char>,
        mover: char,
    ) -> Result<String, FenFault> {
        let mut marks = vec![None; self.cells()];
        for &(square, piece) in pieces {
            let cell = self.cell_on(square).ok_or(FenFault::UnplayableSquare(square))?;
            let mark = mark(piece).ok_or(FenFault::ForeignPiece(square))?;
            if marks[cell].replace(mark).is_some() {
                return Err(FenFault::RepeatedSquare(square.to_string()));
            }
        }
        Ok(self.write_layout(&|cell| marks[cell], mover))
    }

    fn read_layout(self, fen: &str, letters: &Letters) -> Result<Layout, String> {
        let mut words = fen.split_whitespace();
        let board = words.next().ok_or("it is empty")?;
        let rows = board.split('/').count();
        if rows != self.rows {
            return Err(format!("the board has {} rows, but {board} has {rows}", self.rows));
        }
        let mut marks = Vec::with_capacity(self.cells());
        for row in board.rsplit('/') {
            marks.extend(self.read_row(row, letters)?);
        }
        let mover = words.next().map(|word| letters.parse_mover(word)).transpose()?;
        match words.next() {
            Some(word) => Err(format!("{word} follows the mover")),
            None => Ok(Layout { marks, mover }),
        }
    }

    fn read_row(self, row: &str, letters: &Letters) -> Result<Vec<Option<char>>, String> {
        let (_, runs) = runs(row).map_err(|_| format!("cannot read the row {row}"))?;
        if let Some(mark) = runs.iter().filter_map(|run| run.0).find(|m| !letters.marks.contains(m))
        {
            return Err(format!("{mark} in the row {row} is no mark of this game"));
        }
        if runs.iter().fold(0, |cells, run| run.1.saturating_add(cells)) != self.columns {
            return Err(format!("the row {row} does not have {} cells", self.columns));
        }
        Ok(runs.into_iter().flat_map(|(mark, count)| std::iter::repeat_n(mark, count)).collect())
    }

    pub fn write_layout(self, mark: &dyn Fn(usize) -> Option<char>, mover: char) -> String {
        let write_row = |row| {
            let marks: Vec<_> =
                (0..self.columns).map(|column| mark(self.cell(row, column))).collect();
            let runs = marks.chunk_by(|left, right| left.is_none() && right.is_none());
            runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
        };
        let rows: Vec<String> = (0..self.rows).rev().map(write_row).collect();
        format!("{} {mover}", rows.join("/"))
    }

    /// The board with its rows and columns named, and the `latest` cells in brackets.
    pub fn diagram(self, mark: &dyn Fn(usize) -> Option<char>, latest: &[usize]) -> String {
        let draw = |cell| {
            let mark = mark(cell).unwrap_or('.');
            if latest.contains(&cell) { format!("[{mark}]") } else { format!(" {mark} ") }
        };
        let draw_row = |row| {
            let cells: String =
                (0..self.columns).map(|column| draw(self.cell(row, column))).collect();
            format!("{:>2} {}\n", row + 1, cells.trim_end())
        };
        let letters: String =
            (0..self.columns).map(|c| format!("  {}", column_letter(c))).collect();
        format!("{}  {letters}", (0..self.rows).rev().map(draw_row).collect::<String>())
    }
}
