//! The whole loop: play, fit, test, and again. Its folder holds all its state.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::arena::statistics::{Estimate, Pentanomial};
use crate::files::{FileError, FileFault, FileKind, in_file};
use crate::os::files::{Output, OutputKind, create_folder, write_atomically};
use crate::position::GameType;

const RESULT_VERSION: u16 = 1;
/// The test may take this share of a generation's number of games.
const TEST_SHARE: u64 = 8;

/// Some games to play.
#[derive(Clone, Copy)]
pub struct Round {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
}

/// A network that has been fitted, as its file.
pub struct Fitted {
    pub bytes: Vec<u8>,
    pub shape: String,
    pub positions: usize,
    pub validation: f64,
}

/// The steps of a generation, for one family of games. Networks are named by their files, and
/// `None` is whatever plays the first generation.
pub trait Learner {
    fn play(&self, best: Option<&Path>, round: Round, out: &Path) -> Result<(), FileError>;

    fn fit(&self, games: &[PathBuf], start: Option<&Path>, seed: u64) -> Result<Fitted, FileError>;

    /// The candidate's results, and whether it passes.
    fn test(
        &self,
        candidate: &Path,
        best: Option<&Path>,
        round: Round,
    ) -> Result<(Pentanomial, bool), FileError>;
}

pub struct Training {
    pub game: GameType,
    pub folder: PathBuf,
    /// The games of a generation, and the nodes of a move.
    pub games: u64,
    pub nodes: u64,
    /// How many of the latest generations' games are fitted.
    pub window: usize,
    pub seed: u64,
    pub threads: usize,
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

impl Generation {
    /// The number of the last finished generation, or 0.
    pub fn last_number(history: &[Self]) -> usize {
        history.last().map_or(0, |generation| generation.number)
    }
}

impl Training {
    fn file(&self, number: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("{number:03}.{kind}"))
    }

    /// The last network that passed its test.
    pub fn best_file(&self) -> PathBuf {
        self.folder.join("best.weights")
    }

    /// Makes the folder, and claims its best network. That keeps other runs out of the folder.
    pub fn claim_folder(&self, weights: FileKind) -> Result<Output, FileError> {
        create_folder(&self.folder)?;
        // No generation starts unless the file holds weights, which it then has to beat.
        Output::claim(&self.best_file(), OutputKind::binary(weights), true)
    }

    /// The generations that earlier runs finished, in order. Any of them may have been deleted.
    pub fn history(&self) -> Result<Vec<Generation>, FileError> {
        let mut numbers = Vec::new();
        for entry in in_file(&self.folder, || Ok(self.folder.read_dir()?))? {
            let path = in_file(&self.folder, || Ok(entry?.path()))?;
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            numbers.extend(number.filter(|&number| path == self.file(number, "json")));
        }
        numbers.sort_unstable();
        let read =
            |number| Ok(Generation { number, ..self.read_result(&self.file(number, "json"))? });
        numbers.into_iter().map(read).collect()
    }

    fn read_result(&self, path: &Path) -> Result<Generation, FileError> {
        in_file(path, || {
            let result: Generation =
                serde_json::from_slice(&std::fs::read(path)?).map_err(FileFault::content)?;
            match (&result.game, &self.game.to_string()) {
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

    /// The file of the network to beat, if one has passed a test.
    fn best_weights(&self, history: &[Generation]) -> Option<PathBuf> {
        // A kill may have come after a generation stored its network as the best, but before it
        // was marked as done. It is then run again, against the same opponent as before.
        let unfinished =
            std::fs::read(self.file(Generation::last_number(history) + 1, "weights")).ok();
        let best = std::fs::read(self.best_file()).ok();
        if self.best_file().exists() && (best.is_none() || best != unfinished) {
            return Some(self.best_file());
        }
        self.last_weights(history.iter().filter(|generation| generation.accepted))
    }

    /// The last of these generations' networks that is still in the folder.
    fn last_weights<'a>(
        &self,
        generations: impl DoubleEndedIterator<Item = &'a Generation>,
    ) -> Option<PathBuf> {
        generations.map(|it| self.file(it.number, "weights")).rfind(|path| path.exists())
    }

    /// Where the next fit starts. A network that failed its test has still learned from its games.
    pub fn latest_weights(&self, history: &[Generation]) -> Option<PathBuf> {
        self.last_weights(history.iter()).or_else(|| self.best_weights(history))
    }

    /// Runs the generation that follows `history`, from wherever a kill left it.
    pub fn next_generation(
        &self,
        history: &[Generation],
        learner: &dyn Learner,
        best_file: &mut Output,
    ) -> Result<Generation, FileError> {
        let (started, number) = (Instant::now(), Generation::last_number(history) + 1);
        let (&Self { games, nodes, threads, .. }, best) = (self, self.best_weights(history));
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(number as u64);
        learner.play(
            best.as_deref(),
            Round { games, seed, threads },
            &self.file(number, "games"),
        )?;

        let window = number.saturating_sub(self.window) + 1..=number;
        let files = window.map(|number| self.file(number, "games")).filter(|path| path.exists());
        let Fitted { bytes, shape, positions, validation } =
            learner.fit(&Vec::from_iter(files), self.latest_weights(history).as_deref(), seed)?;
        let candidate = self.file(number, "weights");
        write_atomically(&candidate, &bytes)?;

        let test = Round { games: games.div_ceil(TEST_SHARE), seed: !seed, threads };
        let (pairs, accepted) = learner.test(&candidate, best.as_deref(), test)?;
        if accepted {
            best_file.write(&bytes)?;
        }
        let Estimate { elo, margin, .. } = Estimate::of(pairs);
        let result = Generation {
            version: RESULT_VERSION,
            game: self.game.to_string(),
            number,
            games,
            nodes,
            shape,
            positions,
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
