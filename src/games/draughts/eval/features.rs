//! What the network sees of a position: a short list of rows of its first layer.
//!
//! Each side describes its own far half of the board, seen from its own seat. Turning the board
//! and swapping the colours is the one symmetry of draughts, and so both sides share every weight.

use crate::games::draughts::{Position, Variant};

/// A block is two rows of four columns: four dark squares, each empty or under a man of either side.
pub const BLOCK_STATES: usize = 81;
/// A window is two blocks, one above the other.
pub const WINDOW_STATES: usize = BLOCK_STATES * BLOCK_STATES;
/// Windows overlap by half: a view has this many across, and two down.
pub const WINDOW_COLUMNS: usize = 4;
pub const WINDOWS: usize = 2 * WINDOW_COLUMNS;
pub const WINDOW_ROWS: usize = WINDOWS * WINDOW_STATES;

const MOBILITY: usize = WINDOW_ROWS;
const MEN: usize = MOBILITY + 2 * 16;
const KING_SQUARES: usize = MEN + 32;
const KING_COUNTS: usize = KING_SQUARES + 64;
const KING_FREEDOM: usize = KING_COUNTS + 5 * 5;
pub const ROWS: usize = KING_FREEDOM + 24;

/// The output layer is chosen by the number of pieces, and by whether any is a king.
pub const PHASES: usize = 16;
/// The mover's lead in men, in kings, and in having a king at all.
pub const MATERIAL_TERMS: usize = 3;

/// A position from the seat of one side, whose men move toward bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub own: u64,
    pub enemy: u64,
    pub kings: u64,
}

impl View {
    /// The mover's view, then the opponent's.
    #[inline(always)]
    pub fn both(variant: &Variant, position: &Position) -> [Self; 2] {
        use crate::game::Side::{First, Second};
        let (own, enemy) = (position.pieces(First), position.pieces(Second));
        let first = Self { own, enemy, kings: position.kings(First) | position.kings(Second) };
        let second = first.opposite(variant.board.squares);
        if position.side() == First { [first, second] } else { [second, first] }
    }

    /// The other side's view. `board` has a bit for each square.
    #[inline(always)]
    pub fn opposite(self, board: u64) -> Self {
        let turn = |squares: u64| squares.reverse_bits() >> board.leading_zeros();
        let kings = if self.kings == 0 { 0 } else { turn(self.kings) };
        Self { own: turn(self.enemy), enemy: turn(self.own), kings }
    }

    #[inline(always)]
    pub fn phase(self) -> usize {
        let pieces = (self.own | self.enemy).count_ones() as usize;
        if self.kings == 0 {
            (pieces.saturating_sub(3) / 4).min(9)
        } else {
            10 + (pieces.saturating_sub(2) / 3).min(5)
        }
    }

    #[inline(always)]
    pub fn material(self) -> [i32; MATERIAL_TERMS] {
        let count = |squares: u64| squares.count_ones() as i32;
        let (own_kings, enemy_kings) = (self.own & self.kings, self.enemy & self.kings);
        [
            count(self.own & !self.kings) - count(self.enemy & !self.kings),
            count(own_kings) - count(enemy_kings),
            i32::from(own_kings != 0) - i32::from(enemy_kings != 0),
        ]
    }

    /// The state of each window, in base 3. The upper window of each column comes first.
    #[inline(always)]
    pub fn windows(self) -> [[usize; 2]; WINDOW_COLUMNS] {
        // Two rows take 13 bits, and so does a window's state. One word thus holds a column's three
        // blocks, and one multiplication joins each to the next.
        const BLOCKS: u64 = 1 | 1 << 13 | 1 << 26;
        const ROW_STARTS: u64 = BLOCKS | BLOCKS << 6;
        let (own, enemy) = (self.own & !self.kings, self.enemy & !self.kings);
        let digits = |k: usize| (own >> k & ROW_STARTS) + 2 * (enemy >> k & ROW_STARTS);
        let mut states = [[0; 2]; WINDOW_COLUMNS];
        for (column, states) in states.iter_mut().enumerate() {
            let pairs = digits(column) + 3 * digits(column + 1);
            let blocks = (pairs & (15 * BLOCKS)) + 9 * (pairs >> 6 & (15 * BLOCKS));
            let windows = blocks + BLOCK_STATES as u64 * (blocks >> 13);
            *states = [windows as usize & 0x1fff, (windows >> 13) as usize & 0x1fff];
        }
        states
    }

    /// Calls `visit` with each active row, all below [`ROWS`].
    #[inline(always)]
    pub fn for_each_row(self, board: u64, mut visit: impl FnMut(usize)) {
        for (column, [upper, lower]) in self.windows().into_iter().enumerate() {
            visit(2 * column * WINDOW_STATES + upper);
            visit((2 * column + 1) * WINDOW_STATES + lower);
        }
        let count = |squares: u64, most: usize| (squares.count_ones() as usize).min(most);
        let empty = board & !(self.own | self.enemy);
        let men = self.own & !self.kings;
        // The squares on which a piece could be jumped along each diagonal.
        let exposed_along =
            |step: u32| (self.enemy << step & empty >> step) | (self.enemy >> step & empty << step);
        let (exposed_6, exposed_7) = (exposed_along(6), exposed_along(7));
        let safe_6 = men >> 6 & empty & !(self.enemy << 6 | exposed_7);
        let safe_7 = men >> 7 & empty & !(self.enemy << 7 | exposed_6);
        let safe_moves = ((safe_6.count_ones() + safe_7.count_ones()) as usize).min(15);
        let exposed = exposed_6 | exposed_7;
        visit(MOBILITY + 2 * safe_moves + usize::from(self.own & exposed != 0));
        visit(MEN + count(men, 31));

        let mut kings = self.own & self.kings;
        if kings != 0 {
            visit(KING_COUNTS + 5 * count(kings, 4) + count(self.enemy & self.kings, 4));
            visit(KING_FREEDOM + count(diagonal_reach(kings, empty) & !exposed, 23));
            while kings != 0 {
                visit(KING_SQUARES + kings.trailing_zeros() as usize % 64);
                kings &= kings - 1;
            }
        }
    }
}

/// The empty squares that some piece of `from` sees along a diagonal.
#[inline(always)]
pub fn diagonal_reach(from: u64, empty: u64) -> u64 {
    let mut reach = 0;
    for step in [6, 7] {
        let (mut down, mut up, mut open_down, mut open_up) = (from, from, empty, empty);
        for stride in [step, 2 * step, 4 * step] {
            down |= down << stride & open_down;
            up |= up >> stride & open_up;
            open_down &= open_down << stride;
            open_up &= open_up >> stride;
        }
        reach |= down | up;
    }
    reach & empty
}

/// The blocks of all windows, numbered so that windows which overlap share one.
pub const BLOCK_ROWS: usize = 3 * WINDOW_COLUMNS * BLOCK_STATES;

/// The two blocks that make up a window's row.
#[inline(always)]
pub fn blocks_of(row: usize) -> [usize; 2] {
    let (window, state) = (row / WINDOW_STATES, row % WINDOW_STATES);
    let upper = (window / 2 * 3 + window % 2) * BLOCK_STATES;
    [upper + state % BLOCK_STATES, upper + BLOCK_STATES + state / BLOCK_STATES]
}
