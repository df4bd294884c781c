//! The files of a build. Other builds may be at work in the same folder.
//!
//! A pair that is cut into slices has a folder of *parts*: a table file for each slice. Once all are
//! there they are joined, and that folder is removed.

use std::fs;
use std::path::{Path, PathBuf};

use super::{TableError, tables_of};
use crate::files::{FileFault, in_file};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{Cut, Material, Table, file_name};
use crate::os::files::{self, Lock};

pub struct Folder {
    pub path: PathBuf,
    pub variant: &'static Variant,
}

impl Folder {
    pub fn table_path(&self, material: Material) -> PathBuf {
        self.path.join(file_name(self.variant, material))
    }

    fn parts_path(&self, material: Material) -> PathBuf {
        self.table_path(material.max(material.flipped())).with_extension("parts")
    }

    pub fn part_path(&self, material: Material, number: usize) -> PathBuf {
        self.parts_path(material).join(format!("{material}.{number}"))
    }

    /// A finished table under today's rules. Unless `is_thorough`, only its start is checked.
    pub fn table(&self, material: Material, is_thorough: bool) -> Result<Table, FileFault> {
        let table = Table::open(&self.table_path(material), self.variant, material)?;
        if table.is_outdated() {
            return Err(FileFault::content("it was solved under other draw rules"));
        }
        if is_thorough {
            table.check()?;
        }
        Ok(table)
    }

    pub fn part(&self, material: Material, cut: Cut, number: usize) -> Result<Table, FileFault> {
        let part = Table::open_part(&self.part_path(material, number), self.variant, material)?;
        if part.cut() != cut || !part.has_slice(number) {
            return Err(FileFault::content("it holds another slice than its name says"));
        }
        Ok(part)
    }

    /// Some parts as one table, unless there are none.
    pub fn parts(
        &self,
        material: Material,
        cut: Cut,
        numbers: &[usize],
        is_thorough: bool,
    ) -> Result<Option<Table>, TableError> {
        let mut table: Option<Table> = None;
        for &number in numbers {
            let part = in_file(&self.part_path(material, number), || {
                let part = self.part(material, cut, number)?;
                if is_thorough { part.check().map(|()| part) } else { Ok(part) }
            })?;
            table = Some(match table {
                Some(table) => table.merge(part),
                None => part,
            });
        }
        Ok(table)
    }

    pub fn write_part(
        &self,
        material: Material,
        number: usize,
        bytes: &[u8],
    ) -> Result<(), TableError> {
        files::create_folder(&self.parts_path(material))?;
        Ok(files::write_atomically(&self.part_path(material, number), bytes)?)
    }

    /// Makes a table of all its parts.
    pub fn join(&self, material: Material, cut: Cut) -> Result<(), TableError> {
        let table = self.parts(material, cut, &Vec::from_iter(0..cut.count()), true)?;
        let table = table.ok_or(TableError::Missing(material))?;
        // What a kill leaves of the draft then goes with the parts.
        let beside = self.part_path(material, 0);
        let write = &mut |out: &mut dyn std::io::Write| table.write(self.variant, out);
        Ok(files::write_streamed(&self.table_path(material), &beside, write)?)
    }

    /// Another build may be removing them too, and leftovers do no harm.
    pub fn remove_parts(&self, pair: Material) {
        if tables_of(pair).all(|(_, material)| self.table_path(material).exists()) {
            let _ = fs::remove_dir_all(self.parts_path(pair));
        }
    }

    /// The right to do one of a pair's jobs, unless another build has it.
    pub fn claim(&self, pair: Material, job: usize) -> Result<Option<Lock>, TableError> {
        let name = self.table_path(pair).with_extension(format!("job-{job}"));
        match Lock::take(Path::new(&name)) {
            Err(FileFault::Locked) => Ok(None),
            taken => Ok(Some(taken.map_err(|fault| fault.at(&self.table_path(pair)))?)),
        }
    }
}
