//! Choosing moves: one kind of player for each family of games.

mod board;
mod draughts;
mod gomoku;
mod rps;

use std::sync::Arc;

use board::BoardPlayer;
use draughts::DraughtsPlayer;
#[cfg(feature = "cli")]
pub use draughts::DraughtsSearch;
use web_time::Instant;

use super::{Limits, Options, Report};
use crate::Error;
use crate::games::domineering::{Domineering, DomineeringKnowledge};
use crate::games::draughts::endgame::{TableValue, Tables};
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator};
use crate::games::gomoku::eval::Network;
use crate::games::learned::Model;
use crate::games::mnk::{Mnk, MnkKnowledge};
use crate::position::{Family, GameType, Move, Position};
use crate::search::Searcher;
use crate::types::{GameResult, Score};

/// What players take from files, as values.
#[derive(Clone, Default)]
pub struct Assets {
    /// `None` if the weights are missing. The engine then asks for neither moves nor scores.
    pub evaluator: Option<Evaluator>,
    pub tables: Option<Tables>,
    /// Gomoku's, which is missing in the same way.
    pub network: Option<Arc<Network>>,
    pub model: Option<Arc<Model>>,
}

/// All that a player is told for one move.
pub struct Turn<'a> {
    pub position: &'a Position,
    pub limits: &'a Limits,
    pub options: &'a Options,
    /// When the clock began to run.
    pub started: Instant,
    /// For this move's random choices. It follows from the game's seed and the number of plies.
    pub seed: u64,
    /// Called now and then. `true` ends the search.
    pub poll: &'a dyn Fn() -> bool,
}

/// A player of one game, which is given that game's positions only.
pub trait Player: Send {
    /// Objects to options that it will play on without.
    fn check(&self, _game: GameType, _options: &Options) -> Result<(), Error> {
        Ok(())
    }

    /// Its move, if there is one, then the reply that it expects, if any. It may return early from
    /// an infinite or pondering search: the session holds the move back.
    fn think(
        &mut self,
        turn: &Turn,
        searcher: &mut Searcher,
        report: &mut dyn FnMut(Report),
    ) -> Vec<Move>;

    /// The mover's static score.
    fn evaluate(&self, position: &Position) -> Score;

    /// The result with best play according to the endgame tables, move-count rules aside.
    fn table_value(&self, _position: &Position) -> Option<GameResult> {
        None
    }

    /// What the endgame tables say of every move, best first.
    fn table_moves(&self, _position: &Position) -> Option<Vec<(Move, TableValue)>> {
        None
    }
}

const OWN_GAME: &str = "a player is given positions of its own game";

pub fn new(
    game: GameType,
    Assets { evaluator, tables, network, model }: Assets,
) -> Box<dyn Player> {
    let start = Position::new(game);
    match game.family() {
        Family::Draughts(_) => Box::new(DraughtsPlayer(DraughtsKnowledge {
            evaluator: evaluator.unwrap_or(Evaluator::Material),
            tables: tables.unwrap_or_default(),
        })),
        Family::Mnk(..) => {
            let (rules, _) = start.board::<Mnk>().expect(OWN_GAME);
            Box::new(BoardPlayer::new(MnkKnowledge::new(rules)).with_model(rules, model))
        }
        Family::Gomoku(_) => Box::new(gomoku::GomokuPlayer(network)),
        Family::Domineering(_) => {
            let (rules, _) = start.board::<Domineering>().expect(OWN_GAME);
            Box::new(BoardPlayer::new(DomineeringKnowledge).with_model(rules, model))
        }
        Family::Rps(_) => Box::new(rps::RpsPlayer::default()),
    }
}
