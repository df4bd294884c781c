//! The runner's side of Hub 2.

use std::time::{Duration, Instant};

use super::mirror::Mirror;
use super::{Answer, Player, Thoughts, Turn, warn_of_undeclared};
use crate::game::{Score, score};
use crate::games::draughts::Variant;
use crate::protocol::hub::{Line, hub_name};
use crate::text::excerpt;
use crate::tools::arena::child::Child;
use crate::tools::arena::ending::Trouble;
use crate::tools::arena::limit::Clock;
use crate::tools::arena::spec::Spec;

/// The score of a game won now, in hundredths of a man.
const WIN: i32 = 10_000;
/// A score this near to that of a win counts the plies to it.
const LONGEST_WIN: i32 = 99;

pub struct Hub {
    child: Child,
    mirror: Mirror,
    takes_seed: bool,
}

impl Hub {
    pub fn greet(
        child: Child,
        spec: &Spec,
        variant: &'static Variant,
        deadline: Instant,
    ) -> Result<Self, Trouble> {
        let mut hub = Self { child, mirror: Mirror::new(variant), takes_seed: false };
        let introduction = hub.exchange(&[Line::new("hub")], "wait", deadline)?;
        let find = |command: &str, name: &str| {
            let is_it = |line: &&Line| line.command() == command && line.get("name") == Some(name);
            introduction.iter().find(is_it)
        };
        hub.takes_seed = find("id", "Damier").is_some() && !spec.sets_option("seed");
        let mut lines = Vec::new();
        if let Some(declaration) = find("param", "variant").filter(|_| !spec.sets_option("variant"))
        {
            lines.push(set("variant", variant_value(declaration, variant)?));
        }
        lines.extend(spec.options.iter().map(|(name, value)| set(name, value)));
        lines.push(Line::new("init"));
        let remarks = hub.exchange(&lines, "ready", deadline)?;
        if let Some(error) = remarks.iter().find(|line| line.command() == "error") {
            return Err(Trouble::Fatal(excerpt(error.get("message").unwrap_or("it cannot start"))));
        }
        warn_of_undeclared(spec, |name| find("param", name).is_some());
        Ok(hub)
    }

    /// Sends lines, and gives those that come back before `reply`.
    fn exchange(
        &mut self,
        lines: &[Line],
        reply: &str,
        deadline: Instant,
    ) -> Result<Vec<Line>, Trouble> {
        self.child.send(&text_of(lines), deadline)?;
        let mut heard = Vec::new();
        loop {
            match Line::parse(&self.child.read_line(deadline)?) {
                Some(line) if line.command() == reply => return Ok(heard),
                other => heard.extend(other),
            }
        }
    }

    /// The whole game is sent, because some draw rules count from far back.
    fn request(&self, turn: &Turn) -> String {
        let Mirror { dialect, record } = &self.mirror;
        let start = dialect.write_position(self.mirror.position_after(0));
        let moves: Vec<_> = record.past().iter().map(|&(_, mv)| dialect.write_move(mv)).collect();
        let mut position = Line::new("pos").with("pos", start);
        if !moves.is_empty() {
            position = position.with("moves", moves.join(" "));
        }
        let (limit, level) = (turn.limit, || Line::new("level"));
        let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
        let mut lines = vec![position];
        lines.extend(limit.depth.map(|depth| level().with("depth", depth)));
        lines.extend(limit.nodes.map(|nodes| level().with("nodes", nodes)));
        lines.extend(limit.move_time.map(|time| level().with("move-time", seconds(time))));
        lines.extend(turn.clocks[turn.mover.index()].map(|clock| {
            let [time, increment] = split_increment(clock).map(seconds);
            let period =
                clock.moves_to_go().map_or_else(level, |moves| level().with("moves", moves));
            period.with("time", time).with("inc", increment)
        }));
        lines.push(Line::new("go").with_flag("think"));
        text_of(&lines)
    }
}

impl Player for Hub {
    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), Trouble> {
        self.mirror.clear();
        let lines = [set("seed", &seed.to_string()), Line::new("new-game"), Line::new("ping")];
        self.exchange(&lines[usize::from(!self.takes_seed)..], "pong", deadline).map(drop)
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Trouble> {
        self.mirror.catch_up(turn);
        let request = self.request(turn);
        let started = Instant::now();
        let deadline = started + turn.allowance;
        self.child.send(&request, deadline)?;
        let mut thoughts = Thoughts::default();
        loop {
            let Some(line) = Line::parse(&self.child.read_line(deadline)?) else { continue };
            match line.command() {
                "info" => thoughts.update(info(&line)),
                "done" => {
                    let time = started.elapsed();
                    let text = self.mirror.translate(line.get("move").unwrap_or_default())?;
                    return Ok(Answer { text, thoughts, time });
                }
                _ => {}
            }
        }
    }

    fn quit(&mut self) {
        self.child.quit();
    }
}

fn text_of(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn set(name: &str, value: &str) -> Line {
    Line::new("set-param").with("name", name).with("value", value)
}

/// The engine's word for the variant: Scan's, or else Damier's.
fn variant_value(declaration: &Line, variant: &Variant) -> Result<&'static str, Trouble> {
    let usual = hub_name(variant.name);
    let Some(values) = declaration.get("values") else { return Ok(usual) };
    let is_offered = |name: &&str| values.split_whitespace().any(|value| value == *name);
    [usual, variant.name].into_iter().find(is_offered).ok_or_else(|| {
        let (name, values) = (variant.name, excerpt(values));
        Trouble::Fatal(format!(
            "it has no variant {name}, only {values}; choose with option.variant="
        ))
    })
}

fn info(line: &Line) -> Thoughts {
    let men = line.get("score").and_then(|score| score.parse::<f64>().ok());
    let finite = men.filter(|men| men.is_finite());
    Thoughts {
        score: finite.map(|men| from_hub_score((men * 100.0).round() as i32, WIN)),
        depth: line.get("depth").and_then(|depth| depth.parse().ok()),
        nodes: line.get("nodes").and_then(|nodes| nodes.parse().ok()),
    }
}

/// Converts hundredths of a man, on a scale where a game won now is `win`.
pub fn from_hub_score(score: i32, win: i32) -> Score {
    let score = score.clamp(1 - win, win - 1);
    match win - score.abs() {
        plies @ ..=LONGEST_WIN => (score::WIN - plies) * score.signum(),
        _ => score,
    }
}

/// The time and the increment to tell an engine. Hub adds the increment before the move, and the
/// runner after it, so the two must add up to what the clock holds.
pub fn split_increment(clock: Clock) -> [Duration; 2] {
    let increment = clock.increment().min(clock.remaining());
    [clock.remaining() - increment, increment]
}
