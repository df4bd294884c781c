//! Builds and verifies endgame tables.
//!
//! A material is held whole in memory as a [`slice`](mod@slice), which [`solve`] fills by
//! retrograde analysis and [`compress`] turns into two files, one for each side to move.

mod compress;
mod slice;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

use std::ops::Range;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

pub use verify::verify;

use crate::files::{FileError, FileFault};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{Material, Table, Tables, file_name};
use crate::os::files;
use crate::types::Side;
use crate::workers;
use slice::Slice;

/// How well the tables of the worst variant compress. The best do more than twice as well.
const INDICES_PER_BYTE: u64 = 10;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot allocate {} MB of memory", .0.div_ceil(1_000_000))]
    Memory(u64),
    #[error("the table {0} is missing")]
    Missing(Material),
    #[error("a table that {0} leads to is missing or malformed")]
    Incomplete(Material),
    #[error("the table {0} is too large for the format")]
    TooLarge(Material),
    #[error("the table {material} is wrong: it has {fen} as {stored}, but its moves give {found}")]
    Wrong { material: Material, fen: String, stored: String, found: String },
}

/// A number of threads.
#[derive(Clone, Copy)]
struct Workers(usize);

type Work<'w> = dyn Fn(Range<usize>) -> Result<(), TableError> + Sync + 'w;

impl Workers {
    /// Calls `work` on parts of `0..count`, in any order, until all are done or one fails.
    fn share(self, count: usize, work: &Work) -> Result<(), TableError> {
        // So many parts that no thread is left alone with the last for long.
        let part = count.div_ceil(self.0 * 32).max(1);
        workers::share(self.0.min(count), (0..count).step_by(part), |_, starts| {
            for start in starts {
                work(start..count.min(start + part))?;
            }
            Ok(())
        })
    }
}

/// One of each material and its flipped twin, as the two are solved together.
fn pairs(pieces: u8) -> impl Iterator<Item = Material> {
    Material::up_to(pieces).into_iter().filter(|&material| material >= material.flipped())
}

/// The tables of a pair by the side to move. Equal forces have only one.
fn tables_of(pair: Material) -> impl Iterator<Item = (Side, Material)> {
    let both = [(Side::First, pair), (Side::Second, pair.flipped())];
    both.into_iter().take(if pair == pair.flipped() { 1 } else { 2 })
}

/// A build, taken up where the files in its folder leave off.
pub struct Build {
    folder: PathBuf,
    threads: usize,
    tables: Tables,
    pairs_left: Vec<Material>,
    /// The files that were there but cannot be used, each with the reason.
    pub rejected: Vec<String>,
}

impl Build {
    /// Reads what is built already, and writes nothing.
    pub fn plan(variant: &'static Variant, pieces: u8, folder: &Path, threads: usize) -> Self {
        let (mut tables, mut rejected) = (Tables::empty(variant), Vec::new());
        for material in Material::up_to(pieces) {
            let path = folder.join(file_name(variant, material));
            match Table::open(&path, variant, material) {
                Ok(table) if table.is_outdated() => {
                    let fault = FileFault::content("it was solved under other draw rules");
                    rejected.push(fault.at(&path).to_string());
                }
                Ok(table) => tables.add(table),
                Err(fault) if path.exists() => rejected.push(fault.at(&path).to_string()),
                Err(_) => {}
            }
        }
        let lacks = |&pair: &Material| tables_of(pair).any(|(_, it)| tables.table(it).is_none());
        let pairs_left = pairs(pieces).filter(lacks).collect();
        Self { folder: folder.to_owned(), threads, tables, pairs_left, rejected }
    }

    /// The sound tables that are there so far.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    fn materials_left(&self) -> impl Iterator<Item = Material> {
        self.pairs_left.iter().flat_map(|&pair| tables_of(pair)).map(|(_, material)| material)
    }

    pub fn tables_left(&self) -> usize {
        self.materials_left().count()
    }

    /// The length of the progress bar.
    pub fn steps(&self) -> u64 {
        self.pairs_left.iter().map(|pair| pair.indices(&self.tables.variant().board)).sum()
    }

    /// An estimate, as the size of a table shows only once it is solved.
    pub fn disk_bytes(&self) -> u64 {
        self.materials_left().map(|material| self.file_bytes(material)).sum()
    }

    fn file_bytes(&self, material: Material) -> u64 {
        1000 + material.indices(&self.tables.variant().board) / INDICES_PER_BYTE
    }

    /// The peak, beside the mapped files of smaller tables.
    pub fn memory_bytes(&self) -> u64 {
        let board = &self.tables.variant().board;
        let need = |&pair: &Material| {
            let working = solve::memory_bytes(board, pair, self.threads);
            2 * pair.indices(board) + working.max(3 * self.file_bytes(pair))
        };
        self.pairs_left.iter().map(need).max().unwrap_or(0)
    }

    /// Solves and writes what is missing. Returns all the tables, old and new.
    pub fn run(mut self, progress: &ProgressBar) -> Result<Tables, TableError> {
        // Better to be refused now than hours from now.
        slice::reserve::<u8>(self.memory_bytes())?;
        files::create_folder(&self.folder)?;
        let (variant, workers) = (self.tables.variant(), Workers(self.threads));
        for pair in self.pairs_left {
            progress.set_message(pair.to_string());
            let slice = Slice::new(&self.tables, pair)?;
            solve::solve(&slice, &self.tables, workers, progress)?;
            for (side, material) in tables_of(pair) {
                let bytes = compress::compress(&slice, side, workers)?.to_bytes(variant, material);
                let path = self.folder.join(file_name(variant, material));
                files::write_atomically(&path, &bytes)?;
                let table = Table::open(&path, variant, material);
                self.tables.add(table.map_err(|fault| fault.at(&path))?);
                log::info!("{material}: {} bytes", bytes.len());
            }
        }
        Ok(self.tables)
    }
}
