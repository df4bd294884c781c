//! The m,n,k games and Domineering.

use super::Found;
use crate::engine::{BoardPlayer, Expert};
use crate::game::{Game, Knowledge};
use crate::games::domineering::DomineeringKnowledge;
use crate::games::mnk::MnkKnowledge;
use crate::games::small::SmallGame;

pub const NAMES: &[&str] = &["tictactoe", "gomoku", "domineering"];

pub fn find(name: &str) -> Found {
    let player = |game: SmallGame| match (game.name(), game) {
        (name, SmallGame::Mnk(game)) => {
            let knowledge = MnkKnowledge::new(&game);
            BoardPlayer::boxed(name, game, GridExpert { knowledge })
        }
        (name, SmallGame::Domineering(game)) => {
            BoardPlayer::boxed(name, game, GridExpert { knowledge: DomineeringKnowledge })
        }
    };
    Some(SmallGame::named(name)?.map(player))
}

struct GridExpert<K> {
    knowledge: K,
}

impl<G: Game, K: Knowledge<G>> Expert<G> for GridExpert<K> {
    type Knowledge = K;

    fn knowledge(&mut self, _: &G) -> &K {
        &self.knowledge
    }
}
