//! What there is to draw of a board, whether it is played on or set up.

use std::collections::HashMap;

use crate::{Board, GameType, Highlight, Move, Naming, Piece, PositionEditor, Side, Square};

pub struct Scene {
    pub game: GameType,
    pub naming: Naming,
    pub pieces: HashMap<Square, Piece>,
    /// For half a domino, its owner and its other half.
    pub dominoes: HashMap<Square, (Side, Square)>,
    /// An earlier one hides a later one.
    pub highlights: Vec<(Square, Highlight)>,
    pub shows_cursor: bool,
}

impl Scene {
    /// `preview` is the capture that is selected in a menu of captures.
    pub fn of(board: &Board, preview: Option<Move>, may_move: bool) -> Self {
        let (naming, picker) = (board.naming(), board.picker());
        let pieces: HashMap<_, _> = board.position().pieces().collect();
        let domino = |&square| Some((square, picker.domino_at(square)?));
        Self {
            game: naming.game,
            naming,
            dominoes: pieces.keys().filter_map(domino).collect(),
            pieces,
            highlights: picker.highlights(preview, may_move),
            shows_cursor: preview.is_none(),
        }
    }

    pub fn of_editor(editor: &PositionEditor, naming: Naming) -> Self {
        Self {
            game: naming.game,
            naming,
            pieces: editor.pieces().collect(),
            dominoes: HashMap::new(),
            highlights: Vec::new(),
            shows_cursor: true,
        }
    }
}
