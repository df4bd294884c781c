//! The board: its squares, their marks, and the names along its edges.

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::{piece, theme};
use crate::game::Square;
use crate::rules::Family;
use crate::terminal::play::app::App;
use crate::terminal::play::dialog::Dialog;
use crate::terminal::play::input::Target;
use crate::terminal::play::scene::{Footprint, Scene};

/// The columns for names on each side of the board.
pub const MARGIN: u16 = 3;
/// Squares that look square, largest first.
const SQUARES: [(u16, u16); 7] = [(13, 6), (11, 5), (9, 4), (7, 3), (5, 2), (3, 1), (2, 1)];

/// The largest squares with which the board and its names fit.
pub fn square_size(scene: &Scene, room: Size) -> Option<Size> {
    let fits = |&(width, height): &(u16, u16)| {
        width * u16::from(scene.game.files()) + 2 * MARGIN <= room.width
            && height * u16::from(scene.game.ranks()) + 2 <= room.height
    };
    SQUARES.into_iter().find(fits).map(Size::from)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Picked,
    Target,
    /// A piece that the move being made can take, or that can be huffed.
    Doomed,
    Hint,
    LastMove,
    /// Where the last move took a piece.
    Captured,
}

/// The marks of the whole board. An earlier one hides a later one.
fn marks(app: &App) -> Vec<(Square, Mark)> {
    let mut marks = Vec::new();
    let mut add = |places: &[Square], mark| marks.extend(places.iter().map(|&place| (place, mark)));
    let previewed = app.dialog.as_ref().and_then(Dialog::previewed_move);
    if let Some(mv) = previewed.map(Footprint::of) {
        add(&mv.route[..mv.route.len().min(1)], Mark::Picked);
        add(&mv.route, Mark::Target);
        add(&mv.taken, Mark::Doomed);
    } else if app.awaits_person() {
        let begun: Vec<&Footprint> = app.scene.moves_from(&app.picked).collect();
        let is_choosing_piece = begun.iter().all(|mv| mv.is_huff && app.picked.len() == 1);
        for mv in &begun {
            add(&mv.taken[..usize::from(mv.is_huff)], Mark::Doomed);
        }
        if !app.picked.is_empty() && !is_choosing_piece {
            add(&app.picked, Mark::Picked);
            add(&app.scene.targets(&app.picked), Mark::Target);
            begun.iter().for_each(|mv| add(&mv.taken, Mark::Doomed));
        }
    }
    add(app.hint.as_ref().map_or(&[], |hint| &hint.clicks), Mark::Hint);
    if let Some(last) = &app.scene.last {
        add(&last.route, Mark::LastMove);
        add(&last.taken, Mark::Captured);
    }
    marks
}

/// `area` is that of the squares alone.
pub fn draw(canvas: &mut Canvas, app: &App, area: Rect, size: Size) {
    let (scene, marks) = (&app.scene, marks(app));
    let (files, ranks) = (scene.game.files(), scene.game.ranks());
    for (row, column) in (0..ranks).flat_map(|row| (0..files).map(move |column| (row, column))) {
        let place = match app.is_flipped {
            true => Square { file: files - 1 - column, rank: row },
            false => Square { file: column, rank: ranks - 1 - row },
        };
        let (x, y) =
            (area.x + u16::from(column) * size.width, area.y + u16::from(row) * size.height);
        let square = Rect::new(x, y, size.width, size.height);
        let mark = marks.iter().find(|(marked, _)| *marked == place).map(|&(_, mark)| mark);
        draw_square(canvas, app, square, place, mark);
        draw_edge_names(canvas, scene, area, square, place);
        canvas.clickable(square, Target::Square(place));
    }
}

fn draw_square(canvas: &mut Canvas, app: &App, square: Rect, place: Square, mark: Option<Mark>) {
    let (scene, theme) = (&app.scene, app.settings.theme);
    if !scene.game.is_playable(place) {
        return canvas.fill(
            square,
            if theme.is_plain() { "░" } else { " " },
            PLAIN.bg(theme.light),
        );
    }
    canvas.fill(square, " ", PLAIN.bg(paper(app, place, mark)));
    let middle = (square.height - 1) / 2;
    match (scene.pieces.get(&place), mark) {
        (Some(&piece), _) => piece::draw(canvas, app, square, place, piece),
        (None, Some(Mark::Captured)) => {
            canvas.centred(square, middle, "×", BOLD.fg(theme::SIDES[0]))
        }
        (None, Some(Mark::Target)) if square.height == 1 || !scene.is_numbered() => {
            canvas.centred(square, middle, "•", BOLD.fg(theme::BLACK));
        }
        (None, _) if scene.is_numbered() => {
            let style = match mark {
                Some(_) => PLAIN.fg(theme::BLACK),
                None if theme.is_plain() => DIM,
                None => PLAIN.fg(theme.label),
            };
            canvas.centred(square, middle, &scene.game.square_name(place), style);
        }
        (None, _) if theme.is_plain() && !scene.game.is_draughts() => {
            canvas.centred(square, middle, "·", DIM)
        }
        (None, _) => {}
    }
    if theme.is_plain()
        && let Some(mark) = mark
    {
        bracket(canvas, square, mark);
    }
    if app.cursor == Some(place) && app.dialog.is_none() {
        draw_cursor(canvas, app, square);
    }
}

fn paper(app: &App, Square { file, rank }: Square, mark: Option<Mark>) -> Color {
    let theme = app.settings.theme;
    match (mark, app.scene.game.family()) {
        (Some(Mark::Picked), _) => theme::PICKED,
        (Some(Mark::Target), _) => theme::TARGET,
        (Some(Mark::Doomed), _) => theme::DANGER,
        (Some(Mark::Hint), _) => theme::HINT,
        (Some(Mark::LastMove), Family::Draughts(_)) => theme.last_move,
        (Some(Mark::LastMove), _) => theme.grid[2],
        (_, Family::Draughts(_)) => theme.dark,
        _ => theme.grid[usize::from((app.scene.game.ranks() - 1 - rank + file) % 2)],
    }
}

/// Without colour, a mark stands on both sides of its square.
fn bracket(canvas: &mut Canvas, square: Rect, mark: Mark) {
    let (left, right) = match mark {
        Mark::Picked => ("[", "]"),
        Mark::Target => (">", "<"),
        Mark::Doomed => ("×", "×"),
        Mark::Hint => ("?", "?"),
        Mark::LastMove => ("*", "*"),
        Mark::Captured => return,
    };
    let y = square.y + (square.height - 1) / 2;
    if square.width > 2 {
        canvas.text(square.x, y, left, BOLD);
    }
    canvas.text(square.right() - 1, y, right, BOLD);
}

fn draw_cursor(canvas: &mut Canvas, app: &App, square: Rect) {
    if square.height == 1 || app.settings.theme.is_plain() {
        return canvas.buffer.set_style(square, INVERSE);
    }
    let (right, bottom) = (square.right() - 1, square.bottom() - 1);
    let corners = [
        (square.x, square.y, "┏"),
        (right, square.y, "┓"),
        (square.x, bottom, "┗"),
        (right, bottom, "┛"),
    ];
    let ink = theme::CURSORS[usize::from(!app.scene.game.is_draughts())];
    for (x, y, corner) in corners {
        canvas.text(x, y, corner, BOLD.fg(ink));
    }
}

/// Numbered boards name the dark squares along every edge, and the others their files and ranks.
fn draw_edge_names(canvas: &mut Canvas, scene: &Scene, board: Rect, square: Rect, place: Square) {
    if scene.is_numbered() && !scene.game.is_playable(place) {
        return;
    }
    let name = scene.game.square_name(place);
    let (across, along) =
        if scene.is_numbered() { (&name[..], &name[..]) } else { name.split_at(1) };
    let y = square.y + (square.height - 1) / 2;
    if square.x == board.x {
        canvas.text(board.x - MARGIN, y, &format!("{along:>2}"), DIM);
    }
    if square.bottom() == board.bottom() {
        canvas.centred(square, square.height, across, DIM);
    }
    if scene.is_numbered() && square.right() == board.right() {
        canvas.text(board.right() + 1, y, along, DIM);
    }
    if scene.is_numbered() && square.y == board.y {
        canvas.centred(Rect { y: board.y - 1, ..square }, 0, across, DIM);
    }
}
