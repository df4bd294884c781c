//! What a person does to make a move, on a board of either kind.

use damier::{Board, BoardError, LiveGame, Pick, Square};
use serde::Deserialize;

use crate::Result;
use crate::view::square_at;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    Click(usize),
    Grab(usize),
    Drop(usize, usize),
    /// A move or a square, as the record names it.
    Type(String),
    /// A move as the protocol writes it.
    Choose(String),
    Cancel,
}

/// `Board` and `LiveGame` have these same methods.
pub trait Pickable {
    fn board(&self) -> &Board;
    fn pick(&mut self, square: Square) -> std::result::Result<Pick, BoardError>;
    fn enter(&mut self, text: &str) -> std::result::Result<Pick, BoardError>;
    fn cancel_pick(&mut self);
}

impl Pickable for Board {
    fn board(&self) -> &Board {
        self
    }

    fn pick(&mut self, square: Square) -> std::result::Result<Pick, BoardError> {
        self.pick(square)
    }

    fn enter(&mut self, text: &str) -> std::result::Result<Pick, BoardError> {
        self.enter(text)
    }

    fn cancel_pick(&mut self) {
        self.cancel_pick();
    }
}

impl Pickable for LiveGame {
    fn board(&self) -> &Board {
        self.board()
    }

    fn pick(&mut self, square: Square) -> std::result::Result<Pick, BoardError> {
        self.pick(square)
    }

    fn enter(&mut self, text: &str) -> std::result::Result<Pick, BoardError> {
        self.enter(text)
    }

    fn cancel_pick(&mut self) {
        self.cancel_pick();
    }
}

impl Gesture {
    pub fn apply(self, target: &mut dyn Pickable) -> Result<Pick> {
        let game = target.board().naming().game;
        Ok(match self {
            Self::Click(square) => target.pick(square_at(game, square)?)?,
            Self::Grab(square) => grab(target, square_at(game, square)?)?,
            Self::Drop(from, to) => {
                let (grabbed, to) = (grab(target, square_at(game, from)?)?, square_at(game, to)?);
                // A drop on another piece must not pick that one up.
                let is_empty = target.board().position().piece_at(to).is_none();
                if is_empty { target.pick(to)? } else { grabbed }
            }
            Self::Type(text) => target.enter(text.trim())?,
            Self::Choose(text) => Pick::Move(target.board().position().parse_move(&text)?),
            Self::Cancel => {
                target.cancel_pick();
                Pick::Pending
            }
        })
    }
}

/// Picks a piece, which a second click would put down again.
fn grab(target: &mut dyn Pickable, square: Square) -> Result<Pick> {
    if !target.board().picker().picked().contains(&square) {
        target.pick(square)?;
    }
    Ok(Pick::Pending)
}
