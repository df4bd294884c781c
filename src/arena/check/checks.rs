//! What an engine must do. A check demands only what the protocol's specification does.

use std::time::{Duration, Instant};

use super::probe::{CheckError, Checked, Probe, brief, in_position, require};
use crate::arena::limit::{EngineLimit, TimeControl};
use crate::arena::player::SearchMode;
use crate::arena::spec::Protocol;
use crate::position::Position;
use crate::text::excerpt;
use crate::types::{GameResult, Side};

const DEPTH: u32 = 3;
const NODES: u64 = 10_000;
/// Engines check their node count only now and then, so they may overshoot.
const MAX_NODES: u64 = 5 * NODES;
const MOVE_TIME: Duration = Duration::from_millis(100);
const CLOCK: Duration = Duration::from_millis(400);
const GAME_PLIES: usize = 60;

#[derive(Clone, Copy)]
pub struct Check {
    pub name: &'static str,
    /// What an engine that passes has done.
    pub claim: &'static str,
    pub run: fn(&mut Probe) -> Checked,
}

pub const fn check(
    name: &'static str,
    claim: &'static str,
    run: fn(&mut Probe) -> Checked,
) -> Check {
    Check { name, claim, run }
}

pub const CHECKS: [Check; 21] = [
    check("handshake", "it shakes hands, and gives its name", handshake),
    check("new-game", "it gets ready for a new game", |probe| probe.new_game()),
    check("depth", "it keeps to a depth", depth),
    check("nodes", "it keeps to a number of nodes", nodes),
    check("move-time", "it keeps to a move time", move_time),
    check("clock", "it keeps to its own clock, with either colour", |probe| clock(probe, None)),
    check("moves-to-go", "it keeps to its clock on a period's last move", |probe| {
        clock(probe, Some(1))
    }),
    check("stop", "it ends a search without a limit when it is told to", stop),
    check("ping", "it answers a ping while it searches", ping),
    check("one-answer", "it answers each search once, and ignores a late stop", one_answer),
    check("ponder-hit", "it moves after pondering on the right reply", |probe| ponder(probe, true)),
    check("ponder-miss", "it stops pondering on the wrong reply", |probe| ponder(probe, false)),
    check("legal-moves", "it plays legal moves through a game", legal_moves),
    check("legal-lines", "its lines and expected replies are legal", legal_lines),
    check("set-ups", "it plays on from positions that are set up", set_ups),
    check("writes-capture", "it tells apart two captures with the same ends", writes_capture),
    check("reads-capture", "it follows either of two captures with the same ends", reads_capture),
    check("finished-game", "it survives a game that has no move left", finished_game),
    check("queries", "it says whose turn it is, and how a game ended", queries),
    check("unknown-command", "it passes over a command that it does not know", unknown_command),
    check("quit", "it exits when it is told to", quit),
];

fn handshake(probe: &mut Probe) -> Checked {
    require(probe.engine.info.id.is_some(), || "its handshake gives no name".into())
}

fn depth(probe: &mut Probe) -> Checked {
    let limit = EngineLimit { depth: Some(DEPTH), ..EngineLimit::default() };
    let mut search = probe.go(&probe.positions.early[0], limit, SearchMode::Think)?;
    probe.legal_move(&mut search, probe.move_timeout(), &format!("a search to depth {DEPTH}"))?;
    let reached = search.depth.unwrap_or(0);
    require(reached <= DEPTH, || format!("it searched to depth {reached}, with a limit of {DEPTH}"))
}

fn nodes(probe: &mut Probe) -> Checked {
    if probe.engine.info.protocol == Protocol::Hub1 {
        return Err(CheckError::Skipped("Hub 1 has no node limit"));
    }
    let limit = EngineLimit { nodes: Some(NODES), ..EngineLimit::default() };
    let mut search = probe.go(&probe.positions.early[0], limit, SearchMode::Think)?;
    probe.legal_move(&mut search, probe.move_timeout(), &format!("a search of {NODES} nodes"))?;
    let used = search.nodes.unwrap_or(0);
    require(used <= MAX_NODES, || format!("it searched {used} nodes, with a limit of {NODES}"))
}

fn move_time(probe: &mut Probe) -> Checked {
    let limit = EngineLimit { move_time: Some(MOVE_TIME), ..EngineLimit::default() };
    let mut search = probe.go(&probe.positions.early[0], limit, SearchMode::Think)?;
    let occasion = format!("a search of {MOVE_TIME:?}");
    probe.legal_move(&mut search, MOVE_TIME + probe.margin(), &occasion).map(drop)
}

fn on_clock(period: Option<u32>) -> EngineLimit {
    let increment = if period.is_some() { Duration::ZERO } else { CLOCK / 100 };
    let control = Some(TimeControl { period, base: CLOCK, increment });
    EngineLimit { control, ..EngineLimit::default() }
}

fn clock(probe: &mut Probe, period: Option<u32>) -> Checked {
    probe.positions.early.iter().try_for_each(|position| {
        let mut search = probe.go(position, on_clock(period), SearchMode::Think)?;
        let side = position.game_type().side_name(position.side_to_move());
        let occasion = format!("a search for {side}, who had {CLOCK:?} on the clock");
        probe.legal_move(&mut search, CLOCK + probe.margin(), &occasion).map(drop)
    })
}

fn stop(probe: &mut Probe) -> Checked {
    let mut search =
        probe.go(&probe.positions.early[0], EngineLimit::default(), SearchMode::Analyse)?;
    probe.let_run(&mut search, "stop")?;
    probe.send("stop\n")?;
    probe.legal_move(&mut search, probe.margin(), "stop").map(drop)
}

fn ping(probe: &mut Probe) -> Checked {
    let mut search =
        probe.go(&probe.positions.early[0], EngineLimit::default(), SearchMode::Analyse)?;
    probe.ping(&mut search, "during a search")?;
    probe.send("stop\n")?;
    probe.finish(&mut search, probe.margin(), "stop").map(drop)
}

/// A client cannot know that the answer is on its way when it says `stop`.
fn one_answer(probe: &mut Probe) -> Checked {
    let (_, mut search) = probe.search(&probe.positions.early[0])?;
    probe.send("stop\n")?;
    probe.ping(&mut search, "after a late stop")?;
    probe.search(&probe.positions.early[1]).map(drop)
}

fn ponder(probe: &mut Probe, is_hit: bool) -> Checked {
    if !probe.engine.info.ponders {
        return Err(CheckError::Skipped("it declares no option Ponder"));
    }
    let [expected, other] = &probe.positions.early;
    let hit = probe.engine.wire.ponder_hit();
    let mut search = probe.go(expected, on_clock(None), SearchMode::Ponder)?;
    probe.let_run(&mut search, &format!("{} or stop", hit.trim()))?;
    if is_hit {
        probe.send(hit)?;
        let occasion = format!("{}, with {CLOCK:?} on the clock", hit.trim());
        return probe.legal_move(&mut search, CLOCK + probe.margin(), &occasion).map(drop);
    }
    probe.send("stop\n")?;
    probe.finish(&mut search, probe.margin(), "stop, while pondering")?;
    probe.search(other).map(drop)
}

fn legal_moves(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    let mut position = probe.positions.start();
    while position.ending().is_none() && position.plies() < GAME_PLIES {
        let (mv, _) = probe.search(&position)?;
        position.play(mv).map_err(|error| CheckError::Failed(error.to_string()))?;
    }
    Ok(())
}

fn legal_lines(probe: &mut Probe) -> Checked {
    let mut has_lines = false;
    for position in probe.positions.early.iter().chain([&probe.positions.start()]) {
        let (_, search) = probe.search(position)?;
        let reply = search.reply.unwrap_or_default();
        let expected = reply.best.zip(reply.ponder_move).map(<[_; 2]>::from).map(Vec::from);
        for line in search.lines.iter().chain(&expected).filter(|line| !line.is_empty()) {
            has_lines = true;
            let mut played = position.clone();
            let follow = |text: &String| {
                let mv = probe.engine.wire.read_move(&played, text)?;
                played.play(mv)
            };
            line.iter().try_for_each(follow).map_err(|error| {
                let (line, place) = (excerpt(&line.join(" ")), in_position(position));
                CheckError::Failed(format!(
                    "its line {line}{place}, has an {}",
                    excerpt(&error.to_string())
                ))
            })?;
        }
    }
    if has_lines { Ok(()) } else { Err(CheckError::Skipped("it gives no lines")) }
}

fn set_ups(probe: &mut Probe) -> Checked {
    if probe.positions.set_ups.is_empty() {
        return Err(CheckError::Skipped("this game has no set-ups"));
    }
    for set_up in &probe.positions.set_ups {
        probe.new_game()?;
        let (mv, _) = probe.search(set_up)?;
        let mut after = set_up.clone();
        if after.play(mv).is_ok() && after.ending().is_none() {
            probe.search(&after)?;
        }
    }
    Ok(())
}

fn ambiguous_capture(probe: &mut Probe) -> Checked<(Position, [Position; 2])> {
    let found = probe.positions.ambiguous_capture();
    let found = found.ok_or(CheckError::Skipped("no such captures are known in this game"))?;
    probe.new_game().map(|()| found)
}

fn writes_capture(probe: &mut Probe) -> Checked {
    let (position, _) = ambiguous_capture(probe)?;
    probe.search(&position).map(drop)
}

fn reads_capture(probe: &mut Probe) -> Checked {
    if probe.engine.info.protocol == Protocol::Hub1 {
        return Err(CheckError::Skipped("over Hub 1 it is sent the position after a capture"));
    }
    let (_, after) = ambiguous_capture(probe)?;
    after.iter().try_for_each(|position| probe.search(position).map(drop))
}

fn finished_position<'a>(probe: &Probe<'a>) -> Checked<&'a Position> {
    probe.positions.finished.as_ref().ok_or(CheckError::Skipped("no game of random moves ended"))
}

/// Hub promises never to ask for a move there. UGI and UCI do not.
fn finished_game(probe: &mut Probe) -> Checked {
    let position = finished_position(probe)?;
    probe.new_game()?;
    if probe.speaks_hub() {
        probe.set_position(position)?;
    } else {
        let mut search = probe.go(position, brief(), SearchMode::Think)?;
        let reply =
            probe.finish(&mut search, probe.move_timeout(), "a search with no legal move")?;
        let named = reply.best.filter(|text| !["none", "null"].contains(&text.as_str()));
        require(named.is_none(), || {
            format!(
                "it plays {} where there is no move: say bestmove 0000",
                excerpt(&named.unwrap_or_default())
            )
        })?;
    }
    probe.new_game()?;
    probe.search(&probe.positions.start()).map(drop)
}

fn queries(probe: &mut Probe) -> Checked {
    if probe.engine.info.protocol != Protocol::Ugi {
        return Err(CheckError::Skipped("only UGI has queries"));
    }
    for position in probe.positions.early.iter().chain(&probe.positions.finished) {
        probe.set_position(position)?;
        let outcome = position.ending().map(|ending| ending.result());
        let turn = outcome.is_none().then(|| (position.side_to_move() == Side::First).to_string());
        let (is_over, result) =
            (outcome.is_some().to_string(), outcome.map_or("none", GameResult::name));
        for (question, right) in
            [("p1turn", turn), ("gameover", Some(is_over)), ("result", Some(result.into()))]
        {
            let Some(right) = right else { continue };
            let answer = probe.query(question)?;
            require(answer == right, || {
                format!("query {question} gives {answer}, not {right}{}", in_position(position))
            })?;
        }
    }
    Ok(())
}

fn unknown_command(probe: &mut Probe) -> Checked {
    probe.send("frobnicate\n")?;
    probe.skip_error_reply()?;
    probe.search(&probe.positions.early[0]).map(drop)
}

fn quit(probe: &mut Probe) -> Checked {
    let (deadline, time) = (Instant::now() + probe.margin(), probe.margin());
    probe.engine.child.say_quit(probe.engine.wire.quit());
    loop {
        if let Some(status) = probe.engine.child.await_exit() {
            return require(status.success(), || format!("it ended with {status}"));
        }
        require(Instant::now() < deadline, || format!("it still runs {time:?} after quit"))?;
    }
}
