//! What a record calls its sides, squares and moves, which need not be what its game usually does.

use crate::Error;
use crate::games::draughts::notation::Layout;
use crate::games::draughts::{Colour, Draughts};
use crate::position::{GameType, Move, Position};
use crate::types::{Evaluation, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naming {
    pub game: GameType,
    /// Only draughts has one.
    pub(super) layout: Option<Layout>,
}

impl Naming {
    pub fn usual(game: GameType) -> Self {
        Self { game, layout: game.variant().map(|variant| variant.layout()) }
    }

    pub fn white(self) -> Side {
        self.layout.map_or(self.game.white(), |layout| layout.side(Colour::White))
    }

    pub fn side_name(self, side: Side) -> &'static str {
        self.layout.map_or(self.game.side_name(side), |layout| layout.colour(side).name())
    }

    /// What a position is worth to `side`, in words that say who is ahead.
    pub fn lead(self, side: Side, evaluation: Evaluation) -> String {
        let leader = self.side_name(if evaluation.score() < 0 { !side } else { side });
        match evaluation {
            Evaluation::Score(0) => "Level".into(),
            Evaluation::Score(score) => format!("{leader} {}", Evaluation::Score(score.abs())),
            Evaluation::WinIn(0) | Evaluation::LossIn(0) => format!("{leader} has won"),
            Evaluation::WinIn(plies) | Evaluation::LossIn(plies) => {
                format!("{leader} wins in {}", plies.div_ceil(2))
            }
            Evaluation::TableWin(_) | Evaluation::TableLoss(_) => format!("{leader} wins"),
        }
    }

    pub fn is_numbered(self) -> bool {
        self.layout.is_some_and(|layout| !layout.is_algebraic)
    }

    pub fn square_name(self, square: Square) -> String {
        let on_board = self.game.variant().and_then(|variant| variant.bit_index(square));
        let label = self.layout.zip(on_board).map(|(layout, at)| layout.label(at));
        label.map_or_else(|| square.to_string(), |label| label.to_string())
    }

    pub fn square_named(self, name: &str) -> Option<Square> {
        self.game.squares().find(|&square| self.square_name(square).eq_ignore_ascii_case(name))
    }

    pub fn move_text(self, mv: Move) -> String {
        mv.text_in(self.layout)
    }

    /// The legal moves that `text` may mean: one, or several if it is an ambiguous capture.
    pub fn moves_named(self, position: &Position, text: &str) -> Result<Vec<Move>, Error> {
        let Some((layout, (game, record))) = self.layout.zip(position.board::<Draughts>()) else {
            return Ok(vec![position.parse_move(text)?]);
        };
        let (variant, before) = (game.0, record.position());
        let moves = variant.meanings(layout, before, &variant.read_move(text)?, &text)?;
        Ok(moves.into_iter().map(|mv| Move::draughts(variant, before, mv)).collect())
    }

    /// Moves with their numbers, after `ply` plies. A line of text may break between any two.
    pub fn numbered(self, ply: usize, moves: &[Move]) -> Vec<String> {
        let word = |(index, &mv)| with_number(&self.move_text(mv), ply + index, index > 0);
        moves.iter().enumerate().map(word).collect()
    }

    pub fn fen_text(self, position: &Position) -> String {
        match self.layout.zip(position.board::<Draughts>()) {
            Some((layout, (_, record))) => layout.write_fen(record.position()),
            None => position.fen().unwrap_or_default(),
        }
    }
}

/// A move that follows `ply` plies. A reply needs its number only where it is not `mid_line`.
pub fn with_number(text: &str, ply: usize, is_mid_line: bool) -> String {
    match (ply % 2, is_mid_line) {
        (0, _) => format!("{}. {text}", ply / 2 + 1),
        (_, false) => format!("{}... {text}", ply / 2 + 1),
        (_, true) => text.into(),
    }
}
