//! Threats in games of lines. A *threat* leaves a window one mark short, as a four does in gomoku;
//! a *fork* makes threats at two cells at once, and only one can be blocked.

use arrayvec::ArrayVec;

use super::Cell;

const MAX_PAIRS: usize = 128;

/// The two gaps of each window in which a side could make a threat: marking either threatens the
/// other. Only a board with many forks has more than fit, so the rest are not missed.
#[derive(Default)]
pub struct Pairs(ArrayVec<[Cell; 2], MAX_PAIRS>);

impl Pairs {
    #[inline(always)]
    pub fn push(&mut self, gaps: [Cell; 2]) {
        let _ = self.0.try_push(gaps);
    }

    pub fn is_complete(&self) -> bool {
        !self.0.is_full()
    }

    /// The cells that make a threat. Some may come twice.
    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        self.0.as_flattened()
    }

    /// Each fork, followed by two cells that it would threaten.
    pub fn forks(&self) -> impl Iterator<Item = [Cell; 3]> {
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

    /// Appends the cells that make a threat, unless the list has them.
    pub fn push_threats<const CAPACITY: usize>(&self, moves: &mut ArrayVec<Cell, CAPACITY>) {
        for &cell in self.cells() {
            if !moves.contains(&cell) {
                moves.push(cell);
            }
        }
    }
}

/// The cells at which the other side would spoil every fork, if there is a fork to spoil. When no
/// cell does, one that spoils some of them.
pub fn defences(mut forks: impl Iterator<Item = [Cell; 3]>) -> Option<ArrayVec<Cell, 3>> {
    let first = forks.next()?;
    let mut cells = ArrayVec::from(first);
    forks.for_each(|fork| cells.retain(|cell| fork.contains(cell)));
    if cells.is_empty() {
        cells.push(first[0]);
    }
    Some(cells)
}
