//! How cutechess spells m,n,k games: as chess variants in which pawns are dropped from a hand.

use nom::bytes::complete::is_a;
use nom::character::complete::{char, one_of, space1};
use nom::combinator::opt;
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// What precedes the cell in a move.
pub const DROP: &str = "P@";

/// A list of moves without outer blanks, and without `P@`.
pub fn plain_moves(moves: &str) -> String {
    if !moves.contains('@') {
        return moves.trim_ascii().into();
    }
    let plain = |text| match str::split_once(text, '@') {
        Some(("P" | "p", cell)) if !cell.is_empty() => cell,
        _ => text,
    };
    moves.split_ascii_whitespace().map(plain).collect::<Vec<_>>().join(" ")
}

/// Turns `3/1P1/3[PPPPpppp] b - - 0 1` into `3/1x1/3 o`, and leaves any other FEN as it is.
pub fn plain_fen(fen: &str) -> String {
    let hand = delimited(char('['), opt(is_a("Pp-")), char(']'));
    let parsed: IResult<_, _, ()> = (is_a("Pp/0123456789"), hand, space1, one_of("wb")).parse(fen);
    let Ok((_, (rows, _, _, mover))) = parsed else { return fen.into() };
    format!("{} {}", rows.replace('P', "x").replace('p', "o"), if mover == 'w' { 'x' } else { 'o' })
}
