//! Drawing that is clipped to the screen, with shapes finer than a character.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::TextField;
use super::input::{Hotspots, Target};
use super::theme::ACCENT;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dim();
pub const INVERSE: Style = Style::new().reversed();
const LOWER_EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub hotspots: Hotspots,
}

impl Canvas<'_> {
    /// Writes at most `width` columns, and returns the column after them.
    pub fn text_within(&mut self, x: u16, y: u16, width: u16, text: &str, style: Style) -> u16 {
        if !self.buffer.area.contains((x, y).into()) {
            return x;
        }
        self.buffer.set_stringn(x, y, text.replace(char::is_control, " "), width.into(), style).0
    }

    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        self.text_within(x, y, u16::MAX, text, style)
    }

    /// Writes in the middle of one of an area's rows.
    pub fn centred(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        let margin = usize::from(area.width).saturating_sub(text.width()) / 2;
        self.text_within(area.x + margin as u16, area.y + row, area.width, text, style);
    }

    pub fn right_aligned(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        let margin = usize::from(area.width).saturating_sub(text.width());
        self.text_within(area.x + margin as u16, area.y + row, area.width, text, style);
    }

    /// A message in the status line, as a sentence.
    pub fn message(&mut self, line: Rect, message: &str) {
        // The name of a file keeps its letters.
        let is_word = message.split(' ').next().is_some_and(|word| !word.contains(['.', '/']));
        let (initial, rest) = message.split_at_checked(is_word.into()).unwrap_or(("", message));
        self.text(line.x, line.y, &(initial.to_uppercase() + rest), BOLD.fg(ACCENT));
    }

    /// A field, after its label. If it is long, it is scrolled to show its cursor.
    pub fn field(&mut self, line: Rect, label: &str, field: &TextField) {
        let text = field.value();
        let split = text.char_indices().nth(field.cursor()).map_or(text.len(), |(at, _)| at);
        let (before, mut after) = (&text[..split], text[split..].chars());
        let x = self.text(line.x, line.y, label, PLAIN);
        let x = self.text(x, line.y, super::tail(before, line.right().saturating_sub(x + 2)), BOLD);
        let x = self.text(x, line.y, &after.next().unwrap_or(' ').to_string(), INVERSE);
        self.text_within(x, line.y, line.right().saturating_sub(x), after.as_str(), BOLD);
    }

    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        for at in area.intersection(self.buffer.area).positions() {
            self.buffer[at].set_symbol(symbol).set_style(style);
        }
    }

    pub fn clickable(&mut self, area: Rect, target: Target) {
        self.hotspots.push((area, target));
    }

    /// Paints one column between two heights, which count eighths of a row from the top of `area`.
    pub fn stripe(&mut self, area: Rect, column: u16, (top, bottom): (u16, u16), ink: Color) {
        for row in 0..area.height {
            let [from, to] = [top, bottom].map(|height| height.saturating_sub(8 * row).min(8));
            let Some(cell) = self.buffer.cell_mut((area.x + column, area.y + row)) else {
                continue;
            };
            let paper = cell.bg;
            // There are blocks that rise from the bottom only; the others are their negatives.
            match (from, to) {
                _ if from >= to => cell,
                (0, 8) => cell.set_symbol(" ").set_bg(ink),
                (0, _) => {
                    cell.set_symbol(LOWER_EIGHTHS[usize::from(8 - to)]).set_fg(paper).set_bg(ink)
                }
                _ => cell.set_symbol(LOWER_EIGHTHS[usize::from(8 - from)]).set_fg(ink),
            };
        }
    }

    /// A round piece that stays half a column clear of its square's sides.
    pub fn disc(&mut self, square: Rect, ink: Color) {
        let (radius, middle) = (f32::from(square.width - 1) / 2.0, square.height * 4);
        for column in 1..square.width - 1 {
            let across = f32::from(column) / radius - 1.0;
            let reach = ((1.0 - across * across).sqrt() * f32::from(middle) * 0.78).round() as u16;
            self.stripe(square, column, (middle - reach, middle + reach), ink);
        }
        let rims: &[[&str; 2]] = if square.height.is_multiple_of(2) {
            &[["▗", "▖"], ["▝", "▘"]]
        } else {
            &[["▐", "▌"]]
        };
        for (y, [left, right]) in (square.y + (square.height - 1) / 2..).zip(rims) {
            self.text(square.x, y, left, PLAIN.fg(ink));
            self.text(square.right() - 1, y, right, PLAIN.fg(ink));
        }
    }

    /// Draws with two dots to a character. `is_set` takes a dot's column and row.
    pub fn dots(&mut self, area: Rect, ink: Color, is_set: impl Fn(u16, u16) -> bool) {
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            let symbol = match (is_set(x, y), is_set(x, y + 1)) {
                (true, true) => "█",
                (true, false) => "▀",
                (false, true) => "▄",
                (false, false) => continue,
            };
            self.text(at.x, at.y, symbol, PLAIN.fg(ink));
        }
    }

    /// A horizontal bar, filled to a share between 0 and 1.
    pub fn meter(&mut self, area: Rect, share: f64, ink: Color) {
        let filled = (share.clamp(0.0, 1.0) * f64::from(area.width)).round() as u16;
        self.fill(Rect { width: filled, ..area }, "━", PLAIN.fg(ink));
        self.fill(Rect { x: area.x + filled, width: area.width - filled, ..area }, "─", DIM);
    }
}
