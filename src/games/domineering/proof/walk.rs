//! Visiting every position below a small one, with nothing but a word of free cells.

use crate::games::domineering::{Domineering, Position};
use crate::games::proof::{LOSS, WIN, Walked};
use crate::types::Side;

/// Below this many free cells lie some tens of millions of positions at most.
const MAX_FREE_CELLS: u32 = 21;
/// Two counts share a word, so that they stay in one register.
const PARENT: u64 = 1 << 32;

struct Walk {
    columns: usize,
    before_last_column: u64,
}

impl Walk {
    #[inline(always)]
    fn anchors(&self, free: u64, is_vertical: bool) -> u64 {
        free & if is_vertical { free >> self.columns } else { free >> 1 & self.before_last_column }
    }

    /// Whether the mover, who can move at `anchors`, wins, and a count of the positions below plus
    /// [`PARENT`] for each that has a move.
    fn visit<const VERTICAL: bool>(&self, free: u64, mut anchors: u64) -> (bool, u64) {
        let (mut wins, mut nodes) = (false, PARENT);
        while anchors != 0 {
            let anchor = anchors & anchors.wrapping_neg();
            anchors ^= anchor;
            let next = free ^ anchor ^ anchor << if VERTICAL { self.columns } else { 1 };
            let (loses, below) = match self.anchors(next, !VERTICAL) {
                0 => (false, 0),
                replies if VERTICAL => self.visit::<false>(next, replies),
                replies => self.visit::<true>(next, replies),
            };
            wins |= !loses;
            nodes += 1 + below;
        }
        (wins, nodes)
    }
}

pub fn visit_all(game: &Domineering, position: &Position) -> Option<Walked> {
    let free =
        u64::try_from(position.free).ok().filter(|free| free.count_ones() <= MAX_FREE_CELLS)?;
    let walk =
        Walk { columns: game.size.columns, before_last_column: game.before_last_column as u64 };
    let (wins, nodes) = match position.mover {
        Side::First => walk.visit::<true>(free, walk.anchors(free, true)),
        Side::Second => walk.visit::<false>(free, walk.anchors(free, false)),
    };
    let value = if wins { WIN } else { LOSS };
    Some(Walked { value, descendants: nodes % PARENT, parents: nodes / PARENT })
}
