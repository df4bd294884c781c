//! The set of tables in use.

use std::sync::Arc;

use super::{Material, Ranks, Table, Value, bundle};
use crate::files::{FileError, FileFault};
use crate::games::draughts::{Position, Variant};

/// Tables of so many pieces fit the processor's cache, and are probed at any depth.
const CHEAP_PIECES: i32 = 4;
/// Each further piece needs a search of so many more plies to pay for its probe.
const PROBE_DEPTH_PER_PIECE: i32 = 3;

/// The tables of one variant. All threads read them at once.
#[derive(Clone)]
pub struct Tables {
    pub(super) variant: &'static Variant,
    pub(super) ranks: Ranks,
    most_pieces: u32,
    /// The pieces in the smallest outdated table.
    outdated_pieces: u32,
    /// Whether a win in some table may be late only because the format counts no further.
    pub(super) is_saturated: bool,
    /// By the material's key. Empty until there is a table.
    by_key: Vec<Option<Arc<Table>>>,
}

/// No tables, which suits every variant.
impl Default for Tables {
    fn default() -> Self {
        Self::empty(&Variant::INTERNATIONAL)
    }
}

impl Tables {
    pub fn empty(variant: &'static Variant) -> Self {
        Self {
            variant,
            ranks: Ranks::new(&variant.board),
            most_pieces: 0,
            outdated_pieces: u32::MAX,
            is_saturated: false,
            by_key: Vec::new(),
        }
    }

    /// Those that are built in, if any are.
    pub fn built_in(variant: &'static Variant) -> Self {
        Self::holding(variant, bundle::built_in(variant))
    }

    /// The variant's tables in a compressed bundle.
    pub fn from_bundle(bytes: &[u8], variant: &'static Variant) -> Result<Self, FileFault> {
        Ok(Self::holding(variant, &bundle::unpack(bytes, variant)?))
    }

    fn holding(variant: &'static Variant, all: &[Arc<Table>]) -> Self {
        let mut tables = Self::empty(variant);
        for table in all {
            tables.put(Arc::clone(table));
        }
        tables
    }

    /// A table takes the place of any other of its material, unless it is outdated.
    pub fn add(&mut self, table: Table) {
        if !table.is_outdated() || self.table(table.material()).is_none() {
            self.put(Arc::new(table));
        }
    }

    fn put(&mut self, table: Arc<Table>) {
        let material = table.material();
        self.most_pieces = self.most_pieces.max(material.pieces().into());
        if table.is_outdated() {
            self.outdated_pieces = self.outdated_pieces.min(material.pieces().into());
        }
        self.is_saturated |= table.longest_loss() + 1 >= Value::MAX_PLIES;
        self.by_key.resize(Material::KEYS, None);
        self.by_key[material.key()] = Some(table);
    }

    /// The damaged files that probes have met. Each is told of once.
    pub fn take_damage(&self) -> Vec<FileError> {
        self.by_key.iter().flatten().flat_map(|table| table.take_damage()).collect()
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant
    }

    pub fn ranks(&self) -> &Ranks {
        &self.ranks
    }

    /// The pieces in the largest table.
    pub fn most_pieces(&self) -> u8 {
        self.most_pieces as u8
    }

    /// Whether a value with so many pieces may rest on an [outdated](Table::is_outdated) table.
    #[inline(always)]
    pub fn is_outdated(&self, pieces: u32) -> bool {
        pieces >= self.outdated_pieces
    }

    /// Whether the position has so few pieces that a table may hold it.
    #[inline(always)]
    pub fn may_hold(&self, position: &Position) -> bool {
        position.occupied().count() <= self.most_pieces
    }

    /// The same, where a probe would save a search of `depth` plies.
    #[inline(always)]
    pub fn is_worth_probing(&self, position: &Position, depth: i32) -> bool {
        let extra_pieces = position.occupied().count() as i32 - CHEAP_PIECES;
        self.may_hold(position) && depth >= PROBE_DEPTH_PER_PIECE * extra_pieces
    }

    #[inline(always)]
    pub fn table(&self, material: Material) -> Option<&Table> {
        self.by_key.get(material.key())?.as_deref()
    }
}
