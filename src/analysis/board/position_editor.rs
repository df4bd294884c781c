//! Setting up a position piece by piece.

use std::collections::BTreeMap;

use crate::Error;
use crate::position::{Family, GameType, Position};
use crate::types::{Piece, Side, Square};

/// Pieces on a board, which need not be a legal position yet.
///
/// ```
/// use damier::{GameType, Piece, Position, PositionEditor, Side};
///
/// let game = GameType::default();
/// let square = |name| game.square_named(name).expect("the board has 50 squares");
/// let mut editor = PositionEditor::new(&Position::new(game));
/// editor.clear();
/// editor.toggle(square("3"), Piece::Man(Side::First));
/// assert!(editor.position().is_err(), "a man cannot stand where it is crowned");
/// editor.toggle(square("3"), Piece::King(Side::First));
/// editor.mover = Side::Second;
/// assert_eq!(editor.position()?.fen().as_deref(), Some("B:WK3:B"));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionEditor {
    /// The side to move.
    pub mover: Side,
    game: GameType,
    pieces: BTreeMap<Square, Piece>,
}

impl PositionEditor {
    /// Starts with a position's pieces and mover.
    pub fn new(position: &Position) -> Self {
        let (mover, game) = (position.side_to_move(), position.game_type());
        Self { mover, game, pieces: position.pieces().collect() }
    }

    /// Starts afresh with another position.
    pub fn set_position(&mut self, position: &Position) {
        *self = Self::new(position);
    }

    /// The pieces of this game, White's first.
    pub fn palette(&self) -> Vec<Piece> {
        let sides = [self.game.white(), !self.game.white()];
        match self.game.family() {
            Family::Draughts(_) => sides.map(|side| [Piece::Man(side), Piece::King(side)]).concat(),
            Family::Mnk(..) | Family::Gomoku(_) => sides.map(Piece::Mark).into(),
            Family::Domineering(_) => vec![Piece::Covered],
            Family::Rps(_) => Vec::new(),
        }
    }

    /// Puts a piece on a square, or takes it off if it is there. A light square stays empty.
    pub fn toggle(&mut self, square: Square, piece: Piece) {
        if self.game.is_playable(square) && self.pieces.insert(square, piece) == Some(piece) {
            self.pieces.remove(&square);
        }
    }

    /// Takes all pieces off.
    pub fn clear(&mut self) {
        self.pieces.clear();
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces.get(&square).copied()
    }

    /// Every piece with its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.pieces.iter().map(|(&square, &piece)| (square, piece))
    }

    /// The position, or why this is none.
    pub fn position(&self) -> Result<Position, Error> {
        Position::from_pieces(self.game, self.mover, &Vec::from_iter(self.pieces()))
    }
}
