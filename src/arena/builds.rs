//! What really played under an engine's name, so that two programs never add up as one.

use std::collections::BTreeMap;
use std::fs::{DirEntry, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::{Xxh64, xxh64};

use super::results::{GameLog, MatchIdentity};
use super::schedule::ScheduledGame;
use super::spec::Spec;
use super::{child, remark};
use crate::files::tables_folder;
use crate::os::files::is_same_file;
use crate::position::GameType;
use crate::text::{excerpt, printable};

/// Stands for the hash of a file that the engine writes, such as its log.
const WRITTEN: &str = "written";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// What the engine calls itself.
    pub id: Option<String>,
    /// The hash of each file, under the word that names it: `cmd`, `arg=FILE` or `option.NAME`.
    pub files: BTreeMap<String, String>,
    /// The hash of the endgame tables that Damier finds in its folder of tables. It is `None` for
    /// other programs, and in the results of release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tables: Option<String>,
}

impl Build {
    /// Hashes the program, whatever its arguments and options name, and its tables. The runner's
    /// `outputs` are left out, since a value may be the name of one by chance.
    pub fn from_files(spec: &Spec, game: GameType, outputs: &[&Path]) -> Self {
        let is_input = |path: &Path| !outputs.iter().any(|output| is_same_file(path, output));
        let inputs = named_paths(spec).filter(|(_, path)| is_input(path));
        let files = inputs.filter_map(|(word, path)| Some((word, hash(&path).ok()?))).collect();
        Self { id: None, files, tables: hash_tables(spec, game) }
    }

    /// The build under the name that the running engine gave. Only Damier reads Damier's tables.
    pub fn identified(&self, spec: &Spec, id: Option<&str>) -> Self {
        let is_damier = spec.is_damier() || id.is_some_and(|id| id.starts_with("Damier "));
        let tables = self.tables.clone().filter(|_| is_damier);
        Self { id: id.map(String::from), files: self.files.clone(), tables }
    }

    /// Marks the files that have changed or appeared since the engine started as its own output.
    pub fn mark_outputs(&mut self, spec: &Spec) {
        for (word, path) in named_paths(spec).filter(|(word, _)| word != "cmd") {
            if hash(&path).is_ok_and(|now| self.files.get(&word) != Some(&now)) {
                self.files.insert(word, WRITTEN.into());
            }
        }
    }

    /// The same inputs, as they are now.
    pub fn rehashed(&self, spec: &Spec, game: GameType) -> Self {
        let again = |(word, path): (String, PathBuf)| match self.files.get(&word)?.as_str() {
            WRITTEN => Some((word, WRITTEN.into())),
            _ => Some((word, hash(&path).ok()?)),
        };
        let files = named_paths(spec).filter_map(again).collect();
        Self { id: None, files, tables: hash_tables(spec, game) }
    }

    /// As [`Self::rehashed`], but a file that is gone counts as unchanged.
    pub fn with_files_that_remain(&self, spec: &Spec, game: GameType) -> Self {
        let Self { files, tables, .. } = self.rehashed(spec, game);
        let mut build = Self { tables, ..self.clone() };
        build.files.extend(files);
        build
    }

    /// The first way in which a later build is not this one.
    fn difference(&self, later: &Self) -> Option<String> {
        if let (Some(was), Some(is)) = (&self.id, &later.id)
            && was != is
        {
            return Some(format!("it calls itself {}, not {}", excerpt(is), excerpt(was)));
        }
        let in_files = self.files.keys().chain(later.files.keys()).find_map(|word| {
            let [was, is] = [self, later].map(|build| build.files.get(word).map(String::as_str));
            let change = match (was, is) {
                _ if was == is || [was, is].contains(&Some(WRITTEN)) => return None,
                (None, _) => "was not there before",
                (_, None) => "is gone",
                _ => "has changed",
            };
            Some(match word.as_str() {
                "cmd" => format!("its program {change}"),
                _ => format!("the file of {} {change}", excerpt(word)),
            })
        });
        let tables = self.tables.as_ref().zip(later.tables.as_ref());
        if in_files.is_none() && tables.is_some_and(|(was, is)| was != is) {
            return Some("it finds other endgame tables".into());
        }
        in_files
    }
}

/// The files and folders that a SPEC names. A relative path starts from the engine's folder.
fn named_paths(spec: &Spec) -> impl Iterator<Item = (String, PathBuf)> {
    let place = |text: &str| {
        // A number is no file, even beside one that is called so.
        let is_name = !text.is_empty() && text.parse::<f64>().is_err();
        is_name.then(|| spec.folder.clone().unwrap_or_default().join(text))
    };
    let arguments = spec.arguments.iter().filter_map(move |word| {
        // An argument may be `--weights=FILE`. A folder in one is more often a place to work in.
        let texts = [Some(word.as_str()), word.split_once('=').map(|(_, value)| value)];
        let file = texts.into_iter().flatten().filter_map(place).find(|path| path.is_file())?;
        Some((format!("arg={word}"), file))
    });
    // The runner's own files change the folder that it works in.
    let is_here = |path: &Path| path.canonicalize().ok() == Path::new(".").canonicalize().ok();
    let options = (spec.options.iter())
        .filter_map(move |(name, value)| Some((format!("option.{name}"), place(value)?)))
        .filter(move |(_, path)| path.is_file() || (path.is_dir() && !is_here(path)));
    let program = child::program_file(spec).map(|path| ("cmd".to_owned(), path));
    program.into_iter().chain(arguments).chain(options)
}

/// Hashes this variant's tables in the folder of `TablePath`, or else in the data folder.
fn hash_tables(spec: &Spec, game: GameType) -> Option<String> {
    let prefix = format!("{}-", game.variant()?.name);
    let is_table_path = |name: &str| name.replace('-', "").eq_ignore_ascii_case("TablePath");
    let option = spec.options.iter().rfind(|(name, _)| is_table_path(name));
    let engine_folder = spec.folder.clone().unwrap_or_default();
    let folder = match option.map(|(_, value)| value.as_str()) {
        Some(value) if value.eq_ignore_ascii_case("none") => return None,
        Some(value) if !value.is_empty() && engine_folder.join(value).is_dir() => value.into(),
        _ => tables_folder()?,
    };
    let is_table = |name: &str| name.starts_with(&prefix) && name.ends_with(".table");
    Some(hash_folder(&engine_folder.join(folder), &is_table))
}

/// A folder may hold gigabytes of tables, so only its files' names and sizes are hashed. One that
/// does not exist has no files.
fn hash_folder(folder: &Path, is_wanted: &dyn Fn(&str) -> bool) -> String {
    let describe = |entry: io::Result<DirEntry>| {
        let entry = entry.ok()?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let file =
            entry.path().metadata().ok().filter(|file| file.is_file() && is_wanted(&name))?;
        Some(format!("{name} {}\n", file.len()))
    };
    let mut listing: Vec<_> =
        folder.read_dir().into_iter().flatten().filter_map(describe).collect();
    listing.sort();
    format!("{:016x}", xxh64(listing.concat().as_bytes(), 0))
}

/// The hash is XXH64, because a CRC is the same for all files that end in their own CRC.
fn hash(path: &Path) -> io::Result<String> {
    if path.is_dir() {
        return Ok(hash_folder(path, &|_| true));
    }
    let mut hasher = Xxh64::new(0);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(format!("{:016x}", hasher.digest()))
}

/// The build under which each of a match's engines first played.
pub struct KnownBuilds {
    engines: Vec<KnownBuild>,
    allows_changes: bool,
}

struct KnownBuild {
    name: String,
    build: Option<Build>,
    has_changed: bool,
}

impl KnownBuilds {
    pub fn new(settings: &MatchIdentity, allows_changes: bool) -> Self {
        let unknown =
            |name: &str| KnownBuild { name: printable(name), build: None, has_changed: false };
        let engines = settings.engines.iter().map(|engine| unknown(&engine.name)).collect();
        Self { engines, allows_changes }
    }

    pub fn build(&self, engine: usize) -> Option<&Build> {
        self.engines[engine].build.as_ref()
    }

    pub fn check_players(&mut self, scheduled: ScheduledGame, played: &GameLog) -> Result<()> {
        let mut players = scheduled.engines.into_iter().zip(played.builds.iter().flatten());
        players.try_for_each(|(engine, build)| self.check(engine, build))
    }

    /// Refuses a build that is not the one that played before, unless changes are allowed.
    pub fn check(&mut self, engine: usize, build: &Build) -> Result<()> {
        let KnownBuild { name, build: known, has_changed } = &mut self.engines[engine];
        let known = known.get_or_insert_with(|| build.clone());
        known.id = known.id.take().or_else(|| build.id.clone());
        known.tables = known.tables.take().or_else(|| build.tables.clone());
        let Some(difference) = known.difference(build) else { return Ok(()) };
        let message = format!("{name} is not the engine that played before: {difference}");
        if !self.allows_changes {
            bail!("{message}; --allow-changed counts both as one");
        }
        if !std::mem::replace(has_changed, true) {
            remark(format!("warning: {message}"));
        }
        Ok(())
    }
}
