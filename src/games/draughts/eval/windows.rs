//! Windows of eight squares, which see only men. A lock or an outpost spans several tiles, and fits
//! in one window.
//!
//! A view's windows cover the six rows furthest from its owner, so the two views cover the board.

use super::view::View;
use crate::games::draughts::board::{ODD_ROW_OFFSET, ROW_PAIR_BITS, even_row_starts};

/// A block is two rows of two dark squares, and a window is two blocks, one above the other.
pub const BLOCK_STATES: usize = 81;
pub const WINDOW_STATES: usize = BLOCK_STATES * BLOCK_STATES;
const COLUMNS: usize = 4;
/// A column has two windows, which share the middle one of its three blocks.
pub const WINDOWS: usize = 2 * COLUMNS;
pub const BLOCKS: usize = 3 * COLUMNS;

pub const WINDOW_ROWS: usize = WINDOWS * WINDOW_STATES;
pub const BLOCK_ROWS: usize = BLOCKS * BLOCK_STATES;
/// No row is as high as this, as the compiler can see for itself.
pub const ROW_LIMIT: usize = (WINDOWS - 1) * WINDOW_STATES + (1 << ROW_PAIR_BITS);

/// The row that each window selects. Its state is its squares in base three.
#[inline(always)]
pub fn rows(view: View) -> [usize; WINDOWS] {
    // Two rows of the board take 13 bits, and a window's state fits in them.
    const COLUMN: u64 = even_row_starts(3);
    const ROW_STARTS: u64 = COLUMN | COLUMN << ODD_ROW_OFFSET;
    const STATE_MASK: usize = (1 << ROW_PAIR_BITS) - 1;
    let (men, enemy_men) = (view.own & !view.kings, view.enemy & !view.kings);
    let digits = |k: usize| (men.0 >> k & ROW_STARTS) + 2 * (enemy_men.0 >> k & ROW_STARTS);
    let mut rows = [0; WINDOWS];
    for column in 0..COLUMNS {
        let pairs = digits(column) + 3 * digits(column + 1);
        let blocks = (pairs & (15 * COLUMN)) + 9 * (pairs >> ODD_ROW_OFFSET & (15 * COLUMN));
        let states = (blocks + BLOCK_STATES as u64 * (blocks >> ROW_PAIR_BITS)) as usize;
        rows[2 * column] = 2 * column * WINDOW_STATES + (states & STATE_MASK);
        rows[2 * column + 1] =
            (2 * column + 1) * WINDOW_STATES + (states >> ROW_PAIR_BITS & STATE_MASK);
    }
    rows
}

/// The block rows that make up a window's row: the upper, then the lower.
#[inline(always)]
pub fn blocks_of(row: usize) -> [usize; 2] {
    let (window, state) = (row / WINDOW_STATES, row % WINDOW_STATES);
    let first = (window / 2 * 3 + window % 2) * BLOCK_STATES;
    [first + state % BLOCK_STATES, first + BLOCK_STATES + state / BLOCK_STATES]
}

/// The same, where a block that two windows share counts once, with the upper window.
#[inline(always)]
pub fn counted_blocks(row: usize) -> (Option<usize>, usize) {
    let [upper, lower] = blocks_of(row);
    ((row / WINDOW_STATES).is_multiple_of(2).then_some(upper), lower)
}
