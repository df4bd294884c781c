//! What stands beside the board: the players and their clocks, the moves, and the engine's view.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::Side;
use crate::terminal::play::app::App;
use crate::terminal::play::search::Purpose;
use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{commands, theme};

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let rows = |y, height| Rect { y, height, ..area };
    let near = app.view.near_side(app.settings.game);
    canvas.text_within(
        area.x,
        area.y,
        area.width,
        &app.settings.game.to_string(),
        BOLD.fg(theme::ACCENT),
    );
    draw_player(canvas, app, rows(area.y + 1, 2), !near);
    canvas.fill(rows(area.y + 3, 1), "─", DIM);
    draw_moves(canvas, app, rows(area.y + 4, area.height - 12));
    draw_engine(canvas, app, rows(area.bottom() - 7, 3));
    canvas.fill(rows(area.bottom() - 4, 1), "─", DIM);
    draw_player(canvas, app, rows(area.bottom() - 3, 2), near);
    if app.settings.has_person() && !app.is_over() && app.dialog.is_none() {
        let hint = |(key, word)| commands::key_hint(app.naming(), key, word);
        commands::draw_keys(
            canvas,
            rows(area.bottom() - 1, 1),
            &[('g', "give up"), ('d', "draw")].map(hint),
        );
    }
}

fn draw_player(canvas: &mut Canvas, app: &App, area: Rect, side: Side) {
    let is_moving = app.mover() == side && !app.is_over();
    canvas.text_within(area.x, area.y, area.width, &app.name(side), BOLD);
    let colour = app.naming().side_name(side);
    let pieces = app
        .game
        .board()
        .position()
        .pieces()
        .filter(|(_, piece)| piece.side() == Some(side))
        .count();
    let detail = if app.settings.game.is_draughts() {
        format!("{colour} ({pieces})")
    } else {
        colour.into()
    };
    canvas.text(area.x, area.y + 1, &detail, DIM);
    draw_clock(canvas, app, area, side, is_moving);
}

pub fn draw_clock(canvas: &mut Canvas, app: &App, area: Rect, side: Side, is_moving: bool) {
    let time = app.game.time(side);
    let is_short = app.game.time_control().is_some() && time < Duration::from_secs(10);
    let tenths = if is_short { format!(".{}", time.subsec_millis() / 100) } else { String::new() };
    let text = format!(" {}:{:02}{tenths} ", time.as_secs() / 60, time.as_secs() % 60);
    let style = if is_moving { INVERSE.bold() } else { PLAIN };
    canvas.right_aligned(area, 1, &text, if is_short { style.fg(theme::DANGER) } else { style });
}

/// The moves around the current one. Those that were taken back are dim.
fn draw_moves(canvas: &mut Canvas, app: &App, area: Rect) {
    let (line, current) = (app.game.line(), app.game.ply());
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
        let text = shortened(&app.naming().move_text(played.mv), width - 1);
        canvas.text_within(x, y, width, &text, style);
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
    if let Some(search) = app.search.as_ref().filter(|search| search.purpose != Purpose::Evaluation)
    {
        let x = canvas.text(area.x, area.y, "thinking ", DIM);
        let share = search.started.elapsed().div_duration_f64(search.expected_time);
        canvas.meter(Rect::new(x, area.y, area.right() - x, 1), share, theme::ACCENT);
    }
    let Some((evaluation, depth)) = app.evaluation.filter(|_| app.shows_score && !app.is_over())
    else {
        return;
    };
    let text = app.naming().lead(Side::First, evaluation);
    canvas.text_within(area.x, area.y + 1, area.width, &text, PLAIN);
    canvas.text(area.x, area.y + 2, &format!("depth {depth}"), DIM);
}
