//! Writing a collection, so that every record that was not edited keeps its text and its meaning.

use super::{BoardError, Collection, Entry, reader};
use crate::pdn::{Summary, record_separator};

/// A file in the making.
struct Draft {
    text: String,
    line_end: &'static str,
    /// Where the last record starts in `text`.
    last_record: usize,
}

impl Draft {
    fn new(line_end: &'static str) -> Self {
        Self { text: String::new(), line_end, last_record: 0 }
    }

    /// Ends the last record, so that nothing that follows is read as part of it.
    fn close_record(&mut self) {
        let separator = record_separator(&self.text[self.last_record..]);
        self.text += &separator.replace('\n', self.line_end);
    }

    fn copy_record(&mut self, text: &str) {
        self.last_record = self.text.len();
        self.text += text;
    }

    fn add_record(&mut self, text: &str) {
        self.close_record();
        self.copy_record(&unix_line_ends(text).replace('\n', self.line_end));
    }
}

impl Collection {
    /// The collection as it reads once it is saved, whose [`Self::file_bytes`] are what to write.
    /// Untouched records keep their text, but for a `*` or a `GameType` without which they would
    /// read differently. It takes as long as reading the file.
    pub fn to_saved(&self) -> Result<Self, BoardError> {
        // The variant of an untagged record is guessed from its neighbours, which may have changed.
        let saved = self.read_back(false).or_else(|_| self.read_back(true))?;
        Ok(Self { has_byte_order_mark: self.has_byte_order_mark, warning: None, ..saved })
    }

    /// The index that a record has in [`Self::to_saved`], unless it is left out.
    pub fn index_when_saved(&self, index: usize) -> Option<usize> {
        self.written().position(|other| other == index)
    }

    /// [`Self::text`] in UTF-8, after a byte-order mark if the file had one.
    pub fn file_bytes(&self) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        [mark.as_bytes(), self.text.as_bytes()].concat()
    }

    /// Some of the games as PDN that reads the same in any file. It leaves out blank games, and
    /// records that cannot be read.
    pub fn export(&self, indices: impl IntoIterator<Item = usize>) -> String {
        let wanted = indices.into_iter().filter(|&index| !self.is_blank(index));
        wanted.filter_map(|index| self.standalone_text(index)).collect()
    }

    fn written(&self) -> impl Iterator<Item = usize> {
        self.indices().filter(|&index| !self.is_blank(index))
    }

    /// A record's text with its rules named and its end marked.
    fn standalone_text(&self, index: usize) -> Option<String> {
        let (game, mut text) = (self.entry(index).game_type()?, Vec::new());
        let mut records = reader(self.current_text(index), Some(game));
        records.skim(|record| record.write(&mut text))?.ok()?.ok()?;
        Some(unix_line_ends(&String::from_utf8_lossy(&text)))
    }

    fn read_back(&self, tags_guessed_records: bool) -> Result<Self, BoardError> {
        let saved = Self::of_text(self.draft(tags_guessed_records), self.only);
        let mut found = saved.entries.iter();
        for index in self.written() {
            if !found.next().is_some_and(|entry| reads_the_same(entry, self.entry(index))) {
                return Err(BoardError::RecordWouldChange(self.number(index)));
            }
        }
        if found.next().is_some() {
            return Err(BoardError::RecordWouldChange(self.len()));
        }
        Ok(saved)
    }

    fn draft(&self, tags_guessed_records: bool) -> String {
        let mut draft = Draft::new(if self.text.contains("\r\n") { "\r\n" } else { "\n" });
        let mut copied = 0;
        for (index, span) in self.spans.iter().enumerate() {
            draft.text += &self.text[copied.min(span.start)..span.start];
            copied = span.end;
            let is_guessed = self.entry(index).summary().is_some_and(Summary::is_guessed);
            if self.deleted.contains(&index) {
                draft.close_record();
            } else if let Some(text) = self.edited.get(&index) {
                draft.add_record(text);
            } else if tags_guessed_records
                && is_guessed
                && let Some(text) = self.standalone_text(index)
            {
                draft.add_record(&text);
            } else {
                draft.copy_record(&self.text[span.clone()]);
                continue;
            }
            // The draft already ends in a blank line.
            copied = self.text.len() - self.text[copied..].trim_ascii_start().len();
        }
        draft.text += &self.text[copied..];
        for index in self.written().filter(|&index| index >= self.spans.len()) {
            draft.add_record(self.current_text(index));
        }
        draft.text
    }
}

fn reads_the_same(one: &Entry, other: &Entry) -> bool {
    let facts = |entry: &Entry| {
        let summary = entry.summary()?;
        let heading = [summary.title(), summary.details()].join("\n");
        Some((heading, summary.naming(), summary.result(), summary.plies()))
    };
    facts(one) == facts(other)
}

pub(super) fn unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
