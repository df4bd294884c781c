//! The results of a tuning run: a folder in which each shard adds to a file of its own, and reads
//! those of the others.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::spsa::Spsa;
use crate::arena::shard::Shard;
use crate::files::{FileFault, in_file};
use crate::os::files::{Appender, create_folder};

const FORMAT: u32 = 1;
const EXTENSION: &str = "spsa";

#[derive(Serialize, Deserialize)]
struct PairLine {
    format: u32,
    /// The checksum of the run's settings.
    run: u32,
    pair: u64,
    lead: i8,
}

pub struct Ledger<'a> {
    pub spsa: Spsa<'a>,
    pub played: HashSet<u64>,
    folder: PathBuf,
    run: u32,
    own: Appender,
    bytes_read: HashMap<PathBuf, u64>,
}

impl<'a> Ledger<'a> {
    pub fn open(folder: &Path, shard: Shard, run: u32, spsa: Spsa<'a>) -> Result<Self> {
        create_folder(folder)?;
        let path = folder.join(format!("{}-of-{}.{EXTENSION}", shard.number, shard.count));
        let own = Appender::open(&path, &mut |file| Ok(read_lines(file, 0, run)?.1))?;
        let (played, bytes_read) = Default::default();
        let mut ledger = Self { spsa, played, folder: folder.into(), run, own, bytes_read };
        ledger.catch_up()?;
        Ok(ledger)
    }

    pub fn add(&mut self, pair: u64, lead: i8) -> Result<()> {
        let line = serde_json::to_string(&PairLine { format: FORMAT, run: self.run, pair, lead })?;
        self.own.append((line + "\n").as_bytes())?;
        self.catch_up()
    }

    /// Takes in what any shard has added.
    fn catch_up(&mut self) -> Result<()> {
        for entry in in_file(&self.folder, || Ok(fs::read_dir(&self.folder)?))? {
            let path = entry?.path();
            if path.extension().is_none_or(|extension| extension != EXTENSION) {
                continue;
            }
            let start = self.bytes_read.get(&path).copied().unwrap_or(0);
            let (lines, end) = in_file(&path, || read_lines(&File::open(&path)?, start, self.run))?;
            self.bytes_read.insert(path, end);
            for PairLine { pair, lead, .. } in lines {
                if self.played.insert(pair) {
                    self.spsa.add(pair, lead);
                }
            }
        }
        Ok(())
    }
}

/// The whole lines from byte `start`, and where they end.
fn read_lines(mut file: &File, start: u64, run: u32) -> Result<(Vec<PairLine>, u64), FileFault> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut bytes)?;
    let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let check = |line: serde_json::Result<PairLine>| match line {
        Ok(PairLine { format, .. }) if format != FORMAT => Err(FileFault::content(format!(
            "it has format {format}, and this release reads format {FORMAT}"
        ))),
        Ok(line) if line.run != run => {
            Err(FileFault::content("it is of a run with other settings: choose another --folder"))
        }
        Ok(line) if line.lead.unsigned_abs() <= 2 => Ok(line),
        _ => Err(FileFault::content("a line is not as `damier tune` writes it")),
    };
    let lines = serde_json::Deserializer::from_slice(&bytes[..length]).into_iter().map(check);
    Ok((lines.collect::<Result<_, _>>()?, start + length as u64))
}
