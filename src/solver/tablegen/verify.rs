//! Checks stored values against the positions' successors.
//!
//! It works forward with the game's own moves and clocks, and so shares none of the solver's.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cache::{Cache, Prober, with_prober};
use super::{TableError, Workers};
use crate::cpu::Cpu;
use crate::files::in_file;
use crate::games::draughts::endgame::{
    Material, Table, Tables, Value, with_streaks, without_moves,
};
use crate::games::draughts::{Bitboard, Position, Rules};
use crate::types::{Game, Side};

/// Checks the tables of up to `pieces`, smallest first: all their positions, or a `sample` of so
/// many in each. Returns how many it has checked.
pub fn verify(
    tables: &Tables,
    pieces: u8,
    sample: Option<u64>,
    threads: usize,
    progress: &ProgressBar,
) -> Result<u64, TableError> {
    let (variant, mut all) = (tables.variant(), Vec::new());
    for material in Material::up_to(variant, pieces) {
        let table = tables.table(material).ok_or(TableError::Missing(material))?;
        in_file(table.path(), || table.check())?;
        all.push((table, sample.filter(|&count| count < material.indices(variant))));
    }
    let steps = |&(table, sample): &(&Table, Option<u64>)| {
        sample.unwrap_or(table.material().indices(variant))
    };
    progress.set_length(all.iter().map(steps).sum());
    let (cache, total) = (&Cache::new(variant, pieces)?, AtomicU64::new(0));
    for (table, sample) in all {
        progress.set_message(table.material().to_string());
        let positions = Positions::new(tables, table.material());
        let jobs = sample.map_or(positions.rows(), |count| count as usize);
        Workers(threads).share(jobs, &|part| {
            let steps = part.len() * if sample.is_some() { 1 } else { positions.sizes[3] };
            let mut count = 0;
            with_prober!(tables, cache, false, |prober| {
                let visit = &mut |ranks, position: &Position| {
                    count += 1;
                    check(&prober, table, ranks, position)
                };
                if sample.is_some() {
                    positions.sample(part, visit)
                } else {
                    positions.visit(part, visit)
                }
            })?;
            total.fetch_add(count, Relaxed);
            progress.inc(steps as u64);
            Ok(())
        })?;
    }
    Ok(total.into_inner())
}

type Visit<'v> = dyn FnMut([usize; 4], &Position) -> Result<(), TableError> + 'v;

/// The positions of one table, with the first side to move.
pub(super) struct Positions {
    sets: [Vec<Bitboard>; 4],
    sizes: [usize; 4],
}

impl Positions {
    pub fn new(tables: &Tables, material: Material) -> Self {
        let sets = [0, 1, 2, 3].map(|group| tables.ranks().sets(group, material.0[group]));
        Self { sets, sizes: material.sizes(tables.variant()).map(|size| size as usize) }
    }

    /// The number of rows: runs of indices that differ only in the opponent's kings.
    pub fn rows(&self) -> usize {
        self.sizes[..3].iter().product()
    }

    /// The position with these ranks, unless its pieces overlap.
    fn at(&self, ranks: [usize; 4]) -> Option<Position> {
        let (mut sets, mut streaks, mut occupied) = ([Bitboard::EMPTY; 4], [0; 4], Bitboard::EMPTY);
        for (group, (list, rank)) in self.sets.iter().zip(ranks).enumerate() {
            (sets[group], streaks[group]) = match list.get(rank) {
                Some(&set) => (set, 0),
                None => (list[rank % list.len()], rank / list.len()),
            };
            if occupied.intersects(sets[group]) {
                return None;
            }
            occupied |= sets[group];
        }
        let pieces = [sets[0] | sets[1], sets[2] | sets[3]];
        let position = Position::new(Side::First, pieces, sets[1] | sets[3]);
        Some(if streaks == [0; 4] {
            position
        } else {
            with_streaks(position, [streaks[1], streaks[3]])
        })
    }

    /// The men vary slowest, so that the cache holds what the kings' moves lead to.
    pub fn visit(&self, rows: Range<usize>, visit: &mut Visit) -> Result<(), TableError> {
        let [_, kings, enemy_men, enemy_kings] = self.sizes;
        for row in rows {
            let mut ranks = [row / kings / enemy_men, row % kings, row / kings % enemy_men, 0];
            for rank in 0..enemy_kings {
                ranks[3] = rank;
                if let Some(position) = self.at(ranks) {
                    visit(ranks, &position)?;
                }
            }
        }
        Ok(())
    }

    /// A position drawn at random for each number, the same in every run.
    fn sample(&self, numbers: Range<usize>, visit: &mut Visit) -> Result<(), TableError> {
        for number in numbers {
            let mut random = ChaCha8Rng::seed_from_u64(number as u64);
            loop {
                let ranks = self.sizes.map(|size| random.random_range(0..size));
                if let Some(position) = self.at(ranks) {
                    visit(ranks, &position)?;
                    break;
                }
            }
        }
        Ok(())
    }
}

/// A capture has nothing stored to check. The solver ignores the long diagonal and the prober does
/// not, so this also proves that a whole count of it spoils nothing.
fn check(
    prober: &Prober<impl Rules<Word = u64>, impl Cpu>,
    table: &Table,
    ranks: [usize; 4],
    position: &Position,
) -> Result<(), TableError> {
    let (game, tables, material) = (prober.game, prober.tables, table.material());
    if game.has_capture(position, position.side()) {
        return Ok(());
    }
    let found = if game.has_moves(position) {
        prober.best_move_value(position, true)
    } else {
        Some(without_moves(game.variant()))
    };
    let values = table.get(ranks.map(|rank| rank as u64)).zip(found);
    let (stored, found) = values.ok_or_else(|| TableError::of_probe(tables, material))?;
    let (longest, is_outdated) =
        (table.longest_loss(), tables.is_outdated(material.pieces().into()));
    let agrees = if is_outdated {
        found.in_theory() == stored.in_theory() && found.plies() >= stored.plies()
    } else {
        found.stored() == stored
    };
    let (stored, found) = if !agrees {
        (stored.to_string(), found.to_string())
    } else if stored == Value::LOST && found.plies() > longest && !is_outdated {
        (format!("a loss within {longest} plies"), format!("{} plies", found.plies()))
    } else {
        return Ok(());
    };
    Err(TableError::Wrong { material, fen: game.variant().write_fen(position), stored, found })
}
