//! The board: its squares, their marks, and the names along its edges.

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::theme::{self, Theme};
use super::{Board, Footprint, Scene, Target, piece};
use crate::analysis::review::chances;
use crate::position::{Family, Move};
use crate::types::{Score, Side, Square};

/// How a board is shown for the moment.
pub struct Look {
    pub theme: &'static Theme,
    /// The capture that is highlighted in a menu of captures.
    pub previewed: Option<Move>,
    /// Whether a person may move now.
    pub is_live: bool,
}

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
fn marks(board: &Board, look: &Look) -> Vec<(Square, Mark)> {
    let mut marks = Vec::new();
    let mut add = |places: &[Square], mark| marks.extend(places.iter().map(|&place| (place, mark)));
    if let Some(mv) = look.previewed.map(Footprint::of) {
        add(&mv.route[..mv.route.len().min(1)], Mark::Picked);
        add(&mv.route, Mark::Target);
        add(&mv.taken, Mark::Doomed);
    } else if look.is_live {
        let begun: Vec<&Footprint> = board.scene.moves_from(&board.picked).collect();
        let is_choosing_piece = begun.iter().all(|mv| mv.is_huff && board.picked.len() == 1);
        for mv in &begun {
            add(&mv.taken[..usize::from(mv.is_huff)], Mark::Doomed);
        }
        if !board.picked.is_empty() && !is_choosing_piece {
            add(&board.picked, Mark::Picked);
            add(&board.scene.targets(&board.picked), Mark::Target);
            begun.iter().for_each(|mv| add(&mv.taken, Mark::Doomed));
        }
    }
    add(&board.hint, Mark::Hint);
    if let Some(last) = &board.scene.last {
        add(&last.route, Mark::LastMove);
        add(&last.taken, Mark::Captured);
    }
    marks
}

/// `area` is that of the squares alone.
pub fn draw(canvas: &mut Canvas, board: &Board, look: &Look, area: Rect, size: Size) {
    let (scene, marks) = (&board.scene, marks(board, look));
    let (files, ranks) = (scene.game.files(), scene.game.ranks());
    for (row, column) in (0..ranks).flat_map(|row| (0..files).map(move |column| (row, column))) {
        let place = match board.is_flipped {
            true => Square { file: files - 1 - column, rank: row },
            false => Square { file: column, rank: ranks - 1 - row },
        };
        let (x, y) =
            (area.x + u16::from(column) * size.width, area.y + u16::from(row) * size.height);
        let square = Rect::new(x, y, size.width, size.height);
        let mark = marks.iter().find(|(marked, _)| *marked == place).map(|&(_, mark)| mark);
        draw_square(canvas, scene, look.theme, square, place, mark);
        if board.cursor == Some(place) && look.previewed.is_none() {
            draw_cursor(canvas, scene, look.theme, square);
        }
        draw_edge_names(canvas, scene, area, square, place);
        canvas.clickable(square, Target::Square(place));
    }
}

fn draw_square(
    canvas: &mut Canvas,
    scene: &Scene,
    theme: &Theme,
    square: Rect,
    place: Square,
    mark: Option<Mark>,
) {
    if !scene.game.is_playable(place) {
        return canvas.fill(
            square,
            if theme.is_plain() { "░" } else { " " },
            PLAIN.bg(theme.light),
        );
    }
    canvas.fill(square, " ", PLAIN.bg(paper(scene, theme, place, mark)));
    let middle = (square.height - 1) / 2;
    match (scene.pieces.get(&place), mark) {
        (Some(&piece), _) => piece::draw(canvas, scene, theme, square, place, piece),
        (None, Some(Mark::Captured)) => {
            canvas.centred(square, middle, "×", BOLD.fg(theme::SIDES[0]))
        }
        (None, Some(Mark::Target)) if square.height == 1 || !scene.naming.is_numbered() => {
            canvas.centred(square, middle, "•", BOLD.fg(theme::BLACK));
        }
        (None, _) if scene.naming.is_numbered() => {
            let style = match mark {
                Some(_) => PLAIN.fg(theme::BLACK),
                None if theme.is_plain() => DIM,
                None => PLAIN.fg(theme.label),
            };
            canvas.centred(square, middle, &scene.naming.square_name(place), style);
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
}

fn paper(scene: &Scene, theme: &Theme, Square { file, rank }: Square, mark: Option<Mark>) -> Color {
    match (mark, scene.game.family()) {
        (Some(Mark::Picked), _) => theme::PICKED,
        (Some(Mark::Target), _) => theme::TARGET,
        (Some(Mark::Doomed), _) => theme::DANGER,
        (Some(Mark::Hint), _) => theme::HINT,
        (Some(Mark::LastMove), Family::Draughts(_)) => theme.last_move,
        (Some(Mark::LastMove), _) => theme.grid[2],
        (_, Family::Draughts(_)) => theme.dark,
        _ => theme.grid[usize::from((scene.game.ranks() - 1 - rank + file) % 2)],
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

fn draw_cursor(canvas: &mut Canvas, scene: &Scene, theme: &Theme, square: Rect) {
    if theme.is_plain() {
        return canvas.buffer.set_style(square, INVERSE);
    } else if square.height == 1 {
        return canvas.buffer.set_style(square, PLAIN.bg(theme::SMALL_CURSOR));
    }
    let (right, bottom) = (square.right() - 1, square.bottom() - 1);
    let corners = [
        (square.x, square.y, "┏"),
        (right, square.y, "┓"),
        (square.x, bottom, "┗"),
        (right, bottom, "┛"),
    ];
    let ink = theme::CURSORS[usize::from(!scene.game.is_draughts())];
    for (x, y, corner) in corners {
        canvas.text(x, y, corner, BOLD.fg(ink));
    }
}

/// Numbered boards name the dark squares along every edge, and the others their files and ranks.
fn draw_edge_names(canvas: &mut Canvas, scene: &Scene, board: Rect, square: Rect, place: Square) {
    if scene.naming.is_numbered() && !scene.game.is_playable(place) {
        return;
    }
    let name = scene.naming.square_name(place);
    let (across, along) =
        if scene.naming.is_numbered() { (&name[..], &name[..]) } else { name.split_at(1) };
    let y = square.y + (square.height - 1) / 2;
    if square.x == board.x {
        canvas.text(board.x - MARGIN, y, &format!("{along:>2}"), DIM);
    }
    if square.bottom() == board.bottom() {
        canvas.centred(square, square.height, across, DIM);
    }
    if scene.naming.is_numbered() && square.right() == board.right() {
        canvas.text(board.right() + 1, y, along, DIM);
    }
    if scene.naming.is_numbered() && square.y == board.y {
        canvas.centred(Rect { y: board.y - 1, ..square }, 0, across, DIM);
    }
}

/// A column that the leader's colour fills from its own end. The score is the first player's.
pub fn draw_evaluation_bar(
    canvas: &mut Canvas,
    board: &Board,
    theme: &Theme,
    score: Score,
    area: Rect,
) {
    let near = board.near_side();
    let lead = chances(if near == Side::First { score } else { -score });
    let eighths = 8 * area.height;
    let top = (f64::from(eighths) * (1.0 - lead) / 2.0).round() as u16;
    let ink = |side: Side| match board.scene.game.family() {
        // Black would vanish on a dark terminal, and white on a light one.
        Family::Draughts(_) if side == board.scene.naming.white() => theme::PALE,
        Family::Draughts(_) => theme::GREY,
        _ => theme::SIDES[side.index()],
    };
    if theme.is_plain() {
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
