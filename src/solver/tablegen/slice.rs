//! One slice of a pair of tables in memory: every position, with either side to move, at a byte each.
//!
//! A *placing* of the men has a record: a value for each state of the kings with the first side to
//! move, the same with the second, and a bit for each of those in which the mover must capture.
//! Records lie in *waves*, by the steps that the men have left in all, so a man's move leads to the
//! wave before.

use std::ops::Range;

use super::kings::Kings;
use crate::games::draughts::board::row;
use crate::games::draughts::endgame::{Cut, Material, Ranks};
use crate::games::draughts::{Bitboard, Variant};

/// The indices in a slice, unless one placing has more. A slice takes 2.25 bytes for each.
pub const SLICE_INDICES: u64 = 400_000_000;

/// The coarsest cut whose slices have no more indices than `limit`. Equal forces are cut alike.
pub fn cut(variant: &Variant, pair: Material, limit: u64) -> Cut {
    let (mut cut, mut ranges) = (Cut::whole(pair.sizes(variant)), [1, 1]);
    while cut.sizes_of(0).iter().product::<u64>() > limit && cut.lengths != [1, 1] {
        match cut.lengths {
            _ if pair == pair.flipped() => ranges = ranges.map(|count| count + 1),
            [1, _] => ranges[1] += 1,
            [_, 1] => ranges[0] += 1,
            _ => ranges[usize::from(ranges[1] < ranges[0])] += 1,
        }
        cut.lengths = [0, 1].map(|side| cut.sizes[2 * side].div_ceil(ranges[side]));
    }
    cut
}

/// How many sides to move a pair needs. Equal numbers of kings alone look the same to both.
pub fn halves(pair: Material) -> usize {
    if pair == pair.flipped() && pair.0[0] == 0 { 1 } else { 2 }
}

/// The length of a record with so many values.
pub fn record_bytes(values: u64) -> u64 {
    values + values.div_ceil(8)
}

/// One side's men within the slice. They are numbered from its first rank.
pub struct Men {
    pub first_rank: u64,
    /// As their owner sees the board.
    pub sets: Vec<Bitboard>,
    /// The numbers of the sets with each count of steps left.
    pub by_steps: Vec<Vec<u32>>,
    /// For each set: its count of steps, and its place in that list.
    places: Vec<[u32; 2]>,
}

impl Men {
    fn new(ranks: &Ranks, count: u8, range: &Range<u64>) -> Self {
        let sets = ranks.sets(0, count)[range.start as usize..range.end as usize].to_vec();
        let (mut by_steps, mut places) = (Vec::new(), Vec::new());
        for (number, set) in (0..).zip(&sets) {
            let steps: usize = set.squares().map(|at| usize::from(row(at))).sum();
            by_steps.resize(by_steps.len().max(steps + 1), Vec::new());
            places.push([steps as u32, by_steps[steps].len() as u32]);
            by_steps[steps].push(number);
        }
        Self { first_rank: range.start, sets, by_steps, places }
    }
}

/// The placings whose sides have these counts of steps left.
#[derive(Clone, Copy)]
pub struct Group {
    pub steps: [usize; 2],
    pub placings: usize,
}

/// Where the positions of a slice lie.
pub struct Layout {
    pub variant: &'static Variant,
    /// With the first side as the mover.
    pub pair: Material,
    pub men: [Men; 2],
    pub kings: [Kings; 2],
    pub halves: usize,
    /// The values of a placing with one side to move.
    pub size: usize,
    /// The bytes of a placing.
    pub record: usize,
    pub waves: Vec<Vec<Group>>,
    /// By each side's count of steps: the group's first placing, and the second side's sets in it.
    starts: Vec<[usize; 2]>,
}

impl Layout {
    pub fn new(variant: &'static Variant, pair: Material, ranges: &[Range<u64>; 4]) -> Self {
        let ranks = Ranks::new(&variant.board);
        let men = [0, 2].map(|group| Men::new(&ranks, pair.0[group], &ranges[group]));
        let kings =
            [0, 2].map(|group| Kings::new(variant, &ranks, pair.0[group], pair.0[group + 1]));
        let (halves, size) = (halves(pair), kings[0].states() * kings[1].states());
        let [first, second] = men.each_ref().map(|men| &men.by_steps);
        let (mut waves, mut starts, mut start) =
            (vec![], vec![[0; 2]; first.len() * second.len()], 0);
        for wave in 0..first.len() + second.len() {
            let mut groups = Vec::new();
            for (steps, sets) in first.iter().enumerate().take(wave + 1) {
                let Some(others) = second.get(wave - steps) else { continue };
                let placings = sets.len() * others.len();
                starts[steps * second.len() + wave - steps] = [start, others.len()];
                groups.push(Group { steps: [steps, wave - steps], placings });
                start += placings;
            }
            waves.push(groups);
        }
        let record = record_bytes((halves * size) as u64) as usize;
        Self { variant, pair, men, kings, halves, size, record, waves, starts }
    }

    /// How many ranks each group has.
    pub fn sizes(&self) -> [usize; 4] {
        let (men, kings) = (&self.men, &self.kings);
        [men[0].sets.len(), kings[0].states(), men[1].sets.len(), kings[1].states()]
    }

    pub fn placings(&self) -> usize {
        self.men[0].sets.len() * self.men[1].sets.len()
    }

    /// The numbers of the two sides' men in one of a group's placings.
    pub fn men_in(&self, group: Group, place: usize) -> [usize; 2] {
        let [first, second] = [0, 1].map(|side| &self.men[side].by_steps[group.steps[side]]);
        [first[place / second.len()] as usize, second[place % second.len()] as usize]
    }

    /// Where the record of these men starts.
    #[inline(always)]
    pub fn record_start(&self, men: [usize; 2]) -> usize {
        let ([steps, place], [other_steps, other_place]) =
            (self.men[0].places[men[0]], self.men[1].places[men[1]]);
        let [start, width] =
            self.starts[steps as usize * self.men[1].by_steps.len() + other_steps as usize];
        (start + place as usize * width + other_place as usize) * self.record
    }

    /// The side that moves after this one.
    #[inline(always)]
    pub fn other(&self, side: usize) -> usize {
        (side ^ 1) & (self.halves - 1)
    }

    /// Where in a record a position lies, by its mover, the mover's state and the opponent's.
    #[inline(always)]
    pub fn cell(&self, side: usize, own: usize, enemy: usize) -> usize {
        let width = self.kings[1].states();
        if side == 0 { own * width + enemy } else { self.size + enemy * width + own }
    }
}

pub struct Slice {
    pub layout: Layout,
    pub records: Vec<i8>,
}
