//! Builds and verifies endgame tables.
//!
//! A material and its flipped twin are cut into slices. One [`slice`](mod@slice) at a time is in
//! memory: [`solve`] fills it, and [`compress`] turns it into runs for each side to move. All else
//! is read from the files, through a [`cache`]. [`build`] orders that work, and [`folder`] keeps it.

mod build;
mod cache;
mod compress;
mod exits;
mod folder;
mod jumps;
mod kings;
mod pair;
mod probes;
mod slice;
mod solve;
mod spread;
#[cfg(test)]
mod tests;
mod verify;

use std::ops::Range;

pub use build::{Build, Settings};
pub use verify::verify;

use crate::cpu::prefer_huge_pages;
use crate::files::FileError;
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{Material, Tables};
use crate::types::Side;
use crate::workers;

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

impl TableError {
    /// Why a probe for this material gave nothing.
    fn of_probe(tables: &Tables, material: Material) -> Self {
        tables.take_damage().pop().map_or(Self::Incomplete(material), Self::File)
    }
}

/// A number of threads.
#[derive(Clone, Copy)]
struct Workers(usize);

type Work<'w> = dyn Fn(Range<usize>) -> Result<(), TableError> + Sync + 'w;

impl Workers {
    /// The length of a part of `count` jobs: so short that no thread is alone with the last for long.
    fn part(self, count: usize) -> usize {
        count.div_ceil(self.0 * 32).max(1)
    }

    /// Calls `work` on parts of `0..count`, in any order, until all are done or one fails.
    fn share(self, count: usize, work: &Work) -> Result<(), TableError> {
        let part = self.part(count);
        workers::share(self.0.min(count), (0..count).step_by(part), |_, starts| {
            for start in starts {
                work(start..count.min(start + part))?;
            }
            Ok(())
        })
    }
}

/// An empty list with room for `count` items.
fn reserve<T>(count: u64) -> Result<Vec<T>, TableError> {
    let mut list = Vec::new();
    match usize::try_from(count).map(|count| list.try_reserve_exact(count)) {
        Ok(Ok(())) => Ok(list),
        _ => Err(TableError::Memory(count.saturating_mul(size_of::<T>() as u64))),
    }
}

/// A large list of default items.
fn allocate<T: Default>(count: usize) -> Result<Vec<T>, TableError> {
    let mut list = reserve(count as u64)?;
    prefer_huge_pages(list.spare_capacity_mut());
    list.resize_with(count, T::default);
    Ok(list)
}

/// One of each material and its flipped twin, as the two are solved together.
fn pairs(variant: &Variant, pieces: u8) -> impl Iterator<Item = Material> + use<> {
    Material::up_to(variant, pieces).into_iter().filter(|&material| material >= material.flipped())
}

/// The tables of a pair by the side to move. Equal forces have only one.
fn tables_of(pair: Material) -> impl Iterator<Item = (Side, Material)> {
    let both = [(Side::First, pair), (Side::Second, pair.flipped())];
    both.into_iter().take(if pair == pair.flipped() { 1 } else { 2 })
}
