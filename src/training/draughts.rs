//! Draughts' part in the loop of [`generations`](super::generations).

use std::path::{Path, PathBuf};

use super::fit::{Recipe, fit};
use super::gate;
use super::generations::{Fitted, Learner, Round};
use super::samples::Dataset;
use super::selfplay::SelfPlay;
use crate::arena::shard::Shard;
use crate::arena::statistics::Pentanomial;
use crate::files::FileError;
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator, WeightsFile};

pub struct DraughtsLearner {
    pub variant: &'static Variant,
    /// What plays the first generation: an `EvalFile`, or nothing for the built-in weights.
    pub first_player: String,
    pub tables: Tables,
    pub nodes: u64,
    pub lambda: f32,
    pub recipe: Recipe,
}

/// The weights that a fit starts from: those of a file, or else the first player's, if it has any.
pub fn starting_weights(
    variant: &'static Variant,
    stored: Option<&Path>,
    first_player: &str,
) -> Result<Option<WeightsFile>, FileError> {
    let path = match (stored, first_player) {
        (Some(path), _) => path,
        (None, "") => return Ok(WeightsFile::built_in(variant)),
        (None, "material" | "handwritten") => return Ok(None),
        (None, path) => path.as_ref(),
    };
    WeightsFile::read_for(path, variant).map(Some)
}

impl DraughtsLearner {
    fn evaluator(&self, path: Option<&Path>) -> Result<Evaluator, FileError> {
        match path {
            Some(path) => Ok(WeightsFile::read_for(path, self.variant)?.into()),
            None => Evaluator::named(&self.first_player, self.variant),
        }
    }

    fn selfplay<'a>(&self, knowledge: &'a DraughtsKnowledge, round: Round) -> SelfPlay<'a> {
        let (Self { variant, nodes, .. }, Round { games, seed, threads }) = (self, round);
        SelfPlay { variant, knowledge, games, nodes: *nodes, seed, shard: Shard::WHOLE, threads }
    }
}

impl Learner for DraughtsLearner {
    fn play(&self, best: Option<&Path>, round: Round, out: &Path) -> Result<(), FileError> {
        let knowledge =
            DraughtsKnowledge { evaluator: self.evaluator(best)?, tables: self.tables.clone() };
        self.selfplay(&knowledge, round).fill(out).map(drop)
    }

    fn fit(&self, games: &[PathBuf], start: Option<&Path>, seed: u64) -> Result<Fitted, FileError> {
        let data = Dataset::read(self.variant, games, self.lambda)?;
        let start = starting_weights(self.variant, start, &self.first_player)?;
        let (recipe, mut validation) = (Recipe { seed, ..self.recipe.clone() }, 0.0);
        let weights = fit(&data, start, &recipe, &mut |losses| validation = losses.validation);
        let (shape, positions) = (recipe.shape.to_string(), data.positions);
        Ok(Fitted { bytes: weights.to_bytes(), shape, positions, validation })
    }

    fn test(
        &self,
        candidate: &Path,
        best: Option<&Path>,
        round: Round,
    ) -> Result<(Pentanomial, bool), FileError> {
        // Without tables, so that the endings are tested too.
        let [candidate, best] =
            [self.evaluator(Some(candidate))?, self.evaluator(best)?].map(DraughtsKnowledge::new);
        Ok(gate::test(&candidate, &self.selfplay(&best, round)))
    }
}
