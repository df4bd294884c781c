//! One `getmove`: its time, its stop flag, its status line and its claim.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use damier::{Engine, Evaluation, GameResult, Limits, Line, Position, Report};

use crate::board::{self, Board, FullMove};
use crate::state::{DllState, lock};
use crate::variant::Variant;
use crate::{Refusal, moves};

const EXACT_TIME: u32 = 2;
/// A mean time is spent as one share of a clock for so many moves, so a hard move gets more.
const MEAN_TIME_MOVES: u32 = 10;
/// That clock, in mean times. A search uses about three quarters of its share.
const MEAN_TIME_CLOCK: u32 = 13;
/// The level "Infinite" sends a little more. It is analysis, which the book does not answer.
const INFINITE_SECONDS: f64 = 8e6;

/// The mover's result, on which CheckerBoard ends the games of a match.
#[repr(i32)]
pub enum Claim {
    Draw = 0,
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub board: &'a Board,
    pub colour: i32,
    pub seconds: f64,
    pub info: u32,
    pub more_info: u32,
    pub play_now: Option<&'static AtomicI32>,
    /// Puts up a status line.
    pub show: &'a dyn Fn(&str),
}

pub fn run(state: &DllState, request: Request) -> Result<(Option<FullMove>, Claim), Refusal> {
    let (variant, Request { board, play_now, show, .. }) = (state.variant, request);
    let given = board::read(variant, board, request.colour)?;
    // Not every search is told its history, so the last one may be another game's.
    let told = lock(&state.history).take().filter(|game| game.fen() == given.fen());
    let mut position = told.unwrap_or(given);
    let mut limits =
        limits(request).poll(move || play_now.is_some_and(|flag| flag.load(Relaxed) != 0));
    let playable = moves::playable(variant, board, &position);
    // Naming the moves keeps the book out, so it is done only where it matters.
    if playable.len() < position.legal_moves().len() {
        limits = limits.search_moves(&playable);
    }
    state.with_player(|player| {
        // The history starts at the last move of a man, so it cannot tell the book a new game.
        player.engine.configure(|options| options.seed = RandomState::new().hash_one(()))?;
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
        let Some(best) = player.engine.think(&position, &limits, report) else {
            show("there is no legal move");
            return Ok((None, Claim::Loss));
        };
        show(&status(variant, warning.as_deref(), &best.lines));
        let mv = FullMove::of(variant, board, &position, best.mv)?;
        position.play(best.mv)?;
        let line = best.lines.iter().find(|line| line.pv.first() == Some(&best.mv));
        // A book's score may come from other people's games.
        let evaluation = line.filter(|line| line.depth > 0).and_then(|line| line.evaluation);
        Ok((Some(mv), claim(&mut player.engine, &position, evaluation)))
    })
}

fn limits(Request { seconds, info, more_info, .. }: Request) -> Limits {
    // Two bits give the unit of a Fischer clock, if there is one.
    if let unit @ 1.. = (info >> 2) & 3 {
        let time = |count: u32| Duration::from_millis(10_u64.pow(unit - 1)) * count;
        return Limits::default().clock(time(more_info >> 16), time(more_info & 0xffff));
    }
    if seconds >= INFINITE_SECONDS {
        return Limits::default().infinite();
    }
    // A time that is negative or no number is taken for none: the host must still get its move.
    let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    if info & EXACT_TIME == 0 {
        Limits::default().clock(time * MEAN_TIME_CLOCK, Duration::ZERO).moves_to_go(MEAN_TIME_MOVES)
    } else {
        Limits::default().time(time)
    }
}

/// Only the rules, a forced line or the tables end a game. No estimate does, however large.
fn claim(engine: &mut Engine, after: &Position, evaluation: Option<Evaluation>) -> Claim {
    match (after.ending().map(|ending| ending.result()), evaluation) {
        (Some(GameResult::Draw), _) => Claim::Draw,
        (Some(_), _) | (_, Some(Evaluation::WinIn(_) | Evaluation::TableWin(_))) => Claim::Win,
        (_, Some(Evaluation::LossIn(_) | Evaluation::TableLoss(_))) => Claim::Loss,
        _ if engine.table_value(after) == Ok(Some(GameResult::Draw)) => Claim::Draw,
        _ => Claim::Unknown,
    }
}

/// One line with its moves, or the first move and the score of each.
fn status(variant: Variant, warning: Option<&str>, lines: &[Line]) -> String {
    let score = |line: &Line| line.evaluation.map_or("?".into(), |score| score.to_string());
    let moves = |line: &Line, count| {
        Vec::from_iter(line.pv.iter().take(count).map(|&mv| variant.move_text(mv))).join(" ")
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
