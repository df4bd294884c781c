//! What really played under an engine's name, so that two programs never add up as one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::results::{GameLog, MatchIdentity};
use super::schedule::ScheduledGame;
use super::spec::Spec;
use super::{child, remark};
use crate::os::files::is_same_file;
use crate::text::{excerpt, printable};

/// Stands for the hash of a file that the engine writes, such as its log.
const WRITTEN: &str = "written";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// What the engine calls itself.
    pub id: Option<String>,
    /// The hash of each file, under the word that names it: `cmd`, `arg=FILE` or `option.NAME`.
    pub files: BTreeMap<String, String>,
}

impl Build {
    /// Hashes the program, and whatever its arguments and options name. The runner's `outputs`
    /// may be called the same as a value by chance.
    pub fn from_files(spec: &Spec, outputs: &[&Path]) -> Self {
        let is_input = |path: &Path| !outputs.iter().any(|output| is_same_file(path, output));
        let inputs = named_paths(spec).filter(|(_, path)| is_input(path));
        let files = inputs.filter_map(|(word, path)| Some((word, hash(&path).ok()?))).collect();
        Self { id: None, files }
    }

    /// Takes every file that has changed or appeared, now that the engine runs, for its output.
    pub fn mark_outputs(&mut self, spec: &Spec) {
        for (word, now) in Self::from_files(spec, &[]).files {
            if word != "cmd" && self.files.get(&word) != Some(&now) {
                self.files.insert(word, WRITTEN.into());
            }
        }
    }

    /// The same inputs, as they are now.
    pub fn rehashed(&self, spec: &Spec) -> Self {
        let again = |(word, path): (String, PathBuf)| match self.files.get(&word)?.as_str() {
            WRITTEN => Some((word, WRITTEN.into())),
            _ => Some((word, hash(&path).ok()?)),
        };
        Self { id: None, files: named_paths(spec).filter_map(again).collect() }
    }

    /// The same, where a file that is gone is no change.
    pub fn with_files_that_remain(&self, spec: &Spec) -> Self {
        let mut build = self.clone();
        build.files.extend(self.rehashed(spec).files);
        build
    }

    /// The first way in which a later build is not this one.
    fn difference(&self, later: &Self) -> Option<String> {
        if let (Some(was), Some(is)) = (&self.id, &later.id)
            && was != is
        {
            return Some(format!("it calls itself {}, not {}", excerpt(is), excerpt(was)));
        }
        self.files.keys().chain(later.files.keys()).find_map(|word| {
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
        })
    }
}

/// Paths are the engine's, so they start from its folder.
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

/// Not a CRC, which is the same for all files that end in their own. A folder may hold gigabytes
/// of tables, so it is known by its files' names and sizes.
fn hash(path: &Path) -> io::Result<String> {
    let mut hasher = Xxh64::new(0);
    if path.is_dir() {
        let describe = |entry: io::Result<std::fs::DirEntry>| {
            let entry = entry.ok()?;
            let file = entry.path().metadata().ok().filter(|metadata| metadata.is_file())?;
            Some(format!("{} {}\n", entry.file_name().display(), file.len()))
        };
        let mut listing: Vec<_> = path.read_dir()?.filter_map(describe).collect();
        listing.sort();
        hasher.update(listing.concat().as_bytes());
    } else {
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
        while let bytes @ [_, ..] = reader.fill_buf()? {
            hasher.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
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
        if known.id.is_none() {
            known.id.clone_from(&build.id);
        }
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
