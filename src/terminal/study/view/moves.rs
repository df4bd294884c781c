//! The game as a book has it: the main line, with its comments, and the variations set in.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, theme};
use crate::terminal::study::app::App;
use crate::{Element, NodeId, Note, notes, with_number};

/// Deeper variations are set in no further.
const MAX_INDENT: usize = 5;

struct Word {
    column: usize,
    text: String,
    style: Style,
    node: Option<NodeId>,
}

#[derive(Default)]
struct Page {
    width: usize,
    /// Each after a margin that shows its variation.
    rows: Vec<(String, Vec<Word>)>,
    depth: usize,
    /// Whether the next row is the first of a variation.
    is_opening: bool,
    /// Where the next word can go, unless it starts a row.
    column: Option<usize>,
    current_row: usize,
}

impl Page {
    fn of(app: &App, width: usize) -> Self {
        let (game, mut page) = (app.game(), Self { width, ..Self::default() });
        let (is_hidden, played) =
            (app.attempt.is_some(), Vec::from_iter(game.ancestors(app.board.node())));
        page.add(
            "Start".into(),
            if app.board.node() == game.root() { INVERSE } else { DIM },
            Some(game.root()),
        );
        for element in game.movetext() {
            match element {
                Element::Step { node, .. } if is_hidden && !played.contains(&node) => {}
                Element::Step { node, ply, is_mid_line } => page.step(app, node, ply, is_mid_line),
                _ if is_hidden => {}
                Element::Preamble(notes) => page.comment(notes),
                Element::Open => {
                    (page.depth, page.column, page.is_opening) = (page.depth + 1, None, true)
                }
                Element::Close => (page.depth, page.column) = (page.depth - 1, None),
            }
        }
        page
    }

    fn step(&mut self, app: &App, node: NodeId, ply: usize, is_mid_line: bool) {
        let notes = if app.attempt.is_some() { &[] } else { app.game().notes(node) };
        let mark = notes::mark(notes).unwrap_or_default();
        let text = app.game().move_to(node).map_or("Diagram".into(), |mv| {
            with_number(&(app.game().naming().move_text(mv) + mark), ply, is_mid_line)
        });
        let style = if self.depth == 0 { BOLD } else { PLAIN };
        let style = match mark {
            _ if node == app.board.node() => INVERSE.bold(),
            "?" | "??" => style.fg(theme::DANGER),
            "?!" => style.fg(theme::ACCENT),
            "!" | "!!" => style.fg(theme::PICKED),
            _ => style,
        };
        self.add(text, style, Some(node));
        if node == app.board.node() {
            self.current_row = self.rows.len() - 1;
        }
        self.comment(notes);
    }

    fn comment(&mut self, notes: &[Note]) {
        for word in notes::prose(notes).split_whitespace() {
            self.add(word.into(), PLAIN.fg(theme::COMMENT).italic(), None);
        }
    }

    fn add(&mut self, text: String, style: Style, node: Option<NodeId>) {
        let column =
            self.column.filter(|column| column + text.width() <= self.width).unwrap_or_else(|| {
                let depth = self.depth.min(MAX_INDENT);
                let fork = usize::from(std::mem::take(&mut self.is_opening)).min(depth);
                self.rows.push(("│ ".repeat(depth - fork) + &"├ ".repeat(fork), Vec::new()));
                2 * depth
            });
        self.column = Some(column + text.width() + 1);
        if let Some((_, words)) = self.rows.last_mut() {
            words.push(Word { column, text, style, node });
        }
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let (page, height) = (Page::of(app, area.width.into()), usize::from(area.height));
    let last = page.rows.len().saturating_sub(height);
    let usual = page.current_row.saturating_sub(height / 4).min(last);
    let first = usual.saturating_add_signed(app.scroll.get()).min(last);
    // Scrolling on past an end must not have to be undone.
    app.scroll.set(first as isize - usual as isize);
    for ((margin, words), row) in page.rows[first..].iter().zip(area.rows()) {
        canvas.text(row.x, row.y, margin, DIM);
        for Word { column, text, style, node } in words {
            let x = row.x + *column as u16;
            let end = canvas.text_within(x, row.y, row.right().saturating_sub(x), text, *style);
            if let Some(node) = node {
                canvas.clickable(Rect::new(x, row.y, end - x, 1), Target::Node(*node));
            }
        }
    }
}
