//! Where each round's games start.

pub mod file;
mod gomocup;
mod line;
mod random;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use random::RandomOpenings;

use super::config::MatchConfig;
use super::ending::EngineError;
use super::remark;
use super::stop::MatchStop;
use crate::files::{Encoding, FileFault};
use crate::position::Position;
use crate::text::printable_path;

#[derive(Clone)]
pub enum OpeningSource {
    File {
        path: PathBuf,
        shuffle: bool,
        encoding: Option<Encoding>,
    },
    /// A field that is `None` takes the game's default.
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

pub enum Openings {
    /// Never empty.
    Listed(Vec<Position>),
    Random(RandomOpenings),
}

impl Openings {
    /// Reads and checks the whole file, or makes sure that random openings can be found.
    pub fn prepare(config: &MatchConfig) -> Result<Self> {
        let (path, shuffle, encoding) = match &config.openings {
            OpeningSource::File { path, shuffle, encoding } => (path, *shuffle, *encoding),
            OpeningSource::Random { plies, lead } => {
                let random = RandomOpenings::new(config, *plies, *lead)?;
                return Ok(
                    random.map_or(Self::Listed(vec![Position::new(config.game)]), Self::Random)
                );
            }
        };
        let mut listed = file::read(path, config.game, encoding)
            .map_err(|cause| FileFault::content(cause).at(path))?;
        if shuffle {
            let mut random = ChaCha8Rng::seed_from_u64(config.seed);
            for last in (1..listed.len()).rev() {
                listed.swap(last, below(last + 1, &mut random));
            }
        }
        if config.games > 2 * listed.len() as u64 {
            let (file, games) = (printable_path(path), 2 * listed.len());
            remark(format!(
                "warning: {file} lasts for {games} games, and then its openings repeat"
            ));
        }
        Ok(Self::Listed(listed))
    }

    /// Text that differs between two matches if their openings do.
    pub fn identity(&self) -> String {
        match self {
            Self::Random(random) => random.identity(),
            Self::Listed(listed) => {
                let mut checksum = crc32fast::Hasher::new();
                for opening in listed {
                    let fen = opening.start_fen().unwrap_or_default();
                    let line = format!("{fen} {}\n", opening.history_text());
                    checksum.update(line.as_bytes());
                }
                format!("{} listed, checksum {:08x}", listed.len(), checksum.finalize())
            }
        }
    }

    pub fn of_round(&self, round: u64, stop: &MatchStop) -> Result<Position, EngineError> {
        match self {
            Self::Listed(listed) => Ok(listed[(round % listed.len() as u64) as usize].clone()),
            Self::Random(random) => random.of_round(round, stop),
        }
    }
}

/// A random index. `rand` may change how its ranges use a seed, which would change stored matches.
fn below(count: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % count as u64) as usize
}
