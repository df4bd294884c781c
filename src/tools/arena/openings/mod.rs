//! Where each round's games start.

mod file;
mod random;

use std::path::{Path, PathBuf};

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use random::RandomOpenings;

use super::ending::Trouble;
use super::plan::Plan;
use super::results::in_file;
use super::stop::Stop;
use crate::engine::Referee;
use crate::game::NotationError;

pub enum OpeningSource {
    File {
        path: PathBuf,
        shuffle: bool,
    },
    /// What is `None` depends on the game.
    Random {
        plies: Option<u32>,
        /// The least and the most that either side may lead by.
        lead: Option<(u16, u16)>,
    },
}

impl OpeningSource {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Random { .. } => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    /// `None` is the game's usual start.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl Opening {
    pub fn set_up(&self, referee: &mut dyn Referee) -> Result<(), NotationError> {
        referee.set_start(self.fen.as_deref())?;
        self.moves.iter().try_for_each(|text| referee.play(text))
    }
}

pub enum Openings {
    /// Never empty.
    Listed(Vec<Opening>),
    Random(RandomOpenings),
}

impl Openings {
    /// Reads and checks the whole file, or makes sure that random openings can be found.
    pub fn prepare(plan: &Plan) -> Result<Self, String> {
        let (path, shuffle) = match &plan.openings {
            OpeningSource::File { path, shuffle } => (path, *shuffle),
            OpeningSource::Random { plies, lead } => {
                let random = RandomOpenings::new(plan, *plies, *lead)?;
                return Ok(random.map_or(Self::Listed(vec![Opening::default()]), Self::Random));
            }
        };
        let mut listed = file::read(path, plan).map_err(in_file(path))?;
        if shuffle {
            let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
            for last in (1..listed.len()).rev() {
                listed.swap(last, below(last + 1, &mut random));
            }
        }
        if plan.games > 2 * listed.len() as u64 {
            let (file, games) = (path.display(), 2 * listed.len());
            eprintln!("warning: {file} lasts for {games} games, and then its openings repeat");
        }
        Ok(Self::Listed(listed))
    }

    /// Text that differs between two matches if their openings do.
    pub fn identity(&self) -> String {
        match self {
            Self::Random(random) => random.identity(),
            Self::Listed(listed) => {
                let mut checksum = crc32fast::Hasher::new();
                for Opening { fen, moves } in listed {
                    let line = format!("{} {}\n", fen.as_deref().unwrap_or(""), moves.join(" "));
                    checksum.update(line.as_bytes());
                }
                format!("{} listed, checksum {:08x}", listed.len(), checksum.finalize())
            }
        }
    }

    pub fn of_round(&self, round: u64, stop: &Stop) -> Result<Opening, Trouble> {
        match self {
            Self::Listed(listed) => Ok(listed[(round % listed.len() as u64) as usize].clone()),
            Self::Random(random) => random.of_round(round, stop),
        }
    }
}

/// A random index. `rand` may change how its ranges and shuffles use a seed; this must not.
fn below(count: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % count as u64) as usize
}
