//! What a record calls its sides, squares and moves, which need not be what its game usually does.

use crate::Error;
use crate::games::draughts::Colour;
use crate::games::draughts::notation::Layout;
use crate::games::draughts::wide::Draughts;
use crate::position::{GameType, Move, Position};
use crate::types::{Evaluation, Side, Square};

/// What a record calls its sides, squares and moves. A file's `GameType` tag may number the squares
/// in another way than the game usually does, or let the other colour start.
///
/// ```
/// use damier::{PdnReader, Side};
///
/// let game = PdnReader::of_text("[GameType \"21,W,8,8,A0,0\"] 1. c3-d4").next().expect("a game")?;
/// let (naming, (_, mv)) = (game.naming(), game.main_line().next().expect("a move"));
/// assert_eq!((naming.move_text(mv), mv.to_string()), ("c3-d4".into(), "11-15".into()));
/// assert_eq!(naming.side_name(Side::First), "White");
/// # Ok::<(), damier::PdnError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naming {
    /// Whose rules apply.
    pub game: GameType,
    /// Only draughts has one.
    pub(super) layout: Option<Layout>,
}

impl Naming {
    /// The names that the game itself has.
    pub fn usual(game: GameType) -> Self {
        Self { game, layout: game.variant().map(|variant| variant.layout()) }
    }

    /// The side that is called White, or else the first.
    pub fn white(self) -> Side {
        self.layout.map_or(self.game.white(), |layout| layout.side(Colour::White))
    }

    /// What a side is called.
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

    /// Whether squares have numbers, and not letters.
    pub fn is_numbered(self) -> bool {
        self.layout.is_some_and(|layout| !layout.is_algebraic)
    }

    /// What a square is called.
    pub fn square_name(self, square: Square) -> String {
        let on_board = self.game.variant().and_then(|variant| variant.bit_index(square));
        let label = self.layout.zip(on_board).map(|(layout, at)| layout.label(at));
        label.map_or_else(|| square.to_string(), |label| label.to_string())
    }

    /// The square with this name, in any letter case.
    pub fn square_named(self, name: &str) -> Option<Square> {
        self.game.squares().find(|&square| self.square_name(square).eq_ignore_ascii_case(name))
    }

    /// A move as the record writes it.
    pub fn move_text(self, mv: Move) -> String {
        mv.text_in(self.layout)
    }

    /// The legal moves that `text` may mean: one, or several if it is an ambiguous capture.
    pub fn moves_named(self, position: &Position, text: &str) -> Result<Vec<Move>, Error> {
        let Some((layout, (game, record))) = self.layout.zip(position.board::<Draughts>()) else {
            return Ok(vec![position.parse_move(text)?]);
        };
        let (variant, before) = (game.variant(), record.position());
        let moves = variant.moves_named(layout, before, text)?;
        Ok(moves.into_iter().map(|mv| Move::draughts(variant, before, mv)).collect())
    }

    /// Moves with their numbers, after `ply` plies. A line of text may break between any two.
    pub fn numbered(self, ply: usize, moves: &[Move]) -> Vec<String> {
        let word = |(index, &mv)| with_number(&self.move_text(mv), ply + index, index > 0);
        moves.iter().enumerate().map(word).collect()
    }

    /// A position as the record's `FEN` tag would have it.
    pub fn fen_text(self, position: &Position) -> String {
        match self.layout.zip(position.board::<Draughts>()) {
            Some((layout, (_, record))) => layout.write_fen(record.position()),
            None => position.fen().unwrap_or_default(),
        }
    }
}

/// A move's text after its number, given the plies before it. A reply in mid-line has no number.
pub fn with_number(text: &str, ply: usize, is_mid_line: bool) -> String {
    match (ply % 2, is_mid_line) {
        (0, _) => format!("{}. {text}", ply / 2 + 1),
        (_, false) => format!("{}... {text}", ply / 2 + 1),
        (_, true) => text.into(),
    }
}
