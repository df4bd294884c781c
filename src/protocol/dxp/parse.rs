//! Reads one DXP message. Fields have fixed widths in bytes.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::take;
use nom::character::complete::{char, multispace0, one_of, space0, u16 as integer};
use nom::combinator::{all_consuming, cut, eof, opt, rest, value};
use nom::error::{ContextError, ErrorKind, ParseError, context};
use nom::multi::count;
use nom::number::complete::double;
use nom::sequence::{delimited, preceded, terminated};
use nom::{Finish, Parser};

use super::message::{
    Acceptance, EndReason, GameRequest, MAX_LENGTH, Message, NAME_WIDTH, TakeBack,
};
use crate::files::Encoding;
use crate::protocol::squares::{WireMove, WirePosition, piece_of};
use crate::types::Side;

const SQUARES: usize = 50;

/// Why some bytes are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MessageError {
    #[error("expected {expected} at column {column} of the message '{text}'")]
    Malformed { text: String, expected: &'static str, column: usize },
    #[error("message '{start}...' is longer than {MAX_LENGTH} characters")]
    TooLong { start: String },
}

impl MessageError {
    pub(super) fn too_long(bytes: &[u8]) -> Self {
        Self::TooLong { start: text(&bytes[..bytes.len().min(20)]) }
    }

    /// The answer that is due if the message was meant as a GAMEREQ.
    pub fn refusal(&self) -> Option<Acceptance> {
        let (Self::Malformed { text, .. } | Self::TooLong { start: text }) = self;
        let refusal = match text.starts_with("R01") {
            true => Acceptance::NotThisGame,
            false => Acceptance::WrongVersion,
        };
        text.starts_with('R').then_some(refusal)
    }
}

impl Message {
    /// Reads a message without its NUL.
    pub fn parse(bytes: &[u8]) -> Result<Self, MessageError> {
        let bytes = bytes.trim_ascii_start();
        let end = context("the end of the message", (multispace0, eof));
        let parsed = terminated(message, end).parse(bytes).finish();
        parsed.map(|(_, message)| message).map_err(|problem| MessageError::Malformed {
            text: text(bytes),
            expected: problem.expected.unwrap_or("a message"),
            column: bytes.len() - problem.remaining + 1,
        })
    }
}

/// The innermost named field that failed, and how many bytes lay from its start to the end.
struct FieldError {
    expected: Option<&'static str>,
    remaining: usize,
}

type Parsed<'a, T> = nom::IResult<&'a [u8], T, FieldError>;

impl ParseError<&[u8]> for FieldError {
    fn from_error_kind(input: &[u8], _: ErrorKind) -> Self {
        Self { expected: None, remaining: input.len() }
    }

    fn append(_: &[u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl ContextError<&[u8]> for FieldError {
    fn add_context(input: &[u8], field: &'static str, inner: Self) -> Self {
        match inner.expected {
            Some(_) => inner,
            None => Self { expected: Some(field), remaining: input.len() },
        }
    }
}

fn message(input: &[u8]) -> Parsed<'_, Message> {
    let any = alt((
        preceded(char('M'), cut(played_move)),
        preceded(char('R'), cut(game_request)),
        preceded(char('A'), cut(game_accept)),
        preceded(char('E'), cut(game_end)),
        preceded(char('C'), rest.map(|chat| Message::Chat(text(chat)))),
        preceded(char('B'), cut(back_request)),
        preceded(char('K'), cut(back_accept)),
    ));
    context("one of R, A, M, E, C, B and K", any).parse(input)
}

fn game_request(input: &[u8]) -> Parsed<'_, Message> {
    let version = context("version 01", (char('0'), char('1')));
    let start = alt((value(None, char('A')), preceded(char('B'), cut(squares)).map(Some)));
    let moves = context("three digits of moves", number(3));
    (version, name, colour, minutes, moves, context("A or B", start))
        .map(|(_, name, follower, time, moves, setup)| {
            Message::GameRequest(GameRequest { name, follower, time, moves, setup })
        })
        .parse(input)
}

fn game_accept(input: &[u8]) -> Parsed<'_, Message> {
    use Acceptance::{Accepted, NoGames, NotThisGame, WrongVersion};
    let answer =
        context("a code from 0 to 3", code([Accepted, WrongVersion, NotThisGame, NoGames]));
    (name, answer).map(|(name, answer)| Message::GameAccept { name, answer }).parse(input)
}

fn played_move(input: &[u8]) -> Parsed<'_, Message> {
    let seconds = context("four digits of seconds", number(4));
    let square = || context("a square in two digits", number(2).map(|square| square as u8));
    let captured = context("a count in two digits", number(2))
        .flat_map(|pieces| count(square(), usize::from(pieces)));
    (seconds, square(), square(), captured)
        .map(|(seconds, from, to, captured)| Message::Move {
            seconds,
            mv: WireMove { from, to, captured },
        })
        .parse(input)
}

fn game_end(input: &[u8]) -> Parsed<'_, Message> {
    use EndReason::{Draw, SenderLoses, SenderWins, Unknown};
    let reason = context("a reason from 0 to 3", code([Unknown, SenderLoses, Draw, SenderWins]));
    (reason, opt(code([false, true])))
        .map(|(reason, stop)| Message::GameEnd { reason, stop: stop.unwrap_or(false) })
        .parse(input)
}

fn back_request(input: &[u8]) -> Parsed<'_, Message> {
    (context("a move number in three digits", number(3)), colour)
        .map(|(number, mover)| Message::BackRequest { number, mover })
        .parse(input)
}

fn back_accept(input: &[u8]) -> Parsed<'_, Message> {
    let answer = code([TakeBack::Accepted, TakeBack::Unsupported, TakeBack::Declined]);
    context("a code from 0 to 2", answer).map(Message::BackAccept).parse(input)
}

fn squares(input: &[u8]) -> Parsed<'_, WirePosition> {
    let piece = context("one of e, w, z, W and Z", one_of("ewzWZ"));
    (colour, count(piece.map(|letter| piece_of(letter, 'z')), SQUARES))
        .map(|(mover, pieces)| WirePosition { mover, pieces })
        .parse(input)
}

fn colour(input: &[u8]) -> Parsed<'_, Side> {
    let either = alt((value(Side::First, one_of("Ww")), value(Side::Second, one_of("Zz"))));
    context("W or Z", either).parse(input)
}

fn name(input: &[u8]) -> Parsed<'_, String> {
    context("a name of 32 characters", take(NAME_WIDTH)).map(text).parse(input)
}

fn minutes(input: &[u8]) -> Parsed<'_, Duration> {
    let field = take(3_usize).and_then(all_consuming(delimited(space0, double, space0)));
    let time = field.map_opt(|minutes| {
        (0.0..1000.0).contains(&minutes).then(|| Duration::from_secs_f64(minutes * 60.0))
    });
    context("three characters of minutes", time).parse(input)
}

/// A number padded with zeros or blanks.
fn number<'a>(width: usize) -> impl Parser<&'a [u8], Output = u16, Error = FieldError> {
    take(width).and_then(all_consuming(delimited(space0, integer, space0)))
}

/// One digit, as an index into `meanings`.
fn code<'a, T: Copy, const N: usize>(
    meanings: [T; N],
) -> impl Parser<&'a [u8], Output = T, Error = FieldError> {
    number(1).map_opt(move |digit| meanings.get(usize::from(digit)).copied())
}

/// A peer's words, safe to print. DXP is ASCII, but names come in any encoding.
fn text(bytes: &[u8]) -> String {
    let lossy = |_| String::from_utf8_lossy(bytes).into_owned();
    let text = Encoding::decode(bytes, None).map_or_else(lossy, |decoded| decoded.text);
    text.replace(char::is_control, " ").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(tail: &str) -> String {
        format!("R01{:32}{tail}", "A peer 1.0")
    }

    fn error(text: &str) -> MessageError {
        Message::parse(text.as_bytes()).unwrap_err()
    }

    #[test]
    fn every_message_reads_back() {
        let setup = request(&format!("W.17000BZzZ{}wW", "e".repeat(46)));
        let (start, accept) = (request("Z010075A"), format!("A{:32}2", "Damier"));
        let short = ["M0000322800", "M001205250412202223", "E21", "CHello", "B005Z", "K1"];
        for text in [&start, &setup, &accept].map(String::as_str).into_iter().chain(short) {
            assert_eq!(Message::parse(text.as_bytes()).unwrap().to_string(), text);
        }
    }

    #[test]
    fn reads_minutes_as_managers_write_them() {
        for (minutes, millis) in [(".17", 10_200), ("000", 0), ("1.5", 90_000), ("  2", 120_000)] {
            let parsed = Message::parse(request(&format!("W{minutes}075A")).as_bytes());
            let Ok(Message::GameRequest(request)) = parsed else { panic!("{parsed:?}") };
            assert_eq!((request.time.as_secs_f64() * 1000.0).round(), f64::from(millis));
        }
    }

    #[test]
    fn reads_a_name_in_windows_1252() {
        let mut bytes = format!("A{:32}0", "Zo_\x1b").into_bytes();
        bytes[3] = 0xeb;
        let accept = Message::GameAccept { name: "Zoë".into(), answer: Acceptance::Accepted };
        assert_eq!(Message::parse(&bytes), Ok(accept));
    }

    #[test]
    fn an_error_names_the_field() {
        for (text, cause) in [
            ("X", "one of R, A, M, E, C, B and K at column 1"),
            ("M00003x2800", "a square in two digits at column 6"),
            ("M000028190223", "a square in two digits at column 14"),
            ("M00003228009", "the end of the message at column 12"),
            ("E70", "a reason from 0 to 3 at column 2"),
            (&request("Wnan075A"), "three characters of minutes at column 37"),
            (&request("W001075BWeex"), "one of e, w, z, W and Z at column 47"),
        ] {
            assert!(error(text).to_string().contains(cause), "{}", error(text));
        }
    }

    #[test]
    fn a_bad_request_is_due_an_answer() {
        assert_eq!(error("R02").refusal(), Some(Acceptance::WrongVersion));
        assert_eq!(error(&request("X")).refusal(), Some(Acceptance::NotThisGame));
        assert_eq!(error("M1").refusal(), None);
    }
}
