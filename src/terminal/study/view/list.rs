//! The list of the games.

use indicatif::HumanCount;
use ratatui::layout::Rect;

use crate::pdn::result_text;
use crate::terminal::screen::canvas::{Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, frame, visible_rows};
use crate::terminal::study::app::App;
use crate::terminal::study::list::GameList;

pub fn draw(canvas: &mut Canvas, app: &App, list: &GameList, room: Rect) {
    let entries = app.games.entries();
    let [shown, all] = [list.rows.len(), entries.len()].map(|count| HumanCount(count as u64));
    let reach = if list.is_by_position { " reach this position" } else { "" };
    let inside =
        frame(canvas, room, &format!("{shown} of {all} games{reach}"), room.width, room.height);
    canvas.typed(inside, "Filter: ", &list.filter);
    let rows = Rect { y: inside.y + 2, height: inside.height - 2, ..inside };
    let (digits, names) = (entries.len().to_string().len(), inside.width * 11 / 20);
    for (at, row) in visible_rows(rows, list.rows.len(), list.selected) {
        let index = list.rows[at].0;
        let (entry, style) = (&entries[index], if at == list.selected { INVERSE } else { PLAIN });
        let (title, details) = entry.heading();
        let edited = if app.games.unsaved().any(|it| it == index) { '*' } else { ' ' };
        let result = entry
            .game
            .filter(|_| entry.result.is_some())
            .map_or("", |game| result_text(game, entry.result));
        canvas.fill(row, " ", style);
        canvas.text_within(
            row.x,
            row.y,
            names,
            &format!("{:>digits$}{edited} {title}", index + 1),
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
