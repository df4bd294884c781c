//! The games of a file in memory, and the edits that have not been saved to it.
//!
//! A collection holds the file's text, and an `Entry` for each record to `search` in. A game is
//! parsed when it is opened. `write` copies the text with the edited records in place of theirs, and
//! `changes` gives the edits alone, for a front end to store until then.

mod changes;
mod search;
#[cfg(test)]
mod tests;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::ops::Range;

pub use changes::Change;
pub use search::{Continuation, Entry, Match, Movers, Openings};

use super::BoardError;
use crate::files::Encoding;
use crate::pdn::{GameTree, PdnReader, Summary};
use crate::position::{GameType, Position};

/// How the bytes of a [`Collection`] are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The rules of every record, whatever its tags say.
    pub game: Option<GameType>,
    /// The encoding, which is otherwise guessed.
    pub encoding: Option<Encoding>,
}

/// The records of a PDN file, to list, filter, edit and write out again. A record keeps its index for
/// as long as the collection lives, whatever is deleted. Any other index is a bug, and may panic.
///
/// ```
/// use damier::{Board, Collection, Filter, ReadOptions};
///
/// let file = "[White \"Ann\"]  1.32-28  19-23 *\n\n[White \"Bea\"] 1. 31-27 *\n";
/// let mut games = Collection::read(file.as_bytes(), ReadOptions::default())?;
/// let index = games.find(&Filter::default().white("bea"))[0].index;
///
/// let mut board = Board::new(games.game(index)?.0);
/// board.set_tag("Event", "Club night")?;
/// games.replace(index, board.game())?;
///
/// let saved = games.to_saved()?;
/// assert!(saved.text().starts_with("[White \"Ann\"]  1.32-28  19-23 *\n"));
/// assert_eq!(saved.entry(index).details(), "Club night");
/// # Ok::<(), damier::BoardError>(())
/// ```
#[derive(Default)]
pub struct Collection {
    text: String,
    has_byte_order_mark: bool,
    /// Whether `text` differs from the file's bytes, as after another encoding than UTF-8.
    was_recoded: bool,
    only: Option<GameType>,
    warning: Option<String>,
    entries: Vec<Entry>,
    /// Where each record is in `text`. The games that were added come after these.
    spans: Vec<Range<usize>>,
    /// Each added game as it was before any edit.
    drafts: Vec<String>,
    edited: BTreeMap<usize, String>,
    deleted: BTreeSet<usize>,
}

impl Collection {
    /// The longest file that is read.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Reads a whole file. A record that cannot be read is listed as such, and written back as it is.
    pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Self, BoardError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(BoardError::TooLarge);
        }
        let decoded = Encoding::decode(bytes, options.encoding)
            .map_err(|error| BoardError::Undecodable(error.to_string()))?;
        let games = Self::of_text(decoded.text, options.game);
        if games.entries.is_empty() && !games.text.trim().is_empty() {
            return Err(BoardError::NoGames);
        }
        Ok(Self {
            has_byte_order_mark: decoded.has_byte_order_mark,
            was_recoded: !decoded.is_verbatim,
            warning: decoded.warning.or(games.warning),
            ..games
        })
    }

    fn of_text(text: String, only: Option<GameType>) -> Self {
        let (mut entries, mut spans) = (Vec::new(), Vec::new());
        let (mut guess, mut fault) = (None, None);
        let mut records = reader(&text, only);
        while let Some(summary) = records.skim(|record| record.summary()) {
            if entries.is_empty() {
                guess = records.take_warnings().into_iter().next().map(|warning| warning.cause);
            }
            let Range { start, end } = records.last_span();
            spans.push(start as usize..end as usize);
            let summary = summary.map_err(|error| error.to_string());
            let summary = summary.and_then(|it| with_board(it).map_err(|error| error.to_string()));
            if let (None, Err(cause)) = (&fault, &summary) {
                let number = spans.len();
                fault =
                    Some(format!("record {number} is unreadable, and is left as it is: {cause}"));
            }
            entries.push(Entry(summary));
        }
        drop(records);
        Self { text, only, warning: fault.or(guess), entries, spans, ..Self::default() }
    }

    /// The first thing in the file that had to be guessed or could not be read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The file's text as it was read, without any edit since.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file was not plain UTF-8, so that writing it changes bytes of untouched records.
    pub fn was_recoded(&self) -> bool {
        self.was_recoded
    }

    /// The index of every record that has not been deleted, in order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.entries.len()).filter(|index| !self.deleted.contains(index))
    }

    /// How many those are.
    pub fn len(&self) -> usize {
        self.entries.len() - self.deleted.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A record's place among them, from 1.
    pub fn number(&self, index: usize) -> usize {
        index + 1 - self.deleted.range(..index).count()
    }

    /// What a list shows of a record.
    pub fn entry(&self, index: usize) -> &Entry {
        &self.entries[index]
    }

    /// A game with its edits, and the first thing in its text that had to be mended.
    pub fn game(&self, index: usize) -> Result<(GameTree, Option<String>), BoardError> {
        let (game, warning) = self.parse(index, self.current_text(index))?;
        Ok((game, warning.filter(|_| self.is_as_read(index))))
    }

    /// Whether a record is in the file, and has been neither edited nor deleted.
    pub fn is_as_read(&self, index: usize) -> bool {
        index < self.spans.len() && !self.is_unsaved(index)
    }

    /// Whether a game was added, and has neither a move, a set-up nor a tag of its own. Such a game
    /// is not written.
    pub fn is_blank(&self, index: usize) -> bool {
        let game = self.entries[index].game_type().filter(|_| index >= self.spans.len());
        game.is_some_and(|game| self.current_text(index) == blank(game).to_string())
    }

    /// Adds a game at the end, and gives its index.
    pub fn add(&mut self, game: &GameTree) -> Result<usize, BoardError> {
        let (text, draft) = (game.to_string(), blank(game.game_type()).to_string());
        let index = self.push(summary_if_writable(game, &text)?, draft);
        if text != self.original_text(index) {
            self.edited.insert(index, text);
        }
        Ok(index)
    }

    /// The same for a game that nobody would miss: it counts as unsaved only once it is edited.
    pub fn add_draft(&mut self, game: &GameTree) -> Result<usize, BoardError> {
        let text = game.to_string();
        Ok(self.push(summary_if_writable(game, &text)?, text))
    }

    /// Takes a game's new state. If that is the old one again, its text stays as the file has it.
    pub fn replace(&mut self, index: usize, game: &GameTree) -> Result<(), BoardError> {
        let text = game.to_string();
        let summary = summary_if_writable(game, &text)?;
        let original = reader(self.original_text(index), Some(game.game_type()))
            .skim(|record| (record.summary(), record.into_game().to_string()));
        match original {
            Some(Ok((summary, original))) if original == text => {
                self.edited.remove(&index);
                self.entries[index] = Entry(Ok(summary));
            }
            _ => {
                self.edited.insert(index, text);
                self.entries[index] = Entry(Ok(summary));
            }
        }
        Ok(())
    }

    /// Deletes a record, whether or not it can be read.
    pub fn delete(&mut self, index: usize) {
        assert!(index < self.entries.len(), "the collection has no index {index}");
        self.deleted.insert(index);
    }

    /// Brings a deleted record back, in its place and with its edits.
    pub fn undelete(&mut self, index: usize) {
        self.deleted.remove(&index);
    }

    /// Whether a record differs from what the file has.
    pub fn is_unsaved(&self, index: usize) -> bool {
        if self.deleted.contains(&index) {
            index < self.spans.len()
        } else {
            self.edited.contains_key(&index)
        }
    }

    /// The indices of all such records, deleted ones too, in order.
    pub fn unsaved(&self) -> Vec<usize> {
        let touched = BTreeSet::from_iter(self.edited.keys().chain(&self.deleted).copied());
        touched.into_iter().filter(|&index| self.is_unsaved(index)).collect()
    }

    fn push(&mut self, summary: Summary, draft: String) -> usize {
        self.entries.push(Entry(Ok(summary)));
        self.drafts.push(draft);
        self.entries.len() - 1
    }

    fn original_text(&self, index: usize) -> &str {
        match self.spans.get(index) {
            Some(span) => &self.text[span.clone()],
            None => &self.drafts[index - self.spans.len()],
        }
    }

    fn current_text(&self, index: usize) -> &str {
        self.edited.get(&index).map_or_else(|| self.original_text(index), String::as_str)
    }

    fn parse(&self, index: usize, text: &str) -> Result<(GameTree, Option<String>), BoardError> {
        let unreadable = |cause| BoardError::UnreadableRecord { number: self.number(index), cause };
        let summary = self.entries[index].0.as_ref().map_err(|cause| unreadable(cause.clone()))?;
        let mut records = reader(text, Some(summary.naming().game));
        let game = records.next().ok_or_else(|| unreadable("it holds no game".into()))?;
        let game = game.map_err(|error| unreadable(error.cause))?;
        Ok((game, records.take_warnings().into_iter().next().map(|warning| warning.cause)))
    }
}

fn reader(text: &str, only: Option<GameType>) -> PdnReader<impl Read> {
    only.into_iter().fold(PdnReader::of_text(text).salvaging(), PdnReader::only)
}

fn blank(game: GameType) -> GameTree {
    GameTree::new(&Position::new(game))
}

fn with_board(summary: Summary) -> Result<Summary, BoardError> {
    if summary.naming().game.is_simultaneous() { Err(BoardError::NoBoard) } else { Ok(summary) }
}

/// A game's summary, if its `text` reads back whole. It may be past one of the reader's limits.
pub(super) fn summary_if_writable(game: &GameTree, text: &str) -> Result<Summary, BoardError> {
    match reader(text, None).skim(|record| (record.summary(), record.into_game())) {
        Some(Ok((summary, again))) if again.step_count() == game.step_count() => {
            with_board(summary)
        }
        Some(Err(error)) => Err(BoardError::Unwritable(error.cause)),
        _ => Err(BoardError::Unwritable("a variation there would be lost".into())),
    }
}
