//! The runner's side of Hub 2.

use std::time::{Duration, Instant};

use super::{Client, EngineMove, SearchStats, Turn, warn_of_undeclared};
use crate::game::Evaluation;
use crate::games::draughts::Variant;
use crate::protocol::dialect::Dialect;
use crate::protocol::hub::{HubLine, hub_name};
use crate::text::excerpt;
use crate::tools::arena::child::Child;
use crate::tools::arena::ending::EngineError;
use crate::tools::arena::limit::GameClock;
use crate::tools::arena::spec::Spec;

/// The score of a game won now, in hundredths of a man.
const WIN: i32 = 10_000;
/// A score this near to that of a win counts the plies to it.
const LONGEST_WIN: i32 = 99;

pub struct Hub {
    child: Child,
    dialect: Dialect,
    takes_seed: bool,
}

impl Hub {
    pub fn greet(
        child: Child,
        spec: &Spec,
        variant: &'static Variant,
        deadline: Instant,
    ) -> Result<Self, EngineError> {
        let mut hub = Self { child, dialect: Dialect::new(variant), takes_seed: false };
        let introduction = hub.exchange(&[HubLine::new("hub")], "wait", deadline)?;
        let find = |command: &str, name: &str| {
            let is_it =
                |line: &&HubLine| line.command() == command && line.get("name") == Some(name);
            introduction.iter().find(is_it)
        };
        hub.takes_seed = find("id", "Damier").is_some() && !spec.sets_option("seed");
        let mut lines = Vec::new();
        if let Some(declaration) = find("param", "variant").filter(|_| !spec.sets_option("variant"))
        {
            lines.push(set("variant", variant_value(declaration, variant)?));
        }
        lines.extend(spec.options.iter().map(|(name, value)| set(name, value)));
        lines.push(HubLine::new("init"));
        let remarks = hub.exchange(&lines, "ready", deadline)?;
        if let Some(error) = remarks.iter().find(|line| line.command() == "error") {
            return Err(EngineError::Fatal(excerpt(
                error.get("message").unwrap_or("it cannot start"),
            )));
        }
        warn_of_undeclared(spec, |name| find("param", name).is_some());
        Ok(hub)
    }

    /// Sends lines, and gives those that come back before `reply`.
    fn exchange(
        &mut self,
        lines: &[HubLine],
        reply: &str,
        deadline: Instant,
    ) -> Result<Vec<HubLine>, EngineError> {
        self.child.send(&text_of(lines), deadline)?;
        let mut heard = Vec::new();
        loop {
            match HubLine::parse(&self.child.read_line(deadline)?) {
                Some(line) if line.command() == reply => return Ok(heard),
                other => heard.extend(other),
            }
        }
    }

    /// The whole game is sent, because some draw rules count from far back.
    fn request(&self, turn: &Turn) -> String {
        let start = self.dialect.write_position(&turn.position.start());
        let moves: Vec<_> = turn.position.history().map(|mv| self.dialect.write_move(mv)).collect();
        let mut position = HubLine::new("pos").with("pos", start);
        if !moves.is_empty() {
            position = position.with("moves", moves.join(" "));
        }
        let (limit, level) = (turn.limit, || HubLine::new("level"));
        let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
        let mut lines = vec![position];
        lines.extend(limit.depth.map(|depth| level().with("depth", depth)));
        lines.extend(limit.nodes.map(|nodes| level().with("nodes", nodes)));
        lines.extend(limit.move_time.map(|time| level().with("move-time", seconds(time))));
        lines.extend(turn.own_clock().map(|clock| {
            let [time, increment] = split_increment(clock).map(seconds);
            let period =
                clock.moves_to_go().map_or_else(level, |moves| level().with("moves", moves));
            period.with("time", time).with("inc", increment)
        }));
        lines.push(HubLine::new("go").with_flag("think"));
        text_of(&lines)
    }
}

impl Client for Hub {
    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError> {
        let lines =
            [set("seed", &seed.to_string()), HubLine::new("new-game"), HubLine::new("ping")];
        self.exchange(&lines[usize::from(!self.takes_seed)..], "pong", deadline).map(drop)
    }

    fn think(&mut self, turn: &Turn) -> Result<EngineMove, EngineError> {
        let request = self.request(turn);
        let started = Instant::now();
        let deadline = started + turn.allowance;
        self.child.send(&request, deadline)?;
        let mut stats = SearchStats::default();
        loop {
            let Some(line) = HubLine::parse(&self.child.read_line(deadline)?) else { continue };
            match line.command() {
                "info" => stats.update(info(&line)),
                "done" => {
                    let time = started.elapsed();
                    let mv = self
                        .dialect
                        .read_move(turn.position, line.get("move").unwrap_or_default())?;
                    return Ok(EngineMove { mv, stats, time });
                }
                _ => {}
            }
        }
    }

    fn quit(&mut self) {
        self.child.quit();
    }
}

fn text_of(lines: &[HubLine]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn set(name: &str, value: &str) -> HubLine {
    HubLine::new("set-param").with("name", name).with("value", value)
}

/// The engine's word for the variant: Scan's, or else Damier's.
fn variant_value(declaration: &HubLine, variant: &Variant) -> Result<&'static str, EngineError> {
    let usual = hub_name(variant);
    let Some(values) = declaration.get("values") else { return Ok(usual) };
    let is_offered = |name: &&str| values.split_whitespace().any(|value| value == *name);
    [usual, variant.name].into_iter().find(is_offered).ok_or_else(|| {
        let (name, values) = (variant.name, excerpt(values));
        EngineError::Fatal(format!(
            "it has no variant {name}, only {values}; choose with option.variant="
        ))
    })
}

fn info(line: &HubLine) -> SearchStats {
    let men = line.get("score").and_then(|score| score.parse::<f64>().ok());
    let finite = men.filter(|men| men.is_finite());
    SearchStats {
        score: finite.map(|men| from_hub_score((men * 100.0).round() as i32, WIN)),
        depth: line.get("depth").and_then(|depth| depth.parse().ok()),
        nodes: line.get("nodes").and_then(|nodes| nodes.parse().ok()),
    }
}

/// Converts hundredths of a man, on a scale where a game won now is `win`.
pub fn from_hub_score(score: i32, win: i32) -> Evaluation {
    let score = score.clamp(1 - win, win - 1);
    match win - score.abs() {
        plies @ ..=LONGEST_WIN if score > 0 => Evaluation::WinIn(plies.unsigned_abs()),
        plies @ ..=LONGEST_WIN => Evaluation::LossIn(plies.unsigned_abs()),
        _ => Evaluation::Score(score),
    }
}

/// The time and the increment to tell an engine. Hub adds the increment before the move, and the
/// runner after it, so the two must add up to what the clock holds.
pub fn split_increment(clock: GameClock) -> [Duration; 2] {
    let increment = clock.increment().min(clock.remaining());
    [clock.remaining() - increment, increment]
}
