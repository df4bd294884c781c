//! The rows of the trainer's first layer that a position selects. There a window's blocks are rows
//! of their own, as adding them into every state after each step would take too long.

use arrayvec::ArrayVec;

use crate::games::draughts::Variant;
use crate::games::draughts::eval::View;
use crate::games::draughts::eval::features::{
    self, ACTIVE_8X8, ACTIVE_10X10, ACTIVE_12X12, ACTIVE_FULL, MEN_TERM_ROWS,
};
use crate::games::draughts::eval::windows::{self, BLOCK_ROWS, BLOCKS, WINDOWS};

pub struct Rows {
    pub views: [ArrayVec<usize, { 2 + BLOCKS + WINDOWS }>; 2],
    are_windows: bool,
}

impl Rows {
    /// `window_start` is the first row that goes with windows, if there are any.
    #[inline(always)]
    pub fn new(variant: &Variant, window_start: Option<usize>, mover: View<u128>) -> Self {
        let window_start = window_start.filter(|_| mover.kings.is_empty());
        let mut rows = Self { views: Default::default(), are_windows: window_start.is_some() };
        for (rows, view) in rows.views.iter_mut().zip([mover, mover.opposite(&variant.board)]) {
            let narrow: View = view.cast();
            match (window_start, variant.board.square_count()) {
                (Some(start), _) => {
                    let terms = features::men_term_rows(variant, &variant.board, narrow);
                    rows.extend(terms.map(|row| start + row));
                    let start = start + MEN_TERM_ROWS;
                    for window in windows::rows(narrow) {
                        let (upper, lower) = windows::counted_blocks(window);
                        rows.extend(upper.map(|row| start + row));
                        rows.extend([start + lower, start + BLOCK_ROWS + window]);
                    }
                }
                (_, 32) => rows.extend(features::rows::<ACTIVE_8X8, _>(variant, narrow)),
                (_, 50) => rows.extend(features::rows::<ACTIVE_10X10, _>(variant, narrow)),
                (_, 64) => rows.extend(features::rows::<ACTIVE_FULL, _>(variant, view)),
                _ => rows.extend(features::rows::<ACTIVE_12X12, _>(variant, view)),
            }
        }
        rows
    }

    /// The view that an accumulator's chunk is of, and the chunk of that view's rows that it adds
    /// up. With windows, the same for the other view.
    #[inline(always)]
    pub fn sources(&self, place: usize) -> impl Iterator<Item = (&[usize], usize)> {
        let (view, count) = (place % 2, 1 + usize::from(self.are_windows));
        (0..count).map(move |other| (&self.views[view ^ other][..], place / 2 * count + other))
    }

    /// How many chunks both accumulators have, if a row has this many.
    #[inline(always)]
    pub fn places(&self, chunks: usize) -> usize {
        if self.are_windows { chunks } else { 2 * chunks }
    }
}
