//! The runner's side of Hub 1, which only Scan 2.0 speaks: bare words, and times in milliseconds.

use std::time::Instant;

use nom::Parser;
use nom::character::complete::{i32, space1, u32, u64};
use nom::number::complete::double;
use nom::sequence::preceded;

use super::hub::{from_hub_score, split_increment};
use super::{Client, EngineMove, SearchStats, Turn};
use crate::games::draughts::{Draughts, Variant};
use crate::protocol::dialect::Dialect;
use crate::tools::arena::child::Child;
use crate::tools::arena::ending::EngineError;
use crate::tools::arena::spec::Spec;

/// The score of a game won now.
const WIN: i32 = 2_000;

pub struct Hub1 {
    child: Child,
    dialect: Dialect,
}

impl Hub1 {
    pub fn greet(
        child: Child,
        spec: &Spec,
        variant: &'static Variant,
        deadline: Instant,
    ) -> Result<Self, EngineError> {
        let mut hub = Self { child, dialect: Dialect::new(variant) };
        hub.exchange("hub\n", "wait", deadline)?;
        let settings = spec.options.iter().map(|(name, value)| format!("set {name} {value}\n"));
        hub.exchange(&(settings.collect::<String>() + "init\n"), "ready", deadline)?;
        Ok(hub)
    }

    fn exchange(&mut self, lines: &str, reply: &str, deadline: Instant) -> Result<(), EngineError> {
        self.child.send(lines, deadline)?;
        while self.child.read_line(deadline)? != reply {}
        Ok(())
    }

    /// Each move is a line, so only those that could lead to a repetition are sent. The position
    /// resets the limits, and so comes first.
    fn request(&self, turn: &Turn) -> String {
        let (position, limit) = (turn.position, turn.limit);
        let reversible =
            position.board::<Draughts>().map_or(0, |(_, record)| record.position().king_plies());
        let since = position.plies().saturating_sub(reversible);
        let mut squares = self.dialect.write_position(&position.after(since)).to_string();
        squares[..1].make_ascii_lowercase();
        let mut lines = vec![format!("pos {squares}")];
        lines.extend(
            position.history_from(since).map(|mv| format!("move {}", self.dialect.write_move(mv))),
        );
        lines.extend(limit.depth.map(|depth| format!("depth {depth}")));
        lines.extend(limit.move_time.map(|time| format!("time {}", time.as_millis())));
        lines.extend(turn.own_clock().map(|clock| {
            let [time, increment] = split_increment(clock).map(|time| time.as_millis());
            format!("level {} {time} {increment}", clock.moves_to_go().unwrap_or(0))
        }));
        lines.join("\n") + "\ngo\n"
    }
}

impl Client for Hub1 {
    fn new_game(&mut self, _seed: u32, deadline: Instant) -> Result<(), EngineError> {
        self.exchange("new\nping\n", "pong", deadline)
    }

    fn think(&mut self, turn: &Turn) -> Result<EngineMove, EngineError> {
        let request = self.request(turn);
        let started = Instant::now();
        let deadline = started + turn.allowance;
        self.child.send(&request, deadline)?;
        let mut stats = SearchStats::default();
        loop {
            let line = self.child.read_line(deadline)?;
            if let Some(moves) = line.strip_prefix("move ") {
                let time = started.elapsed();
                let best = moves.split_whitespace().next().unwrap_or_default();
                return Ok(EngineMove {
                    mv: self.dialect.read_move(turn.position, best)?,
                    stats,
                    time,
                });
            }
            stats.update(line.strip_prefix("info").and_then(info).unwrap_or_default());
        }
    }

    fn quit(&mut self) {
        self.child.quit();
    }
}

/// `info DEPTH MEAN_DEPTH SCORE NODES ...`
fn info(words: &str) -> Option<SearchStats> {
    let blank = space1::<_, ()>;
    let mut fields =
        (preceded(blank, u32), preceded(blank, double), preceded(blank, i32), preceded(blank, u64));
    let (_, (depth, _, score, nodes)) = fields.parse(words).ok()?;
    Some(SearchStats {
        score: Some(from_hub_score(score, WIN)),
        depth: Some(depth),
        nodes: Some(nodes),
    })
}
