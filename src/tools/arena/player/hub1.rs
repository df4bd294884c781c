//! The runner's side of Hub 1, which only Scan 2.0 speaks: bare words, and times in milliseconds.

use std::time::Instant;

use nom::Parser;
use nom::character::complete::{i32, space1, u32, u64};
use nom::number::complete::double;
use nom::sequence::preceded;

use super::hub::{from_hub_score, split_increment};
use super::mirror::Mirror;
use super::{Answer, Player, Thoughts, Turn};
use crate::games::draughts::Variant;
use crate::tools::arena::child::Child;
use crate::tools::arena::ending::Trouble;
use crate::tools::arena::spec::Spec;

/// The score of a game won now.
const WIN: i32 = 2_000;

pub struct Hub1 {
    child: Child,
    mirror: Mirror,
}

impl Hub1 {
    pub fn greet(
        child: Child,
        spec: &Spec,
        variant: &'static Variant,
        deadline: Instant,
    ) -> Result<Self, Trouble> {
        let mut hub = Self { child, mirror: Mirror::new(variant) };
        hub.exchange("hub\n", "wait", deadline)?;
        let settings = spec.options.iter().map(|(name, value)| format!("set {name} {value}\n"));
        hub.exchange(&(settings.collect::<String>() + "init\n"), "ready", deadline)?;
        Ok(hub)
    }

    fn exchange(&mut self, lines: &str, reply: &str, deadline: Instant) -> Result<(), Trouble> {
        self.child.send(lines, deadline)?;
        while self.child.read_line(deadline)? != reply {}
        Ok(())
    }

    /// Each move is a line, so only those that could lead to a repetition are sent. The position
    /// resets the limits, and so comes first.
    fn request(&self, turn: &Turn) -> String {
        let (mirror, limit) = (&self.mirror, turn.limit);
        let since = mirror.last_irreversible();
        let mut squares = mirror.dialect.write_position(mirror.position_after(since)).to_string();
        squares[..1].make_ascii_lowercase();
        let moves = mirror.record.past()[since..].iter();
        let mut lines = vec![format!("pos {squares}")];
        lines.extend(moves.map(|&(_, mv)| format!("move {}", mirror.dialect.write_move(mv))));
        lines.extend(limit.depth.map(|depth| format!("depth {depth}")));
        lines.extend(limit.move_time.map(|time| format!("time {}", time.as_millis())));
        lines.extend(turn.clocks[turn.mover.index()].map(|clock| {
            let [time, increment] = split_increment(clock).map(|time| time.as_millis());
            format!("level {} {time} {increment}", clock.moves_to_go().unwrap_or(0))
        }));
        lines.join("\n") + "\ngo\n"
    }
}

impl Player for Hub1 {
    fn new_game(&mut self, _seed: u32, deadline: Instant) -> Result<(), Trouble> {
        self.mirror.clear();
        self.exchange("new\nping\n", "pong", deadline)
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Trouble> {
        self.mirror.catch_up(turn);
        let request = self.request(turn);
        let started = Instant::now();
        let deadline = started + turn.allowance;
        self.child.send(&request, deadline)?;
        let mut thoughts = Thoughts::default();
        loop {
            let line = self.child.read_line(deadline)?;
            if let Some(moves) = line.strip_prefix("move ") {
                let time = started.elapsed();
                let best = moves.split_whitespace().next().unwrap_or_default();
                return Ok(Answer { text: self.mirror.translate(best)?, thoughts, time });
            }
            thoughts.update(line.strip_prefix("info").and_then(info).unwrap_or_default());
        }
    }

    fn quit(&mut self) {
        self.child.quit();
    }
}

/// `info DEPTH MEAN_DEPTH SCORE NODES ...`
fn info(words: &str) -> Option<Thoughts> {
    let blank = space1::<_, ()>;
    let mut fields =
        (preceded(blank, u32), preceded(blank, double), preceded(blank, i32), preceded(blank, u64));
    let (_, (depth, _, score, nodes)) = fields.parse(words).ok()?;
    Some(Thoughts {
        score: Some(from_hub_score(score, WIN)),
        depth: Some(depth),
        nodes: Some(nodes),
    })
}
