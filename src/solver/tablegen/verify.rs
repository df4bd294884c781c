//! Checks every stored value against the position's successors.
//!
//! It works forward with the game's own moves and clocks, and so shares none of the solver's.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;

use super::Workers;
use super::slice::{Slice, kings_of, men_of};
use super::{TableError, pairs, tables_of};
use crate::games::draughts::endgame::{Material, Tables, Value, clock_goes_on, list_moves};
use crate::games::draughts::{Draughts, Moves, Position};
use crate::types::{Game, Side};

/// Checks the tables of up to `pieces`, smallest first. Returns how many positions they hold.
pub fn verify(
    tables: &Tables,
    pieces: u8,
    threads: usize,
    progress: &ProgressBar,
) -> Result<u64, TableError> {
    if let Some(&lacking) = Material::up_to(pieces).iter().find(|&&it| tables.table(it).is_none()) {
        return Err(TableError::Missing(lacking));
    }
    let indices = |pair: Material| pair.indices(&tables.variant().board);
    progress.set_length(pairs(pieces).map(indices).sum());
    let mut positions = 0;
    for pair in pairs(pieces) {
        progress.set_message(pair.to_string());
        let slice = Slice::new(tables, pair)?;
        positions += Checker { tables, slice: &slice, workers: Workers(threads) }.run()?;
        progress.inc(indices(pair));
    }
    Ok(positions)
}

struct Checker<'c> {
    tables: &'c Tables,
    slice: &'c Slice,
    workers: Workers,
}

type Check<'c> = dyn Fn(usize, &Position) -> Result<(), TableError> + Sync + 'c;

impl Checker<'_> {
    /// Losses go first, as the wins are checked against their lengths.
    fn run(&self) -> Result<u64, TableError> {
        let slice = self.slice;
        let is_loss =
            |index, position: &Position| slice.get(position.side(), index).stored() == Value::LOST;
        for side in Side::BOTH {
            self.each(side, &|index, position| self.unpack(index, position))?;
        }
        for side in Side::BOTH {
            self.each(side, &|index, position| {
                if is_loss(index, position) { self.check(index, position) } else { Ok(()) }
            })?;
        }
        let check_rest = |index, position: &Position| {
            if is_loss(index, position) { Ok(()) } else { self.check(index, position) }
        };
        tables_of(slice.material).map(|(side, _)| self.each(side, &check_rest)).sum()
    }

    /// Returns how many positions there are.
    fn each(&self, side: Side, check: &Check) -> Result<u64, TableError> {
        let total = AtomicU64::new(0);
        self.workers.share(self.slice.rows(), &|rows| {
            let mut count = 0;
            self.slice.visit(side, rows, |index, position| {
                count += 1;
                check(index, position)
            })?;
            total.fetch_add(count, Relaxed);
            Ok(())
        })?;
        Ok(total.into_inner())
    }

    fn unpack(&self, index: usize, position: &Position) -> Result<(), TableError> {
        let value = if self.slice.must_capture(position) {
            self.tables.capture_value(position)
        } else {
            self.tables.entry(position).map(|(value, _)| value)
        };
        self.slice.set(position.side(), index, value.ok_or_else(|| self.slice.incomplete())?);
        Ok(())
    }

    /// A capture has nothing stored to check. A loss is given its length.
    fn check(&self, index: usize, position: &Position) -> Result<(), TableError> {
        let (slice, side) = (self.slice, position.side());
        if slice.must_capture(position) {
            return Ok(());
        }
        let found = self.best_move_value(index, position).ok_or_else(|| slice.incomplete())?;
        let stored = slice.get(side, index);
        let material = if side == Side::First { slice.material } else { slice.material.flipped() };
        let longest = self.tables.table(material).map_or(0, |table| table.longest_loss());
        let is_outdated = self.tables.is_outdated(material.pieces().into());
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
            slice.set(side, index, found);
            return Ok(());
        };
        Err(TableError::Wrong { material, fen: slice.variant.write_fen(position), stored, found })
    }

    fn best_move_value(&self, index: usize, position: &Position) -> Option<Value> {
        let (slice, side) = (self.slice, position.side());
        let offset = |position: &Position| {
            slice.offset(men_of(side), position.men(side))
                + slice.offset(kings_of(side), position.kings(side))
        };
        let enemy_offset = index - offset(position);
        let mut moves = Moves::default();
        list_moves(slice.variant, position, &mut moves);
        let mut best = Value::LOST;
        for &mv in moves.iter() {
            let child = Draughts(slice.variant).play(position, mv);
            let crowns =
                child.men(side) != position.men(side) && child.kings(side) != position.kings(side);
            // The solver ignores the long diagonal, so this proves that a whole count spoils nothing.
            best = best.max(if crowns || child.has_diagonal_count() {
                self.tables.move_value(position, mv)?
            } else {
                let value = slice.get(!side, enemy_offset + offset(&child));
                let limit = clock_goes_on(slice.variant, &child);
                limit.map_or(value.before_restart(), |limit| value.before_tick(limit))
            });
            if best == Value::BEST {
                break;
            }
        }
        Some(best)
    }
}
