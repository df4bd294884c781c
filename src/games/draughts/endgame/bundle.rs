//! The tables inside the binary.
//!
//! Variants with nearly the same values share a bundle, in which compression finds what they have
//! in common. A bundle is one Brotli stream of entries: a length (`u32`), then a table's file
//! without its offsets and checksum.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use brotli_decompressor::Decompressor;

use super::Table;
use crate::files::FileKind;
use crate::games::draughts::Variant;

const BUNDLES: [(&[&Variant], &[u8]); 5] = [
    (&[&Variant::INTERNATIONAL], include_bytes!("../../../assets/tables/international.bundle")),
    (&[&Variant::KILLER], include_bytes!("../../../assets/tables/killer.bundle")),
    (
        &[&Variant::ENGLISH, &Variant::ITALIAN],
        include_bytes!("../../../assets/tables/english.bundle"),
    ),
    (
        &[&Variant::RUSSIAN, &Variant::BRAZILIAN, &Variant::POOL],
        include_bytes!("../../../assets/tables/russian.bundle"),
    ),
    (
        &[&Variant::SPANISH, &Variant::CZECH, &Variant::FRENCH],
        include_bytes!("../../../assets/tables/spanish.bundle"),
    ),
];

fn bundle_of(variant: &Variant) -> Option<(&'static [&'static Variant], &'static [u8])> {
    BUNDLES.into_iter().find(|(family, _)| family.contains(&variant))
}

/// The variants in this one's bundle, itself included.
pub fn family(variant: &Variant) -> &'static [&'static Variant] {
    bundle_of(variant).map_or(&[], |(family, _)| family)
}

/// The first call for a variant unpacks all its tables, so that no probe has to.
pub fn built_in(variant: &Variant) -> &'static [Arc<Table>] {
    static UNPACKED: [OnceLock<Vec<Arc<Table>>>; Variant::ALL.len()] =
        [const { OnceLock::new() }; _];
    let place = Variant::ALL.iter().position(|&known| known == variant);
    let Some((place, (_, packed))) = place.zip(bundle_of(variant)) else { return &[] };
    UNPACKED[place].get_or_init(|| {
        let mut bytes = Vec::new();
        Decompressor::new(packed, 1 << 16).read_to_end(&mut bytes).expect("the bundles are sound");
        entries(&bytes).filter_map(|entry| Table::restore(entry, variant)).map(Arc::new).collect()
    })
}

pub(super) fn entries(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let (entry, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        bytes = rest;
        Some(entry)
    })
}

/// A bundle starts with a length and a table, or in its first form with a material of two pieces.
pub const BUNDLE_FILE: FileKind = FileKind {
    name: "a bundle of tables",
    fits: |start| {
        start.split_first_chunk::<4>().is_some_and(|(first, rest)| {
            rest.starts_with(super::file::FORMAT.signature)
                || first.map(u32::from).iter().sum::<u32>() == 2
        })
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
