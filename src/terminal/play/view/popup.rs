//! Dialogs, drawn over the rest.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::{key_label, tail, theme};
use crate::rules::Family;
use crate::terminal::play::app::App;
use crate::terminal::play::command::COMMANDS;
use crate::terminal::play::dialog::{Dialog, Form, MenuItem};
use crate::terminal::play::input::Target;
use crate::terminal::play::settings::{self, FIELDS};

const WIDTH: u16 = 56;

/// A choice of captures stands in `aside`, so that the board can show each of them.
pub fn draw(canvas: &mut Canvas, app: &App, dialog: &Dialog, area: Rect, aside: Rect) {
    match dialog {
        Dialog::Menu { title, choices, selected } => {
            let room = if dialog.previewed_move().is_some() { aside } else { area };
            draw_menu(canvas, room, title, choices, *selected);
        }
        Dialog::Form(form) => draw_form(canvas, area, form),
        Dialog::File { is_saving, name } => {
            let inside = frame(canvas, area, if *is_saving { "Save as" } else { "Load" }, WIDTH, 1);
            let x = canvas.text(inside.x, inside.y, tail(name, inside.width - 1), BOLD);
            canvas.text(x, inside.y, " ", INVERSE);
        }
        Dialog::Help => draw_help(canvas, app, area),
    }
}

/// Draws a box in the middle of `room`, and returns its inside.
fn frame(canvas: &mut Canvas, room: Rect, title: &str, width: u16, height: u16) -> Rect {
    let (width, height) = ((width + 4).min(room.width), (height + 2).min(room.height));
    let area = Rect::new(
        room.x + (room.width - width) / 2,
        room.y + (room.height - height) / 2,
        width,
        height,
    );
    Clear.render(area, canvas.buffer);
    let border =
        Block::bordered().border_type(BorderType::Rounded).border_style(PLAIN.fg(theme::ACCENT));
    border.render(area, canvas.buffer);
    canvas.text_within(area.x + 1, area.y, width - 2, &format!(" {title} "), BOLD);
    Rect::new(area.x + 2, area.y + 1, width - 4, height - 2)
}

/// The rows that fit, scrolled so that the selected one shows, each with its line of the screen.
fn visible_rows(
    inside: Rect,
    count: usize,
    selected: usize,
) -> impl Iterator<Item = (usize, Rect)> {
    let first = (selected + 1).saturating_sub(inside.height.into());
    (first..count).zip(inside.rows())
}

fn draw_menu(
    canvas: &mut Canvas,
    room: Rect,
    title: &str,
    choices: &[(String, MenuItem)],
    selected: usize,
) {
    let widest = choices.iter().map(|(label, _)| label.width()).fold(title.width(), usize::max);
    let inside = frame(canvas, room, title, widest.min(200) as u16, choices.len().min(200) as u16);
    for (index, row) in visible_rows(inside, choices.len(), selected) {
        let style = if index == selected { INVERSE } else { PLAIN };
        canvas.fill(row, " ", style);
        canvas.text_within(row.x, row.y, row.width, &choices[index].0, style);
        canvas.clickable(row, Target::Row(index));
    }
}

fn draw_form(canvas: &mut Canvas, room: Rect, form: &Form) {
    const LABEL: u16 = 12;
    let title = if form.starts_game { "New game" } else { "Options" };
    let inside = frame(canvas, room, title, WIDTH, FIELDS.len() as u16 + 3);
    let rows = Rect { height: inside.height - 3, ..inside };
    for (index, row) in visible_rows(rows, FIELDS.len(), form.selected) {
        let value = tail(&form.values[index], row.width - LABEL - 4);
        let (value, style) =
            match (index == form.selected, settings::choices(FIELDS[index]).is_empty()) {
                (false, _) => (format!("  {value}"), PLAIN),
                (true, true) => (format!("  {value}_ "), INVERSE),
                (true, false) => (format!("‹ {value} ›"), INVERSE),
            };
        canvas.text(row.x, row.y, FIELDS[index], if index == form.selected { BOLD } else { PLAIN });
        canvas.text(row.x + LABEL, row.y, &value, style);
        canvas.clickable(row, Target::Row(index));
    }
    let explanation = settings::explanation(FIELDS[form.selected]);
    canvas.text_within(inside.x, inside.bottom() - 2, inside.width, explanation, DIM);
    let button = Rect::new(inside.right() - 9, inside.bottom() - 1, 9, 1);
    canvas.text(
        button.x,
        button.y,
        if form.starts_game { "[ Start ]" } else { "[ Apply ]" },
        BOLD.fg(theme::ACCENT),
    );
    canvas.clickable(button, Target::Key(KeyCode::Enter));
}

fn draw_help(canvas: &mut Canvas, app: &App, room: Rect) {
    let moving: &[(&str, &str)] = match app.scene.game.family() {
        Family::Rps(_) => &[("r p s", "Throw rock, paper or scissors")],
        _ => &[
            ("mouse", "Click the squares of a move, or drag a piece"),
            ("arrows", "Move the cursor; Enter picks its square"),
            ("Tab", "Jump to the next square that can be picked"),
            ("typing", "Type a move or a square, then Enter"),
            ("Esc", "Start the move again"),
            ("Space", "Make the engine move now"),
        ],
    };
    let commands = COMMANDS.iter().filter(|(command, ..)| command.applies_to(app.scene.game));
    let lines: Vec<_> = (moving.iter().map(|&(key, help)| (key.to_owned(), help)))
        .chain([(String::new(), "")])
        .chain(commands.map(|&(_, key, _, help)| (key_label(app, key).to_string(), help)))
        .collect();
    let inside = frame(canvas, room, "Keys", WIDTH, lines.len() as u16);
    for ((key, help), row) in lines.iter().zip(inside.rows()) {
        canvas.text(row.x, row.y, key, BOLD.fg(theme::ACCENT));
        canvas.text_within(row.x + 8, row.y, row.width - 8, help, PLAIN);
    }
    canvas.clickable(room, Target::Key(KeyCode::Esc));
}
