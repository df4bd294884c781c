//! A book's moves as the front ends know them.

use rand::Rng;

use super::{BoardGame, Move, Position};
use crate::games::draughts::book::{Book, BookStats, Entry};
use crate::games::draughts::wide::Draughts;
use crate::types::Score;
use crate::types::score::MAX_EVALUATION;

/// A book move and the best ones after it, with what speaks for the first.
pub type BookLine = (Vec<Move>, BookStats);

impl Position {
    /// Best first. The book must be of this variant.
    pub(crate) fn book_moves(&self, book: &Book) -> Vec<BookLine> {
        let entries = self.board::<Draughts>().map(|(_, record)| book.moves(record.position()));
        entries.into_iter().flatten().filter_map(|entry| self.book_line(book, entry)).collect()
    }

    /// The one to play: see [`Book::choose`].
    pub(crate) fn book_move(
        &self,
        book: &Book,
        varied_plies: usize,
        margin: Score,
        random: &mut impl Rng,
    ) -> Option<BookLine> {
        let now = (self.board::<Draughts>()?.1.position(), self.plies());
        self.book_line(book, book.choose(now, varied_plies, margin, random)?)
    }

    fn book_line(&self, book: &Book, Entry { mv, merit }: Entry) -> Option<BookLine> {
        let (game, record) = self.board::<Draughts>()?;
        // A book's minimax covers only the moves that it holds, so it proves no mate.
        let stats = match merit {
            BookStats::Score(score) => {
                BookStats::Score(score.clamp(-MAX_EVALUATION, MAX_EVALUATION))
            }
            played => played,
        };
        Some((game.export_line(record.position(), &book.line(record.position(), mv)), stats))
    }
}
