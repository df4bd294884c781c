//! What stands beside the board: the players and their clocks, the moves, and the engine's view.

use std::time::Duration;

use ratatui::layout::Rect;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::theme;
use crate::game::{Outcome, Score, Side, score};
use crate::games::draughts::Colour;
use crate::terminal::play::app::App;
use crate::terminal::play::scene::{Kind, Piece};
use crate::terminal::play::thinker::Aim;

/// The side whose name stands at the bottom.
fn near_side(app: &App) -> Side {
    let white = app.table.referee().white();
    if app.is_flipped { !white } else { white }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let rows = |y, height| Rect { y, height, ..area };
    canvas.text_within(area.x, area.y, area.width, &app.settings.game, BOLD.fg(theme::ACCENT));
    draw_player(canvas, app, rows(area.y + 1, 2), !near_side(app));
    canvas.fill(rows(area.y + 3, 1), "─", DIM);
    draw_moves(canvas, app, rows(area.y + 4, area.height - 12));
    draw_engine(canvas, app, rows(area.bottom() - 7, 3));
    canvas.fill(rows(area.bottom() - 4, 1), "─", DIM);
    draw_player(canvas, app, rows(area.bottom() - 3, 2), near_side(app));
}

fn draw_player(canvas: &mut Canvas, app: &App, area: Rect, side: Side) {
    let is_moving = app.table.mover() == side && app.table.verdict().is_none();
    canvas.text_within(area.x, area.y, area.width, &app.name(side), BOLD);
    let colour = app.scene.kind.side_name(side);
    let detail = match app.scene.kind {
        Kind::Draughts(variant) => {
            let is_own = |piece: &&Piece| matches!(piece, Piece::Draughts { colour, .. } if *colour == variant.colour(side));
            format!("{colour} ({})", app.scene.pieces.values().filter(is_own).count())
        }
        _ => colour.into(),
    };
    canvas.text(area.x, area.y + 1, &detail, DIM);
    draw_clock(canvas, app, area, side, is_moving);
}

pub fn draw_clock(canvas: &mut Canvas, app: &App, area: Rect, side: Side, is_moving: bool) {
    let time = app.table.time(side);
    let is_short = app.table.clock.is_some() && time < Duration::from_secs(10);
    let tenths = if is_short { format!(".{}", time.subsec_millis() / 100) } else { String::new() };
    let text = format!(" {}:{:02}{tenths} ", time.as_secs() / 60, time.as_secs() % 60);
    let style = if is_moving { INVERSE.bold() } else { PLAIN };
    canvas.right_aligned(area, 1, &text, if is_short { style.fg(theme::DANGER) } else { style });
}

/// The moves around the current one. Those that were taken back are dim.
fn draw_moves(canvas: &mut Canvas, app: &App, area: Rect) {
    let (line, current) = (app.table.line(), app.table.played().len());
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
        canvas.text_within(x, y, width, &shortened(&played.text, width - 1), style);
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
    let Some((score, info)) =
        app.outlook.as_ref().filter(|_| app.shows_score && app.table.verdict().is_none())
    else {
        return;
    };
    let leader = app.scene.kind.side_name(if *score < 0 { Side::Second } else { Side::First });
    let text = match score::plies_to_end(*score) {
        Some(plies) => format!("{leader} wins in {}", (plies.abs() + 1) / 2),
        None if score::is_decisive(*score) => format!("{leader} wins"),
        None if *score == 0 => "Level".into(),
        None => format!("{leader} +{:.2}", f64::from(score.abs()) / 100.0),
    };
    canvas.text_within(area.x, area.y + 1, area.width, &text, PLAIN);
    canvas.text(area.x, area.y + 2, &format!("depth {}", info.depth), DIM);
}

/// A column that the leader's colour fills from its own end.
pub fn draw_evaluation_bar(canvas: &mut Canvas, app: &App, area: Rect) {
    let first_score: Score = match app.table.verdict() {
        Some((Outcome::Draw, _)) => 0,
        Some((outcome, _)) => score::of_outcome(outcome, Side::First, 0),
        None => app.outlook.as_ref().map_or(0, |&(score, _)| score),
    };
    let near = near_side(app);
    let lead = f64::from(if near == Side::First { first_score } else { -first_score });
    let eighths = 8 * area.height;
    let top = (f64::from(eighths) * (1.0 - (lead / 120.0).tanh()) / 2.0).round() as u16;
    let ink = |side: Side| match app.scene.kind {
        // Black would vanish on a dark terminal, and white on a light one.
        Kind::Draughts(variant) if variant.colour(side) == Colour::Black => theme::GREY,
        Kind::Draughts(_) => theme::PALE,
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
