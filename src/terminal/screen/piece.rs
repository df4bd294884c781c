//! Pieces, at whatever size their square has.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::Scene;
use super::canvas::{BOLD, Canvas, PLAIN};
use super::theme::{self, Theme};
use crate::{Piece, Side, Square};

pub fn draw(
    canvas: &mut Canvas,
    scene: &Scene,
    theme: &Theme,
    square: Rect,
    place: Square,
    piece: Piece,
) {
    match (piece, scene.dominoes.get(&place)) {
        (Piece::Man(side) | Piece::King(side), _) => {
            let draw = if theme.is_plain() { lettered } else { coloured };
            draw(canvas, square, side == scene.naming.white(), piece == Piece::King(side));
        }
        (Piece::Mark(side), _) => mark(canvas, square, side),
        (Piece::Covered, None) => canvas.fill(square, "▒", PLAIN.fg(theme::GREY)),
        (Piece::Covered, Some(&(side, other))) => half_domino(canvas, square, side, place, other),
    }
}

fn coloured(canvas: &mut Canvas, square: Rect, is_white: bool, is_king: bool) {
    let ink = if is_white { theme::WHITE } else { theme::BLACK };
    if square.height == 1 {
        return canvas.centred(square, 0, if is_king { "♛" } else { "●" }, PLAIN.fg(ink));
    }
    let paper = canvas.buffer.cell(square).map_or(Color::Reset, |corner| corner.bg);
    canvas.disc(square, ink);
    if is_king {
        // The crown sits on top of a small piece, and within a large one.
        let middle = (square.height - 1) / 2;
        let style = PLAIN.fg(theme::CROWN).bg(if middle == 0 { paper } else { ink });
        canvas.centred(square, middle, "▙█▟", style);
    }
}

fn lettered(canvas: &mut Canvas, square: Rect, is_white: bool, is_king: bool) {
    let letter = if is_white { 'w' } else { 'b' };
    let letter = if is_king { letter.to_ascii_uppercase() } else { letter };
    let middle = (square.height - 1) / 2;
    if square.height == 1 {
        return canvas.centred(square, 0, &letter.to_string(), BOLD);
    }
    let (top, bottom) = match is_white {
        true => (format!("╭{letter}╮"), "╰─╯"),
        false => (format!("▟{letter}▙"), "▝▀▘"),
    };
    canvas.centred(square, middle, &top, BOLD);
    canvas.centred(square, middle + 1, bottom, BOLD);
}

fn mark(canvas: &mut Canvas, square: Rect, side: Side) {
    let ink = theme::SIDES[side.index()];
    match (square.height, side) {
        (1, _) => canvas.centred(square, 0, ["X", "O"][side.index()], BOLD.fg(ink)),
        (2, _) => {
            for (row, text) in (0..).zip([["▚▄▞", "▞▀▚"], ["▞▀▚", "▚▄▞"]][side.index()])
            {
                canvas.centred(square, row, text, PLAIN.fg(ink));
            }
        }
        _ => {
            let radius = f32::from(square.height) - 1.0;
            canvas.dots(square, ink, |x, y| {
                let across = (f32::from(x) - f32::from(square.width - 1) / 2.0).abs();
                let down = (f32::from(y) + 0.5 - f32::from(square.height)).abs();
                match side {
                    Side::First => (across - down).abs() < 0.8 && across.max(down) < radius - 0.2,
                    Side::Second => (across.hypot(down) - radius + 0.7).abs() < 0.72,
                }
            });
        }
    }
}

/// Leaves a rim on every side but the one towards its other half.
fn half_domino(canvas: &mut Canvas, square: Rect, side: Side, here: Square, other: Square) {
    let ink = theme::SIDES[side.index()];
    if square.height == 1 {
        let symbol = if side == Side::First { "█" } else { "■" };
        return canvas.fill(
            Rect { width: square.width - u16::from(other.file <= here.file), ..square },
            symbol,
            PLAIN.fg(ink),
        );
    }
    let rim = |is_joined: bool| u16::from(!is_joined);
    let columns = rim(other.file < here.file)..square.width - rim(other.file > here.file);
    let rows = rim(other.rank > here.rank)..2 * square.height - rim(other.rank < here.rank);
    canvas.dots(square, ink, |x, y| columns.contains(&x) && rows.contains(&y));
}
