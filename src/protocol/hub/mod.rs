//! Hub, version 2: the protocol of Scan and of most draughts GUIs.

mod dialect;
mod line;
mod squares;

pub use dialect::{Dialect, MoveNumbers};
pub use line::Line;
pub use squares::{Colour, Piece, SquareMove, Squares};
