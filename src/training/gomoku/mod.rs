//! Gomoku's part in the loop of [`generations`](super::generations).

mod backprop;
mod fit;
mod model;
mod samples;
mod selfplay;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use fit::GomokuRecipe;
pub use samples::replay;

use self::model::Model;
use self::selfplay::Player;
use super::archive::Settings;
use super::gate;
use super::generations::{Fitted, Learner, Round};
use super::selfplay::fill;
use crate::arena::shard::Shard;
use crate::arena::statistics::Pentanomial;
use crate::files::FileError;
use crate::games::gomoku::eval::{Network, POINTS_PER_LOGIT, Weights};
use crate::games::gomoku::{Gomoku, SearchedGomoku};
use crate::position::GameType;
use crate::types::Side;

pub struct GomokuLearner {
    pub rules: Gomoku,
    /// What plays the first generation. `None` is a network of random weights.
    pub first_player: Option<Weights>,
    pub nodes: u64,
    pub lambda: f32,
    pub recipe: GomokuRecipe,
}

impl GomokuLearner {
    fn weights(&self, path: Option<&Path>) -> Result<Weights, FileError> {
        let random = || Model::random(&mut ChaCha8Rng::seed_from_u64(1)).quantised();
        path.map_or_else(|| Ok(self.first_player.clone().unwrap_or_else(random)), Weights::read)
    }

    fn searched(&self, weights: &Weights) -> SearchedGomoku {
        SearchedGomoku { rules: self.rules, network: Arc::new(Network::new(weights)) }
    }
}

impl Learner for GomokuLearner {
    fn play(&self, best: Option<&Path>, round: Round, out: &Path) -> Result<(), FileError> {
        let weights = self.weights(best)?;
        let settings = Settings {
            game: GameType::gomoku(self.rules).to_string(),
            evaluation: format!("{:08x}", crc32fast::hash(&weights.to_bytes())),
            nodes: self.nodes,
            seed: round.seed,
            shard: Shard::WHOLE.to_string(),
            points_per_logit: POINTS_PER_LOGIT as u16,
        };
        let game = self.searched(&weights);
        let new_player = || {
            let mut player = Player::new(&game, self.nodes);
            move |number| player.play_itself(round.seed, number)
        };
        fill(out, &settings, round, Shard::WHOLE, new_player).map(drop)
    }

    fn fit(&self, games: &[PathBuf], start: Option<&Path>, seed: u64) -> Result<Fitted, FileError> {
        let data = samples::Dataset::read(self.rules, games, self.lambda)?;
        let (weights, validation) = fit::fit(&data, &self.weights(start)?, &self.recipe, seed);
        let positions = data.training.len();
        Ok(Fitted { bytes: weights.to_bytes(), shape: "lines".into(), positions, validation })
    }

    fn test(
        &self,
        candidate: &Path,
        best: Option<&Path>,
        round: Round,
    ) -> Result<(Pentanomial, bool), FileError> {
        let games =
            [self.weights(Some(candidate))?, self.weights(best)?].map(|it| self.searched(&it));
        Ok(gate::run(round, || {
            let mut players = games.each_ref().map(|game| Player::new(game, self.nodes));
            move |number| {
                let opening = players[1].opening(&mut selfplay::random(round.seed, number));
                Side::BOTH.map(|seat| selfplay::play(&mut players, seat, &opening))
            }
        }))
    }
}
