//! The runner's side of Hub 1, which only Scan 2.0 speaks: bare words, and times in milliseconds.

use std::time::Instant;

use nom::Parser;
use nom::character::complete::{i32, space1, u32, u64};
use nom::number::complete::double;
use nom::sequence::preceded;

use super::hub::{HubScale, split_increment};
use super::piped::{BestMoveReply, EngineInfo, EngineLine, SearchMode, Wire};
use super::{SearchStats, Turn, declared_options};
use crate::arena::child::Child;
use crate::arena::ending::EngineError;
use crate::arena::spec::{Protocol, Spec};
use crate::games::draughts::Variant;
use crate::games::draughts::wide::Draughts;
use crate::position::{Move, Position};
use crate::protocol::dialect::Dialect;

const SCALE: HubScale = HubScale { win: 2_000, table_win: 1_900, estimate: 1_800 };
/// Hub 1 declares no options, and Scan takes any name without a word. These are the ones it uses.
const SCAN_OPTIONS: [&str; 6] = ["book", "book-margin", "ponder", "threads", "tt-size", "bb-size"];

struct Hub1(Dialect);

pub fn handshake(
    child: &mut Child,
    spec: &Spec,
    variant: &'static Variant,
    deadline: Instant,
) -> Result<(Box<dyn Wire>, EngineInfo), EngineError> {
    child.send("hub\n", deadline)?;
    let mut id = None;
    loop {
        let line = child.read_line(deadline)?;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("wait", _) => break,
            ("name", name) => id = Some(name.to_owned()),
            ("id" | "param", rest) if rest.contains("name=") => {
                return Err(EngineError::fatal("it speaks Hub 2: give it proto=hub"));
            }
            _ => {}
        }
    }
    let is_scan = id.as_ref().is_some_and(|name| name.starts_with("Scan "));
    let options = declared_options(spec, if is_scan { &SCAN_OPTIONS } else { &[] })?;
    let settings = spec.ponders.then_some(("ponder", "true")).into_iter().chain(options);
    let lines: String = settings.map(|(name, value)| format!("set {name} {value}\n")).collect();
    child.send(&(lines + "init\n"), deadline)?;
    while child.read_line(deadline)? != "ready" {}
    let info = EngineInfo { id, protocol: Protocol::Hub1, ponders: true };
    Ok((Box::new(Hub1(Dialect::new(variant))), info))
}

impl Wire for Hub1 {
    fn new_game(&mut self, _seed: u32) -> String {
        "new\n".into()
    }

    /// Each move is a line, so only those that could lead to a repetition are sent.
    fn position(&mut self, position: &Position) -> String {
        let reversible =
            position.board::<Draughts>().map_or(0, |(_, record)| record.position().king_plies());
        let since = position.plies().saturating_sub(reversible);
        let mut squares = self.0.write_position(&position.after(since)).to_string();
        squares[..1].make_ascii_lowercase();
        let moves =
            position.history_from(since).map(|mv| format!("move {}\n", self.0.write_move(mv)));
        format!("pos {squares}\n{}", moves.collect::<String>())
    }

    /// Sends every limit, because `pos` resets them.
    fn go(&self, turn: &Turn, mode: SearchMode) -> String {
        let mut lines = Vec::from_iter(turn.limit.depth.map(|depth| format!("depth {depth}\n")));
        lines.extend(turn.limit.move_time.map(|time| format!("time {}\n", time.as_millis())));
        lines.extend(turn.own_clock().map(|clock| {
            let [time, increment] = split_increment(clock).map(|time| time.as_millis());
            format!("level {} {time} {increment}\n", clock.moves_to_go().unwrap_or(0))
        }));
        lines.concat()
            + match mode {
                SearchMode::Think => "go\n",
                SearchMode::Ponder => "ponder\n",
                SearchMode::Analyse => "analyse\n",
            }
    }

    fn ping(&self) -> &'static str {
        "ping\n"
    }

    fn ponder_hit(&self) -> &'static str {
        "ponder-hit\n"
    }

    fn parse_line(&self, line: &str) -> Result<EngineLine, EngineError> {
        Ok(if let Some(moves) = line.strip_prefix("move ") {
            let mut moves = moves.split_whitespace().map(String::from);
            EngineLine::BestMoveReply(BestMoveReply {
                best: moves.next(),
                ponder_move: moves.next(),
            })
        } else if line == "pong" {
            EngineLine::Ready
        } else {
            line.strip_prefix("info").and_then(info).unwrap_or(EngineLine::Other)
        })
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, crate::Error> {
        self.0.read_move(position, text)
    }
}

/// `info DEPTH MEAN_DEPTH SCORE NODES TIME SPEED MOVE...`
fn info(words: &str) -> Option<EngineLine> {
    let blank = space1::<_, ()>;
    let mut fields =
        (preceded(blank, u32), preceded(blank, double), preceded(blank, i32), preceded(blank, u64));
    let (rest, (depth, _, score, nodes)) = fields.parse(words).ok()?;
    let stats =
        SearchStats { score: Some(SCALE.meaning(score)), depth: Some(depth), nodes: Some(nodes) };
    Some(EngineLine::Info {
        stats,
        pv: rest.split_whitespace().skip(2).map(String::from).collect(),
    })
}
