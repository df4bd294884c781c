//! One `getmove`: its time, its stop flag, its status line and its verdict.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use damier::{Engine, Evaluation, GameResult, Limits, Line, Position, Report, Stop};

use crate::Refusal;
use crate::board::FullMove;
use crate::guest::{Guest, lock};
use crate::variant::Variant;

const EXACT_TIME: u32 = 2;
/// A mean time is spent as one share of a clock for so many moves, so a hard move gets more.
const MEAN_TIME_MOVES: u32 = 10;
/// That clock, in mean times. A search uses about three quarters of its share.
const MEAN_TIME_CLOCK: u32 = 13;
/// The level "Infinite" sends a little more. It is analysis, which the book does not answer.
const INFINITE_SECONDS: f64 = 8e6;
/// How often the host's stop flag is looked at.
const GLANCE: Duration = Duration::from_millis(1);

/// The mover's result, on which CheckerBoard ends the games of a match.
#[repr(i32)]
pub enum Verdict {
    Draw = 0,
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

pub struct Request<'a> {
    pub position: Position,
    pub seconds: f64,
    pub info: u32,
    pub more_info: u32,
    pub play_now: Option<&'a AtomicI32>,
    /// Puts up a status line.
    pub show: &'a (dyn Fn(&str) + Sync),
}

pub fn run(guest: &Guest, request: Request) -> Result<(Option<FullMove>, Verdict), Refusal> {
    let (variant, stop, show) = (guest.variant, Stop::default(), request.show);
    let limits = limits(&request)?.until(&stop);
    // Not every search is told its history, so the last one may be another game's.
    let told = lock(&guest.history).take().filter(|game| game.fen() == request.position.fen());
    let mut position = told.unwrap_or(request.position);
    guest.with_player(|player| {
        // The history starts at the last move of a man, so it cannot tell the book a new game.
        player.engine.set_option("Seed", &RandomState::new().hash_one(()).to_string())?;
        let (mut warning, mut lines) = (player.warning.take(), Vec::new());
        let report = |report| match report {
            Report::Line(line) => {
                // Each iteration reports all its lines, best first.
                lines.truncate(line.rank - 1);
                lines.push(line);
                show(&status(variant, warning.as_deref(), &lines));
            }
            Report::Warning(error) => warning = Some(error.to_string()),
            _ => {}
        };
        let think = || player.engine.think(&position, &limits, report);
        let Some(best) = heeding(request.play_now, &stop, think)? else {
            show("there is no legal move");
            return Ok((None, Verdict::Loss));
        };
        show(&status(variant, warning.as_deref(), &best.lines));
        let mv = FullMove::of(variant, &position, best.mv)?;
        position.play(best.mv)?;
        let line = best.lines.iter().find(|line| line.pv.first() == Some(&best.mv));
        // A book's score may come from other people's games.
        let evaluation = line.filter(|line| line.depth > 0).and_then(|line| line.evaluation);
        Ok((Some(mv), verdict(&mut player.engine, &position, evaluation)))
    })
}

fn limits(&Request { seconds, info, more_info, .. }: &Request) -> Result<Limits, Refusal> {
    // Two bits give the unit of a Fischer clock, if there is one.
    if let unit @ 1.. = (info >> 2) & 3 {
        let time = |count: u32| Duration::from_millis(10_u64.pow(unit - 1)) * count;
        return Ok(Limits::default().clock(time(more_info >> 16), time(more_info & 0xffff)));
    }
    if seconds >= INFINITE_SECONDS {
        return Ok(Limits::default());
    }
    let time = Duration::try_from_secs_f64(seconds.clamp(0.0, INFINITE_SECONDS))
        .map_err(|_| format!("{seconds} is not a time"))?;
    Ok(match info & EXACT_TIME {
        0 => (Limits::default().clock(time * MEAN_TIME_CLOCK, Duration::ZERO))
            .moves_to_go(MEAN_TIME_MOVES),
        _ => Limits::default().time(time),
    })
}

/// Raises `stop` if the host raises its flag during `work`.
fn heeding<T>(
    play_now: Option<&AtomicI32>,
    stop: &Stop,
    work: impl FnOnce() -> T,
) -> Result<T, Refusal> {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        let watcher = thread::Builder::new().spawn_scoped(scope, || {
            while !is_done.load(Relaxed) && play_now.is_none_or(|flag| flag.load(Relaxed) == 0) {
                thread::sleep(GLANCE);
            }
            stop.stop();
        })?;
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        is_done.store(true, Relaxed);
        // The scope alone would not wait for the thread to exit.
        let _ = watcher.join();
        Ok(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Only the rules, a forced line or the tables end a game. No estimate does, however large.
fn verdict(engine: &mut Engine, after: &Position, evaluation: Option<Evaluation>) -> Verdict {
    match (after.ending().map(|ending| ending.result()), evaluation) {
        (Some(GameResult::Draw), _) => Verdict::Draw,
        (Some(_), _) | (_, Some(Evaluation::WinIn(_) | Evaluation::TableWin(_))) => Verdict::Win,
        (_, Some(Evaluation::LossIn(_) | Evaluation::TableLoss(_))) => Verdict::Loss,
        _ if engine.table_value(after) == Ok(Some(GameResult::Draw)) => Verdict::Draw,
        _ => Verdict::Unknown,
    }
}

/// One line with its moves, or the first move and the score of each.
fn status(variant: Variant, warning: Option<&str>, lines: &[Line]) -> String {
    let score = |line: &Line| line.evaluation.map_or("?".into(), |score| score.to_string());
    let moves = |line: &Line, most| {
        Vec::from_iter(line.pv.iter().take(most).map(|&mv| variant.move_text(mv))).join(" ")
    };
    let mut parts = Vec::from_iter(warning.map(|cause| format!("warning: {cause}")));
    match lines {
        [] => {}
        [line] if line.depth == 0 => {
            parts.push(format!("book, score {}, pv {}", score(line), moves(line, usize::MAX)));
        }
        [line] => parts.extend([
            format!("depth {}/{}", line.depth, line.selective_depth),
            format!("score {}", score(line)),
            format!("time {:.2}s", line.time.as_secs_f64()),
            format!("nodes {}", line.nodes),
            format!("pv {}", moves(line, usize::MAX)),
        ]),
        [first, ..] => {
            parts.push(format!("depth {}", first.depth));
            parts.extend(lines.iter().map(|line| format!("{} {}", moves(line, 1), score(line))));
        }
    }
    parts.join(", ")
}
