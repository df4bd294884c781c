//! Many tables in one file, as they are built in. `docs/formats.md` has the layout.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use brotli_decompressor::Decompressor;

use super::Table;
use crate::assets::Asset;
use crate::files::{FileFault, FileKind};
use crate::games::draughts::Variant;

/// Unpacked. Several times the largest that is built in.
const MAX_BYTES: u64 = 128 << 20;

/// The variants in this one's bundle, itself included.
pub fn sharing_bundle(variant: &Variant) -> impl Iterator<Item = &'static Variant> + Clone + use<> {
    Asset::Tables.sharers(variant.name).iter().filter_map(|name| Variant::named(name))
}

/// The first call for a variant unpacks all its tables, so that no probe has to.
pub fn built_in(variant: &Variant) -> &'static [Arc<Table>] {
    static UNPACKED: [OnceLock<Vec<Arc<Table>>>; Variant::ALL.len()] =
        [const { OnceLock::new() }; _];
    let place = Variant::ALL.iter().position(|&known| known == variant);
    let Some((place, packed)) = place.zip(Asset::Tables.built_in(variant.name)) else { return &[] };
    UNPACKED[place].get_or_init(|| unpack(packed, variant).expect("a test unpacks every bundle"))
}

/// A variant's tables in a compressed bundle.
pub fn unpack(packed: &[u8], variant: &Variant) -> Result<Vec<Arc<Table>>, FileFault> {
    let mut bytes = Vec::new();
    let unpacked = Decompressor::new(packed, 1 << 16).take(MAX_BYTES).read_to_end(&mut bytes);
    if unpacked.is_err() || entries(&bytes).map(|it| 4 + it.len()).sum::<usize>() != bytes.len() {
        return Err(FileFault::Damaged);
    }
    let mut tables = Vec::new();
    for entry in entries(&bytes) {
        tables.extend(Table::restore(entry, variant)?.map(Arc::new));
    }
    if tables.is_empty() {
        return Err(FileFault::content(format_args!("it holds no table of {}", variant.name)));
    }
    Ok(tables)
}

pub(super) fn entries(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let (entry, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        bytes = rest;
        Some(entry)
    })
}

/// A bundle starts with a length and a table.
pub const BUNDLE_FILE: FileKind = FileKind {
    name: "a bundle of tables",
    fits: |start| {
        start.get(4..).is_some_and(|rest| rest.starts_with(super::file::FORMAT.signature))
    },
};

/// A bundle, not yet compressed. Tables that are alike should come together.
pub fn bundle<'t>(tables: impl Iterator<Item = &'t Table>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for entry in tables.map(Table::stripped) {
        bytes.extend((entry.len() as u32).to_le_bytes());
        bytes.extend(entry);
    }
    bytes
}
