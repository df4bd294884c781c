//! Many tables in one file, as they are built in. `docs/formats.md` has the layout.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use brotli_decompressor::Decompressor;

use super::file::{FORMAT, IDENTITY_END, IDENTITY_START, identity};
use super::runs::{self, HEAD};
use super::{BLOCK, Material, Table};
use crate::assets::Asset;
use crate::files::{FileFault, FileKind, Format};
use crate::games::draughts::Variant;

/// Unpacked. Several times the largest that is built in.
const MAX_BYTES: u64 = 128 << 20;
/// An entry is a table of one slice, so it keeps the layout of version 2.
const ENTRY_FORMAT: Format = Format { version: 2, ..FORMAT };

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
        tables.extend(restore(entry, variant)?.map(Arc::new));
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
    fits: |start| start.get(4..).is_some_and(|rest| rest.starts_with(FORMAT.signature)),
};

/// A bundle, not yet compressed. Tables that are alike should come together, and all must have been
/// checked. `None` if one is cut into slices, which is far too large.
pub fn bundle<'t>(tables: impl Iterator<Item = (&'t Variant, &'t Table)>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for (variant, table) in tables {
        let entry = strip(variant, table)?;
        bytes.extend((entry.len() as u32).to_le_bytes());
        bytes.extend(entry);
    }
    Some(bytes)
}

/// A table without its offsets and checksums, which compress badly and follow from the rest.
fn strip(variant: &Variant, table: &Table) -> Option<Vec<u8>> {
    let [Some(slice)] = &table.slices[..] else { return None };
    let (offsets, _) = slice.pages.body()[slice.body.start..slice.runs_start].as_chunks();
    let runs = &slice.pages.body()[slice.runs_start..slice.body.end];
    let starts = offsets.iter().map(|&offset| u32::from_le_bytes(offset) as usize);
    let filler = (0..=u8::MAX).max_by_key(|&byte| slice.codes[usize::from(byte)].length);
    let mut entry =
        [ENTRY_FORMAT.header(), identity(variant, table.material()), slice.head()].concat();
    for (start, end) in starts.clone().zip(starts.skip(1).chain([runs.len()])) {
        entry.extend(runs.get(start..end)?);
        // The runs of a block reach its end, unless it has none.
        entry.extend(filler.filter(|_| start == end));
    }
    Some(entry)
}

/// The reverse of [`strip`], if the table is this variant's.
pub(super) fn restore(entry: &[u8], variant: &Variant) -> Result<Option<Table>, FileFault> {
    ENTRY_FORMAT.read_header(&mut &*entry)?;
    let (start, runs) = entry.split_at_checked(IDENTITY_END + HEAD).ok_or(FileFault::Damaged)?;
    let found = &start[IDENTITY_START..IDENTITY_END];
    let material = found.last_chunk().map(|&counts| Material(counts));
    let material = material.filter(|it| it.is_valid()).ok_or(FileFault::Damaged)?;
    if found != identity(variant, material) {
        return Ok(None);
    }
    let codes = runs::codes(start.last_chunk().ok_or(FileFault::Damaged)?);
    let (mut bytes, mut covered) = (start.to_vec(), BLOCK);
    for (offset, &byte) in runs.iter().enumerate() {
        if covered >= BLOCK {
            bytes.extend((offset as u32).to_le_bytes());
            covered = 0;
        }
        covered += usize::from(codes[usize::from(byte)].length);
    }
    bytes.reserve_exact(runs.len() + 4);
    bytes.extend(runs);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Table::read(bytes, variant, material).map(Some)
}
