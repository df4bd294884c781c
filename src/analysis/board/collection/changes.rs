//! A collection's unsaved edits one by one, so that they can be stored and taken up again.

use std::collections::HashMap;

use xxhash_rust::xxh64::xxh64;

use super::write::unix_line_ends;
use super::{Collection, reader};

/// How one record of a [`Collection`] differs from its file. A later change of an index outdates
/// the earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct Change {
    /// The record's index.
    pub index: usize,
    /// The XXH64 of its text in the file, by which it is found if it has moved. 0 for an added game.
    pub replaces: u64,
    /// Its new text, unless it has been deleted or its edits have been undone.
    pub pdn: Option<String>,
    /// Whether it has been deleted.
    #[cfg_attr(feature = "files", serde(default))]
    pub is_deleted: bool,
}

fn hash(text: &str) -> u64 {
    xxh64(unix_line_ends(text.trim()).as_bytes(), 0)
}

impl Collection {
    /// The present state of a record.
    pub fn change(&self, index: usize) -> Change {
        let is_deleted = self.deleted.contains(&index);
        let replaces = if index < self.spans.len() { hash(self.original_text(index)) } else { 0 };
        let pdn = self.edited.get(&index).filter(|_| !is_deleted).cloned();
        Change { index, replaces, pdn, is_deleted }
    }

    /// Whether the file has the record that any of these changes was made to.
    pub fn has_record_of(&self, changes: &[Change]) -> bool {
        let places = self.places_by_hash();
        changes.iter().any(|change| places.contains_key(&change.replaces))
    }

    /// Takes up the changes made to an earlier reading of the file, at most one for each index. An
    /// edit follows its record, or becomes a new game if that is gone. It tells how many are damaged.
    pub fn apply(&mut self, changes: &[Change]) -> usize {
        let (mut places, mut damaged) = (self.places_by_hash(), 0);
        for change in changes.iter().filter(|change| change.is_deleted || change.pdn.is_some()) {
            let is_in_file = |text| {
                self.is_as_read(change.index)
                    && hash(self.original_text(change.index)) == hash(text)
            };
            if change.pdn.as_deref().is_some_and(is_in_file) {
                continue;
            }
            let place = places.get_mut(&change.replaces).and_then(|twins| {
                let at = twins.binary_search(&change.index).unwrap_or(0);
                (at < twins.len()).then(|| twins.remove(at))
            });
            let Some(text) = &change.pdn else {
                place.into_iter().for_each(|index| self.delete(index));
                continue;
            };
            let is_applied = match (reader(text, None).next(), place) {
                (Some(Ok(game)), Some(index)) => self.replace(index, &game).is_ok(),
                (Some(Ok(game)), None) => self.add(&game).is_ok(),
                _ => false,
            };
            damaged += usize::from(!is_applied);
        }
        damaged
    }

    /// The untouched records in order, by the hash of their text.
    fn places_by_hash(&self) -> HashMap<u64, Vec<usize>> {
        let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
        for index in (0..self.spans.len()).filter(|&index| self.is_as_read(index)) {
            places.entry(hash(self.original_text(index))).or_default().push(index);
        }
        places
    }
}
