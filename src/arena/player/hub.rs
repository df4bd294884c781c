//! The runner's side of Hub 2.

use std::time::{Duration, Instant};

use super::piped::{BestMoveReply, EngineInfo, EngineLine, SearchMode, Wire};
use super::{SearchStats, Turn, declared_options};
use crate::arena::child::Child;
use crate::arena::ending::EngineError;
use crate::arena::limit::GameClock;
use crate::arena::spec::{Protocol, Spec};
use crate::games::draughts::Variant;
use crate::position::{Move, Position};
use crate::protocol::dialect::Dialect;
use crate::protocol::hub::{HubLine, hub_name};
use crate::text::excerpt;
use crate::types::Evaluation;

const SCALE: HubScale = HubScale { win: 10_000, table_win: 9_000, estimate: 8_000 };

struct Hub {
    dialect: Dialect,
    takes_seed: bool,
}

pub fn handshake(
    child: &mut Child,
    spec: &Spec,
    variant: &'static Variant,
    deadline: Instant,
) -> Result<(Box<dyn Wire>, EngineInfo), EngineError> {
    let introduction = exchange(child, &[HubLine::new("hub")], "wait", deadline)?;
    let all =
        |command: &'static str| introduction.iter().filter(move |line| line.command() == command);
    // Hub 1 has this handshake too, and differs only in how the engine names itself.
    if all("name").next().is_some() && all("id").chain(all("param")).next().is_none() {
        return Err(EngineError::fatal("it speaks Hub 1: give it proto=hub1"));
    }
    let [name, version] = ["name", "version"].map(|key| all("id").find_map(|line| line.get(key)));
    let id = name.map(|name| format!("{name} {}", version.unwrap_or("")).trim().to_owned());
    let params: Vec<_> = all("param").filter_map(|line| line.get("name")).collect();
    let mut lines = Vec::new();
    let declaration = all("param").find(|line| line.get("name") == Some("variant"));
    if let Some(declaration) = declaration.filter(|_| !spec.sets_option("variant")) {
        lines.push(set("variant", variant_value(declaration, variant)?));
    }
    lines.extend((spec.ponders && params.contains(&"ponder")).then(|| set("ponder", "true")));
    // Damier has no book in a match unless it is asked for, whichever protocol it speaks.
    lines
        .extend((name == Some("Damier") && params.contains(&"book")).then(|| set("book", "false")));
    lines.extend(declared_options(spec, &params)?.iter().map(|(name, value)| set(name, value)));
    lines.push(HubLine::new("init"));
    let replies = exchange(child, &lines, "ready", deadline)?;
    if let Some(error) = replies.iter().find(|line| line.command() == "error") {
        return Err(EngineError::Fatal(excerpt(error.get("message").unwrap_or("it cannot start"))));
    }
    let takes_seed = name == Some("Damier") && !spec.sets_option("seed");
    let hub = Hub { dialect: Dialect::new(variant), takes_seed };
    Ok((Box::new(hub), EngineInfo { id, protocol: Protocol::Hub, ponders: true }))
}

/// Sends lines, and gives those that come back before `reply`.
fn exchange(
    child: &mut Child,
    lines: &[HubLine],
    reply: &str,
    deadline: Instant,
) -> Result<Vec<HubLine>, EngineError> {
    child.send(&text_of(lines), deadline)?;
    let mut received = Vec::new();
    loop {
        match HubLine::parse(&child.read_line(deadline)?) {
            Some(line) if line.command() == reply => return Ok(received),
            other => received.extend(other),
        }
    }
}

impl Wire for Hub {
    fn new_game(&mut self, seed: u32) -> String {
        let lines = [set("seed", &seed.to_string()), HubLine::new("new-game")];
        text_of(&lines[usize::from(!self.takes_seed)..])
    }

    /// The whole game is sent, because some draw rules count from far back.
    fn position(&mut self, position: &Position) -> String {
        let line = HubLine::new("pos").with("pos", self.dialect.write_position(&position.start()));
        let moves: Vec<_> = position.history().map(|mv| self.dialect.write_move(mv)).collect();
        text_of(&[if moves.is_empty() { line } else { line.with("moves", moves.join(" ")) }])
    }

    fn go(&self, turn: &Turn, mode: SearchMode) -> String {
        let (limit, level) = (turn.limit, || HubLine::new("level"));
        let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
        let mut lines = Vec::from_iter(limit.depth.map(|depth| level().with("depth", depth)));
        lines.extend(limit.nodes.map(|nodes| level().with("nodes", nodes)));
        lines.extend(limit.move_time.map(|time| level().with("move-time", seconds(time))));
        lines.extend(turn.own_clock().map(|clock| {
            let [time, increment] = split_increment(clock).map(seconds);
            let period =
                clock.moves_to_go().map_or_else(level, |moves| level().with("moves", moves));
            period.with("time", time).with("inc", increment)
        }));
        lines.extend((mode == SearchMode::Analyse).then(|| level().with_flag("infinite")));
        lines.push(HubLine::new("go").with_flag(match mode {
            SearchMode::Think => "think",
            SearchMode::Ponder => "ponder",
            SearchMode::Analyse => "analyze",
        }));
        text_of(&lines)
    }

    fn ping(&self) -> &'static str {
        "ping\n"
    }

    fn ponder_hit(&self) -> &'static str {
        "ponder-hit\n"
    }

    fn parse_line(&self, line: &str) -> Result<EngineLine, EngineError> {
        let Some(line) = HubLine::parse(line) else { return Ok(EngineLine::Other) };
        let text = |key| line.get(key).filter(|text| !["", "0-0"].contains(text)).map(String::from);
        Ok(match line.command() {
            "info" => info(&line),
            "done" => EngineLine::BestMoveReply(BestMoveReply {
                best: text("move"),
                ponder_move: text("ponder"),
            }),
            "pong" => EngineLine::Ready,
            _ => EngineLine::Other,
        })
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, crate::Error> {
        self.dialect.read_move(position, text)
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

fn info(line: &HubLine) -> EngineLine {
    let men = line.get("score").and_then(|score| score.parse::<f64>().ok());
    let finite = men.filter(|men| men.is_finite());
    let stats = SearchStats {
        score: finite.map(|men| SCALE.meaning((men * 100.0).round() as i32)),
        depth: line.get("depth").and_then(|depth| depth.parse().ok()),
        nodes: line.get("nodes").and_then(|nodes| nodes.parse().ok()),
    };
    let pv = line.get("pv").unwrap_or_default().split_whitespace().map(String::from).collect();
    EngineLine::Info { stats, pv }
}

/// The highest score of each kind, in hundredths of a man, as Scan has them.
pub struct HubScale {
    /// A game won now. It scores one less for each ply to go.
    pub win: i32,
    pub table_win: i32,
    pub estimate: i32,
}

impl HubScale {
    pub fn meaning(&self, score: i32) -> Evaluation {
        let gain = match score.saturating_abs().min(self.win - 1) {
            size if size > self.table_win => Evaluation::WinIn(self.win.abs_diff(size)),
            size if size > self.estimate => Evaluation::TableWin(self.table_win.abs_diff(size)),
            size => Evaluation::Score(size),
        };
        if score < 0 { -gain } else { gain }
    }
}

/// The time and the increment to tell an engine. Hub adds the increment before the move, and the
/// runner after it, so the two must add up to what the clock holds.
pub fn split_increment(clock: GameClock) -> [Duration; 2] {
    let increment = clock.increment().min(clock.remaining());
    [clock.remaining() - increment, increment]
}
