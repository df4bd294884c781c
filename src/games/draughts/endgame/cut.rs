//! How a large table is cut into slices, which are solved and stored one at a time.
//!
//! A slice has a range of ranks for each side's men, and all placings of the kings. A man's move
//! lowers its group's rank, so it stays in its slice or leads to an earlier one.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// How many ranks each group has in the whole table.
    pub sizes: [u64; 4],
    /// How many ranks of the mover's men a slice has, and of the opponent's. The last has fewer.
    pub lengths: [u64; 2],
}

impl Cut {
    /// One slice.
    pub fn whole(sizes: [u64; 4]) -> Self {
        Self { sizes, lengths: [sizes[0], sizes[2]] }
    }

    /// The cut of the same pieces with the other side to move.
    pub fn flipped(self) -> Self {
        Self {
            sizes: [2, 3, 0, 1].map(|group| self.sizes[group]),
            lengths: [self.lengths[1], self.lengths[0]],
        }
    }

    /// How many ranges the mover's men have, and the opponent's.
    pub fn ranges(self) -> [usize; 2] {
        [0, 1].map(|side| self.sizes[2 * side].div_ceil(self.lengths[side]) as usize)
    }

    /// How many slices there are.
    pub fn count(self) -> usize {
        self.ranges().iter().product()
    }

    /// The number of the slice with these ranges.
    pub fn number(self, ranges: [usize; 2]) -> usize {
        ranges[0] * self.ranges()[1] + ranges[1]
    }

    /// The reverse of [`Self::number`].
    pub fn ranges_of(self, number: usize) -> [usize; 2] {
        [number / self.ranges()[1], number % self.ranges()[1]]
    }

    /// The ranks of each group in a slice.
    pub fn ranks(self, number: usize) -> [Range<u64>; 4] {
        let men = |side: usize| {
            let start = self.ranges_of(number)[side] as u64 * self.lengths[side];
            start..self.sizes[2 * side].min(start + self.lengths[side])
        };
        [men(0), 0..self.sizes[1], men(1), 0..self.sizes[3]]
    }

    /// How many ranks each group has in a slice.
    pub fn sizes_of(self, number: usize) -> [u64; 4] {
        self.ranks(number).map(|ranks| ranks.end - ranks.start)
    }
}
