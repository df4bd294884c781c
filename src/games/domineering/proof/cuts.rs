//! A bound on a whole board, from the best way to cut it into strips.
//!
//! A cut between two rows takes moves from Vertical and none from Horizontal, so if Vertical wins
//! the pieces, Vertical wins the board. Each run of free cells in a row joins either the row above
//! or the row below, and dynamic programming picks the best of all those choices.

use arrayvec::ArrayVec;

use super::strips::{Strips, Worth};

/// The free cells of each row, from index 1, with empty rows on either side of the board.
pub type Rows = [u16; 16];

/// Three runs a row may go either way. A fourth is rare, and is given no choice.
const MAX_SPLITS: usize = 8;

/// One way to share a row out, and the best total of the strips below it.
#[derive(Clone, Copy)]
struct Split {
    /// The cells that are left to pair with the row above.
    onward: u16,
    total: Worth,
}

type Splits = ArrayVec<Split, MAX_SPLITS>;

/// The whole runs of `row` that touch some cell of `other`.
#[inline(always)]
fn runs_touching(row: u16, other: u16) -> u16 {
    let (mut reached, mut open) = (row & other, row);
    for step in [1, 2, 4, 8] {
        reached |= open & reached >> step;
        open &= open >> step;
    }
    reached | row & !(row + (reached & !(reached << 1)))
}

/// Extends the totals in `before` over `row`, which lies between the rows `behind` and `ahead`.
#[inline(always)]
fn sweep(strips: &mut Strips, before: &Splits, [behind, row, ahead]: [u16; 3], after: &mut Splits) {
    let mut add = |after: &mut Splits, onward: u16| {
        let totals = before.iter().map(|last| last.total + strips.worth(last.onward, row ^ onward));
        after.push(Split { onward, total: totals.fold(Worth::LEAST, Worth::max) });
    };
    let onward = runs_touching(row, ahead);
    after.clear();
    add(after, onward);
    let mut undecided = runs_touching(onward, behind);
    while undecided != 0 && !after.is_full() {
        let run = undecided & !(undecided + (undecided & undecided.wrapping_neg()));
        undecided ^= run;
        for index in 0..after.len() {
            let onward = after[index].onward ^ run;
            add(after, onward);
        }
    }
}

/// What Vertical is sure of on a board that is `height` rows high.
#[inline(always)]
pub fn best_worth(strips: &mut Strips, rows: &Rows, height: usize) -> Worth {
    let (mut before, mut after) = (&mut Splits::new(), &mut Splits::new());
    before.push(Split { onward: 0, total: Worth::default() });
    for row in 1..=height {
        sweep(strips, before, [rows[row - 1], rows[row], rows[row + 1]], after);
        std::mem::swap(&mut before, &mut after);
    }
    before[0].total
}
