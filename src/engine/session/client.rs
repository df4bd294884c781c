//! What a session knows of its client: the game that it has sent, and its connection's lag.

use std::cmp::Ordering;

use super::lag::Lag;
use super::{Answer, Query, Scoresheet};
use crate::Error;
use crate::engine::{Engine, OptionInfo};
use crate::position::GameType;
use crate::types::Side;

pub struct Client {
    pub sheet: Scoresheet,
    /// After `uci`, `go mate` counts moves and not plies.
    pub counts_moves: bool,
    pub lag: Lag,
}

impl Client {
    pub fn new(game: GameType) -> Self {
        Self { sheet: Scoresheet::new(game), counts_moves: false, lag: Lag::default() }
    }

    /// Sets an option and returns its declared name.
    pub fn set_option(
        &mut self,
        engine: &mut Engine,
        name: &str,
        value: &str,
    ) -> Result<&'static str, Error> {
        let option = OptionInfo::named(name)?;
        engine.set_option(name, value)?;
        if option.is_game() {
            self.new_game(engine);
        }
        Ok(option.name)
    }

    pub fn new_game(&mut self, engine: &mut Engine) {
        engine.new_game();
        self.lag.new_game();
        self.sheet = Scoresheet::new(engine.game_type());
    }

    /// The engine must be prepared, or what it could not load goes unreported.
    pub fn answer(&self, engine: &mut Engine, query: Query) -> Result<Answer, Error> {
        let Some(position) = self.sheet.position() else {
            let is_truth = matches!(query, Query::FirstToMove | Query::GameOver);
            return Ok(if is_truth { Answer::Truth(true) } else { Answer::None });
        };
        let mover = position.side_to_move();
        Ok(match query {
            Query::FirstToMove => Answer::Truth(mover == Side::First),
            Query::GameOver => Answer::Truth(self.sheet.outcome().is_some()),
            Query::Result => self.sheet.outcome().map_or(Answer::None, Answer::Result),
            Query::Moves => Answer::Moves(self.sheet.legal_moves()),
            Query::Fen => position.fen().map_or(Answer::None, Answer::Fen),
            Query::Eval => engine.evaluate(position).map_or(Answer::None, Answer::Score),
            Query::Book => match engine.book_moves(position).unwrap_or_default()[..] {
                [] => Answer::None,
                ref moves => Answer::Moves(moves.iter().map(|book| book.mv).collect()),
            },
            Query::Table => match engine.table_value(position)? {
                Some(result) => Answer::Table(match result.winner() {
                    None => Ordering::Equal,
                    Some(winner) if winner == mover => Ordering::Greater,
                    Some(_) => Ordering::Less,
                }),
                None => Answer::None,
            },
        })
    }
}
