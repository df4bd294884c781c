//! What the engine can say of a position without a search.

use super::Engine;
use super::players::Player;
use crate::games::draughts::book::BookStats;
use crate::position::{Move, Position};
use crate::types::{Evaluation, GameResult};
use crate::{BookResults, Error, TableValue};

/// A move of the opening book. [`Engine::book_moves`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// The same move, then the book's best ones after it.
    pub pv: Vec<Move>,
    /// Its worth to the mover: a search's score, or the score that its games' results stand for.
    pub evaluation: Evaluation,
    /// The games in which it was played, if the book was made from games.
    pub results: Option<BookResults>,
}

/// Each of these loads the position's game first, and fails as [`Engine::prepare`] does. Only
/// [`Engine::evaluate`] needs the weights.
impl Engine {
    /// The mover's static score, with no search.
    pub fn evaluate(&mut self, position: &Position) -> Result<Evaluation, Error> {
        self.prepare(position.game_type())?;
        Ok(Evaluation::of(self.player_for(position)?.evaluate(position)))
    }

    /// The result of best play, move-count rules aside, if the endgame tables hold the position.
    pub fn table_value(&mut self, position: &Position) -> Result<Option<GameResult>, Error> {
        let value = self.player_for(position)?.table_value(position);
        self.unless_damaged(value)
    }

    /// What the endgame tables say of every move, best first, under the move-count rules.
    ///
    /// ```
    /// use damier::{Engine, GameType, Position, TableValue};
    ///
    /// let position = Position::from_fen(GameType::default(), "W:WK48:BK3")?;
    /// let moves = Engine::for_game(position.game_type()).table_moves(&position)?;
    /// assert_eq!(moves.map(|moves| moves[0].1), Some(TableValue::Draw));
    /// # Ok::<(), damier::Error>(())
    /// ```
    pub fn table_moves(
        &mut self,
        position: &Position,
    ) -> Result<Option<Vec<(Move, TableValue)>>, Error> {
        let moves = self.player_for(position)?.table_moves(position);
        self.unless_damaged(moves)
    }

    /// The book's moves, best first, whether or not the engine plays them.
    ///
    /// ```
    /// use damier::{Engine, GameType, Position};
    ///
    /// let start = Position::new(GameType::default());
    /// let best = &Engine::for_game(start.game_type()).book_moves(&start)?[0];
    /// assert!(start.legal_moves().contains(&best.mv) && best.pv.len() > 1);
    /// # Ok::<(), damier::Error>(())
    /// ```
    pub fn book_moves(&mut self, position: &Position) -> Result<Vec<BookMove>, Error> {
        self.load(position.game_type())?;
        let Some(book) = self.loader.book(position.game_type()) else { return Ok(Vec::new()) };
        let book_move = |(pv, stats): (Vec<Move>, BookStats)| BookMove {
            mv: pv[0],
            pv,
            evaluation: Evaluation::of(stats.score()),
            results: if let BookStats::Played(results) = stats { Some(results) } else { None },
        };
        Ok(position.book_moves(book).into_iter().map(book_move).collect())
    }

    /// A damaged block gives no value, and is an error the first time that it is met.
    fn unless_damaged<T>(&self, found: Option<T>) -> Result<Option<T>, Error> {
        if found.is_none() {
            Error::all_of(self.loader.take_damage())?;
        }
        Ok(found)
    }

    fn player_for(&mut self, position: &Position) -> Result<&dyn Player, Error> {
        self.load(position.game_type())?;
        Ok(self.player.as_deref().expect("`load` leaves a player, whatever fails"))
    }
}
