//! The whole loop: play, fit, test, and again. Its folder holds all its state.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::fit::{Recipe, fit};
use super::gate;
use super::samples::Dataset;
use super::selfplay::SelfPlay;
use crate::arena::shard::Shard;
use crate::arena::statistics::Estimate;
use crate::files::{FileError, FileFault, in_file};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator, WeightsFile};
use crate::os::files::{Appender, create_folder, write_atomically};

const RESULT_VERSION: u16 = 1;
/// The test may take this share of a generation's number of games.
const TEST_SHARE: u64 = 8;

pub struct Training {
    pub variant: &'static Variant,
    pub folder: PathBuf,
    /// What plays the first generation: an `EvalFile`, or nothing for the built-in weights.
    pub first_player: String,
    pub tables: Tables,
    /// The games of a generation, and the nodes of a move.
    pub games: u64,
    pub nodes: u64,
    /// How many of the latest generations' games are fitted.
    pub window: usize,
    pub lambda: f32,
}

/// What came of a generation. Its file is written last, and so marks it as done.
#[derive(Clone, Serialize, Deserialize)]
pub struct Generation {
    version: u16,
    pub game: String,
    pub number: usize,
    pub games: u64,
    pub nodes: u64,
    pub shape: String,
    /// Those that were fitted, from the whole window.
    pub positions: usize,
    pub validation: f64,
    /// The test's pairs of games that gave the new network 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    pub elo: f64,
    pub margin: f64,
    pub accepted: bool,
    pub seconds: f64,
}

impl Training {
    fn file(&self, number: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("{number:03}.{kind}"))
    }

    /// The last network that passed its test.
    pub fn best_file(&self) -> PathBuf {
        self.folder.join("best.weights")
    }

    /// Makes the folder, and keeps other runs out of it until the result is dropped.
    pub fn claim_folder(&self) -> Result<Appender, FileError> {
        create_folder(&self.folder)?;
        Appender::resume(&self.folder.join("lock"), "training run", &mut |mut file| {
            Ok(std::io::copy(&mut file, &mut std::io::sink())?)
        })
    }

    /// The generations that earlier runs finished.
    pub fn history(&self) -> Result<Vec<Generation>, FileError> {
        let files = (1..).map(|number| self.file(number, "json"));
        files.take_while(|path| path.exists()).map(|path| self.read_result(&path)).collect()
    }

    fn read_result(&self, path: &Path) -> Result<Generation, FileError> {
        in_file(path, || {
            let result: Generation =
                serde_json::from_slice(&std::fs::read(path)?).map_err(FileFault::content)?;
            match (&result.game, self.variant.name) {
                _ if result.version > RESULT_VERSION => {
                    Err(FileFault::Newer { found: result.version, known: RESULT_VERSION })
                }
                (found, wanted) if found == wanted => Ok(result),
                (found, wanted) => {
                    Err(FileFault::content(format_args!("it is from {found}, not {wanted}")))
                }
            }
        })
    }

    /// Where the next fit starts. A network that failed its test has still learned from its games.
    pub fn latest_weights(&self, history: &[Generation]) -> Result<Option<WeightsFile>, FileError> {
        let path = match (history.len(), self.first_player.as_str()) {
            (0, "") => return Ok(WeightsFile::built_in(self.variant)),
            (0, "material" | "handwritten") => return Ok(None),
            (0, path) => path.into(),
            (latest, _) => self.file(latest, "weights"),
        };
        WeightsFile::read_for(&path, self.variant).map(Some)
    }

    /// Runs the generation that follows `history`, from wherever a kill left it.
    pub fn next_generation(
        &self,
        history: &[Generation],
        recipe: &Recipe,
    ) -> Result<Generation, FileError> {
        let (started, variant, number) = (Instant::now(), self.variant, history.len() + 1);
        let read = |number| WeightsFile::read_for(&self.file(number, "weights"), variant);
        let best = match history.iter().rfind(|generation| generation.accepted) {
            Some(generation) => read(generation.number)?.into(),
            None => Evaluator::named(&self.first_player, variant)?,
        };
        let knowledge = DraughtsKnowledge { evaluator: best.clone(), tables: self.tables.clone() };
        let seed = recipe.seed.wrapping_mul(1_000_003).wrapping_add(number as u64);
        let (games, nodes, threads) = (self.games, self.nodes, recipe.threads);
        let shard = Shard { number: 1, count: 1 };
        let selfplay =
            SelfPlay { variant, knowledge: &knowledge, games, nodes, seed, shard, threads };
        selfplay.fill(&self.file(number, "games"))?;

        let window = number.saturating_sub(self.window) + 1..=number;
        let files: Vec<_> = window.map(|number| self.file(number, "games")).collect();
        let data = Dataset::read(variant, &files, self.lambda)?;
        let start = self.latest_weights(history)?;
        let (recipe, mut validation) = (Recipe { seed, ..recipe.clone() }, 0.0);
        let weights = fit(&data, start, &recipe, &mut |losses| validation = losses.validation);
        let bytes = weights.to_bytes();
        write_atomically(&self.file(number, "weights"), &bytes)?;

        // Without tables, so that the endings are tested too.
        let [candidate, best] = [Evaluator::learned(&weights), best].map(DraughtsKnowledge::new);
        let test = SelfPlay {
            knowledge: &best,
            games: games.div_ceil(TEST_SHARE),
            seed: !seed,
            ..selfplay
        };
        let (pairs, accepted) = gate::test(&candidate, &test);
        if accepted {
            write_atomically(&self.best_file(), &bytes)?;
        }
        let Estimate { elo, margin, .. } = Estimate::of(pairs);
        let result = Generation {
            version: RESULT_VERSION,
            game: variant.name.to_owned(),
            number,
            games,
            nodes,
            shape: recipe.shape.to_string(),
            positions: data.positions,
            validation,
            pairs: pairs.0,
            elo,
            margin,
            accepted,
            seconds: started.elapsed().as_secs_f64(),
        };
        let json = serde_json::to_string(&result).expect("it is plain data") + "\n";
        write_atomically(&self.file(number, "json"), json.as_bytes())?;
        Ok(result)
    }
}
