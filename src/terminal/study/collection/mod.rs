//! The games of a file, however many, and the edits that have not been saved to it.
//!
//! The file's text lies in a spool, and memory holds only an `Entry` for each record. A save copies
//! the text again, with the edited records in place of theirs. Until then a `journal` has them.

mod index;
mod journal;
mod save;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
pub use index::{Continuation, Entry};
use indicatif::ProgressBar;
use journal::{Edit, Journal};

use crate::files::{Encoding, TextReader};
use crate::os::files::Spool;
use crate::pdn::{GameTree, PdnReader};
use crate::position::{GameType, Position};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How files are read.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub game: Option<GameType>,
    pub encoding: Option<Encoding>,
}

/// The file as it was last read or written.
struct Origin {
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    /// Whether writing its text gives its bytes again.
    is_verbatim: bool,
}

#[derive(Default)]
pub struct Collection {
    origin: Option<Origin>,
    text: Spool,
    has_carriage_returns: bool,
    has_byte_order_mark: bool,
    entries: Vec<Entry>,
    /// Where each record is in `text`. The games that were added since have none.
    spans: Vec<Range<u64>>,
    /// The games that were added or saved since `text` was read, by their index.
    settled: BTreeMap<usize, String>,
    unsaved: BTreeMap<usize, String>,
    journal: Journal,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn reader(text: impl Read, only: Option<GameType>) -> PdnReader<impl Read> {
    let reader = PdnReader::decoding(text, Some(Encoding::UTF_8)).salvaging();
    only.into_iter().fold(reader, PdnReader::only)
}

fn blank(game: GameType) -> String {
    GameTree::new(&Position::new(game)).to_string()
}

impl Collection {
    /// It also gives the first thing that was guessed or could not be read.
    pub fn read(
        path: &Path,
        reading: Reading,
        bar: &ProgressBar,
    ) -> Result<(Self, Option<String>)> {
        let mut games = Self::default();
        let cannot_read = |error| format!("cannot read {}: {error}", path.display());
        let doubt = games
            .decode(path, reading.encoding)
            .map_err(cannot_read)
            .map_err(anyhow::Error::msg)?;
        let mut records = reader(bar.wrap_read(games.text.whole()?), reading.game);
        let (mut guess, mut fault) = (None, None);
        while let Some(entry) = records.skim(|record| Entry::of(&record)) {
            guess.get_or_insert_with(|| records.take_warnings().first().map(|it| it.cause.clone()));
            games.spans.push(records.last_span());
            games.entries.push(entry.unwrap_or_else(|cause| {
                fault.get_or_insert(format!(
                    "record {} is unreadable, and is left as it is: {cause}",
                    games.spans.len()
                ));
                Entry::unreadable(&cause)
            }));
        }
        drop(records);
        if games.entries.is_empty() && stamp(path).is_some_and(|(length, _)| length > 0) {
            bail!("{} holds no game", path.display());
        }
        Ok((games, doubt.or(fault).or(guess.flatten())))
    }

    fn decode(&mut self, path: &Path, encoding: Option<Encoding>) -> io::Result<Option<String>> {
        let (stamp, file) = (stamp(path), File::open(path)?);
        let mut start = Vec::new();
        (&file).take(BYTE_ORDER_MARK.len() as u64).read_to_end(&mut start)?;
        self.has_byte_order_mark = start == BYTE_ORDER_MARK;
        let mut reader = TextReader::new(start.chain(file), encoding);
        let (mut piece, mut has_more, mut is_first) = (Vec::new(), true, true);
        while has_more {
            has_more = reader.read_into(&mut piece)?;
            // The reader of the spool would skip a second mark, and count its bytes wrongly.
            while is_first && piece.starts_with(BYTE_ORDER_MARK) {
                piece.drain(..BYTE_ORDER_MARK.len());
            }
            is_first = false;
            self.text.push(std::mem::take(&mut piece))?;
        }
        self.has_carriage_returns = reader.has_carriage_returns;
        if path.is_file() {
            self.set_origin(Origin { path: path.into(), stamp, is_verbatim: reader.is_verbatim() });
        }
        Ok(reader.take_warnings().first().cloned())
    }

    fn set_origin(&mut self, origin: Origin) {
        self.journal = Journal::of(&origin.path);
        self.origin = Some(origin);
    }

    pub fn path(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The games that have edits which are not saved.
    pub fn unsaved(&self) -> impl ExactSizeIterator<Item = usize> {
        self.unsaved.keys().copied()
    }

    /// Whether a game is in the file, and has not been edited since that was read.
    pub fn is_as_read(&self, index: usize) -> bool {
        !self.settled.contains_key(&index) && !self.unsaved.contains_key(&index)
    }

    /// Whether a game was added, and has stayed empty.
    pub fn is_blank(&self, index: usize) -> bool {
        let text = self.unsaved.get(&index).or(self.settled.get(&index));
        index >= self.spans.len() && text.cloned() == self.entries[index].game.map(blank)
    }

    /// A game, and the first thing in it that had to be mended.
    pub fn game(&mut self, index: usize) -> Result<(GameTree, Option<String>)> {
        let text = self.current_text(index)?;
        self.parse(index, &text)
    }

    fn parse(&self, index: usize, text: &str) -> Result<(GameTree, Option<String>)> {
        let entry = &self.entries[index];
        let unreadable = || format!("record {}: {}", index + 1, entry.heading().1);
        let mut records = reader(
            text.as_bytes(),
            Some(entry.game.ok_or_else(unreadable).map_err(anyhow::Error::msg)?),
        );
        let game = records
            .next()
            .ok_or_else(unreadable)
            .map_err(anyhow::Error::msg)?
            .map_err(|fault| fault.cause)
            .map_err(anyhow::Error::msg)?;
        let warning = records.take_warnings().into_iter().next().filter(|_| self.is_as_read(index));
        Ok((game, warning.map(|warning| warning.cause)))
    }

    fn current_text(&mut self, index: usize) -> io::Result<String> {
        self.unsaved.get(&index).cloned().map_or_else(|| self.settled_text(index), Ok)
    }

    fn settled_text(&mut self, index: usize) -> io::Result<String> {
        match self.settled.get(&index) {
            Some(text) => Ok(text.clone()),
            None => io::read_to_string(self.text.part(self.spans[index].clone())?),
        }
    }

    /// Adds a game that nobody would miss, and gives its index. [`Self::put`] makes it one that is.
    pub fn add(&mut self, game: &GameTree) -> Result<usize> {
        let (index, text) = (self.entries.len(), game.to_string());
        self.entries.push(Entry::checked(game, &text).map_err(anyhow::Error::msg)?);
        self.settled.insert(index, text);
        Ok(index)
    }

    pub fn add_blank(&mut self, game: GameType) -> Result<usize> {
        self.add(&GameTree::new(&Position::new(game)))
    }

    /// Takes a game's new state, unless a file could not hold it. The inner error is the journal's,
    /// after which the edit stands, but would not outlast a crash.
    pub fn put(&mut self, index: usize, game: &GameTree) -> Result<Result<()>> {
        let (text, settled) = (game.to_string(), self.settled_text(index)?);
        let is_undone = self.parse(index, &settled)?.0.to_string() == text;
        self.entries[index] = Entry::checked(game, &text).map_err(anyhow::Error::msg)?;
        let pdn = (!is_undone).then_some(text);
        match &pdn {
            Some(text) => self.unsaved.insert(index, text.clone()),
            None => self.unsaved.remove(&index),
        };
        if self.unsaved.is_empty() {
            self.journal.clear();
            return Ok(Ok(()));
        }
        Ok(self.journal.append(&Edit { index, replaces: journal::hash(&settled), pdn }))
    }

    /// Takes up the edits that earlier runs have left unsaved.
    pub fn restore(&mut self) -> Result<()> {
        // A journal that cannot be read must not hold up the others.
        let mut journals = self.journal.left_over();
        journals.sort_by_key(Result::is_err);
        for left in journals {
            let (mut old, edits) = left?;
            for Edit { index, replaces, pdn } in edits {
                let Some(text) = pdn else { continue };
                let game = reader(text.as_bytes(), None).next().context("an edit is damaged")??;
                if self.has_at(index, journal::hash(&text)) {
                    continue;
                }
                // The file may have changed since, and then its game has moved or is gone.
                let mut places = std::iter::once(index).chain(0..self.spans.len());
                let place = places.find(|&at| self.has_at(at, replaces));
                let place = place.map_or_else(|| self.add_blank(game.game_type()), Ok)?;
                self.put(place, &game)??;
            }
            old.clear();
        }
        Ok(())
    }

    /// Whether a record of the file has text with this hash, and no edit.
    fn has_at(&mut self, index: usize, hash: u64) -> bool {
        index < self.spans.len()
            && self.is_as_read(index)
            && self.entries[index].game.is_some()
            && self.settled_text(index).is_ok_and(|text| journal::hash(&text) == hash)
    }

    /// For the end of a study whose edits are not wanted.
    pub fn discard(&mut self) {
        self.unsaved.clear();
        self.journal.clear();
    }
}
