//! The tables inside the binary: their files, deflated one by one, and unpacked when first probed.
//!
//! Each entry is a material (4 bytes), a length (`u32`), and that many deflated bytes.

use std::sync::{LazyLock, OnceLock};

use miniz_oxide::{deflate, inflate};

use super::{Material, Table};
use crate::games::draughts::Variant;

const INTERNATIONAL: &[u8] = include_bytes!("international.bundle");

pub struct Packed {
    pub material: Material,
    deflated: &'static [u8],
    table: OnceLock<Option<Table>>,
}

impl Packed {
    #[inline(always)]
    pub fn table(&self, variant: &Variant) -> Option<&Table> {
        let unpack = || {
            let bytes = inflate::decompress_to_vec(self.deflated).ok()?;
            Table::read(bytes, variant, self.material).ok()
        };
        self.table.get_or_init(unpack).as_ref()
    }
}

pub fn built_in(variant: &Variant) -> &'static [Packed] {
    static ENTRIES: LazyLock<Vec<Packed>> = LazyLock::new(|| entries(INTERNATIONAL).collect());
    if *variant == Variant::INTERNATIONAL { &ENTRIES } else { &[] }
}

fn entries(mut bytes: &'static [u8]) -> impl Iterator<Item = Packed> {
    std::iter::from_fn(move || {
        let (material, rest) = bytes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (deflated, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        bytes = rest;
        Some(Packed { material: Material(*material), deflated, table: OnceLock::new() })
    })
}

/// Packs tables in the form that the binary embeds.
pub fn bundle<'t>(tables: impl Iterator<Item = &'t Table>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for table in tables {
        let deflated = deflate::compress_to_vec(table.bytes(), 10);
        bytes.extend(table.material().0);
        bytes.extend((deflated.len() as u32).to_le_bytes());
        bytes.extend(deflated);
    }
    bytes
}
