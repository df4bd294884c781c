//! A build: what is left of it, what that costs, and the order of its jobs.
//!
//! The files alone tell how far it has come. A job is ready once the files that it reads are there,
//! and a lock keeps two builds off the same one. So any number of builds can share a folder.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;

use super::cache::Cache;
use super::folder::Folder;
use super::pair::Pair;
use super::slice::{self, SLICE_INDICES};
use super::{TableError, Workers, compress, pairs, reserve, solve, tables_of};
use crate::arena::shard::Shard;
use crate::files::{FileFault, in_file};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{Material, TableCost, Tables};
use crate::os::files;

/// Between looks at the folder, while other builds have all the jobs that are ready.
const PAUSE: Duration = Duration::from_millis(250);
/// What the program takes whatever it builds.
const BASE_BYTES: u64 = 24_000_000;

#[derive(Clone, Copy)]
pub struct Settings {
    pub threads: usize,
    /// The jobs that this build takes before any others.
    pub shard: Shard,
    pub slice_indices: u64,
}

impl Settings {
    pub fn new(threads: usize) -> Self {
        Self { threads, shard: Shard { number: 1, count: 1 }, slice_indices: SLICE_INDICES }
    }
}

/// Why a file cannot be used, unless it was not there. Another build may have written it since.
fn rejection(fault: FileFault, path: &Path) -> Option<String> {
    let was_missing = matches!(&fault, FileFault::Io(error) if error.kind() == ErrorKind::NotFound);
    (!was_missing && path.exists()).then(|| fault.at(path).to_string())
}

pub struct Build {
    folder: Folder,
    pieces: u8,
    settings: Settings,
    /// The tables that are not known to be there and sound.
    lacking: BTreeSet<Material>,
    pairs: Vec<Pair>,
    bad_parts: Vec<PathBuf>,
    /// The files that were there but cannot be used, each with the reason.
    pub rejected: Vec<String>,
}

impl Build {
    /// Reads what is built already, and writes nothing.
    pub fn plan(variant: &'static Variant, pieces: u8, folder: &Path, settings: Settings) -> Self {
        let mut build = Self {
            folder: Folder { path: folder.to_owned(), variant },
            pieces,
            settings,
            lacking: BTreeSet::new(),
            pairs: Vec::new(),
            bad_parts: Vec::new(),
            rejected: Vec::new(),
        };
        let all = Material::up_to(variant, pieces);
        for &material in &all {
            // Every shard would otherwise read every byte. A probe still checks what it reads.
            if let Err(fault) = build.folder.table(material, settings.shard.count == 1) {
                let path = build.folder.table_path(material);
                build.rejected.extend(rejection(fault, &path));
                build.lacking.insert(material);
            }
        }
        for (place, material) in pairs(variant, pieces).enumerate() {
            if tables_of(material).any(|(_, it)| build.lacking.contains(&it)) {
                let cut = slice::cut(variant, material, settings.slice_indices);
                build.add(Pair::new(material, cut, place, &all));
            }
        }
        build
    }

    fn add(&mut self, mut pair: Pair) {
        for slice in Vec::from_iter(pair.slices()) {
            for (_, material, cut, number) in pair.outputs(slice) {
                let Err(fault) = self.folder.part(material, cut, number).and_then(|it| it.check())
                else {
                    continue;
                };
                let path = self.folder.part_path(material, number);
                if let Some(reason) = rejection(fault, &path) {
                    self.rejected.push(reason);
                    self.bad_parts.push(path);
                }
                pair.left.insert(slice);
            }
        }
        self.pairs.push(pair);
    }

    pub fn tables_left(&self) -> usize {
        self.lacking.len()
    }

    /// The length of the progress bar.
    pub fn steps(&self) -> u64 {
        self.pairs.iter().flat_map(|pair| pair.left.iter().map(|&slice| pair.indices(slice))).sum()
    }

    /// An estimate for what is left. The disk includes the room to join the largest pair's parts.
    pub fn cost(&self) -> TableCost {
        let (variant, mut total, mut joining) = (self.folder.variant, TableCost::default(), 0);
        for pair in &self.pairs {
            let cost = |indices| TableCost::of(variant, pair.material, indices);
            for &slice in &pair.left {
                total = pair
                    .outputs(slice)
                    .iter()
                    .fold(total, |sum, _| sum.plus(cost(pair.indices(slice))));
            }
            if pair.cut.count() > 1 {
                let tables = tables_of(pair.material).count() as u64;
                joining = joining.max(tables * cost(pair.material.indices(variant)).disk_bytes);
            }
        }
        total.disk_bytes += joining;
        total
    }

    /// The peak.
    pub fn memory_bytes(&self) -> u64 {
        let variant = self.folder.variant;
        let need = |pair: &Pair| pair.memory_bytes(variant, self.settings.threads);
        let largest = self.pairs.iter().map(need).max();
        largest.map_or(0, |bytes| bytes + BASE_BYTES + Cache::memory_bytes(variant, self.pieces))
    }

    /// Solves and writes what is missing. It returns once every table is there, whoever built it.
    pub fn run(mut self, progress: &ProgressBar) -> Result<(), TableError> {
        // Better to be refused now than hours from now.
        reserve::<u8>(self.memory_bytes())?;
        files::create_folder(&self.folder.path)?;
        for path in self.bad_parts.iter().filter(|path| path.exists()) {
            in_file(path, || Ok(std::fs::remove_file(path)?))?;
        }
        for pair in pairs(self.folder.variant, self.pieces) {
            if self.pairs.iter().all(|left| left.material != pair) {
                self.folder.remove_parts(pair);
            }
        }
        if self.pairs.is_empty() {
            return Ok(());
        }
        let (cache, steps) = (Cache::new(self.folder.variant, self.pieces)?, self.steps());
        loop {
            self.refresh();
            progress.set_position(steps - self.steps());
            if self.pairs.is_empty() {
                return Ok(());
            }
            if !self.do_one_job(&cache, progress)? {
                progress.set_message("waiting for another build");
                std::thread::sleep(PAUSE);
            }
        }
    }

    fn is_ready(&self, pair: &Pair) -> bool {
        !pair.needs.iter().any(|material| self.lacking.contains(material))
    }

    /// Takes in what has been written since the last look, by this build or another.
    fn refresh(&mut self) {
        for mut pair in std::mem::take(&mut self.pairs) {
            if self.is_ready(&pair) {
                for (_, material) in tables_of(pair.material) {
                    if self.has_table(material) {
                        self.lacking.remove(&material);
                    }
                }
                if tables_of(pair.material).all(|(_, it)| !self.lacking.contains(&it)) {
                    self.folder.remove_parts(pair.material);
                    continue;
                }
                let left = pair.left.iter().copied().filter(|&slice| !self.has_parts(&pair, slice));
                pair.left = left.collect();
            }
            self.pairs.push(pair);
        }
    }

    fn has_table(&self, material: Material) -> bool {
        // A file that was rejected may still be there, so its being there says nothing.
        !self.lacking.contains(&material)
            || self.folder.table(material, !self.rejected.is_empty()).is_ok()
    }

    fn has_parts(&self, pair: &Pair, slice: usize) -> bool {
        let mut outputs = pair.outputs(slice).into_iter();
        outputs.all(|(_, material, _, number)| self.folder.part_path(material, number).exists())
    }

    fn is_done(&self, pair: &Pair, job: usize) -> bool {
        (job != pair.joining() && self.has_parts(pair, job))
            || tables_of(pair.material).all(|(_, material)| self.has_table(material))
    }

    /// Tells whether there was a job that was ready and free.
    fn do_one_job(&self, cache: &Cache, progress: &ProgressBar) -> Result<bool, TableError> {
        let mut jobs = Vec::new();
        for pair in self.pairs.iter().filter(|pair| self.is_ready(pair)) {
            let is_ready = |&&slice: &&usize| pair.before(slice).all(|it| !pair.left.contains(&it));
            jobs.extend(pair.left.iter().filter(is_ready).map(|&slice| (pair, slice)));
            jobs.extend(pair.left.is_empty().then_some((pair, pair.joining())));
        }
        // A shard that kept to its own jobs could wait for ever on one that has not been started.
        jobs.sort_by_key(|(pair, job)| !self.settings.shard.holds((pair.place + job) as u64));
        for (pair, job) in jobs {
            let Some(_lock) = self.folder.claim(pair.material, job)? else { continue };
            if self.is_done(pair, job) {
                return Ok(true);
            }
            let done = if job == pair.joining() {
                self.join(pair)
            } else {
                self.solve(pair, job, cache, progress)
            };
            // Where the file system has no locks, another build may have got there first.
            if !self.is_done(pair, job) {
                return done.and(Err(TableError::Missing(pair.material)));
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn join(&self, pair: &Pair) -> Result<(), TableError> {
        for (side, material) in tables_of(pair.material).filter(|&(_, it)| !self.has_table(it)) {
            let cut = pair.cut_for(side);
            self.folder.join(material, cut)?;
        }
        Ok(())
    }

    fn solve(
        &self,
        pair: &Pair,
        slice: usize,
        cache: &Cache,
        progress: &ProgressBar,
    ) -> Result<(), TableError> {
        let (variant, workers) = (self.folder.variant, Workers(self.settings.threads));
        let name = format!("{} {}/{}", pair.material, slice + 1, pair.cut.count());
        progress.set_message(name.clone());
        let (tables, ranks) = (self.inputs(pair, slice)?, pair.cut.ranks(slice));
        let mut solved = solve::solve(pair.material, &ranks, &tables, cache, workers, progress)?;
        drop(tables);
        for (side, material, cut, number) in pair.outputs(slice) {
            let contents = compress::compress(&mut solved, side, workers)?;
            let bytes = contents.to_bytes(variant, material, cut, number);
            if cut.count() > 1 {
                self.folder.write_part(material, number, &bytes)?;
            } else if self.lacking.contains(&material) {
                files::write_atomically(&self.folder.table_path(material), &bytes)?;
            }
            log::info!("{name}: {} bytes for {material}", bytes.len());
        }
        Ok(())
    }

    /// All that a slice's moves lead to. It is mapped anew each time, so that its pages are let go.
    fn inputs(&self, pair: &Pair, slice: usize) -> Result<Tables, TableError> {
        let mut tables = Tables::empty(self.folder.variant);
        for &material in &pair.needs {
            let path = self.folder.table_path(material);
            tables.add(in_file(&path, || self.folder.table(material, false))?);
        }
        let earlier = Vec::from_iter(pair.before(slice).flat_map(|it| pair.outputs(it)));
        for (side, material) in tables_of(pair.material) {
            let cut = pair.cut_for(side);
            let numbers = earlier.iter().filter(|it| it.1 == material).map(|it| it.3);
            if let Some(parts) =
                self.folder.parts(material, cut, &Vec::from_iter(numbers), false)?
            {
                tables.add(parts);
            }
        }
        Ok(tables)
    }
}
