//! The words of the `go` command.

use std::fmt::Write;
use std::str::FromStr;

use nom::Parser;

use super::command::expected;
use super::cutechess;
use super::words::{keyword, number, word, words_before};
use crate::engine::{Go, Request};
use crate::search::perft::MAX_DEPTH;
use crate::text::none_of;

pub const KEYWORDS: [&str; 16] = [
    "depth",
    "nodes",
    "movetime",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "mate",
    "searchmoves",
    "infinite",
    "ponder",
];

/// A limit that cannot be read is left out, and the first such is reported.
pub fn parse(mut input: &str) -> Vec<Request> {
    if let Ok((depth, _)) = keyword("perft").parse(input) {
        return perft(depth);
    }
    let mut go = Go::default();
    let mut first_error = None;
    while let Ok((rest, name)) = word(input) {
        input = limit(&mut go, name, rest).unwrap_or_else(|error| {
            first_error.get_or_insert(error);
            words_before(&KEYWORDS, rest).0
        });
    }
    first_error.map(Request::Refuse).into_iter().chain([Request::Go(go)]).collect()
}

fn perft(input: &str) -> Vec<Request> {
    let error = match number(input) {
        Ok((rest, depth @ ..=MAX_DEPTH)) if word(rest).is_err() => {
            return vec![Request::Perft(depth)];
        }
        Ok((rest, ..=MAX_DEPTH)) => expected("nothing after the depth of perft", rest),
        _ => expected(&format!("a depth up to {MAX_DEPTH} after perft"), input),
    };
    vec![Request::Refuse(error), Request::Say("Nodes searched: 0".into())]
}

/// Reads the limit called `name`, and returns the input after it.
fn limit<'a>(go: &mut Go, name: &str, input: &'a str) -> Result<&'a str, String> {
    match name.to_ascii_lowercase().as_str() {
        "depth" => fill(&mut go.depth, name, input),
        "nodes" => fill(&mut go.nodes, name, input),
        "movetime" => fill(&mut go.move_time, name, input),
        "p1time" => fill(&mut go.players[0].time, name, input),
        "p2time" => fill(&mut go.players[1].time, name, input),
        "p1inc" => fill(&mut go.players[0].increment, name, input),
        "p2inc" => fill(&mut go.players[1].increment, name, input),
        "wtime" => fill(&mut go.colours[0].time, name, input),
        "btime" => fill(&mut go.colours[1].time, name, input),
        "winc" => fill(&mut go.colours[0].increment, name, input),
        "binc" => fill(&mut go.colours[1].increment, name, input),
        "movestogo" => fill(&mut go.moves_to_go, name, input),
        "mate" => fill(&mut go.mate, name, input),
        "searchmoves" => {
            let (rest, moves) = words_before(&KEYWORDS, input);
            let moves = cutechess::plain_moves(moves);
            go.search_moves.extend(moves.split_ascii_whitespace().map(String::from));
            Ok(rest)
        }
        "infinite" => {
            go.infinite = true;
            Ok(input)
        }
        "ponder" => {
            go.ponder = true;
            Ok(input)
        }
        _ => Err(none_of("limit", name, KEYWORDS)),
    }
}

fn fill<'a, T: FromStr>(
    limit: &mut Option<T>,
    name: &str,
    input: &'a str,
) -> Result<&'a str, String> {
    let (rest, value) =
        number(input).map_err(|_| expected(&format!("a whole number after {name}"), input))?;
    *limit = Some(value);
    Ok(rest)
}

pub fn write(go: &Go) -> String {
    let ([p1, p2], [white, black]) = (go.players, go.colours);
    let times = [go.move_time, p1.time, p2.time, p1.increment, p2.increment].into_iter().chain([
        white.time,
        black.time,
        white.increment,
        black.increment,
    ]);
    // In the order of `KEYWORDS`.
    let numbers = [go.depth.map(i128::from), go.nodes.map(i128::from)]
        .into_iter()
        .chain(times.map(|time| time.map(i128::from)))
        .chain([go.moves_to_go.map(i128::from), go.mate.map(i128::from)]);
    let mut line = String::from("go");
    line.push_str(if go.ponder { " ponder" } else { "" });
    line.push_str(if go.infinite { " infinite" } else { "" });
    for (name, value) in KEYWORDS.iter().zip(numbers) {
        if let Some(value) = value {
            let _ = write!(line, " {name} {value}");
        }
    }
    if !go.search_moves.is_empty() {
        let _ = write!(line, " searchmoves {}", go.search_moves.join(" "));
    }
    line
}
