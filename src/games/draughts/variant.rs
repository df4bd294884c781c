//! The ways in which one game of draughts can differ from another.

use std::hash::{Hash, Hasher};

use super::board::{self, Board, Lines, SquareIndex};
use super::{Bitboard, Colour, Position, Word};
use crate::types::Side;

/// The rules and customs of one game of draughts.
#[derive(Debug)]
pub struct Variant {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub board: Board,
    /// How many rows each side's men fill at the start.
    pub home_rows: u8,
    /// How many rows behind those start empty.
    pub empty_rows: u8,
    pub goal: Goal,

    /// On a full board they must.
    pub flying_kings: bool,
    pub men_capture_backward: bool,
    pub men_capture_kings: bool,
    /// Captures run along rows and columns: on the dark squares, as well as along diagonals.
    pub orthogonal_captures: bool,
    pub priority: Priority,
    /// Each victim leaves a wide board as it is jumped. A king may still not turn straight back.
    pub lifts_at_once: bool,
    /// A man that reaches the far row in mid-capture goes on as a king.
    pub crowns_in_passing: bool,
    /// A king whose last victim is a king stops right behind it.
    pub halts_behind_king: bool,
    /// A side that has a man may not make a fourth quiet move in a row with one king.
    pub limits_king_moves: bool,
    /// Captures are optional, but a piece that shirks one may be removed.
    pub huffing: bool,
    pub draws: Draws,

    /// The colour of [`Side::First`].
    pub first: Colour,
    /// The bottom left corner is a light square.
    pub mirrored: bool,
    pub numbering: Numbering,
    pub pdn: PdnStyle,
}

/// What wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Leaving the opponent without a move.
    LastMove,
    /// Having no move.
    NoMove,
    /// Crowning a man, or leaving the opponent without a move.
    FirstKing,
}

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Free,
    MostPieces,
    /// Any capture by a king before any by a man.
    KingCaptures,
    MostPiecesThenKings,
    /// Most pieces; then with a king; then most kings; then kings met earliest.
    Italian,
    /// Highest value, a king being just under two men; then with a king.
    Frisian,
}

/// The draws that a variant knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draws {
    /// Which occurrence of a position draws.
    pub repetitions: Option<u8>,
    /// How many plies in a row of quiet king moves draw.
    pub king_plies: Option<u16>,
    pub endings: EndingLimits,
    /// One piece against one is a draw at once, on a wide board.
    pub one_piece_each: bool,
}

/// Whose rules limit the length of endings in which both sides have a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingLimits {
    Unlimited,
    International,
    Frisian,
    Russian,
    Pool,
    /// These also confine the count of king moves to small endings.
    Portuguese,
}

/// How squares are named, as White sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    FromTopLeft,
    FromBottomRight,
    /// `a1` to `h8`. Numbers, where they are read, count from the top left.
    Algebraic,
}

/// How PDN files write a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PdnStyle {
    /// The number that starts the `GameType` tag, if there is one.
    pub game_type: Option<u8>,
    /// Results are `2-0`, `1-1` and `0-2`, not `1-0`, `1/2-1/2` and `0-1`.
    pub two_point_results: bool,
    pub capture_sign: char,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Variant {
    /// The variant with this name or alias, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|variant| {
            let mut names = variant.aliases.iter().chain([&variant.name]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    pub fn start<W: Word>(&self) -> Position<W> {
        let rows = self.board.geometry().rows(self.empty_rows, self.empty_rows + self.home_rows);
        let top = Bitboard(rows).cast();
        Position::new(Side::First, [self.board.turn(top), top], Bitboard::EMPTY)
    }

    pub fn colour(&self, side: Side) -> Colour {
        if side == Side::First { self.first } else { !self.first }
    }

    pub fn side(&self, colour: Colour) -> Side {
        if colour == self.first { Side::First } else { Side::Second }
    }

    #[inline(always)]
    pub fn empty<W: Word>(&self, position: &Position<W>) -> Bitboard<W> {
        self.board.squares() ^ position.occupied()
    }

    /// The lines along which pieces capture.
    #[inline(always)]
    pub fn capture_lines<W: Word>(&self) -> Lines {
        Lines { orthogonal: self.orthogonal_captures, ..self.board.lines::<W>() }
    }

    /// Where a king on `from` can go by a quiet move.
    #[inline(always)]
    pub fn king_reach<W: Word>(&self, from: SquareIndex, empty: Bitboard<W>) -> Bitboard<W> {
        if self.flying_kings {
            self.board.lines::<W>().union(
                #[inline(always)]
                |direction| board::slide(from, direction, empty),
            )
        } else {
            board::neighbours(Bitboard::of(from)) & empty
        }
    }
}
