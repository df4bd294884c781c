//! The list of the games.

use indicatif::HumanCount;
use ratatui::layout::Rect;

use crate::result_text;
use crate::terminal::screen::canvas::{Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, frame, theme, visible_rows};
use crate::terminal::study::app::App;
use crate::terminal::study::list::GameList;

const FILTER_HELP: &str = "Type a name or an event, then any of since:1990 until:2000 result:draw";

pub fn draw(canvas: &mut Canvas, app: &App, list: &GameList, room: Rect) {
    let (games, filter) = (&app.games, &app.filter);
    let [shown, all] = [list.rows.len(), games.len()].map(|count| HumanCount(count as u64));
    let reach = if filter.position.is_some() { " reach this position" } else { "" };
    let inside =
        frame(canvas, room, &format!("{shown} of {all} games{reach}"), room.width, room.height);
    let scope = format!(" ‹ {} ›", filter.scope.label());
    let width = inside.width.saturating_sub(scope.chars().count() as u16);
    canvas.field(Rect { width, ..inside }, "Filter: ", &filter.text);
    canvas.right_aligned(inside, 0, &scope, PLAIN.fg(theme::ACCENT));
    if filter.text.is_empty() {
        canvas.text_within(inside.x, inside.y + 1, inside.width, FILTER_HELP, DIM);
    }
    let rows = Rect { y: inside.y + 2, height: inside.height - 2, ..inside };
    let (digits, names) = (games.len().to_string().len(), inside.width * 11 / 20);
    for (at, row) in visible_rows(rows, list.rows.len(), list.selected) {
        let index = list.rows[at].index;
        let (entry, style) =
            (games.entry(index), if at == list.selected { INVERSE } else { PLAIN });
        let (title, details) = (entry.title(), entry.details());
        let edited = if games.is_unsaved(index) { '*' } else { ' ' };
        let result = entry
            .game_type()
            .filter(|_| entry.result().is_some())
            .map_or("", |game| result_text(game, entry.result()));
        canvas.fill(row, " ", style);
        canvas.text_within(
            row.x,
            row.y,
            names,
            &format!("{:>digits$}{edited} {title}", games.number(index)),
            style,
        );
        canvas.text(row.x + names + 1, row.y, &result.replace("1/2", "½"), style);
        canvas.text_within(
            row.x + names + 6,
            row.y,
            row.width - names - 6,
            details,
            style.patch(DIM),
        );
        canvas.clickable(row, Target::Row(at));
    }
}
