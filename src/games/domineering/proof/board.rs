//! The board as its mover sees it: turned, if need be, so that the mover is Vertical.

use super::cuts::Rows;
use crate::games::domineering::{Domineering, MAX_SIDE, Position};
use crate::types::Side;

/// How many dominoes fit along a line, for each set of its free cells.
static ROOM: [u8; 1 << MAX_SIDE] = {
    let (mut room, mut cells) = ([0; 1 << MAX_SIDE], 1);
    while cells < room.len() {
        room[cells] = if cells & 3 == 3 { 1 + room[cells >> 2] } else { room[cells >> 1] };
        cells += 1;
    }
    room
};

#[inline(always)]
fn room(cells: u16) -> i32 {
    ROOM[usize::from(cells) % ROOM.len()].into()
}

/// The moves and the safe moves that a side loses along `lines` when `cells` are covered in `N`
/// of them, from `first` on.
#[inline(always)]
fn losses<const N: usize>(lines: &Rows, first: usize, cells: u16) -> (i32, i32) {
    let changed = first..first + N;
    let old = |index: usize| lines[index % lines.len()];
    let new = |index: usize| old(index) & !if changed.contains(&index) { cells } else { 0 };
    let (mut moves, mut safe) = (0, 0);
    for index in (0..N + 2).map(|offset| first - 1 + offset) {
        let (below, above) = (index.wrapping_sub(1), index + 1);
        moves += room(old(index)) - room(new(index));
        safe += room(old(index) & !old(below) & !old(above))
            - room(new(index) & !new(below) & !new(above));
    }
    (moves, safe)
}

pub struct Board {
    pub rows: Rows,
    /// The rows as the opponent sees them.
    pub columns: Rows,
    pub height: usize,
    pub width: usize,
    is_turned: bool,
}

impl Board {
    #[inline(always)]
    pub fn new(game: &Domineering, position: &Position) -> Self {
        let (height, width) = (game.size.rows, game.size.columns);
        let (mut rows, mut columns) = (Rows::default(), Rows::default());
        let mut free = position.free;
        for row in &mut rows[1..=height] {
            *row = free as u16 & ((1 << width) - 1);
            free >>= width % 16;
        }
        for (row, &cells) in rows[1..=height].iter().enumerate() {
            for (column, line) in columns.iter_mut().enumerate() {
                *line |= u16::from(cells << 1 & 1 << column != 0) << row;
            }
        }
        match position.mover {
            Side::First => Self { rows, columns, height, width, is_turned: false },
            Side::Second => {
                Self { rows: columns, columns: rows, height: width, width: height, is_turned: true }
            }
        }
    }

    /// The game's number for the cell at a bit of a row.
    #[inline(always)]
    pub fn cell(&self, row: usize, bit: usize) -> usize {
        if self.is_turned { bit * self.height + row - 1 } else { (row - 1) * self.width + bit }
    }

    /// The least of the mirror images, a bit for each cell, so no two positions share it by chance.
    #[inline(always)]
    pub fn folded_key(&self) -> u128 {
        let rows = self.rows[1..=self.height].iter();
        let append = |key: u128, &row: &u16| key << (self.width % 16) | u128::from(row);
        let half_turn = |key: u128| key.reverse_bits() >> (128 - self.height * self.width);
        let (upright, flipped) = (rows.clone().fold(0, append), rows.rev().fold(0, append));
        let least = upright.min(flipped).min(half_turn(upright)).min(half_turn(flipped));
        least << 1 | u128::from(self.height > self.width)
    }

    /// How good a move looks. Among equals it goes by a fixed order of places, from the rim inwards
    /// and in step with the walls, so that different lines tend to meet in the table.
    #[inline(always)]
    pub fn promise(&self, row: usize, bit: usize) -> i32 {
        let (own_moves, own_safe) = losses::<1>(&self.columns, bit + 1, 0b11 << (row - 1));
        let (their_moves, their_safe) = losses::<2>(&self.rows, row, 1 << bit);
        let from_end = (row - 1).min(self.height - 1 - row) as i32;
        let from_side = bit.min(self.width - 1 - bit) as i32;
        128 * (their_moves + their_safe - own_moves) - 160 * own_safe
            + 40 * (from_side % 2 - from_end % 2)
            - 8 * from_end
            - 3 * from_side
    }

    /// For each row, the lower cells of the moves that no other move is sure to be as good as.
    #[inline(always)]
    pub fn undominated(&self) -> Rows {
        let row = |index: usize| self.rows.get(index).copied().unwrap_or(0);
        let safe = |index| row(index) & !(row(index) << 1 | row(index) >> 1);
        let (mut anchors, mut safe_anchors) = (Rows::default(), Rows::default());
        let mut lone_pairs = 0;
        for low in 1..self.height {
            let (high, pairs) = (low + 1, row(low) & row(low + 1));
            // With one cell left between a domino and the end of its run, it may as well slide
            // there, if that uncovers a cell that the opponent cannot use.
            let slides_down = row(low - 1) & !row(low.wrapping_sub(2)) & safe(high);
            let slides_up = row(high + 1) & !row(high + 2) & safe(low);
            // In a run of three with both ends safe, each move would slide to the other.
            let slides_back = !row(low - 1) & safe(high + 1);
            anchors[low] = pairs & !slides_down & !(slides_up & !slides_back);
            safe_anchors[low] = safe(low) & safe(high);
            lone_pairs |= pairs & !row(low - 1) & !row(high + 1) & !safe_anchors[low];
        }
        // A run of just two cells costs no other move, so safe moves can wait until it is gone.
        if lone_pairs != 0 {
            anchors.iter_mut().zip(safe_anchors).for_each(|(all, safe)| *all &= !safe);
        }
        anchors
    }
}
