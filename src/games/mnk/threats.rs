//! Threats. A *threat* leaves a window one mark short, as a four does in gomoku; a *fork* makes
//! threats at two cells at once, and only one can be blocked.

use arrayvec::ArrayVec;

use super::{Cell, Cells, Mnk, Position};
use crate::types::Side;

/// The two gaps of each window in which a side could make a threat: marking either threatens the
/// other. Only a board with many forks has more than fit, so the rest are not missed.
pub struct Pairs(ArrayVec<[Cell; 2], 128>);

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
        let mut pairs = ArrayVec::new();
        let windows = self.gaps_lacking(position, side, 2).take(pairs.capacity());
        pairs.extend(windows.filter_map(|mut gaps| Some([gaps.next()?, gaps.next()?])));
        Pairs(pairs)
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

impl Pairs {
    pub fn is_complete(&self) -> bool {
        !self.0.is_full()
    }

    /// Each fork, followed by two cells that it would threaten.
    fn forks(&self) -> impl Iterator<Item = [Cell; 3]> {
        let join = |&[a, b]: &[Cell; 2], &[c, d]: &[Cell; 2]| match (a == c, b == d) {
            (true, true) => None,
            (true, false) => Some([a, b, d]),
            (false, true) => Some([b, a, c]),
            _ if a == d => Some([a, b, c]),
            _ => (b == c).then_some([b, a, d]),
        };
        self.0.iter().enumerate().flat_map(move |(index, pair)| {
            self.0[..index].iter().filter_map(move |earlier| join(pair, earlier))
        })
    }

    /// The cells at which the other side would spoil every fork, if there is a fork to spoil. When
    /// no cell does, one that spoils some of them.
    pub fn defences(&self) -> Option<ArrayVec<Cell, 3>> {
        let mut forks = self.forks();
        let first = forks.next()?;
        let mut cells = ArrayVec::from(first);
        forks.for_each(|fork| cells.retain(|cell| fork.contains(cell)));
        if cells.is_empty() {
            cells.push(first[0]);
        }
        Some(cells)
    }

    /// Appends the cells that make a threat, unless the list has them.
    pub fn push_threats(&self, moves: &mut Cells) {
        for &cell in self.0.as_flattened() {
            if !moves.contains(&cell) {
                moves.push(cell);
            }
        }
    }
}
