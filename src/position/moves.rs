//! A legal move of any game.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::games::draughts::notation::Layout;
use crate::games::draughts::{Variant, wide};
use crate::games::rps::{Sent, Throw};
use crate::types::Square;

/// A move that a [`Position`](crate::Position) has listed or read. It prints in its game's notation.
/// Two moves are equal if they do the same, in whichever position.
///
/// ```
/// use damier::{GameType, Position, Square};
///
/// let game = GameType::default();
/// let mv = Position::from_fen(game, "W:W28:B13,23")?.legal_moves()[0];
/// let names = |squares: Vec<Square>| Vec::from_iter(squares.iter().map(|&at| game.square_name(at)));
/// assert_eq!(mv.to_string(), "28x8");
/// assert_eq!(names(mv.path()), ["28", "19", "8"]);
/// assert_eq!(names(mv.captures()), ["13", "23"]);
/// assert_eq!(mv.huffed(), None);
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(MoveKind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MoveKind {
    Draughts(DraughtsMove),
    /// Fills one empty square, or two.
    Placement(Square, Option<Square>),
    Throw(Sent),
}

/// It keeps its position, so that its path and its name are worked out only if they are asked for.
#[derive(Clone, Copy, Eq)]
struct DraughtsMove {
    variant: &'static Variant,
    before: wide::Position,
    mv: wide::Move,
}

impl PartialEq for DraughtsMove {
    fn eq(&self, other: &Self) -> bool {
        self.mv == other.mv && self.variant == other.variant
    }
}

impl Hash for DraughtsMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mv.hash(state);
    }
}

impl Move {
    /// Where a piece starts and each square that it lands on, or the squares that a mark or a domino
    /// fills. A throw has none, nor has the huff of a last piece.
    pub fn path(self) -> Vec<Square> {
        match self.0 {
            MoveKind::Draughts(DraughtsMove { variant, before, mv }) if !mv.is_lone_huff() => {
                variant.path(&before, mv).into_iter().map(|at| variant.on_board(at)).collect()
            }
            MoveKind::Placement(first, second) => [first].into_iter().chain(second).collect(),
            MoveKind::Draughts(_) | MoveKind::Throw(_) => Vec::new(),
        }
    }

    /// The pieces that it jumps and takes, in no promised order.
    pub fn captures(self) -> Vec<Square> {
        let MoveKind::Draughts(DraughtsMove { variant, mv, .. }) = self.0 else {
            return Vec::new();
        };
        mv.captured().squares().map(|at| variant.on_board(at)).collect()
    }

    /// In `polish`, the piece that is removed first, because it shirked a capture.
    pub fn huffed(self) -> Option<Square> {
        let MoveKind::Draughts(DraughtsMove { variant, mv, .. }) = self.0 else { return None };
        mv.huffed().map(|at| variant.on_board(at))
    }

    /// Stands for the first player's move while the second chooses, where both move at once.
    pub const HIDDEN: Self = Self::sent(Sent::Hidden);

    /// `mv` must be legal in `before`.
    pub(crate) fn draughts(
        variant: &'static Variant,
        before: &wide::Position,
        mv: wide::Move,
    ) -> Self {
        Self(MoveKind::Draughts(DraughtsMove { variant, before: *before, mv }))
    }

    /// As it prints, but with the names that a layout gives to the squares of draughts.
    pub(crate) fn text_in(self, layout: Option<Layout>) -> String {
        match (self.0, layout) {
            (MoveKind::Draughts(DraughtsMove { variant, before, mv }), Some(layout)) => {
                variant.write_move_in(layout, &before, mv)
            }
            _ => self.to_string(),
        }
    }

    pub(super) fn placement(first: Square, second: Option<Square>) -> Self {
        Self(MoveKind::Placement(first, second))
    }

    pub(crate) const fn sent(throw: Sent) -> Self {
        Self(MoveKind::Throw(throw))
    }

    pub(super) fn as_sent(self) -> Option<Sent> {
        if let MoveKind::Throw(sent) = self.0 { Some(sent) } else { None }
    }

    /// The throw, unless it is hidden or this is another game.
    pub fn throw(self) -> Option<Throw> {
        if let Sent::Open(throw) = self.as_sent()? { Some(throw) } else { None }
    }
}

impl From<Throw> for Move {
    fn from(throw: Throw) -> Self {
        Self::sent(Sent::Open(throw))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match self.0 {
            MoveKind::Draughts(DraughtsMove { variant, before, mv }) => {
                variant.write_move(&before, mv)
            }
            MoveKind::Placement(first, None) => first.to_string(),
            MoveKind::Placement(first, Some(second)) => format!("{first}{second}"),
            MoveKind::Throw(sent) => sent.to_string(),
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
