//! The opening pane's moves: those of the games that fit the filter, and those of the book.

use super::analyst::Choice;
use crate::{
    BookMove, BookResults, Engine, Error, GameType, Movers, Openings, Options, Position, TablePath,
};

pub struct OpeningPane {
    pub choices: Vec<Choice>,
    pub movers: Movers,
}

impl OpeningPane {
    /// The heading of the choices' labels.
    pub fn columns() -> String {
        format!("{}   book", BookResults::COLUMNS)
    }
}

/// An engine that is only asked for its book, so that the pane need not wait for a search.
pub struct BookLookup(Engine);

impl BookLookup {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let mut engine = Engine::for_game(GameType::default());
        engine.configure(|own| {
            (own.hash_mb, own.table_path) = (1, TablePath::Off);
            own.book_file = options.book_file.clone();
        })?;
        Ok(Self(engine))
    }

    /// The moves that were played, then the rest of the book's.
    pub fn pane(&mut self, position: &Position, played: Openings) -> OpeningPane {
        // A book of another variant fails once, and gives way to the built-in one. The search warns.
        let _ = self.0.prepare(position.game_type());
        let book = self.0.book_moves(position).unwrap_or_default();
        let mut moves =
            Vec::from_iter(played.moves.iter().map(|it| (it.mv, it.results.to_string())));
        let unplayed = book.iter().filter(|own| played.moves.iter().all(|it| it.mv != own.mv));
        moves.extend(unplayed.map(|own| (own.mv, String::new())));
        let choice = |(mv, results)| {
            let in_book = match book.iter().find(|own| own.mv == mv) {
                Some(BookMove { results: Some(results), .. }) => format!("{}×", results.games),
                Some(BookMove { evaluation, .. }) => evaluation.to_string(),
                None => String::new(),
            };
            let width = BookResults::COLUMNS.len();
            Choice { moves: vec![mv], label: format!("{results:<width$} {in_book:>6}") }
        };
        OpeningPane { choices: moves.into_iter().map(choice).collect(), movers: played.movers }
    }
}
