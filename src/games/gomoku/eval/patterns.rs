//! Line patterns: what an empty cell sees along one line, four steps either way.
//!
//! A ray ends at a wall, or at the first stone of another colour than its first stone. Nothing
//! beyond that can make five with the cell. A pattern and its mirror image have one number.

use std::sync::LazyLock;

use crate::games::gomoku::lines::Line;

pub const REACH: u32 = 4;
/// A ray is empty up to a wall or to its end (5), or has stones of one side (26) or the other.
const RAYS: usize = 57;
const BLANK_RAYS: usize = REACH as usize + 1;
pub const PATTERNS: usize = RAYS * (RAYS + 1) / 2;
/// The patterns without a stone have the lowest numbers.
pub const BLANK_PATTERNS: usize = BLANK_RAYS * (BLANK_RAYS + 1) / 2;
const SPAN: u32 = 2 * REACH + 1;

pub struct Patterns {
    /// By nine bits of each half of a line.
    numbers: Box<[u16; 1 << (2 * SPAN)]>,
    /// Each pattern with its colours exchanged.
    pub swapped: Vec<u16>,
}

pub static TABLE: LazyLock<Patterns> = LazyLock::new(Patterns::new);

/// The number of a ray, from the bits of its four cells in each half of a line, the nearest lowest.
fn ray(low: u32, high: u32) -> usize {
    let first = (low | high | 1 << REACH).trailing_zeros();
    if (low & high | 1 << REACH) >> first & 1 == 1 {
        return first as usize;
    }
    let is_high = high >> first & 1 == 1;
    let (stones, blockers) = if is_high { (high, low) } else { (low, high) };
    let length = (blockers | 1 << REACH).trailing_zeros();
    // Each shorter ray has had a number for every way to hold some stones.
    let before = (1 << length) - length - 1;
    let number = (before + (stones & ((1 << length) - 1)) - 1) as usize;
    BLANK_RAYS + number + usize::from(is_high) * (RAYS - BLANK_RAYS) / 2
}

fn pattern(one: usize, other: usize) -> u16 {
    let (low, high) = (one.min(other), one.max(other));
    (high * (high + 1) / 2 + low) as u16
}

impl Patterns {
    fn new() -> Self {
        let (mut numbers, mut swapped) = (vec![0; 1 << (2 * SPAN)], vec![0; PATTERNS]);
        let rays = (0..1 << REACH).flat_map(|low| (0..1 << REACH).map(move |high| (low, high)));
        let rays =
            Vec::from_iter(rays.map(|(low, high)| (low, high, ray(low, high), ray(high, low))));
        let reversed = |bits: u32| bits.reverse_bits() >> (32 - REACH);
        for &(low, high, behind, swapped_behind) in &rays {
            let start = reversed(low) | reversed(high) << SPAN;
            for &(low, high, ahead, swapped_ahead) in &rays {
                let number = pattern(behind, ahead);
                numbers[(start | (low | high << SPAN) << (REACH + 1)) as usize] = number;
                swapped[usize::from(number)] = pattern(swapped_behind, swapped_ahead);
            }
        }
        Self { numbers: numbers.try_into().expect("it was made to size"), swapped }
    }

    /// The pattern about an empty cell.
    #[inline(always)]
    pub fn at(&self, line: Line, bit: u32) -> usize {
        const MASK: u64 = (1 << SPAN) - 1;
        let about = line.0 >> (bit - REACH);
        usize::from(self.numbers[(about & MASK | about >> (32 - SPAN) & MASK << SPAN) as usize])
    }
}
