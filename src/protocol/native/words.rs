//! The small parsers that commands and replies share. Each skips the blanks before it.

use std::str::FromStr;

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{map_res, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub fn word(input: &str) -> Parsed<'_, &str> {
    let is_blank = |c: char| c.is_ascii_whitespace();
    preceded(take_while(is_blank), take_till1(is_blank)).parse(input)
}

/// This word, in any letter case.
pub fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

pub fn number<T: FromStr>(input: &str) -> Parsed<'_, T> {
    map_res(word, str::parse).parse(input)
}

/// Splits the input before the first of the words in `ends`, giving the rest and then the front.
pub fn words_before<'a>(ends: &[&str], input: &'a str) -> (&'a str, &'a str) {
    let other = verify(word, |found: &str| !ends.iter().any(|end| found.eq_ignore_ascii_case(end)));
    let (rest, front) = recognize(many0_count(other)).parse(input).unwrap_or((input, ""));
    (rest, front.trim_ascii())
}

/// The entry of a table that a word names, in any letter case.
pub fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}
