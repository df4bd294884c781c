//! The opening pane's moves: those of the loaded games, and those of the book.

use super::analyst::Choice;
use super::collection::Continuation;
use crate::Error;
use crate::engine::Engine;
use crate::games::draughts::book::{Merit, Results};
use crate::position::{GameType, Position};
use crate::terminal::screen::thinker::OptionValues;
use crate::types::Evaluation;

/// An engine that is only asked for its book, so that the pane need not wait for the search.
pub struct Librarian(Engine);

impl Librarian {
    pub fn new(options: &OptionValues) -> Result<Self, Error> {
        let mut engine = Engine::for_game(GameType::default());
        let book_file = options.get("BookFile").map_or("", String::as_str);
        for (name, value) in [("Hash", "1"), ("TablePath", "none"), ("BookFile", book_file)] {
            engine.set_option(name, value)?;
        }
        Ok(Self(engine))
    }

    /// The heading of the choices' verdicts.
    pub fn columns() -> String {
        format!("{}   book", Results::COLUMNS)
    }

    /// The moves that were played, then the rest of the book's. A book of another variant gives
    /// way to the built-in one, and the search has warned of it.
    pub fn choices(&mut self, position: &Position, played: &[Continuation]) -> Vec<Choice> {
        let _ = self.0.prepare(position.game_type());
        let book = self.0.book_lines(position).unwrap_or_default();
        let mut moves = Vec::from_iter(played.iter().map(|it| (it.mv, it.results.to_string())));
        for (line, _) in &book {
            if played.iter().all(|it| it.mv != line[0]) {
                moves.push((line[0], String::new()));
            }
        }
        let choice = |(mv, results)| {
            let merit = match book.iter().find(|(line, _)| line[0] == mv) {
                Some((_, Merit::Score(score))) => Evaluation::of(*score).to_string(),
                Some((_, Merit::Played(Results { games, .. }))) => format!("{games}×"),
                None => String::new(),
            };
            let width = Results::COLUMNS.len();
            Choice { moves: vec![mv], verdict: format!("{results:<width$} {merit:>6}") }
        };
        moves.into_iter().map(choice).collect()
    }
}
