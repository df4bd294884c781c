//! The pane: the engine's lines, the tables' labels, the opening's moves, or the task of a puzzle.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, commands, theme, visible_rows};
use crate::terminal::study::analyst::Choice;
use crate::terminal::study::app::App;
use crate::terminal::study::openings::OpeningPane;
use crate::text::wrap;
use crate::{Attempt, Movers};

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let mut body = Rect { y: area.y + 1, height: area.height - 1, ..area };
    let (choices, mover) =
        (app.choices(), app.game().naming().side_name(app.board.position().side_to_move()));
    let selected = app.selected.min(choices.len().saturating_sub(1));
    if let Some(attempt) = &app.attempt {
        heading(canvas, area, "Solving", "");
        paragraph(canvas, body, &task(app, attempt));
    } else if let Some(review) = &app.review {
        heading(canvas, area, "Looking for the mistakes", "Esc stops it");
        canvas.meter(Rect { height: 1, ..body }, review.progress(), theme::ACCENT);
    } else if let Some(pane) = &app.openings {
        let remark = match (pane.movers, app.filter.summary()) {
            (_, None) => format!("results for {mover} in these games"),
            (Movers::Anyone, Some(filter)) => format!("results for {mover} in: {filter}"),
            (Movers::Player, Some(filter)) => format!("{filter}: own moves and results"),
            (Movers::Opponents, Some(filter)) => {
                format!("{filter}: the opponents' moves and results")
            }
        };
        heading(canvas, area, "Opening", &remark);
        draw_openings(canvas, app, body, &choices, selected);
    } else if !app.analyst.is_on {
        heading(
            canvas,
            area,
            "Engine",
            &format!("off: {} starts it", commands::key_label(app.board.naming(), 'e')),
        );
    } else if app.analyst.is_in_tables() {
        let has_counts = choices.iter().any(|choice| choice.label.ends_with(')'));
        let legend = if has_counts { "; (n) moves until the draw count restarts" } else { "" };
        heading(canvas, area, "Tables", &format!("for {mover}{legend}"));
        draw_table(canvas, app, body, &choices, selected);
    } else {
        let effort = app.analyst.best().map(|line| format!("depth {}", line.depth));
        heading(canvas, area, "Engine", &effort.unwrap_or_default());
        if let Some(command) = app.analyst.missing_tables(app.board.position()) {
            let rows = wrap(format!("To settle this: {command}").split(' '), area.width.into());
            body.height = body.height.saturating_sub(rows.len() as u16);
            for (y, row) in (body.bottom()..area.bottom()).zip(rows) {
                canvas.text(area.x, y, &row, PLAIN.fg(theme::COMMENT));
            }
        }
        draw_lines(canvas, app, body, &choices, selected);
    }
}

pub fn heading(canvas: &mut Canvas, area: Rect, name: &str, remark: &str) {
    canvas.fill(Rect { height: 1, ..area }, "─", DIM);
    let x = canvas.text(area.x + 1, area.y, &format!(" {name} "), BOLD.not_dim());
    if !remark.is_empty() {
        canvas.text(x, area.y, &format!("{remark} "), PLAIN.not_dim());
    }
}

pub fn paragraph(canvas: &mut Canvas, area: Rect, text: &str) {
    let rows = text.lines().flat_map(|line| wrap(line.split(' '), area.width.into()));
    for (text, row) in rows.zip(area.rows()) {
        canvas.text(row.x, row.y, &text, PLAIN);
    }
}

fn task(app: &App, attempt: &Attempt) -> String {
    let solver = app.game().naming().side_name(attempt.solver());
    let task = match app.game().tag("Difficulty") {
        _ if app.board.node() != attempt.start_node() => "Right so far. Go on.".into(),
        Some(difficulty) => format!("{solver} to play and win. Difficulty: {difficulty}."),
        None if attempt.expected(&app.board).is_some() => {
            format!("{solver} to play. Find the record's move.")
        }
        None => {
            format!("{solver} to play. The record has no moves: v shows its notes and the engine.")
        }
    };
    match app.solved.get() {
        (_, 0) => task,
        (solved, tried) => format!("{task}\n{solved} of {tried} solved without help."),
    }
}

fn rows_of(app: &App, choice: &Choice, width: u16) -> Vec<String> {
    wrap(
        app.game().naming().numbered(app.game().ply_at(app.board.node()), &choice.moves),
        width.saturating_sub(2).into(),
    )
}

/// A line that has too few rows ends in an ellipsis.
fn draw_line(canvas: &mut Canvas, area: Rect, rows: &[String]) {
    for (index, (text, row)) in rows.iter().zip(area.rows()).enumerate() {
        let is_cut = row.bottom() == area.bottom() && index + 1 < rows.len();
        canvas.text(row.x, row.y, &format!("{text}{}", if is_cut { " …" } else { "" }), PLAIN);
    }
}

/// Every line gets a row, then the selected one all that it needs, and the others share the rest.
fn draw_lines(canvas: &mut Canvas, app: &App, area: Rect, choices: &[Choice], selected: usize) {
    let indent = choices.iter().map(|choice| choice.label.width() as u16).fold(11, u16::max) + 1;
    let width = area.width.saturating_sub(indent);
    let shown = Vec::from_iter(visible_rows(area, choices.len(), selected).map(|(index, _)| index));
    let mut lines =
        Vec::from_iter(shown.iter().map(|&index| (index, rows_of(app, &choices[index], width), 1)));
    for _ in shown.len()..area.height.into() {
        let wanting =
            lines.iter_mut().filter(|(_, rows, height)| rows.len() > usize::from(*height));
        let Some((.., height)) =
            wanting.min_by_key(|(index, _, height)| (*index != selected, *height))
        else {
            break;
        };
        *height += 1_u16;
    }
    let mut y = area.y;
    for (index, rows, height) in lines {
        canvas.text(
            area.x,
            y,
            &choices[index].label,
            if index == selected { INVERSE.bold() } else { BOLD },
        );
        draw_line(canvas, Rect::new(area.x + indent, y, width, height), &rows);
        canvas.clickable(Rect { y, height, ..area }, Target::Choice(index));
        y += height;
    }
}

/// The moves in columns, and below them the line of the selected one.
fn draw_table(canvas: &mut Canvas, app: &App, area: Rect, choices: &[Choice], selected: usize) {
    let text = |choice: &Choice| {
        format!("{:<5} {}", app.game().naming().move_text(choice.moves[0]), choice.label)
    };
    let labels = Vec::from_iter(choices.iter().map(text));
    let width = labels.iter().map(|label| label.width() as u16).fold(17, u16::max) + 2;
    let columns = usize::from(((area.width + 2) / width).max(1));
    let height = labels.len().div_ceil(columns).min(usize::from(area.height - 1)).max(1);
    let first = selected - selected % (height * columns);
    for (place, label) in labels.iter().skip(first).take(height * columns).enumerate() {
        let cell = Rect::new(
            area.x + (place / height) as u16 * width,
            area.y + (place % height) as u16,
            width - 2,
            1,
        );
        let style = match &choices[first + place].label {
            label if label.starts_with("loses") => PLAIN.fg(theme::DANGER),
            label if label.starts_with("wins") && !label.ends_with("late") => {
                PLAIN.fg(theme::PICKED)
            }
            _ => PLAIN,
        };
        canvas.text(
            cell.x,
            cell.y,
            label,
            if first + place == selected { style.reversed() } else { style },
        );
        canvas.clickable(cell, Target::Choice(first + place));
    }
    let below = Rect {
        y: area.y + height as u16,
        height: area.height.saturating_sub(height as u16),
        ..area
    };
    match choices.get(selected) {
        Some(_) if labels.len() > height * columns => {
            paragraph(
                canvas,
                below,
                &format!("Move {} of {}: j and k show the others.", selected + 1, labels.len()),
            );
        }
        Some(choice) => draw_line(canvas, below, &rows_of(app, choice, area.width)),
        None => {}
    }
}

fn draw_openings(canvas: &mut Canvas, app: &App, area: Rect, choices: &[Choice], selected: usize) {
    if choices.is_empty() {
        return paragraph(canvas, area, "Neither these games nor the book go on from here.");
    }
    canvas.text(area.x, area.y, &format!("{:<9}{}", "move", OpeningPane::columns()), DIM);
    let rows = Rect { y: area.y + 1, height: area.height - 1, ..area };
    for (index, row) in visible_rows(rows, choices.len(), selected) {
        let Choice { moves, label } = &choices[index];
        let style = if index == selected { INVERSE.bold() } else { BOLD };
        let x = canvas.text(row.x, row.y, &app.game().naming().move_text(moves[0]), style);
        canvas.text(x.max(row.x + 9), row.y, label, PLAIN);
        canvas.clickable(row, Target::Choice(index));
    }
}
