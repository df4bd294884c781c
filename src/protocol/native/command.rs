//! The lines that a client sends.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::words::{keyword, look_up, word, words_before};
use super::{cutechess, go, help};
use crate::engine::{Handshake, Query, Request};
use crate::text::none_of;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The commands that are still obeyed after unknown words, as UCI asks.
const RESUMING: [&str; 14] = [
    "ugi",
    "uci",
    "isready",
    "setoption",
    "uginewgame",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "query",
    "debug",
    "register",
    "quit",
];

pub const QUERIES: [(&str, Query); 8] = [
    ("p1turn", Query::FirstToMove),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
    ("moves", Query::Moves),
    ("fen", Query::Fen),
    ("eval", Query::Eval),
    ("table", Query::Table),
    ("book", Query::Book),
];

/// The requests that a line stands for: none if it is blank, and two if it is a faulty `go` or
/// `query`, which gets its error and then its answer.
pub fn parse_line(line: &str) -> Vec<Request> {
    // Text pasted from a web page has these in place of spaces.
    if line.contains(NO_BREAK_SPACE) {
        return parse_line(&line.replace(NO_BREAK_SPACE, " "));
    }
    let Ok((rest, name)) = word(line) else { return Vec::new() };
    let alone = |request| match word(rest) {
        Ok((_, extra)) => Request::Refuse(format!("unexpected {extra} after {name}")),
        Err(_) => request,
    };
    let resumed = || words_before(&RESUMING, rest).0.trim_ascii();
    vec![match name.to_ascii_lowercase().as_str() {
        "go" => return go::parse(rest),
        "query" => return query(rest),
        "position" => position(rest).unwrap_or_else(Request::BadPosition),
        "moves" => Request::Moves(cutechess::plain_moves(rest)),
        "setoption" => set_option(rest).unwrap_or_else(Request::Refuse),
        // A client waits for these to act, so words after them are ignored, as UCI asks.
        "ugi" => Request::Hello(Handshake::Ugi),
        "uci" => Request::Hello(Handshake::Uci),
        "isready" => Request::IsReady,
        "uginewgame" | "ucinewgame" => Request::NewGame,
        "stop" => Request::Stop,
        "ponderhit" => Request::PonderHit,
        "quit" => Request::Quit,
        "register" => return Vec::new(),
        "debug" if matches!(rest.trim_ascii().to_ascii_lowercase().as_str(), "on" | "off") => {
            return Vec::new();
        }
        "debug" => Request::Refuse(expected("on or off after debug", rest)),
        "d" => alone(Request::Diagram),
        "undo" => alone(Request::Undo),
        "help" => help::about(rest.trim_ascii(), help::COMMANDS.iter())
            .map_or_else(Request::Refuse, Request::Say),
        // After a typo the rest is its arguments, and no command.
        _ if !resumed().is_empty() && help::nearest_command(name).is_none() => {
            return parse_line(resumed());
        }
        _ if looks_like_a_move(name) => Request::Moves(cutechess::plain_moves(line)),
        _ => Request::Refuse(help::unknown_command(name)),
    }]
}

/// Every square has a digit in its name, and a throw is one letter.
fn looks_like_a_move(word: &str) -> bool {
    word.len() == 1 || word.contains(|c: char| c.is_ascii_digit())
}

fn query(input: &str) -> Vec<Request> {
    let name = input.trim_ascii();
    let Some(query) = look_up(&QUERIES, name) else {
        let error = none_of("query", name, QUERIES.map(|(name, _)| name));
        return vec![Request::Refuse(error), Request::Say("response none".into())];
    };
    vec![Request::Query(query)]
}

fn position(input: &str) -> Result<Request, String> {
    let mut start = alt((preceded(opt(keyword("fen")), keyword("startpos")), keyword("fen")));
    let (rest, fen) = match start.parse(input) {
        Ok((rest, found)) if found.eq_ignore_ascii_case("startpos") => (rest, None),
        Ok((rest, _)) => match words_before(&["moves"], rest) {
            (_, "") => return Err("bad FEN: nothing follows fen".into()),
            (rest, fen) => (rest, Some(cutechess::plain_fen(fen))),
        },
        Err(_) => return Err(expected("startpos or fen after position", input)),
    };
    match keyword("moves").parse(rest) {
        Ok((moves, _)) => Ok(Request::Position { fen, moves: cutechess::plain_moves(moves) }),
        Err(_) if word(rest).is_err() => Ok(Request::Position { fen, moves: String::new() }),
        Err(_) => Err(expected("moves after startpos", rest)),
    }
}

fn set_option(input: &str) -> Result<Request, String> {
    let (rest, _) =
        keyword("name").parse(input).map_err(|_| expected("name after setoption", input))?;
    let (rest, name) = words_before(&["value"], rest);
    let value = keyword("value").parse(rest).map_or("", |(value, _)| value.trim_ascii());
    Ok(Request::SetOption { name: name.into(), value: value.into() })
}

pub fn expected(wanted: &str, input: &str) -> String {
    let found = word(input).map_or("the end of the line", |(_, found)| found);
    format!("expected {wanted}, found {found}")
}

/// The line that stands for a request, if the protocol has one.
pub fn write_request(request: &Request) -> Option<String> {
    Some(match request {
        Request::Hello(Handshake::Ugi) => "ugi".into(),
        Request::Hello(Handshake::Uci) => "uci".into(),
        Request::IsReady => "isready".into(),
        Request::SetOption { name, value } => {
            format!("setoption name {name} value {value}").trim_end().into()
        }
        Request::NewGame => "uginewgame".into(),
        Request::Position { fen, moves } => {
            let start = fen.as_ref().map_or("startpos".into(), |fen| format!("fen {fen}"));
            let keyword = if moves.is_empty() { "" } else { " moves " };
            format!("position {start}{keyword}{moves}")
        }
        Request::Moves(moves) => format!("moves {moves}").trim_end().into(),
        Request::Undo => "undo".into(),
        Request::Go(limits) => go::write(limits),
        Request::Perft(depth) => format!("go perft {depth}"),
        Request::Stop => "stop".into(),
        Request::PonderHit => "ponderhit".into(),
        Request::Query(query) => {
            format!("query {}", QUERIES.iter().find(|(_, known)| known == query)?.0)
        }
        Request::Diagram => "d".into(),
        Request::Quit => "quit".into(),
        Request::Hello(Handshake::Hub)
        | Request::SetUp(_)
        | Request::BadPosition(_)
        | Request::Say(_)
        | Request::Refuse(_) => return None,
    })
}
