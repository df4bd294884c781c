//! What stands beside the board while a diagram is set up.

use ratatui::layout::Rect;

use super::pane::{heading, paragraph};
use crate::Piece;
use crate::terminal::screen::Target;
use crate::terminal::screen::canvas::{BOLD, Canvas, INVERSE, PLAIN};
use crate::terminal::study::app::App;
use crate::terminal::study::diagram::DiagramEditor;

const ADVICE: &str = "Click a square, type its name and Space, or use the arrows and Space. Once more takes the piece off.";

pub fn draw(canvas: &mut Canvas, app: &App, editor: &DiagramEditor, aside: Rect, pane: Rect) {
    let naming = app.board.naming();
    canvas.text(
        aside.x,
        aside.y,
        &format!("{} to move", naming.side_name(editor.pieces.mover)),
        BOLD,
    );
    for ((index, piece), row) in
        editor.pieces.palette().into_iter().enumerate().zip(aside.rows().skip(2))
    {
        let side = piece.side().map_or("", |side| naming.side_name(side));
        let kind = match piece {
            Piece::Man(_) => "man ",
            Piece::King(_) => "king",
            Piece::Covered => "covered",
            _ => "",
        };
        let count = editor.pieces.pieces().filter(|&(_, other)| other == piece).count();
        let style = if index == editor.brush { INVERSE } else { PLAIN };
        canvas.text(row.x, row.y, &format!(" {side} {kind} {count:>2} "), style);
        canvas.clickable(row, Target::Choice(index));
    }
    paragraph(
        canvas,
        Rect { y: aside.y + 7, height: aside.height.saturating_sub(7), ..aside },
        ADVICE,
    );

    heading(canvas, pane, "FEN", "");
    let body = Rect { y: pane.y + 1, height: pane.height - 1, ..pane };
    match editor.pieces.position().map(|position| naming.fen_text(&position)) {
        Ok(fen) => {
            for (text, row) in fen.as_bytes().chunks(body.width.into()).zip(body.rows()) {
                canvas.text(row.x, row.y, &String::from_utf8_lossy(text), PLAIN);
            }
        }
        Err(why) => paragraph(canvas, body, &why.to_string()),
    }
}
