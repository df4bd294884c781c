//! The threats of an m,n,k position.

use super::{Cell, Mnk, Position};
use crate::games::grid::threats::Pairs;
use crate::types::Side;

impl Mnk {
    /// The cells that would win for `side` at once. Some may come twice.
    #[inline(always)]
    pub(super) fn winning_cells<'a>(
        &'a self,
        position: &'a Position,
        side: Side,
    ) -> impl Iterator<Item = Cell> {
        self.gaps_lacking(position, side, 1).flatten()
    }

    pub(super) fn pairs(&self, position: &Position, side: Side) -> Pairs {
        let mut pairs = Pairs::default();
        (self.gaps_lacking(position, side, 2))
            .filter_map(|mut gaps| Some([gaps.next()?, gaps.next()?]))
            .for_each(|gaps| pairs.push(gaps));
        pairs
    }

    /// A cell at which `side` would fork.
    #[inline(always)]
    pub(super) fn fork(&self, position: &Position, side: Side) -> Option<Cell> {
        if self.count_lacking(position, side, 2) < 2 {
            return None;
        }
        self.pairs(position, side).forks().next().map(|[fork, ..]| fork)
    }
}
