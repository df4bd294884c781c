//! The lines that an engine sends.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success};
use nom::sequence::preceded;

use super::words::{Parsed, keyword, number, word, words_before};
use crate::engine::Handshake;
use crate::protocol::nodes_per_second;
use crate::types::Evaluation;

const NO_MOVE: &str = "0000";

/// The words that end a `pv` in other engines' lines.
const INFO_KEYWORDS: [&str; 10] = [
    "depth", "seldepth", "multipv", "score", "nodes", "nps", "time", "tbhits", "hashfull", "string",
];

/// An `info` line of any engine, whose moves may be of any game or of none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: u32,
    pub selective_depth: u32,
    /// The line's place, from 1, when several lines were asked for.
    pub rank: Option<usize>,
    /// Never a bound. The number after `mate` is kept as it is, though UCI counts moves by it and UGI plies.
    pub score: Option<Evaluation>,
    pub nodes: u64,
    pub time: Duration,
    pub table_hits: u64,
    pub pv: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    Author(String),
    /// An option's name, and the rest of its declaration from `type` on.
    Option {
        name: String,
        declaration: String,
    },
    /// `ugiok` or `uciok`.
    HelloOk(Handshake),
    ReadyOk,
    Info(Info),
    /// `info string`.
    Text(String),
    /// `info string error:`.
    Error(String),
    /// The move, and the one to ponder on.
    BestMove(Option<(String, Option<String>)>),
    Response(String),
}

impl Reply {
    /// Reads any engine's line, or gives `None` for one that a client should ignore.
    pub fn parse(line: &str) -> Option<Self> {
        let (rest, name) = word(line).ok()?;
        let after = |name| Some(keyword(name).parse(rest).ok()?.0.trim_ascii());
        Some(match name {
            "info" => match after("string") {
                Some(text) => match text.strip_prefix("error: ") {
                    Some(cause) => Self::Error(cause.into()),
                    None => Self::Text(text.into()),
                },
                None => Self::Info(info(rest)),
            },
            "bestmove" => Self::BestMove(choice(rest)),
            "response" => Self::Response(rest.trim_ascii().into()),
            "readyok" => Self::ReadyOk,
            "ugiok" => Self::HelloOk(Handshake::Ugi),
            "uciok" => Self::HelloOk(Handshake::Uci),
            "id" => match after("name") {
                Some(name) => Self::Name(name.into()),
                None => Self::Author(after("author")?.into()),
            },
            "option" => {
                let (declaration, name) = words_before(&["type"], after("name")?);
                Self::Option { name: name.into(), declaration: declaration.trim_ascii().into() }
            }
            _ => return None,
        })
    }
}

fn choice(input: &str) -> Option<(String, Option<String>)> {
    let (_, (best, ponder)) = (word, opt(preceded(keyword("ponder"), word))).parse(input).ok()?;
    let is_move = |text: &&str| ![NO_MOVE, "(none)"].contains(text);
    let ponder = ponder.filter(is_move).map(String::from);
    is_move(&best).then(|| (best.into(), ponder))
}

/// Words that are unknown or out of place are skipped.
fn info(mut input: &str) -> Info {
    let mut info = Info::default();
    while let Ok((rest, name)) = word(input) {
        let parsed = match name {
            "depth" => number.map(|depth| info.depth = depth).parse(rest),
            "seldepth" => number.map(|depth| info.selective_depth = depth).parse(rest),
            "multipv" => number.map(|rank| info.rank = Some(rank)).parse(rest),
            "score" => score.map(|score| info.score = Some(score)).parse(rest),
            "nodes" => number.map(|nodes| info.nodes = nodes).parse(rest),
            "time" => number.map(|ms| info.time = Duration::from_millis(ms)).parse(rest),
            "tbhits" => number.map(|hits| info.table_hits = hits).parse(rest),
            "pv" => {
                let (rest, moves) = words_before(&INFO_KEYWORDS, rest);
                info.pv = moves.split_ascii_whitespace().map(String::from).collect();
                Ok((rest, ()))
            }
            "lowerbound" | "upperbound" => success(()).map(|()| info.score = None).parse(rest),
            "string" => break,
            _ => Ok((rest, ())),
        };
        input = parsed.map_or(rest, |(rest, ())| rest);
    }
    info
}

fn score(input: &str) -> Parsed<'_, Evaluation> {
    let mate = |distance: i32| match distance {
        1.. => Evaluation::WinIn(distance.unsigned_abs()),
        _ => Evaluation::LossIn(distance.unsigned_abs()),
    };
    alt((
        preceded(keyword("cp"), number).map(Evaluation::Score),
        preceded(keyword("mate"), number).map(mate),
    ))
    .parse(input)
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option { name, declaration } => write!(f, "option name {name} {declaration}"),
            Self::HelloOk(Handshake::Uci) => f.write_str("uciok"),
            Self::HelloOk(_) => f.write_str("ugiok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => write_info(f, info),
            Self::Text(text) => write!(f, "info string {text}"),
            Self::Error(cause) => write!(f, "info string error: {cause}"),
            Self::BestMove(None) => write!(f, "bestmove {NO_MOVE}"),
            Self::BestMove(Some((best, None))) => write!(f, "bestmove {best}"),
            Self::BestMove(Some((best, Some(reply)))) => {
                write!(f, "bestmove {best} ponder {reply}")
            }
            Self::Response(answer) if answer.is_empty() => f.write_str("response"),
            Self::Response(answer) => write!(f, "response {answer}"),
        }
    }
}

fn write_info(f: &mut fmt::Formatter, info: &Info) -> fmt::Result {
    write!(f, "info depth {} seldepth {}", info.depth, info.selective_depth)?;
    if let Some(rank) = info.rank {
        write!(f, " multipv {rank}")?;
    }
    match info.score {
        Some(Evaluation::WinIn(distance)) => write!(f, " score mate {distance}")?,
        Some(Evaluation::LossIn(distance)) => write!(f, " score mate {}", -i64::from(distance))?,
        Some(other) => write!(f, " score cp {}", other.score())?,
        None => {}
    }
    write!(f, " nodes {} nps {}", info.nodes, nodes_per_second(info.nodes, info.time))?;
    if info.table_hits > 0 {
        write!(f, " tbhits {}", info.table_hits)?;
    }
    write!(f, " time {}", info.time.as_millis())?;
    if !info.pv.is_empty() {
        f.write_str(" pv")?;
    }
    info.pv.iter().try_for_each(|text| write!(f, " {text}"))
}
