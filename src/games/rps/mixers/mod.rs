//! Two ways to make one forecast of many hints: choose among them, or add them up.

mod regression;
mod selector;

pub use regression::{LearningRate, Regression};
pub use selector::{Selector, SelectorParameters};

use super::lean::Lean;

/// The mixers work on this many hints side by side, which compiles to vector instructions.
const LANES: usize = 8;

type Lanes = [f32; LANES];

#[derive(Clone, Copy, Default)]
struct Block {
    x: Lanes,
    y: Lanes,
}

impl Block {
    #[inline(always)]
    fn get(&self, lane: usize) -> Lean {
        Lean { x: self.x[lane], y: self.y[lane] }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, lean: Lean) {
        (self.x[lane], self.y[lane]) = (lean.x, lean.y);
    }

    fn sum(&self) -> Lean {
        (0..LANES).map(|lane| self.get(lane)).sum()
    }
}

/// A list of leans. Its last block is filled up with zeros, which have no opinion.
#[derive(Default)]
pub struct Leans {
    blocks: Vec<Block>,
    length: usize,
}

impl Leans {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.length = 0;
    }

    #[inline]
    pub fn push(&mut self, lean: Lean) {
        if self.length.is_multiple_of(LANES) {
            self.blocks.push(Block::default());
        }
        self.blocks[self.length / LANES].set(self.length % LANES, lean);
        self.length += 1;
    }
}

impl FromIterator<Lean> for Leans {
    fn from_iter<I: IntoIterator<Item = Lean>>(source: I) -> Self {
        let mut leans = Self::default();
        source.into_iter().for_each(|lean| leans.push(lean));
        leans
    }
}
