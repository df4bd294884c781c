//! The file of one material: runs of equal values, which are read where they lie.
//!
//! ```text
//! "DAMIERTB"  version:u16  variant:[u8; 16]  material:[u8; 4]  order:[u8; 4]  longest:u8
//! 256 x (value:i8  length:u16)     what each byte of the runs stands for
//! an offset:u32 for each block     where its runs start
//! the runs, a byte each
//! checksum:u32                     CRC-32 of all before it
//! ```
//!
//! Numbers are little-endian.

use std::path::Path;

use super::{Material, Value, strides};
use crate::games::draughts::Variant;

/// The indices that share an offset. A probe walks the runs of one block.
pub const BLOCK: usize = 1024;

const MAGIC: &[u8] = b"DAMIERTB";
const VERSION: u16 = 1;
/// The header up to the end of the material: all that a file's name implies.
const IDENTITY_BYTES: usize = 30;
const CODES_START: usize = IDENTITY_BYTES + 5;
const OFFSETS_START: usize = CODES_START + 256 * 3;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not an endgame table")]
    NotATable,
    #[error("its format is version {0}, and this program reads version {VERSION}")]
    Version(u16),
    #[error("it is damaged")]
    Damaged,
    #[error("it holds another game or other pieces than its name says")]
    Misnamed,
}

/// A run of so many indices with one value.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub value: Value,
    pub length: u16,
}

/// A table as its builder hands it over.
pub struct Contents {
    /// The groups, from the slowest digit of the index to the fastest.
    pub order: [u8; 4],
    /// The most plies that a loss takes, late ones aside.
    pub longest: u8,
    pub codes: [Code; 256],
    pub offsets: Vec<u32>,
    pub runs: Vec<u8>,
}

impl Contents {
    pub fn to_bytes(&self, variant: &Variant, material: Material) -> Vec<u8> {
        let mut bytes = identity(variant, material);
        bytes.extend(self.order);
        bytes.push(self.longest);
        for code in self.codes {
            bytes.extend(code.value.0.to_le_bytes());
            bytes.extend(code.length.to_le_bytes());
        }
        bytes.extend(self.offsets.iter().flat_map(|offset| offset.to_le_bytes()));
        bytes.extend(&self.runs);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn identity(variant: &Variant, material: Material) -> Vec<u8> {
    let name = format!("{:\0<16}", variant.name);
    [MAGIC, &VERSION.to_le_bytes(), name.as_bytes(), &material.0].concat()
}

enum Bytes {
    Mapped(memmap2::Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline(always)]
    fn get(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::Owned(bytes) => bytes,
        }
    }
}

/// A table whose checksum was right.
pub struct Table {
    bytes: Bytes,
    material: Material,
    strides: [u64; 4],
    longest: u8,
    codes: [Code; 256],
    runs_start: usize,
}

impl Table {
    pub fn open(path: &Path, variant: &Variant, material: Material) -> Result<Self, Fault> {
        // Opening a pipe could block for ever.
        if !path.metadata()?.is_file() {
            return Err(Fault::NotATable);
        }
        let file = std::fs::File::open(path)?;
        // SAFETY: the builder replaces a table by renaming another over it, never in place.
        let map = unsafe { memmap2::Mmap::map(&file) }?;
        Self::check(Bytes::Mapped(map), variant, material)
    }

    pub fn read(bytes: Vec<u8>, variant: &Variant, material: Material) -> Result<Self, Fault> {
        Self::check(Bytes::Owned(bytes), variant, material)
    }

    fn check(bytes: Bytes, variant: &Variant, material: Material) -> Result<Self, Fault> {
        let all = bytes.get();
        let version = all.strip_prefix(MAGIC).ok_or(Fault::NotATable)?.first_chunk();
        let version = u16::from_le_bytes(*version.ok_or(Fault::Damaged)?);
        if version != VERSION {
            return Err(Fault::Version(version));
        }
        let (body, checksum) = all.split_last_chunk().ok_or(Fault::Damaged)?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(Fault::Damaged);
        }
        if !body.starts_with(&identity(variant, material)) {
            return Err(Fault::Misnamed);
        }
        let blocks = material.indices(&variant.board).div_ceil(BLOCK as u64);
        let runs_start = OFFSETS_START as u64 + 4 * blocks;
        if (body.len() as u64) < runs_start {
            return Err(Fault::Damaged);
        }
        let order = std::array::from_fn(|place| body[IDENTITY_BYTES + place]);
        if !(0..4).all(|group| order.contains(&group)) {
            return Err(Fault::Damaged);
        }
        let codes = std::array::from_fn(|byte| {
            let code = &body[CODES_START + 3 * byte..];
            Code { value: Value(code[0] as i8), length: u16::from_le_bytes([code[1], code[2]]) }
        });
        let (strides, longest) =
            (strides(material.sizes(&variant.board), order), body[CODES_START - 1]);
        Ok(Self { bytes, material, strides, longest, codes, runs_start: runs_start as usize })
    }

    pub fn material(&self) -> Material {
        self.material
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.get()
    }

    /// With this many plies on the clock, every loss in the table is in time.
    pub fn longest_loss(&self) -> usize {
        self.longest.into()
    }

    /// The stored value of the position with these ranks.
    #[inline(always)]
    pub(super) fn get(&self, ranks: [u64; 4]) -> Option<Value> {
        let index: u64 = ranks.iter().zip(self.strides).map(|(rank, stride)| rank * stride).sum();
        let (block, place) = ((index / BLOCK as u64) as usize, (index % BLOCK as u64) as u32);
        let bytes = self.bytes();
        let offset = u32::from_le_bytes(*bytes.get(OFFSETS_START + 4 * block..)?.first_chunk()?);
        let mut end = 0;
        for &byte in bytes.get(self.runs_start..)?.get(offset as usize..)? {
            let code = &self.codes[usize::from(byte)];
            end += u32::from(code.length);
            if end > place {
                return Some(code.value);
            }
        }
        None
    }
}
