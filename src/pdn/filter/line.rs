//! A filter as one line of text, for the search box above a list of games.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{alpha1, char};
use nom::combinator::opt;
use nom::sequence::{delimited, terminated};

use super::{Filter, FilterError};
use crate::text::nearest;

const CONDITIONS: [&str; 9] =
    ["player", "white", "black", "result", "since", "until", "fen", "moves", "pattern"];

/// `name:value` or a bare value. A quote may still be open, as the user is typing.
fn term(input: &str) -> nom::IResult<&str, (Option<&str>, &str), ()> {
    let quoted = delimited(char('"'), take_till(|sign| sign == '"'), opt(char('"')));
    let value = alt((quoted, take_till(char::is_whitespace)));
    let name = opt(terminated(alpha1, char(':')));
    terminated((name, value), take_while(char::is_whitespace)).parse(input)
}

impl FromStr for Filter {
    type Err = FilterError;

    fn from_str(line: &str) -> Result<Self, FilterError> {
        let (mut filter, mut fen, mut moves) = (Self::default(), None, None);
        let mut rest = line.trim();
        while !rest.is_empty()
            && let Ok((after, (name, value))) = term(rest)
        {
            rest = after;
            match name.map(str::to_ascii_lowercase).as_deref() {
                None => filter = filter.words(value),
                Some(known) if value.is_empty() && CONDITIONS.contains(&known) => {}
                Some("player") => filter = filter.player(value),
                Some("white") => filter = filter.white(value),
                Some("black") => filter = filter.black(value),
                Some("result") => filter = filter.result(value.parse()?),
                Some("since") => filter = filter.since(value)?,
                Some("until") => filter = filter.until(value)?,
                Some("pattern") => filter = filter.pattern(value)?,
                Some("fen") => fen = Some(value),
                Some("moves") => moves = Some(value),
                // A word of a title, as in `Final: Ann`.
                Some(word) if value.is_empty() => filter = filter.words(word),
                Some(name) => {
                    let nearest = nearest(name, CONDITIONS);
                    return Err(FilterError::UnknownCondition { name: name.into(), nearest });
                }
            }
        }
        match (fen, moves) {
            (None, None) => Ok(filter),
            _ => filter.reaching(fen, moves.unwrap_or_default()),
        }
    }
}
