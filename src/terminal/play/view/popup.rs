//! Dialogs, drawn over the rest.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::terminal::play::app::App;
use crate::terminal::play::dialog::Dialog;
use crate::terminal::play::form::Form;
use crate::terminal::play::settings::{self, FIELDS};
use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, commands, frame, tail, theme, visible_rows};

const WIDTH: u16 = 56;

/// A choice of captures stands in `aside`, so that the board can show each of them.
pub fn draw(canvas: &mut Canvas, app: &App, dialog: &Dialog, area: Rect, aside: Rect) {
    match dialog {
        Dialog::Menu(menu) if dialog.previewed_move().is_some() => menu.draw(canvas, aside),
        Dialog::Menu(menu) => menu.draw(canvas, area),
        Dialog::Form(form) => draw_form(canvas, area, form),
        Dialog::File { name, .. } => name.draw(canvas, area),
        Dialog::Help => draw_help(canvas, app, area),
    }
}

fn draw_form(canvas: &mut Canvas, room: Rect, form: &Form) {
    const LABEL: u16 = 12;
    let title = if form.starts_game { "New game" } else { "Options" };
    let inside = frame(canvas, room, title, WIDTH, FIELDS.len() as u16 + 3);
    let rows = Rect { height: inside.height - 3, ..inside };
    for (index, row) in visible_rows(rows, FIELDS.len(), form.selected) {
        let value = tail(form.values[index].value(), row.width - LABEL - 4);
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
    let explanation =
        settings::explanation(FIELDS[form.selected], form.values[form.selected].value());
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
    let moving: &[(&str, &str)] = match app.settings.game.is_simultaneous() {
        true => &[("r p s", "Throw rock, paper or scissors")],
        false => &[
            ("mouse", "Click the squares of a move, or drag a piece"),
            ("arrows", "Move the cursor; Enter picks its square"),
            ("Tab", "Jump to the next square that can be picked"),
            ("typing", "Type a move or a square, then Enter"),
            ("Esc", "Start the move again"),
            ("Space", "Make the engine move now"),
        ],
    };
    commands::draw_help(canvas, room, app.naming(), moving, super::bindings(app));
}
