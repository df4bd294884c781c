//! The board: its squares, their marks, and the names along its edges.

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::theme::{self, Theme};
use super::{BoardView, Scene, Target, piece};
use crate::{
    Evaluation, GameKind, GameResult, GameType, Highlight, Naming, Side, Square, winning_chances,
};

/// The columns for names on each side of the board.
pub const MARGIN: u16 = 3;
/// Squares that look square, largest first.
const SQUARES: [(u16, u16); 7] = [(13, 6), (11, 5), (9, 4), (7, 3), (5, 2), (3, 1), (2, 1)];

/// The largest squares with which the board and its names fit.
pub fn square_size(game: GameType, room: Size) -> Option<Size> {
    let fits = |&(width, height): &(u16, u16)| {
        width * u16::from(game.files()) + 2 * MARGIN <= room.width
            && height * u16::from(game.ranks()) + 2 <= room.height
    };
    SQUARES.into_iter().find(fits).map(Size::from)
}

/// `area` is that of the squares alone.
pub fn draw(
    canvas: &mut Canvas,
    scene: &Scene,
    view: &BoardView,
    theme: &Theme,
    area: Rect,
    size: Size,
) {
    let (files, ranks) = (scene.game.files(), scene.game.ranks());
    for (row, column) in (0..ranks).flat_map(|row| (0..files).map(move |column| (row, column))) {
        let place = match view.is_flipped {
            true => Square { file: files - 1 - column, rank: row },
            false => Square { file: column, rank: ranks - 1 - row },
        };
        let (x, y) =
            (area.x + u16::from(column) * size.width, area.y + u16::from(row) * size.height);
        let square = Rect::new(x, y, size.width, size.height);
        let mark =
            scene.highlights.iter().find(|(marked, _)| *marked == place).map(|&(_, mark)| mark);
        draw_square(canvas, scene, theme, square, place, mark);
        if view.cursor == Some(place) && scene.shows_cursor {
            draw_cursor(canvas, scene, theme, square);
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
    mark: Option<Highlight>,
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
        (None, Some(Highlight::Captured)) => {
            canvas.centred(square, middle, "×", BOLD.fg(theme::SIDES[0]))
        }
        (None, Some(Highlight::Target)) if square.height == 1 || !scene.naming.is_numbered() => {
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
        (None, _) if theme.is_plain() && !scene.game.is_chequered() => {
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

fn paper(
    scene: &Scene,
    theme: &Theme,
    Square { file, rank }: Square,
    mark: Option<Highlight>,
) -> Color {
    match (mark, scene.game.kind()) {
        (Some(Highlight::Picked), _) => theme::PICKED,
        (Some(Highlight::Target), _) => theme::TARGET,
        (Some(Highlight::Threatened | Highlight::Forbidden), _) => theme::DANGER,
        (Some(Highlight::Hint), _) => theme::HINT,
        (Some(Highlight::LastMove), GameKind::Draughts) => theme.last_move,
        (Some(Highlight::LastMove), _) => theme.grid[2],
        (_, GameKind::Draughts) if scene.game.is_chequered() || (rank + file) % 2 == 0 => {
            theme.dark
        }
        (_, GameKind::Draughts) => theme.medium,
        _ => theme.grid[usize::from((scene.game.ranks() - 1 - rank + file) % 2)],
    }
}

/// Without colour, a mark stands on both sides of its square.
fn bracket(canvas: &mut Canvas, square: Rect, mark: Highlight) {
    let (left, right) = match mark {
        Highlight::Picked => ("[", "]"),
        Highlight::Target => (">", "<"),
        Highlight::Threatened | Highlight::Forbidden => ("×", "×"),
        Highlight::Hint => ("?", "?"),
        Highlight::LastMove => ("*", "*"),
        Highlight::Captured => return,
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

/// A column that the leader's colour fills from its own end. The evaluation is the first player's.
pub fn draw_evaluation_bar(
    canvas: &mut Canvas,
    naming: Naming,
    near: Side,
    theme: &Theme,
    evaluation: Evaluation,
    area: Rect,
) {
    let lead = winning_chances(if near == Side::First { evaluation } else { -evaluation });
    let eighths = 8 * area.height;
    let top = (f64::from(eighths) * (1.0 - lead) / 2.0).round() as u16;
    let ink = |side: Side| match naming.game.kind() {
        // Black would vanish on a dark terminal, and white on a light one.
        GameKind::Draughts if side == naming.white() => theme::PALE,
        GameKind::Draughts => theme::GREY,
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

/// The first player's evaluation of a game that is over.
pub fn final_evaluation(result: GameResult) -> Evaluation {
    match result.winner() {
        Some(Side::First) => Evaluation::WinIn(0),
        Some(Side::Second) => Evaluation::LossIn(0),
        None => Evaluation::Score(0),
    }
}
