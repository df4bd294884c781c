//! Draws the board of a diagram: its squares and their names, the pieces, and the arrows.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Formatter};

use super::palette::Colours;
use super::{BOARD_SIZE, Diagram};
use crate::position::GameType;
use crate::types::{Piece, Square};

/// The side of a square, before the board is scaled to [`BOARD_SIZE`].
const CELL: i32 = 40;
const HALF_CELL: i32 = CELL / 2;
const ARROW_WIDTH: f64 = 5.0;
const ARROW_HEAD: f64 = 15.0;

pub struct Board<'a> {
    diagram: &'a Diagram,
    game: GameType,
    colours: Colours,
    /// The picture's units in one of the board's.
    scale: f64,
}

impl<'a> Board<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let game = diagram.naming.game;
        let cells = i32::from(game.files().max(game.ranks()).max(1));
        let scale = BOARD_SIZE / f64::from(CELL * cells);
        Self { diagram, game, colours: diagram.palette.colours(), scale }
    }

    /// The width and the height, in the picture's units.
    pub fn size(&self) -> (f64, f64) {
        let length = |cells: u8| f64::from(CELL * i32::from(cells)) * self.scale;
        (length(self.game.files()), length(self.game.ranks()))
    }

    /// Whether files and ranks are named beside the board. Numbers stand in the squares instead.
    pub fn has_edge_labels(&self) -> bool {
        self.diagram.has_square_names && !self.diagram.naming.is_numbered()
    }

    /// Draws it with its top left corner at a point of the picture.
    pub fn draw(&self, out: &mut Formatter, (left, top): (f64, f64)) -> fmt::Result {
        if self.game.files() == 0 {
            return Ok(());
        }
        writeln!(out, "<g transform=\"translate({left:.1} {top}) scale({:.4})\">", self.scale)?;
        self.squares(out)?;
        self.pieces(out)?;
        if self.has_edge_labels() {
            self.edge_labels(out)?;
        } else if self.diagram.has_square_names {
            self.square_numbers(out)?;
        }
        self.diagram.arrows.iter().try_for_each(|path| self.arrow(out, path))?;
        writeln!(out, "</g>")
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (file, rank) = (i32::from(square.file), i32::from(square.rank));
        if self.diagram.bottom == self.game.white() {
            (CELL * file, CELL * (i32::from(self.game.ranks()) - 1 - rank))
        } else {
            (CELL * (i32::from(self.game.files()) - 1 - file), CELL * rank)
        }
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + HALF_CELL, y + HALF_CELL)
    }

    /// The path around some squares.
    fn outline(&self, squares: impl Iterator<Item = Square>) -> String {
        let corners = squares.map(|square| self.corner(square));
        corners.map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect()
    }

    fn squares(&self, out: &mut Formatter) -> fmt::Result {
        let Colours { light_square, dark_square, highlight, ink, .. } = self.colours;
        let (files, ranks) = (i32::from(self.game.files()), i32::from(self.game.ranks()));
        let area = format!("width=\"{}\" height=\"{}\"", CELL * files, CELL * ranks);
        let playable = self.outline(self.game.squares());
        let is_chequered = (self.game.squares().count() as i32) < files * ranks;
        writeln!(out, "<rect {area} fill=\"{light_square}\"/>")?;
        if is_chequered {
            writeln!(out, "<path d=\"{playable}\" fill=\"{dark_square}\"/>")?;
        }
        let tinted =
            self.outline(self.game.squares().filter(|it| self.diagram.highlights.contains(it)));
        if !tinted.is_empty() {
            writeln!(out, "<path d=\"{tinted}\" fill=\"{highlight}\"/>")?;
        }
        let line = |width: f64| {
            format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"{:.2}\"", width / self.scale)
        };
        if !is_chequered {
            writeln!(out, "<path d=\"{playable}\" {}/>", line(0.7))?;
        }
        writeln!(out, "<rect {area} {}/>", line(2.0))
    }

    fn pieces(&self, out: &mut Formatter) -> fmt::Result {
        let under_dominoes = self.dominoes(out)?;
        let Colours { ink, marks, highlight, .. } = self.colours;
        // A piece stands a little aside from its square's number.
        let clearance =
            if self.diagram.has_square_names && !self.has_edge_labels() { 2 } else { 0 };
        for (square, piece) in self.diagram.position.pieces() {
            let (x, y) = self.centre(square);
            match piece {
                Piece::Man(side) | Piece::King(side) => {
                    let (x, y) = (x + clearance, y + clearance);
                    let is_white = side == self.diagram.naming.white();
                    let fill = if is_white { "#fff" } else { ink };
                    writeln!(
                        out,
                        "<circle cx=\"{x}\" cy=\"{y}\" r=\"14\" fill=\"{fill}\" stroke=\"{ink}\" stroke-width=\"1.4\"/>"
                    )?;
                    if piece == Piece::King(side) {
                        let fill = self.colours.crowns[usize::from(!is_white)];
                        writeln!(
                            out,
                            "<path d=\"M{x} {y}m-8 6l-1.5-12 5.5 4.5 4-7 4 7 5.5-4.5-1.5 12z\" fill=\"{fill}\"/>"
                        )?;
                    }
                }
                Piece::Mark(side) => {
                    let shape =
                        ["m-11-11l22 22m0-22l-22 22", "m-12 0a12 12 0 0 0 24 0a12 12 0 0 0-24 0"];
                    writeln!(
                        out,
                        "<path d=\"M{x} {y}{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"4\" stroke-linecap=\"round\"/>",
                        shape[side.index()],
                        marks[side.index()],
                    )?;
                }
                Piece::Covered if under_dominoes.contains(&square) => {}
                Piece::Covered => {
                    let cell = self.outline([square].into_iter());
                    writeln!(
                        out,
                        "<path d=\"{cell}\" fill=\"{ink}\" stroke=\"{highlight}\" stroke-width=\"0.5\"/>"
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Draws the dominoes that the position's history has laid, and gives the squares under them.
    fn dominoes(&self, out: &mut Formatter) -> Result<HashSet<Square>, fmt::Error> {
        const GAP: i32 = 4;
        let position = &self.diagram.position;
        let (mut covered, mut mover) = (HashSet::new(), position.side_to_move());
        for mv in position.history().rev() {
            mover = !mover;
            let [one, other] = mv.path()[..] else { break };
            if position.piece_at(one) != Some(Piece::Covered) {
                break;
            }
            covered.extend([one, other]);
            let ((x1, y1), (x2, y2)) = (self.corner(one), self.corner(other));
            let (x, y) = (x1.min(x2) + GAP, y1.min(y2) + GAP);
            let (width, height) =
                ((x1 - x2).abs() + CELL - 2 * GAP, (y1 - y2).abs() + CELL - 2 * GAP);
            writeln!(
                out,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{}\" stroke=\"{}\"/>",
                self.colours.dominoes[mover.index()],
                self.colours.ink,
            )?;
        }
        Ok(covered)
    }

    fn square_numbers(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "<g font-size=\"9.5\" fill=\"{}\">", self.colours.square_number)?;
        for square in self.game.squares() {
            let ((x, y), name) = (self.corner(square), self.diagram.naming.square_name(square));
            write!(out, "<text x=\"{}\" y=\"{}.4\">{name}</text>", x + 1, y + 8)?;
        }
        writeln!(out, "</g>")
    }

    /// Letters below and digits on the left. They are cut from the squares' names, which a file may
    /// count from any corner.
    fn edge_labels(&self, out: &mut Formatter) -> fmt::Result {
        let (mut letters, mut digits) = (BTreeMap::new(), BTreeMap::new());
        for square in self.game.squares() {
            let ((x, y), name) = (self.centre(square), self.diagram.naming.square_name(square));
            letters.insert(x, name.replace(|sign: char| sign.is_ascii_digit(), ""));
            digits.insert(y, name.replace(|sign: char| !sign.is_ascii_digit(), ""));
        }
        // The labels have one size in the picture, whatever the size of the squares.
        let size = 13.0 / self.scale;
        let below = f64::from(CELL * i32::from(self.game.ranks())) + 1.15 * size;
        writeln!(out, "<g font-size=\"{size:.1}\" text-anchor=\"middle\">")?;
        for (x, letter) in letters {
            write!(out, "<text x=\"{x}\" y=\"{below:.1}\">{letter}</text>")?;
        }
        for (y, digit) in digits {
            let (x, y) = (-0.8 * size, f64::from(y) + 0.35 * size);
            write!(out, "<text x=\"{x:.1}\" y=\"{y:.1}\">{digit}</text>")?;
        }
        writeln!(out, "</g>")
    }

    /// An arrow has a white edge, so that it shows on pieces of either colour.
    fn arrow(&self, out: &mut Formatter, path: &[Square]) -> fmt::Result {
        let centres = path.iter().map(|&square| self.centre(square));
        let mut points = Vec::from_iter(centres.map(|(x, y)| (f64::from(x), f64::from(y))));
        points.dedup();
        let (shaft, head) = match points[..] {
            [] => return Ok(()),
            [(x, y)] => {
                (format!("M{x} {y}m-17 0a17 17 0 0 0 34 0a17 17 0 0 0-34 0"), String::new())
            }
            [.., (from_x, from_y), (x, y)] => {
                // The shaft ends where the head begins, and the head's tip is at the square's centre.
                let length = ((x - from_x).powi(2) + (y - from_y).powi(2)).sqrt();
                let (dx, dy) =
                    ((x - from_x) * ARROW_HEAD / length, (y - from_y) * ARROW_HEAD / length);
                points.pop();
                points.push((x - dx, y - dy));
                let (base_x, base_y) = (x - dx, y - dy);
                let wings = [0.5, -0.5].map(|side| (base_x + side * dy, base_y - side * dx));
                (polyline(&points), polyline(&[(x, y), wings[0], wings[1]]) + "z")
            }
        };
        for (colour, edge) in [("#fff", 2.0), (self.colours.arrow, 0.0)] {
            writeln!(
                out,
                "<g stroke=\"{colour}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
                 <path d=\"{shaft}\" fill=\"none\" stroke-width=\"{}\"/>\
                 <path d=\"{head}\" fill=\"{colour}\" stroke-width=\"{}\"/></g>",
                ARROW_WIDTH + edge,
                1.0 + edge,
            )?;
        }
        Ok(())
    }
}

fn polyline(points: &[(f64, f64)]) -> String {
    let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")));
    format!("M{}", points.join("L"))
}
