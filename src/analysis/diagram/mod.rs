//! The one renderer of positions: any game's board as SVG, with a frame and a caption around it.
//!
//! It uses no ids, classes or style sheets. So any number of diagrams can share a page, and word
//! processors show them as browsers do.

mod board;
mod palette;

use std::fmt;

use unicode_width::UnicodeWidthStr;

use self::board::Board;
pub use self::palette::Palette;
use super::markup::escape;
use crate::pdn::{GameTree, Naming, NodeId};
use crate::position::Position;
use crate::text::wrap;
use crate::types::{Side, Square};

/// The longer side of the board, in the picture's units.
const BOARD_SIZE: f64 = 400.0;
/// The room around the board: for its frame, or for the names of its files and ranks too.
const FRAME_MARGIN: f64 = 2.0;
const LABEL_MARGIN: f64 = 20.0;
const CAPTION_SIZE: f64 = 16.0;
/// So many letters fit under the board, even if they are capitals.
const CAPTION_COLUMNS: usize = 36;
const LINE_HEIGHT: f64 = 22.0;

/// A picture of a position, which prints as an SVG document. It fetches nothing, and can stand in HTML.
///
/// ```
/// use damier::{Diagram, GameType, Palette, Position, Side};
///
/// let position = Position::new(GameType::default());
/// let svg = Diagram::new(&position)
///     .palette(Palette::Print)
///     .bottom(Side::Second)
///     .arrow(&position.parse_move("32-28")?.path())
///     .caption("Smith & Jones")
///     .to_string();
/// assert!(svg.starts_with("<svg") && svg.contains("Smith &amp; Jones"));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    naming: Naming,
    bottom: Side,
    palette: Palette,
    has_square_names: bool,
    highlights: Vec<Square>,
    arrows: Vec<Vec<Square>>,
    caption: String,
    width: u32,
}

impl Diagram {
    /// In colour, with White or else the first player at the bottom, and with the squares' names.
    pub fn new(position: &Position) -> Self {
        Self::named(position.clone(), Naming::usual(position.game_type()))
    }

    /// The position at a node, with the colours and the squares' names of the game's own file.
    pub fn of_node(game: &GameTree, node: NodeId) -> Self {
        Self::named(game.position(node), game.naming())
    }

    fn named(position: Position, naming: Naming) -> Self {
        Self {
            position,
            naming,
            bottom: naming.white(),
            palette: Palette::Colour,
            has_square_names: true,
            highlights: Vec::new(),
            arrows: Vec::new(),
            caption: String::new(),
            width: 400,
        }
    }

    /// The board as this side sees it.
    pub fn bottom(self, bottom: Side) -> Self {
        Self { bottom, ..self }
    }

    /// In colour, or in black and white.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// With or without the squares' numbers, or the letters and digits along the edges.
    pub fn square_names(self, has_square_names: bool) -> Self {
        Self { has_square_names, ..self }
    }

    /// Also tints these squares, such as the [`path`](crate::Move::path) of the last move.
    pub fn highlight(mut self, squares: &[Square]) -> Self {
        self.highlights.extend(squares);
        self
    }

    /// Also draws an arrow through these squares, or a ring on a single one.
    pub fn arrow(mut self, path: &[Square]) -> Self {
        self.arrows.push(path.to_vec());
        self
    }

    /// With any text under the board. Its lines stay, and long ones are wrapped.
    pub fn caption(self, text: &str) -> Self {
        Self { caption: text.into(), ..self }
    }

    /// So many pixels wide, where 400 is usual. The picture can be scaled to any size.
    pub fn width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// The lines under the board. Rock-paper-scissors has no board, so it has its score here.
    fn text_lines(&self) -> Vec<String> {
        let has_board = self.naming.game.files() > 0;
        let score = if has_board { String::new() } else { self.position.to_string() };
        let lines = score.lines().chain(self.caption.lines());
        lines.flat_map(|line| wrap(line.split_whitespace(), CAPTION_COLUMNS)).collect()
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (board, lines) = (Board::new(self), self.text_lines());
        let margin = if board.has_edge_labels() { LABEL_MARGIN } else { FRAME_MARGIN };
        let (board_width, board_height) = board.size();
        let (width, text_top) = (BOARD_SIZE + 2.0 * margin, board_height + 2.0 * margin);
        let text_height =
            if lines.is_empty() { 0.0 } else { lines.len() as f64 * LINE_HEIGHT + 8.0 };
        let height = text_top + text_height;

        let (pixels, pixels_down) = (self.width, f64::from(self.width) * height / width);
        let description = format!("{} {}", self.naming.game, self.naming.fen_text(&self.position));
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height:.0}\" \
             width=\"{pixels}\" height=\"{pixels_down:.0}\" font-family=\"Helvetica, Arial, sans-serif\" \
             role=\"img\" aria-label=\"{}\">",
            escape(description.trim_end()),
        )?;
        if !self.caption.is_empty() {
            writeln!(out, "<title>{}</title>", escape(&self.caption))?;
        }
        writeln!(out, "<rect width=\"{width}\" height=\"{height:.0}\" fill=\"#fff\"/>")?;
        board.draw(out, ((width - board_width) / 2.0, margin))?;
        for (number, line) in (1..).zip(&lines) {
            let (x, y) = (width / 2.0, text_top + f64::from(number) * LINE_HEIGHT);
            // One long word cannot be wrapped, so it is set smaller.
            let size = CAPTION_SIZE * (CAPTION_COLUMNS as f64 / line.width() as f64).min(1.0);
            writeln!(
                out,
                "<text x=\"{x}\" y=\"{y:.0}\" font-size=\"{size:.1}\" text-anchor=\"middle\">{}</text>",
                escape(line),
            )?;
        }
        writeln!(out, "</svg>")
    }
}
