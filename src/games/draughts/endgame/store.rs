//! The set of tables in use, and where they come from.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle::{self, Packed};
use super::{MOST_PIECES, Material, Ranks, Table, has_tables};
use crate::games::draughts::{Position, Variant};

const EXTENSION: &str = ".table";

/// Where tables are built and sought, unless the user names another folder.
pub fn usual_folder() -> Option<PathBuf> {
    Some(crate::files::data_folder()?.join("tables"))
}

pub fn file_name(variant: &Variant, material: Material) -> String {
    format!("{}-{material}{EXTENSION}", variant.name)
}

#[derive(Clone)]
enum Source {
    BuiltIn(&'static Packed),
    File(Arc<Table>),
}

/// The tables of one variant. All threads read them at once.
#[derive(Clone)]
pub struct Tables {
    pub(super) variant: &'static Variant,
    pub(super) ranks: Ranks,
    most_pieces: u32,
    /// By the material's key. Empty until there is a table.
    sources: Vec<Option<Source>>,
}

/// No tables, which suits every variant.
impl Default for Tables {
    fn default() -> Self {
        Self::empty(&Variant::INTERNATIONAL)
    }
}

impl Tables {
    pub fn empty(variant: &'static Variant) -> Self {
        Self { variant, ranks: Ranks::new(&variant.board), most_pieces: 0, sources: Vec::new() }
    }

    /// Those inside the binary. Nothing is unpacked yet.
    pub fn built_in(variant: &'static Variant) -> Self {
        let mut tables = Self::empty(variant);
        for packed in bundle::built_in(variant) {
            tables.put(packed.material, Source::BuiltIn(packed));
        }
        tables
    }

    pub fn add(&mut self, table: Table) {
        self.put(table.material(), Source::File(Arc::new(table)));
    }

    fn put(&mut self, material: Material, source: Source) {
        self.sources.resize(Material::KEYS, None);
        self.sources[material.key()] = Some(source);
        self.most_pieces = self.most_pieces.max(material.pieces().into());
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
        let materials: HashMap<_, _> =
            Material::up_to(MOST_PIECES).into_iter().map(named).collect();
        let mut complaints = Vec::new();
        for name in names {
            let path = folder.join(&name);
            let table = match materials.get(&name) {
                Some(&material) => Table::open(&path, variant, material).map_err(|e| e.to_string()),
                None => Err("no endgame table has this name".to_owned()),
            };
            match table {
                Ok(table) => self.add(table),
                Err(fault) => complaints.push(format!("{}: {fault}", path.display())),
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

    /// Whether the position has so few pieces that a table may hold it.
    #[inline(always)]
    pub fn may_hold(&self, position: &Position) -> bool {
        position.occupied().count_ones() <= self.most_pieces
    }

    #[inline(always)]
    pub fn table(&self, material: Material) -> Option<&Table> {
        match self.sources.get(material.key())?.as_ref()? {
            Source::BuiltIn(packed) => packed.table(self.variant),
            Source::File(table) => Some(table),
        }
    }
}
