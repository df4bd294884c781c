//! Positions and moves as bare square numbers, as both Hub and DXP carry them. No rule applies here.
//! On the wire White is whoever starts the game, and plays up the board.

use std::fmt::{self, Display};
use std::str::FromStr;

use nom::character::complete::one_of;
use nom::multi::many0;
use nom::{IResult, Parser};

use crate::types::{Piece, Side};

/// What a letter stands for: `w` or `black` a man, its capital a king, anything else nothing.
pub fn piece_of(letter: char, black: char) -> Option<Piece> {
    let side = match letter.to_ascii_lowercase() {
        'w' => Side::First,
        other if other == black => Side::Second,
        _ => return None,
    };
    Some(if letter.is_ascii_uppercase() { Piece::King(side) } else { Piece::Man(side) })
}

fn letter_of(piece: Option<Piece>, black: char) -> char {
    match piece {
        Some(Piece::Man(side)) => ['w', black][side.index()],
        Some(Piece::King(side)) => ['W', black.to_ascii_uppercase()][side.index()],
        _ => 'e',
    }
}

/// Who moves, and what stands on each playing square from the top left. As text it is Hub's `Wbb..ww`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WirePosition {
    pub mover: Side,
    pub pieces: Vec<Option<Piece>>,
}

impl WirePosition {
    /// The mover's capital, then a letter a square. Black is `b` in Hub and `z` in DXP.
    pub fn letters(&self, black: char) -> String {
        let pieces = [Some(Piece::King(self.mover))].into_iter().chain(self.pieces.iter().copied());
        pieces.map(|piece| letter_of(piece, black)).collect()
    }
}

impl Display for WirePosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.letters('b'))
    }
}

impl FromStr for WirePosition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mover = one_of("Ww").map(|_| Side::First).or(one_of("Bb").map(|_| Side::Second));
        let piece = one_of("wWbBeE").map(|letter| piece_of(letter, 'b'));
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
pub struct WireMove {
    pub from: u8,
    pub to: u8,
    /// In any order.
    pub captured: Vec<u8>,
}

impl Display for WireMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.captured.is_empty() { '-' } else { 'x' };
        write!(out, "{}{sign}{}", self.from, self.to)?;
        self.captured.iter().try_for_each(|square| write!(out, "x{square}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_read_back() {
        let squares: WirePosition = "BbBewW".parse().unwrap();
        assert_eq!((squares.to_string(), squares.letters('z')), ("BbBewW".into(), "ZzZewW".into()));
        assert_eq!("Wbxe".parse::<WirePosition>(), Err("x is none of w, W, b, B and e".into()));
        assert_eq!("eee".parse::<WirePosition>(), Err("it must start with W or B".into()));
    }
}
