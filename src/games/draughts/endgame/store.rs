//! The set of tables in use, and where they come from.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MAX_PIECES, Material, Ranks, Table, bundle, has_tables};
use crate::files::FileFault;
use crate::games::draughts::{Position, Variant};

const EXTENSION: &str = ".table";

/// Where tables are built and sought, unless the user names another folder.
pub fn usual_folder() -> Option<PathBuf> {
    Some(crate::os::files::data_folder()?.join("tables"))
}

pub fn file_name(variant: &Variant, material: Material) -> String {
    format!("{}-{material}{EXTENSION}", variant.name)
}

/// The tables of one variant. All threads read them at once.
#[derive(Clone)]
pub struct Tables {
    pub(super) variant: &'static Variant,
    pub(super) ranks: Ranks,
    most_pieces: u32,
    /// The pieces in the smallest outdated table.
    outdated_pieces: u32,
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
            by_key: Vec::new(),
        }
    }

    /// Those inside the binary.
    pub fn built_in(variant: &'static Variant) -> Self {
        let mut tables = Self::empty(variant);
        for table in bundle::built_in(variant) {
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
        self.by_key.resize(Material::KEYS, None);
        self.by_key[material.key()] = Some(table);
    }

    /// Adds the variant's tables in a folder, if it exists. Returns a complaint for each file that
    /// it skips.
    pub fn add_folder(&mut self, folder: &Path) -> Vec<String> {
        let names = match self.names_in(folder) {
            Ok(names) if names.is_empty() || !has_tables(self.variant) => return Vec::new(),
            Ok(names) => names,
            Err(error) if error.kind() == ErrorKind::NotFound => return Vec::new(),
            Err(error) => return vec![format!("{}: {error}", folder.display())],
        };
        let variant = self.variant;
        let named = |material| (file_name(variant, material), material);
        let materials: HashMap<_, _> = Material::up_to(MAX_PIECES).into_iter().map(named).collect();
        let mut complaints = Vec::new();
        for name in names {
            let path = folder.join(&name);
            let table = match materials.get(&name) {
                Some(&material) => Table::open(&path, variant, material),
                None => Err(FileFault::content("no endgame table has this name")),
            };
            match table {
                Ok(table) => self.add(table),
                Err(fault) => complaints.push(fault.at(&path).to_string()),
            }
        }
        complaints
    }

    /// The table files that do not claim to be another variant's.
    fn names_in(&self, folder: &Path) -> std::io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in folder.read_dir()? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let owner = name.split_once('-').and_then(|(owner, _)| Variant::named(owner));
            if name.ends_with(EXTENSION) && owner.is_none_or(|owner| owner == self.variant) {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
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
        position.occupied().count_ones() <= self.most_pieces
    }

    #[inline(always)]
    pub fn table(&self, material: Material) -> Option<&Table> {
        self.by_key.get(material.key())?.as_deref()
    }
}
