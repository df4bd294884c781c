pub use crate::assets::Asset;
pub use crate::error::{FenFault, MoveFault, SizeFault};
pub use crate::games::draughts::book::BookResults;
pub use crate::games::draughts::endgame::TableValue;
pub use crate::games::rps::{Tally, Throw};
pub use crate::position::{Checkpoint, Ending, GameKind, GameType, Move, Position};
pub use crate::types::{Evaluation, GameResult, Piece, Side, Square, UnknownSquare};
