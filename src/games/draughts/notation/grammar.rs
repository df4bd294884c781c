//! How squares and moves are written, before any variant gives them a meaning. The protocols, FENs
//! and PDN files all read them with these parsers, which take UTF-8 as bytes.

use std::fmt;

use arrayvec::ArrayVec;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, satisfy, space0, u8, u16};
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::{delimited, preceded};

pub type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// No way of writing a move names more squares than its two ends and the whole board.
const MAX_LABELS: usize = 74;

/// A square as it was written. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Number(u16),
    /// The file, from 0 for `a`, and the rank, from 1.
    Algebraic(u8, u8),
}

pub type Labels = ArrayVec<Label, MAX_LABELS>;

/// A move as it was written, which may mean any number of legal ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub huffed: Option<Label>,
    /// The ends, the path, or the ends and then the victims. None after a lone huff.
    pub squares: Labels,
    /// Whether its sign is that of a capture. People mix the signs up, so it only serves messages.
    pub is_capture: bool,
}

/// A move as Russian books shorten it, `cd4` or `c:e5`: the file that it leaves, and its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortMove {
    pub file: u8,
    pub to: Label,
}

/// A file, from 0 for `a`. Whoever types on a Russian keyboard gets the Cyrillic letters that look
/// the same.
#[inline(always)]
fn file(input: &[u8]) -> Parsed<'_, u8> {
    let latin = satisfy(|letter| matches!(letter, 'a'..='j' | 'A'..='J'))
        .map(|letter| letter.to_ascii_lowercase() as u8 - b'a');
    let cyrillic = |small, capital, file| value(file, alt((tag(small), tag(capital))));
    let (a, c) = (cyrillic("\u{430}", "\u{410}", 0), cyrillic("\u{441}", "\u{421}", 2));
    alt((latin, a, c, cyrillic("\u{435}", "\u{415}", 4))).parse(input)
}

#[inline(always)]
pub fn label(input: &[u8]) -> Parsed<'_, Label> {
    alt((u16.map(Label::Number), algebraic)).parse(input)
}

#[inline(always)]
fn algebraic(input: &[u8]) -> Parsed<'_, Label> {
    (file, u8).map(|(file, rank)| Label::Algebraic(file, rank)).parse(input)
}

pub fn short_move(input: &[u8]) -> Parsed<'_, ShortMove> {
    (file, opt(sign), algebraic).map(|(file, _, to)| ShortMove { file, to }).parse(input)
}

/// What stands between two squares, typeset dashes, `×` and the Cyrillic `х` included. It gives
/// whether the sign is that of a capture.
#[inline(always)]
pub fn sign(input: &[u8]) -> Parsed<'_, bool> {
    let dash = alt((tag("‐"), tag("‑"), tag("‒"), tag("–"), tag("—"), tag("―"), tag("−")));
    alt((
        satisfy(|sign| matches!(sign, '-' | 'x' | 'X' | ':')).map(|sign| sign != '-'),
        value(true, alt((tag("×"), tag("х")))),
        value(false, dash),
    ))
    .parse(input)
}

/// `h23`, which stands alone or has `/` and a move after it.
pub fn huff(input: &[u8]) -> Parsed<'_, Label> {
    preceded(one_of("hH"), u16.map(Label::Number)).parse(input)
}

/// Two squares or more, which it leaves in `labels`. `next` reads a square with what leads to it.
#[inline(always)]
pub fn squares<'a>(
    input: &'a [u8],
    first: fn(&[u8]) -> Parsed<'_, Label>,
    next: fn(&[u8]) -> Parsed<'_, Label>,
    labels: &mut Labels,
) -> Parsed<'a, ()> {
    let (mut rest, label) = first(input)?;
    labels.clear();
    labels.push(label);
    while let Ok((after, label)) = next(rest) {
        labels.try_push(label).map_err(|_| nom::Err::Error(()))?;
        rest = after;
    }
    if labels.len() < 2 { Err(nom::Err::Error(())) } else { Ok((rest, ())) }
}

impl ShortMove {
    /// Reads text that is one such move and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        all_consuming(short_move).parse(text.trim().as_bytes()).ok().map(|(_, short)| short)
    }
}

impl WrittenMove {
    /// Reads text that is one move and nothing else, so its signs may be left out. Where there is
    /// huffing, `h2` is no square.
    pub fn parse(text: &str, has_huffs: bool) -> Option<Self> {
        fn next(input: &[u8]) -> Parsed<'_, Label> {
            preceded(delimited(space0, opt(sign), space0), label).parse(input)
        }
        let input = text.trim().as_bytes();
        let (input, huffed) = match (huff, opt(char('/'))).parse(input) {
            Ok((rest, (huffed, _))) if has_huffs => (rest, Some(huffed)),
            _ => (input, None),
        };
        let mut labels = Labels::new();
        if huffed.is_none() || !input.is_empty() {
            all_consuming(|input| squares(input, label, next, &mut labels)).parse(input).ok()?;
        }
        let is_capture = matches!((label, space0, sign).parse(input), Ok((_, (_, _, true))));
        Some(Self { huffed, squares: labels, is_capture })
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Algebraic(file, rank) => write!(out, "{}{rank}", char::from(b'a' + file)),
        }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut sign = "";
        if let Some(huffed) = self.huffed {
            write!(out, "h{huffed}")?;
            sign = "/";
        }
        for label in &self.squares {
            write!(out, "{sign}{label}")?;
            sign = if self.is_capture { "x" } else { "-" };
        }
        Ok(())
    }
}
