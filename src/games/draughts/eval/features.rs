//! What the network sees in a view: a fixed number of rows of its first layer.
//!
//! The board is cut into tiles of four dark squares, and each tile's contents select one row. That
//! costs no more than updating an accumulator piece by piece, keeps no state, and lets a row say
//! more than the sum of its pieces. Three further rows, the terms, hold what tiles see badly.
//! Some networks see [windows](super::windows) in place of the tiles while there is no king.

use super::view::{View, diagonal_reach};
use crate::games::draughts::board::Direction::{self, Left, Up, UpLeft, UpRight};
use crate::games::draughts::board::{Board, ODD_ROW_OFFSET, ROW_PAIR_BITS, even_row_starts};
use crate::games::draughts::{Bitboard, Variant};

/// A tile is two dark squares of one row, and two of the row below.
pub const TILE_SQUARES: usize = 4;
/// An own man, an enemy man, an own king and an enemy king: the digits 1 to 4 of a tile's state.
pub const PIECE_KINDS: usize = 4;
pub const TILE_STATES: usize = (PIECE_KINDS + 1).pow(TILE_SQUARES as u32);
/// A row for each kind of piece on each square of a tile.
pub const PIECE_ROWS: usize = TILE_SQUARES * PIECE_KINDS;

const MOBILITY: usize = 0;
const OPPOSITION: usize = MOBILITY + 2 * 14;
const KING_MOBILITY: usize = OPPOSITION + 2 * 20;
/// The terms' rows come first, then each tile's.
pub const TERM_ROWS: usize = KING_MOBILITY + 1 + 3 * 12;
const TERMS: usize = 3;
/// The rows of the terms that speak of men.
pub const MEN_TERM_ROWS: usize = KING_MOBILITY;

/// How many rows a view selects on each board.
pub const ACTIVE_8X8: usize = TERMS + tile_count(8);
pub const ACTIVE_10X10: usize = TERMS + tile_count(10);

/// No row is as high as this, as the compiler can see for itself.
pub const ROW_LIMIT: usize = TERM_ROWS + (tile_count(10) - 1) * TILE_STATES + 1024;

/// The layers after the first have a set of weights for each phase.
pub const PHASES: usize = 8;
/// The first phases have no king.
pub const MEN_PHASES: usize = 4;

/// The leftmost dark squares of the tiles in a pair of rows. On 10x10 the last two overlap.
const fn tile_columns(board_size: u8) -> &'static [u32] {
    if board_size == 8 { &[0, 2] } else { &[0, 2, 3] }
}

pub const fn tile_count(board_size: u8) -> usize {
    tile_columns(board_size).len() * board_size as usize / 2
}

/// The piece rows that make up a tile's state.
#[inline(always)]
pub fn pieces_of(state: usize) -> impl Iterator<Item = usize> {
    let digits = [state % 5, state / 5 % 5, state / 25 % 5, state / 125];
    (0..TILE_SQUARES).filter_map(move |at| Some(at * PIECE_KINDS + digits[at].checked_sub(1)?))
}

/// Four phases without kings and four with them, each by the number of pieces.
#[inline(always)]
pub fn phase(board: &Board, view: View) -> usize {
    let steps = match (view.kings.any(), board.size) {
        (true, _) => [6, 8, 12],
        (false, 8) => [10, 14, 18],
        (false, _) => [14, 22, 30],
    };
    let passed = steps.map(|step| usize::from(view.pieces() > step));
    MEN_PHASES * usize::from(view.kings.any()) + passed[0] + passed[1] + passed[2]
}

/// The rows that a view selects. `ACTIVE` must be the count for the variant's board.
#[inline(always)]
pub fn rows<const ACTIVE: usize>(variant: &Variant, view: View) -> [usize; ACTIVE] {
    let board = if ACTIVE == ACTIVE_8X8 { &Board::EIGHT } else { &Board::TEN };
    let mut rows = [0; ACTIVE];
    let (terms, tiles) = rows.split_at_mut(TERMS);
    terms.copy_from_slice(&term_rows(variant, board, view));
    // Two rows of the board take 13 bits, and a tile's state fits in them. So one word holds a
    // whole column of tiles, and the digits of all are worked out at once.
    const TILES: u64 = even_row_starts(5);
    const ROW_STARTS: u64 = TILES | TILES << ODD_ROW_OFFSET;
    let height = usize::from(board.size / 2);
    let digits = |column: u32| {
        let at = |squares: Bitboard| squares.0 >> column & ROW_STARTS;
        at(view.own) + 2 * (at(view.enemy) + at(view.kings))
    };
    for (across, &column) in tile_columns(board.size).iter().enumerate() {
        let pairs = digits(column) + 5 * digits(column + 1);
        let states = (pairs & (31 * TILES)) + 25 * (pairs >> ODD_ROW_OFFSET & (31 * TILES));
        for down in 0..height {
            let tile = across * height + down;
            let state = (states >> (usize::from(ROW_PAIR_BITS) * down)) as usize % 1024;
            tiles[tile] = TERM_ROWS + tile * TILE_STATES + state;
        }
    }
    rows
}

/// The rows of the terms, for a view without kings.
#[inline(always)]
pub fn men_term_rows(variant: &Variant, board: &Board, view: View) -> [usize; 2] {
    let [mobility, opposition, _] =
        term_rows(variant, board, View { kings: Bitboard::EMPTY, ..view });
    [mobility, opposition]
}

#[inline(always)]
fn term_rows(variant: &Variant, board: &Board, view: View) -> [usize; TERMS] {
    let count = |squares: Bitboard| squares.count() as usize;
    let (men, kings) = (view.own & !view.kings, view.own & view.kings);
    let empty = board.squares & !(view.own | view.enemy);
    let backward = if variant.men_capture_backward { view.enemy } else { view.enemy & view.kings };
    let threats = Threats::new(variant, view.enemy, backward, empty);
    let safe_steps = threats.safe_forward_steps(men).min(13);
    let is_attacked = view.own.intersects(threats.anywhere());

    // Every step changes this parity, so it tells who will have to give way.
    const EVEN_ROWS: Bitboard = Bitboard(31 * even_row_starts(5));
    let opposition = count((view.own | view.enemy) & EVEN_ROWS) % 2;

    let mut king_mobility = 0;
    if kings.any() {
        let safe_squares = if variant.flying_kings {
            count(diagonal_reach(kings, empty) & !threats.anywhere()).div_ceil(2)
        } else {
            let hunters = if variant.men_capture_kings { view.enemy } else { backward };
            let threats = Threats::new(variant, hunters, backward, empty);
            threats.safe_forward_steps(kings) + threats.safe_backward_steps(kings)
        };
        king_mobility = 1 + 12 * (count(kings).clamp(1, 3) - 1) + safe_squares.min(11);
    }
    [
        MOBILITY + 2 * safe_steps + usize::from(is_attacked),
        OPPOSITION + 2 * view.pieces().saturating_sub(2).min(19) + opposition,
        KING_MOBILITY + king_mobility,
    ]
}

/// Where an adjacent enemy piece could jump one of the viewer's.
struct Threats {
    /// The enemy pieces that may jump toward the viewer's side of the board, and away from it.
    forward: Bitboard,
    backward: Bitboard,
    empty: Bitboard,
    /// The squares that are open to a jump across the diagonal of `UpRight`, and that of `UpLeft`.
    across: [Bitboard; 2],
}

/// The squares on which a piece could be jumped along the line of `up`: downward by one of
/// `forward`, or upward by one of `backward`.
#[inline(always)]
pub(super) fn exposed_along(
    up: Direction,
    [forward, backward]: [Bitboard; 2],
    empty: Bitboard,
) -> Bitboard {
    (up.behind(forward) & up.ahead(empty)) | (up.ahead(backward) & up.behind(empty))
}

impl Threats {
    #[inline(always)]
    fn new(variant: &Variant, forward: Bitboard, backward: Bitboard, empty: Bitboard) -> Self {
        let jumpers = [forward, backward];
        let mut across =
            [exposed_along(UpLeft, jumpers, empty), exposed_along(UpRight, jumpers, empty)];
        if variant.orthogonal_captures {
            let orthogonal =
                exposed_along(Left, jumpers, empty) | exposed_along(Up, jumpers, empty);
            across = [across[0] | orthogonal, across[1] | orthogonal];
        }
        Self { forward, backward, empty, across }
    }

    #[inline(always)]
    fn anywhere(&self) -> Bitboard {
        self.across[0] | self.across[1]
    }

    /// A piece that steps toward an enemy leaves it the square to land on.
    #[inline(always)]
    fn safe_forward_steps(&self, pieces: Bitboard) -> usize {
        let right = UpRight.ahead(pieces) & !(UpRight.behind(self.forward) | self.across[0]);
        let left = UpLeft.ahead(pieces) & !(UpLeft.behind(self.forward) | self.across[1]);
        ((right & self.empty).count() + (left & self.empty).count()) as usize
    }

    #[inline(always)]
    fn safe_backward_steps(&self, pieces: Bitboard) -> usize {
        let left = UpRight.behind(pieces) & !(UpRight.ahead(self.backward) | self.across[0]);
        let right = UpLeft.behind(pieces) & !(UpLeft.ahead(self.backward) | self.across[1]);
        ((left & self.empty).count() + (right & self.empty).count()) as usize
    }
}
