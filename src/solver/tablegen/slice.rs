//! Every position of one material, with either side to move, at a byte each.

use std::ops::Range;
use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;

use super::TableError;
use crate::games::draughts::endgame::{Material, Ranks, Tables, Value, strides};
use crate::games::draughts::{Bitboard, Draughts, Position, Variant};
use crate::types::Side;

/// Men vary slowest, so the positions that king moves connect lie together.
const ORDER: [u8; 4] = [0, 2, 1, 3];

/// The group of a side's men.
pub fn men_of(side: Side) -> usize {
    2 * side.index()
}

/// The group of a side's kings.
pub fn kings_of(side: Side) -> usize {
    2 * side.index() + 1
}

/// An empty list with room for `count` items.
pub fn reserve<T>(count: u64) -> Result<Vec<T>, TableError> {
    let mut list = Vec::new();
    match usize::try_from(count).map(|count| list.try_reserve_exact(count)) {
        Ok(Ok(())) => Ok(list),
        _ => Err(TableError::Memory(count * size_of::<T>() as u64)),
    }
}

pub struct Slice {
    pub variant: &'static Variant,
    /// With the first side as the mover.
    pub material: Material,
    pub ranks: Ranks,
    /// Each group's sets of squares, by rank.
    pub sets: [Vec<Bitboard>; 4],
    pub strides: [usize; 4],
    /// By the side to move.
    values: [Vec<AtomicI8>; 2],
}

impl Slice {
    /// All values start as [`Value::UNUSED`].
    pub fn new(tables: &Tables, material: Material) -> Result<Self, TableError> {
        let (variant, ranks) = (tables.variant(), tables.ranks().clone());
        let count = material.indices(&variant.board);
        let mut values = [reserve(count)?, reserve(count)?];
        for values in &mut values {
            values.resize_with(count as usize, || AtomicI8::new(Value::UNUSED.0));
        }
        let sets = [0, 1, 2, 3].map(|group| ranks.sets(group, material.0[group]));
        let strides = strides(material.sizes(&variant.board), ORDER).map(|stride| stride as usize);
        Ok(Self { variant, material, ranks, sets, strides, values })
    }

    #[inline(always)]
    pub fn get(&self, side: Side, index: usize) -> Value {
        Value(self.values[side.index()][index].load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, side: Side, index: usize, value: Value) {
        self.values[side.index()][index].store(value.0, Relaxed);
    }

    /// What a group on these squares adds to the index.
    #[inline(always)]
    pub fn offset(&self, group: usize, set: Bitboard) -> usize {
        self.ranks.of(group, set).0 as usize * self.strides[group]
    }

    /// How many indices each side to move has.
    pub fn indices(&self) -> usize {
        self.values[0].len()
    }

    /// The number of rows: runs of indices that differ only in the second side's kings.
    pub fn rows(&self) -> usize {
        self.indices() / self.sets[3].len()
    }

    /// Visits the positions of some rows, each with its index.
    #[inline(always)]
    pub fn visit(
        &self,
        side: Side,
        rows: Range<usize>,
        mut visit: impl FnMut(usize, &Position) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        for start in rows.map(|row| row * self.sets[3].len()) {
            let [men, kings, other_men] = [0, 1, 2].map(|group| {
                self.sets[group][start / self.strides[group] % self.sets[group].len()]
            });
            if men.intersects(kings) || (men | kings).intersects(other_men) {
                continue;
            }
            for (index, &other_kings) in (start..).zip(&self.sets[3]) {
                if !other_kings.intersects(men | kings | other_men) {
                    let pieces = [men | kings, other_men | other_kings];
                    visit(index, &Position::new(side, pieces, kings | other_kings))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn must_capture(&self, position: &Position) -> bool {
        Draughts(self.variant).has_capture(position, position.side())
    }

    pub fn incomplete(&self) -> TableError {
        TableError::Incomplete(self.material)
    }
}
