//! The file of one material: runs of equal values, which are read where they lie.
//! `docs/formats.md` has the layout.

use super::{Material, Value, strides};
use crate::files::{FileFault, Format};
use crate::games::draughts::Variant;

/// The indices that share an offset. A probe walks the runs of one block.
pub const BLOCK: usize = 1024;

pub(super) const FORMAT: Format =
    Format { name: "endgame table", signature: b"DAMIERTB", version: 2 };
const IDENTITY_START: usize = FORMAT.signature.len() + 2;
const ORDER_START: usize = IDENTITY_START + 20;
const CODES_START: usize = ORDER_START + 5;
const OFFSETS_START: usize = CODES_START + 256 * 3;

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
        let mut bytes = FORMAT.header();
        bytes.extend(identity(variant, material));
        bytes.extend(self.order);
        bytes.push(self.longest);
        for code in self.codes {
            bytes.extend(code.value.0.to_le_bytes());
            bytes.extend(code.length.to_le_bytes());
        }
        assemble(bytes, &self.offsets, &self.runs)
    }
}

/// A file, from all that comes before its offsets.
fn assemble(mut bytes: Vec<u8>, offsets: &[u32], runs: &[u8]) -> Vec<u8> {
    bytes.reserve_exact(4 * offsets.len() + runs.len() + 4);
    bytes.extend(offsets.iter().flat_map(|offset| offset.to_le_bytes()));
    bytes.extend(runs);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// All that a file's name implies.
fn identity(variant: &Variant, material: Material) -> Vec<u8> {
    [format!("{:\0<16}", variant.name).as_bytes(), &material.0].concat()
}

/// The material that the start of a file names, unless the table is another variant's.
fn own_material(bytes: &[u8], variant: &Variant) -> Result<Option<Material>, FileFault> {
    FORMAT.read_header(&mut &*bytes)?;
    let found = bytes.get(IDENTITY_START..ORDER_START).ok_or(FileFault::Damaged)?;
    let material = found.last_chunk().map(|&counts| Material(counts));
    let material = material.filter(|it| it.is_valid()).ok_or(FileFault::Damaged)?;
    Ok((found == identity(variant, material)).then_some(material))
}

fn codes(head: &[u8]) -> [Code; 256] {
    std::array::from_fn(|byte| {
        let code = &head[CODES_START + 3 * byte..];
        Code { value: Value(code[0] as i8), length: u16::from_le_bytes([code[1], code[2]]) }
    })
}

/// Version 1 gave Czech and Spanish kings 40 moves. With four pieces that changes no value.
fn version_1_is_too_lenient(variant: &Variant, material: Material) -> bool {
    [&Variant::CZECH, &Variant::SPANISH].contains(&variant) && material.pieces() > 4
}

enum Bytes {
    #[cfg(feature = "files")]
    Mapped(memmap2::Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline(always)]
    fn get(&self) -> &[u8] {
        match self {
            #[cfg(feature = "files")]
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
    is_outdated: bool,
    longest: u8,
    codes: [Code; 256],
    runs_start: usize,
}

impl Table {
    #[cfg(feature = "files")]
    pub fn open(
        path: &std::path::Path,
        variant: &Variant,
        material: Material,
    ) -> Result<Self, FileFault> {
        // Opening a pipe could block for ever.
        if !path.metadata()?.is_file() {
            return Err(FileFault::Foreign(FORMAT.name));
        }
        let file = std::fs::File::open(path)?;
        // SAFETY: the builder replaces a table by renaming another over it, never in place.
        let map = unsafe { memmap2::Mmap::map(&file) }?;
        Self::check(Bytes::Mapped(map), variant, material)
    }

    pub fn read(bytes: Vec<u8>, variant: &Variant, material: Material) -> Result<Self, FileFault> {
        Self::check(Bytes::Owned(bytes), variant, material)
    }

    fn check(bytes: Bytes, variant: &Variant, material: Material) -> Result<Self, FileFault> {
        let version = FORMAT.read_header(&mut bytes.get())?;
        let (body, checksum) = bytes.get().split_last_chunk().ok_or(FileFault::Damaged)?;
        if crc32fast::hash(body).to_le_bytes() != *checksum || body.len() < OFFSETS_START {
            return Err(FileFault::Damaged);
        }
        if body[IDENTITY_START..ORDER_START] != identity(variant, material) {
            return Err(FileFault::content(
                "it holds another game or other pieces than its name says",
            ));
        }
        let blocks = material.indices(&variant.board).div_ceil(BLOCK as u64);
        let runs_start = OFFSETS_START as u64 + 4 * blocks;
        let order = std::array::from_fn(|place| body[ORDER_START + place]);
        if (body.len() as u64) < runs_start || !(0..4).all(|group| order.contains(&group)) {
            return Err(FileFault::Damaged);
        }
        Ok(Self {
            material,
            strides: strides(material.sizes(&variant.board), order),
            is_outdated: version == 1 && version_1_is_too_lenient(variant, material),
            longest: body[CODES_START - 1],
            codes: codes(body),
            runs_start: runs_start as usize,
            bytes,
        })
    }

    /// The file without its offsets and checksum, which compress badly and follow from the rest.
    pub(super) fn stripped(&self) -> Vec<u8> {
        let bytes = self.bytes();
        let (offsets, _) = bytes[OFFSETS_START..self.runs_start].as_chunks();
        let runs = &bytes[self.runs_start..bytes.len() - 4];
        let starts = offsets.iter().map(|&offset| u32::from_le_bytes(offset) as usize);
        let filler = (0..=u8::MAX).max_by_key(|&byte| self.codes[usize::from(byte)].length);
        let mut stripped = bytes[..OFFSETS_START].to_vec();
        for (start, end) in starts.clone().zip(starts.skip(1).chain([runs.len()])) {
            stripped.extend(&runs[start..end]);
            // The runs of a block reach its end, unless it has none.
            stripped.extend(filler.filter(|_| start == end));
        }
        stripped
    }

    /// The reverse of [`Self::stripped`], if the table is this variant's.
    pub(super) fn restore(stripped: &[u8], variant: &Variant) -> Result<Option<Self>, FileFault> {
        let Some(material) = own_material(stripped, variant)? else { return Ok(None) };
        let (head, runs) = stripped.split_at_checked(OFFSETS_START).ok_or(FileFault::Damaged)?;
        let (codes, mut offsets, mut covered) = (codes(head), Vec::new(), BLOCK);
        for (offset, &byte) in runs.iter().enumerate() {
            if covered >= BLOCK {
                offsets.push(offset as u32);
                covered = 0;
            }
            covered += usize::from(codes[usize::from(byte)].length);
        }
        Self::read(assemble(head.to_vec(), &offsets, runs), variant, material).map(Some)
    }

    /// Whether it was solved under more lenient draw rules. Its draws and its results in theory
    /// still hold, but a win may need longer than it says, or be late.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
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
