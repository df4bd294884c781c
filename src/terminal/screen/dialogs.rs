//! The boxes that come up over the board: menus, and text to edit.

use std::path::Path;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{BOLD, Canvas, INVERSE, PLAIN};
use super::{Target, TextField, theme};
use crate::os::files;

pub struct Menu<T> {
    title: String,
    /// At least one.
    choices: Vec<(String, T)>,
    pub selected: usize,
}

impl<T> Menu<T> {
    pub fn new(title: &str, choices: impl IntoIterator<Item = (impl Into<String>, T)>) -> Self {
        let choices = choices.into_iter().map(|(label, item)| (label.into(), item)).collect();
        Self { title: title.into(), choices, selected: 0 }
    }

    pub fn chosen(&self) -> &T {
        &self.choices[self.selected].1
    }

    /// A click may be on a row of the menu that was there before.
    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.choices.len() - 1);
    }

    pub fn press(&mut self, key: KeyCode) {
        self.selected = navigate(self.selected, self.choices.len(), key);
    }

    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let Self { title, choices, selected } = self;
        let widest = choices.iter().map(|(label, _)| label.width()).fold(title.width(), usize::max);
        let [width, height] = [widest, choices.len()].map(|size| size.min(200) as u16);
        let inside = frame(canvas, room, title, width, height);
        for (index, row) in visible_rows(inside, choices.len(), *selected) {
            let style = if index == *selected { INVERSE } else { PLAIN };
            canvas.fill(row, " ", style);
            canvas.text_within(row.x, row.y, row.width, &choices[index].0, style);
            canvas.clickable(row, Target::Row(index));
        }
    }
}

/// What can be done about a file that is in the way of a save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveMode {
    Add,
    ChooseName,
    Replace,
}

impl SaveMode {
    /// The question to ask. The first answer, which Enter gives, loses nothing.
    pub fn menu<T>(path: &Path, item: impl Fn(Self) -> T) -> Menu<T> {
        let all = [
            ("Add to its games", Self::Add),
            ("Choose another name", Self::ChooseName),
            ("Replace it", Self::Replace),
        ];
        let choices = all.into_iter().skip(usize::from(!files::is_collection(path)));
        Menu::new(&format!("{} exists", path.display()), choices.map(|(text, it)| (text, item(it))))
    }
}

/// A field in a box of its own. It is one paragraph, over as many rows as it needs.
pub struct TextBox {
    title: String,
    pub field: TextField,
}

impl TextBox {
    pub fn new(title: &str, text: &str) -> Self {
        Self { title: title.into(), field: TextField::new(text) }
    }

    pub fn text(&self) -> &str {
        self.field.value().trim()
    }

    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let width = room.width.min(72) - 4;
        let (mut cells, mut column, mut row) = (Vec::new(), 0, 0_usize);
        for word in format!("{} ", self.field.value()).split_inclusive(' ') {
            for (index, letter) in word.chars().enumerate() {
                let size = letter.width().unwrap_or(1) as u16;
                let needed = if index == 0 { word.width() } else { size.into() };
                if column > 0 && usize::from(column) + needed > width.into() {
                    (column, row) = (0, row + 1);
                }
                cells.push((column, row, letter));
                column += size;
            }
        }
        let inside = frame(canvas, room, &self.title, width, row.min(200) as u16 + 1);
        let cursor = self.field.cursor();
        let first = (cells[cursor].1 + 1).saturating_sub(inside.height.into());
        for (index, &(column, row, letter)) in cells.iter().enumerate() {
            if let Some(down) = row.checked_sub(first).filter(|&down| down < inside.height.into()) {
                let style = if index == cursor { INVERSE } else { BOLD };
                canvas.text(inside.x + column, inside.y + down as u16, &letter.to_string(), style);
            }
        }
    }
}

pub fn step(at: usize, count: usize, forward: bool) -> usize {
    (at + if forward { 1 } else { count - 1 }) % count
}

pub fn navigate(at: usize, count: usize, key: KeyCode) -> usize {
    match key {
        KeyCode::Up | KeyCode::BackTab => step(at, count, false),
        KeyCode::Down | KeyCode::Tab => step(at, count, true),
        KeyCode::PageUp => at.saturating_sub(10),
        KeyCode::PageDown => (at + 10).min(count - 1),
        _ => at,
    }
}

/// Draws a box in the middle of `room`, and returns its inside.
pub fn frame(canvas: &mut Canvas, room: Rect, title: &str, width: u16, height: u16) -> Rect {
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
pub fn visible_rows(
    inside: Rect,
    count: usize,
    selected: usize,
) -> impl Iterator<Item = (usize, Rect)> {
    let first = (selected + 1).saturating_sub(inside.height.into());
    (first..count).zip(inside.rows())
}

/// As much of the end of some text as fits.
pub fn tail(text: &str, width: u16) -> &str {
    let ends = text.char_indices().rev().map(|(start, _)| &text[start..]);
    ends.take_while(|end| end.width() <= width.into()).last().unwrap_or_default()
}
