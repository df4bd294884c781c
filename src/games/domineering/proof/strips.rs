//! What a strip of two rows is worth to Vertical, in moves, by combinatorial game theory.
//!
//! Suppose that each move were taxed. A game's *walls* give its score at each tax, with Vertical
//! moving first and moving second; as the tax grows they meet at its mean. The scores for moving
//! second add up safely: a sum of games scores at least the sum of their scores.

use std::collections::HashMap;
use std::ops::Add;

/// One spare move.
const MOVE: i16 = 256;
/// Scores are multiples of this. Untaxed, they lie 1 above or below, which tells who moves last.
const GRAIN: i16 = 4;
const LANES: usize = 8;
const TAXES: [i16; LANES] = [0, 64, 128, 192, 256, 288, 320, 384];

/// What Vertical is sure to score at each of the `TAXES` when moving second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Worth([i16; LANES]);

impl Worth {
    pub const LEAST: Self = Self([i16::MIN; LANES]);

    #[inline(always)]
    fn with(self, other: [i16; LANES], join: impl Fn(i16, i16) -> i16) -> Self {
        Self(std::array::from_fn(|lane| join(self.0[lane], other[lane])))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(other.0, i16::max)
    }

    /// A lower bound on the mean.
    #[inline(always)]
    fn mean(self) -> i16 {
        self.0[LANES - 1]
    }

    /// What Vertical is sure of when no move is taxed: moving second costs at most one tax.
    #[inline(always)]
    fn margin(self) -> i16 {
        self.with(TAXES, |score, tax| score - tax).0.into_iter().fold(i16::MIN, i16::max)
    }

    #[inline(always)]
    pub fn wins_moving_first(self) -> bool {
        self.mean() > 0
    }

    #[inline(always)]
    pub fn wins_moving_second(self) -> bool {
        self.0[0] >= 0 || self.margin() > 0
    }
}

impl Add for Worth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other.0, i16::wrapping_add)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Walls {
    first: Worth,
    second: Worth,
}

impl Walls {
    /// Beyond any score of a strip: what a player gets from having no move.
    const FAR: i16 = 64 * MOVE;

    fn number(value: i16) -> Self {
        let mut walls = Self { first: Worth([value; LANES]), second: Worth([value; LANES]) };
        walls.first.0[0] -= 1;
        walls.second.0[0] += 1;
        walls
    }

    /// From the scores after Vertical's best move and after Horizontal's, before tax.
    fn new(after_vertical: Worth, after_horizontal: Worth) -> Self {
        if after_vertical.0[0] < after_horizontal.0[0] {
            return Self::number(simplest_between(after_vertical.0[0], after_horizontal.0[0]));
        }
        let first = after_vertical.with(TAXES, |score, tax| score - tax);
        let second = after_horizontal.with(TAXES, |score, tax| score + tax);
        // The walls may meet between two of the taxes; this errs against Vertical.
        let lower = first.with(second.0, i16::min).0.into_iter().fold(i16::MIN, i16::max);
        let mean = [(lower + 1) & -GRAIN; LANES];
        let mut walls =
            Self { first: first.with(mean, i16::max), second: second.with(mean, i16::min) };
        (walls.first.0[0], walls.second.0[0]) = (first.0[0], second.0[0]);
        walls
    }

    /// The untaxed score becomes a number that the game is at least equal to.
    fn worth(mut self) -> Worth {
        self.second.0[0] -= i16::from(self.second.0[0] & (GRAIN - 1) == 1);
        self.second
    }
}

/// The number between two untaxed scores that has the least denominator, then is nearest zero.
fn simplest_between(low: i16, high: i16) -> i16 {
    if low < 0 && 0 < high {
        return 0;
    }
    let steps = std::iter::successors(Some(MOVE), |&step| (step > GRAIN).then_some(step / 2));
    let nearest = |step: i16| if low > 0 { (low & -step) + step } else { high & -step };
    steps.map(nearest).find(|&number| low < number && number < high).unwrap_or(low & -GRAIN)
}

/// The worth of every strip, each worked out when it is first asked for.
pub struct Strips {
    width: usize,
    /// For each pair of rows, its place in `walls` and `worths`, or 0 until that is known.
    places: Vec<u32>,
    walls: Vec<Walls>,
    worths: Vec<Worth>,
    /// Many strips have the same walls, and sharing them keeps them in the cache.
    distinct: HashMap<Walls, u32>,
}

impl Strips {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            places: vec![0; 1 << (2 * width)],
            walls: vec![Walls::default()],
            worths: vec![Worth::default()],
            distinct: HashMap::new(),
        }
    }

    /// The worth of the strip whose rows have these free cells.
    #[inline(always)]
    pub fn worth(&mut self, lower: u16, upper: u16) -> Worth {
        let place = self.place(usize::from(lower) | usize::from(upper) << self.width);
        self.worths[place]
    }

    #[inline(always)]
    fn place(&mut self, cells: usize) -> usize {
        match self.places[cells] {
            0 => self.work_out(cells),
            place => place as usize,
        }
    }

    #[cold]
    fn work_out(&mut self, cells: usize) -> usize {
        let mut after_vertical = Worth([-Walls::FAR - 1; LANES]);
        let mut after_horizontal = Worth([Walls::FAR + 1; LANES]);
        let upright = 1 | 1 << self.width;
        for anchor in ones(cells & cells >> self.width) {
            let place = self.place(cells ^ upright << anchor);
            after_vertical = after_vertical.max(self.walls[place].second);
        }
        for anchor in ones(cells & cells >> 1 & !(1 << (self.width - 1))) {
            let place = self.place(cells ^ 0b11 << anchor);
            after_horizontal = after_horizontal.with(self.walls[place].first.0, i16::min);
        }
        let walls = Walls::new(after_vertical, after_horizontal);
        self.places[cells] = *self.distinct.entry(walls).or_insert_with(|| {
            self.walls.push(walls);
            self.worths.push(walls.worth());
            self.walls.len() as u32 - 1
        });
        self.places[cells] as usize
    }
}

/// The places of a number's set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
