//! Setting up a position.

use damier::{GameType, Naming, Position, PositionEditor, Side};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::record::Place;
use crate::view::{Layout, letter, letters, square_at};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Open(Place),
    /// A square, and a piece by its place in the palette.
    Toggle(usize, usize),
    /// Drags a piece to another square, or off the board.
    Shift(usize, Option<usize>),
    Clear,
    Mover(usize),
}

#[derive(Serialize)]
pub struct EditorView {
    layout: Layout,
    pieces: String,
    palette: String,
    sides: [&'static str; 2],
    mover: usize,
    game: String,
    /// The position, or else what is wrong with it.
    fen: Option<String>,
    fault: Option<String>,
}

pub struct Editor {
    game: GameType,
    pieces: PositionEditor,
}

impl Editor {
    pub fn new(position: &Position) -> Self {
        Self { game: position.game_type(), pieces: PositionEditor::new(position) }
    }

    pub fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Open(place) => *self = Self::new(&place.position()?),
            Action::Toggle(square, piece) => {
                let piece = *self.pieces.palette().get(piece).ok_or("there is no such piece")?;
                self.pieces.toggle(square_at(self.game, square)?, piece);
            }
            Action::Shift(from, to) => {
                let from = square_at(self.game, from)?;
                let to = to.map(|to| square_at(self.game, to)).transpose()?;
                let Some(piece) = self.pieces.piece_at(from) else { return Ok(()) };
                self.pieces.toggle(from, piece);
                if let Some(to) = to.filter(|&to| self.pieces.piece_at(to) != Some(piece)) {
                    self.pieces.toggle(to, piece);
                }
            }
            Action::Clear => self.pieces.clear(),
            Action::Mover(side) => self.pieces.mover = Side::BOTH[side % 2],
        }
        Ok(())
    }

    pub fn view(&self) -> EditorView {
        let (naming, position) = (Naming::usual(self.game), self.pieces.position());
        EditorView {
            layout: Layout::of(naming),
            pieces: letters(naming, |square| self.pieces.piece_at(square)),
            palette: self.pieces.palette().into_iter().map(|it| letter(naming, it)).collect(),
            sides: Side::BOTH.map(|side| naming.side_name(side)),
            mover: self.pieces.mover.index(),
            game: self.game.to_string(),
            fen: position.as_ref().ok().and_then(Position::fen),
            fault: position.err().map(|error| error.to_string()),
        }
    }
}
