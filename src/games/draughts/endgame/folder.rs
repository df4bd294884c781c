//! Tables as files in a folder.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use super::{MAX_PIECES, Material, Table, Tables, has_tables};
use crate::files::{FileError, FileFault};
use crate::games::draughts::Variant;

const EXTENSION: &str = ".table";

pub fn file_name(variant: &Variant, material: Material) -> String {
    format!("{}-{material}{EXTENSION}", variant.name)
}

impl Tables {
    /// Adds the variant's tables in a folder, if it exists. Returns the fault of each file that it
    /// skips.
    pub fn load_folder(&mut self, folder: &Path) -> Vec<FileError> {
        let names = match self.names_in(folder) {
            Ok(names) if names.is_empty() || !has_tables(self.variant) => return Vec::new(),
            Ok(names) => names,
            Err(error) if error.kind() == ErrorKind::NotFound => return Vec::new(),
            Err(error) => return vec![FileFault::from(error).at(folder)],
        };
        let variant = self.variant;
        let named = |material| (file_name(variant, material), material);
        let materials: HashMap<_, _> =
            Material::up_to(variant, MAX_PIECES).into_iter().map(named).collect();
        let mut skipped = Vec::new();
        for name in names {
            let path = folder.join(&name);
            let table = match materials.get(&name) {
                Some(&material) => Table::open(&path, variant, material),
                None => Err(FileFault::content("no endgame table has this name")),
            };
            // A small table is checked at once, so that a damaged one displaces no built-in one.
            let displaces = |table: &Table| self.table(table.material()).is_some();
            let table = table.and_then(|table| {
                if displaces(&table) { table.check().map(|()| table) } else { Ok(table) }
            });
            match table {
                Ok(table) => self.add(table),
                Err(fault) => skipped.push(fault.at(&path)),
            }
        }
        skipped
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
}
