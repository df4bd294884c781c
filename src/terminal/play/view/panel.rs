//! What stands beside the board: the players and their clocks, the moves, and the engine's view.

use std::time::Duration;

use ratatui::layout::Rect;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::theme;
use crate::game::{Evaluation, Outcome, Score, Side, score};
use crate::games::draughts::Colour;
use crate::rules::Family;
use crate::terminal::play::app::App;
use crate::terminal::play::thinker::Aim;

/// The side whose name stands at the bottom.
fn near_side(app: &App) -> Side {
    let white = app.scene.game.white();
    if app.is_flipped { !white } else { white }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let rows = |y, height| Rect { y, height, ..area };
    canvas.text_within(
        area.x,
        area.y,
        area.width,
        &app.settings.game.to_string(),
        BOLD.fg(theme::ACCENT),
    );
    draw_player(canvas, app, rows(area.y + 1, 2), !near_side(app));
    canvas.fill(rows(area.y + 3, 1), "─", DIM);
    draw_moves(canvas, app, rows(area.y + 4, area.height - 12));
    draw_engine(canvas, app, rows(area.bottom() - 7, 3));
    canvas.fill(rows(area.bottom() - 4, 1), "─", DIM);
    draw_player(canvas, app, rows(area.bottom() - 3, 2), near_side(app));
}

fn draw_player(canvas: &mut Canvas, app: &App, area: Rect, side: Side) {
    let is_moving = app.game.mover() == side && app.game.ending().is_none();
    canvas.text_within(area.x, area.y, area.width, &app.name(side), BOLD);
    let colour = app.scene.game.side_name(side);
    let pieces = app.scene.pieces.values().filter(|piece| piece.side() == Some(side)).count();
    let detail =
        if app.scene.game.is_draughts() { format!("{colour} ({pieces})") } else { colour.into() };
    canvas.text(area.x, area.y + 1, &detail, DIM);
    draw_clock(canvas, app, area, side, is_moving);
}

pub fn draw_clock(canvas: &mut Canvas, app: &App, area: Rect, side: Side, is_moving: bool) {
    let time = app.game.time(side);
    let is_short = app.game.clock.is_some() && time < Duration::from_secs(10);
    let tenths = if is_short { format!(".{}", time.subsec_millis() / 100) } else { String::new() };
    let text = format!(" {}:{:02}{tenths} ", time.as_secs() / 60, time.as_secs() % 60);
    let style = if is_moving { INVERSE.bold() } else { PLAIN };
    canvas.right_aligned(area, 1, &text, if is_short { style.fg(theme::DANGER) } else { style });
}

/// The moves around the current one. Those that were taken back are dim.
fn draw_moves(canvas: &mut Canvas, app: &App, area: Rect) {
    let (line, current) = (app.game.line(), app.game.played().len());
    let offset = line.first().map_or(0, |first| first.mover.index());
    let row_count = |plies: usize| (plies + offset).div_ceil(2);
    let last_row = row_count(line.len()).min(row_count(current) + 2);
    let first_row = last_row.saturating_sub(area.height.into());
    let width = ((area.width - 5) / 2).min(12);
    for (index, played) in line.iter().enumerate() {
        let row = (index + offset) / 2;
        let Some(down) = row.checked_sub(first_row).filter(|&down| down < area.height.into())
        else {
            continue;
        };
        let style = match (index + 1).cmp(&current) {
            std::cmp::Ordering::Less => PLAIN,
            std::cmp::Ordering::Equal => BOLD.fg(theme::ACCENT),
            std::cmp::Ordering::Greater => DIM,
        };
        let (x, y) = (area.x + 5 + played.mover.index() as u16 * width, area.y + down as u16);
        canvas.text(area.x, y, &format!("{:>3}.", row + 1), DIM);
        canvas.text_within(x, y, width, &shortened(&played.mv.to_string(), width - 1), style);
    }
}

/// A long capture keeps its ends.
fn shortened(text: &str, width: u16) -> String {
    match (text.split_once('x'), text.rsplit_once('x')) {
        (Some((start, _)), Some((_, end))) if text.len() > width.into() => format!("{start}x{end}"),
        _ => text.into(),
    }
}

fn draw_engine(canvas: &mut Canvas, app: &App, area: Rect) {
    if let Some(thought) = app.thought.as_ref().filter(|thought| thought.aim != Aim::Score) {
        let x = canvas.text(area.x, area.y, "thinking ", DIM);
        let share = thought.started.elapsed().div_duration_f64(thought.allowance);
        canvas.meter(Rect::new(x, area.y, area.right() - x, 1), share, theme::ACCENT);
    }
    let Some((evaluation, depth)) =
        app.outlook.filter(|_| app.shows_score && app.game.ending().is_none())
    else {
        return;
    };
    let leader = app.scene.game.side_name(Side::BOTH[usize::from(evaluation.score() < 0)]);
    let text = match evaluation {
        Evaluation::WinIn(plies) | Evaluation::LossIn(plies) => {
            format!("{leader} wins in {}", plies.div_ceil(2))
        }
        Evaluation::TableWin(_) | Evaluation::TableLoss(_) => format!("{leader} wins"),
        Evaluation::Score(0) => "Level".into(),
        Evaluation::Score(score) => format!("{leader} {}", Evaluation::Score(score.abs())),
    };
    canvas.text_within(area.x, area.y + 1, area.width, &text, PLAIN);
    canvas.text(area.x, area.y + 2, &format!("depth {depth}"), DIM);
}

/// A column that the leader's colour fills from its own end.
pub fn draw_evaluation_bar(canvas: &mut Canvas, app: &App, area: Rect) {
    let first_score: Score = match app.game.ending() {
        Some((Outcome::Draw, _)) => 0,
        Some((outcome, _)) => score::of_outcome(outcome, Side::First, 0),
        None => app.outlook.map_or(0, |(evaluation, _)| evaluation.score()),
    };
    let near = near_side(app);
    let lead = f64::from(if near == Side::First { first_score } else { -first_score });
    let eighths = 8 * area.height;
    let top = (f64::from(eighths) * (1.0 - (lead / 120.0).tanh()) / 2.0).round() as u16;
    let ink = |side: Side| match app.scene.game.family() {
        // Black would vanish on a dark terminal, and white on a light one.
        Family::Draughts(variant) if variant.colour(side) == Colour::Black => theme::GREY,
        Family::Draughts(_) => theme::PALE,
        _ => theme::SIDES[side.index()],
    };
    if app.settings.theme.is_plain() {
        canvas.fill(area, "│", DIM);
        canvas.fill(
            Rect { y: area.y + top / 8, height: area.height - top / 8, ..area },
            "█",
            PLAIN,
        );
    } else {
        canvas.fill(area, " ", PLAIN.bg(ink(!near)));
        canvas.stripe(area, 0, (top, eighths), ink(near));
    }
}
