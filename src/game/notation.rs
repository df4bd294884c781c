//! A game's positions and moves as text. The search never sees this.

use super::Game;

/// Why some text is not a position or a move. Each message names the offending word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("bad FEN: {0}")]
    BadFen(String),
    #[error("illegal move {text}: {reason}")]
    IllegalMove { text: String, reason: String },
    #[error("ambiguous move {text}: it could be {}", candidates.join(" or "))]
    AmbiguousMove { text: String, candidates: Vec<String> },
}

pub trait Notation: Game {
    fn parse_position(&self, fen: &str) -> Result<Self::Position, NotationError>;

    fn write_position(&self, position: &Self::Position) -> String;

    /// The legal move that `text` names.
    fn parse_move(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Result<Self::Move, NotationError>;

    fn write_move(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// The board in plain text with its squares' names, marking the move that led to it.
    /// No line has a trailing blank.
    fn diagram(&self, position: &Self::Position, last_move: Option<Self::Move>) -> String;
}
