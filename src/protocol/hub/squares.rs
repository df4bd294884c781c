//! Positions and moves as bare square numbers, as both Hub and DXP carry them. No rule applies here.

use std::fmt::{self, Display};
use std::str::FromStr;

use nom::character::complete::{one_of, u8 as number};
use nom::combinator::all_consuming;
use nom::multi::{many0, many1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// On the wire White is whoever starts the game, and plays up the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub colour: Colour,
    pub is_king: bool,
}

impl Piece {
    /// What a letter stands for: `w` or `black` a man, its capital a king, anything else nothing.
    pub fn from_letter(letter: char, black: char) -> Option<Self> {
        let colour = match letter.to_ascii_lowercase() {
            'w' => Colour::White,
            other if other == black => Colour::Black,
            _ => return None,
        };
        Some(Self { colour, is_king: letter.is_ascii_uppercase() })
    }

    fn letter(self, black: char) -> char {
        let letter = if self.colour == Colour::White { 'w' } else { black };
        if self.is_king { letter.to_ascii_uppercase() } else { letter }
    }
}

/// Who moves, and what stands on each dark square from the top left. As text it is Hub's `Wbb..ww`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squares {
    pub mover: Colour,
    pub pieces: Vec<Option<Piece>>,
}

impl Squares {
    /// The mover's capital, then a letter a square. Black is `b` in Hub and `z` in DXP.
    pub fn letters(&self, black: char) -> String {
        let mover = Piece { colour: self.mover, is_king: true };
        let letter = |piece: &Option<Piece>| piece.map_or('e', |piece| piece.letter(black));
        std::iter::once(mover.letter(black)).chain(self.pieces.iter().map(letter)).collect()
    }
}

impl Display for Squares {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.letters('b'))
    }
}

impl FromStr for Squares {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mover = one_of("Ww").map(|_| Colour::White).or(one_of("Bb").map(|_| Colour::Black));
        let piece = one_of("wWbBeE").map(|letter| Piece::from_letter(letter, 'b'));
        let parsed: IResult<&str, _> = (mover, many0(piece)).parse(text);
        let (rest, (mover, pieces)) = parsed.map_err(|_| "it must start with W or B")?;
        match rest.chars().next() {
            None => Ok(Self { mover, pieces }),
            Some(letter) => Err(format!("{letter} is none of w, W, b, B and e")),
        }
    }
}

/// A move by its ends and what it takes. As text it is Hub's `32-28` or `28x8x13x23`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareMove {
    pub from: u8,
    pub to: u8,
    /// In any order.
    pub captured: Vec<u8>,
}

impl Display for SquareMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.captured.is_empty() { '-' } else { 'x' };
        write!(out, "{}{sign}{}", self.from, self.to)?;
        self.captured.iter().try_for_each(|square| write!(out, "x{square}"))
    }
}

impl FromStr for SquareMove {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let squares = (number, many1(preceded(one_of("-xX:"), number)));
        let parsed: IResult<&str, _> = all_consuming(squares).parse(text);
        let (_, (from, mut captured)) =
            parsed.map_err(|_| "it is not square numbers joined by - or x")?;
        let to = captured.remove(0);
        Ok(Self { from, to, captured })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_read_back() {
        for text in ["32-28", "28x8x23x13"] {
            assert_eq!(text.parse::<SquareMove>().unwrap().to_string(), text);
        }
        assert_eq!("06x17X11".parse(), Ok(SquareMove { from: 6, to: 17, captured: vec![11] }));
        for text in ["", "32", "32-", "a3-b4", "300-1", "32-28!"] {
            assert!(text.parse::<SquareMove>().is_err(), "{text}");
        }
    }

    #[test]
    fn positions_read_back() {
        let squares: Squares = "BbBewW".parse().unwrap();
        assert_eq!((squares.to_string(), squares.letters('z')), ("BbBewW".into(), "ZzZewW".into()));
        assert_eq!("Wbxe".parse::<Squares>(), Err("x is none of w, W, b, B and e".into()));
        assert_eq!("eee".parse::<Squares>(), Err("it must start with W or B".into()));
    }
}
