pub use crate::error::{FenFault, MoveFault, SizeFault};
pub use crate::position::{Ending, GameType, Move, Position};
pub use crate::types::{Evaluation, GameResult, Piece, Side, Square};
