//! One slice as it is stored: runs of equal values, which are read where they lie.

use std::ops::Range;
use std::sync::Arc;

use super::pages::Pages;
use super::{Value, strides};
use crate::files::FileFault;

/// The indices that share an offset. A probe walks the runs of one block.
pub const BLOCK: usize = 1024;

const CODES_START: usize = 5;
/// The bytes of the order, the longest loss and the codes.
pub(super) const HEAD: usize = CODES_START + 256 * 3;

/// A run of so many indices with one value.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub value: Value,
    pub length: u16,
}

/// A slice as its builder hands it over.
pub struct Contents {
    /// The groups, from the slowest digit of the index to the fastest.
    pub order: [u8; 4],
    /// The most plies that a loss takes, late ones aside.
    pub longest: u8,
    pub codes: [Code; 256],
    /// Where the runs of each block start, in four bytes each, and then the runs.
    pub body: Vec<u8>,
}

pub(super) fn head(order: [u8; 4], longest: u8, codes: &[Code; 256]) -> Vec<u8> {
    let mut bytes = order.to_vec();
    bytes.push(longest);
    for code in codes {
        bytes.extend(code.value.0.to_le_bytes());
        bytes.extend(code.length.to_le_bytes());
    }
    bytes
}

pub(super) fn codes(head: &[u8; HEAD]) -> [Code; 256] {
    std::array::from_fn(|byte| {
        let code = &head[CODES_START + 3 * byte..];
        Code { value: Value(code[0] as i8), length: u16::from_le_bytes([code[1], code[2]]) }
    })
}

pub(super) struct Runs {
    pub pages: Arc<Pages>,
    /// Where the offsets and the runs lie in the file.
    pub body: Range<usize>,
    pub runs_start: usize,
    pub order: [u8; 4],
    pub longest: u8,
    pub codes: [Code; 256],
    strides: [u64; 4],
    /// What the slice's first ranks would add to an index.
    origin: u64,
}

impl Runs {
    pub fn new(
        pages: &Arc<Pages>,
        head: &[u8; HEAD],
        body: Range<usize>,
        ranks: [Range<u64>; 4],
    ) -> Result<Self, FileFault> {
        let sizes = ranks.clone().map(|ranks| ranks.end - ranks.start);
        let offset_bytes = 4 * sizes.iter().product::<u64>().div_ceil(BLOCK as u64);
        let order = std::array::from_fn(|place| head[place]);
        if (body.len() as u64) < offset_bytes || !(0..4).all(|group| order.contains(&group)) {
            return Err(FileFault::Damaged);
        }
        let strides = strides(sizes, order);
        Ok(Self {
            pages: Arc::clone(pages),
            runs_start: body.start + offset_bytes as usize,
            body,
            order,
            longest: head[CODES_START - 1],
            codes: codes(head),
            strides,
            origin: ranks.iter().zip(strides).map(|(ranks, stride)| ranks.start * stride).sum(),
        })
    }

    pub fn head(&self) -> Vec<u8> {
        head(self.order, self.longest, &self.codes)
    }

    /// The stored value of the position with these ranks, unless a page that it needs is damaged.
    #[inline(always)]
    pub fn get(&self, ranks: [u64; 4]) -> Option<Value> {
        let index: u64 = ranks.iter().zip(self.strides).map(|(rank, stride)| rank * stride).sum();
        let index = index - self.origin;
        let (block, place) = ((index / BLOCK as u64) as usize, (index % BLOCK as u64) as u32);
        let (pages, at) = (&*self.pages, self.body.start + 4 * block);
        let offset = u32::from_le_bytes(*pages.body().get(at..)?.first_chunk()?);
        if !(pages.is_sound(at) && pages.is_sound(at + 3)) {
            return None;
        }
        let start = self.runs_start.checked_add(offset as usize)?;
        let runs = pages.body().get(start..self.body.end)?;
        // A block has no more runs than indices, so it lies on two pages at most.
        let runs = &runs[..runs.len().min(BLOCK)];
        let mut end = 0;
        let found = runs.iter().position(|&byte| {
            end += u32::from(self.codes[usize::from(byte)].length);
            end > place
        });
        let last = found.or(runs.len().checked_sub(1))?;
        if !(pages.is_sound(start) && pages.is_sound(start + last)) {
            return None;
        }
        Some(self.codes[usize::from(runs[found?])].value)
    }
}
