//! What the network sees in a view: a fixed number of rows of its first layer.
//!
//! The board is cut into tiles of four squares, and each tile's contents select one row. That
//! costs no more than updating an accumulator piece by piece, keeps no state, and lets a row say
//! more than the sum of its pieces. Three further rows, the terms, hold what tiles see badly.
//! Some networks see [windows](super::windows) in place of the tiles while there is no king.

use super::view::{View, reach_along};
use crate::games::draughts::board::Direction::{self, Left, Up, UpLeft, UpRight};
use crate::games::draughts::board::{Board, Geometry, even_row_starts};
use crate::games::draughts::{Bitboard, Variant, Word};

/// A tile is two squares of one row, and two of the row below.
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
pub const ACTIVE_8X8: usize = TERMS + tile_count(Board::EIGHT.geometry());
pub const ACTIVE_10X10: usize = TERMS + tile_count(Board::TEN.geometry());
pub const ACTIVE_12X12: usize = TERMS + tile_count(Board::TWELVE.geometry());
pub const ACTIVE_FULL: usize = TERMS + tile_count(Board::FULL_EIGHT.geometry());

/// No row is as high as this, as the compiler can see for itself.
pub const ROW_LIMIT: usize = TERM_ROWS + (ACTIVE_12X12 - TERMS - 1) * TILE_STATES + 1024;

/// The layers after the first have a set of weights for each phase.
pub const PHASES: usize = 8;
/// The first phases have no king.
pub const MEN_PHASES: usize = 4;

/// The leftmost squares of the tiles in a pair of rows. On 10x10 the last two overlap.
const fn tile_columns(geometry: Geometry) -> &'static [u32] {
    match geometry.squares_per_row() {
        4 => &[0, 2],
        5 => &[0, 2, 3],
        6 => &[0, 2, 4],
        _ => &[0, 2, 4, 6],
    }
}

pub const fn tile_count(geometry: Geometry) -> usize {
    tile_columns(geometry).len() * geometry.size as usize / 2
}

/// The board on which a view selects so many rows.
#[inline(always)]
pub const fn board_of(active: usize) -> &'static Board {
    match active {
        ACTIVE_8X8 => &Board::EIGHT,
        ACTIVE_10X10 => &Board::TEN,
        ACTIVE_12X12 => &Board::TWELVE,
        _ => &Board::FULL_EIGHT,
    }
}

/// The piece rows that make up a tile's state.
#[inline(always)]
pub fn pieces_of(state: usize) -> impl Iterator<Item = usize> {
    let digits = [state % 5, state / 5 % 5, state / 25 % 5, state / 125];
    (0..TILE_SQUARES).filter_map(move |at| Some(at * PIECE_KINDS + digits[at].checked_sub(1)?))
}

/// Four phases without kings and four with them, each by the number of pieces.
#[inline(always)]
pub fn phase<W: Word>(board: &Board, view: View<W>) -> usize {
    let steps = match (view.kings.any(), board.square_count()) {
        (true, ..=50) => [6, 8, 12],
        (true, _) => [6, 10, 16],
        (false, 32) => [10, 14, 18],
        (false, 50) => [14, 22, 30],
        (false, 64) => [12, 18, 24],
        (false, _) => [20, 32, 44],
    };
    let passed = steps.map(|step| usize::from(view.pieces() > step));
    MEN_PHASES * usize::from(view.kings.any()) + passed[0] + passed[1] + passed[2]
}

/// The rows that a view selects. `ACTIVE` must be the count for the variant's board.
#[inline(always)]
pub fn rows<const ACTIVE: usize, W: Word>(variant: &Variant, view: View<W>) -> [usize; ACTIVE] {
    let board = board_of(ACTIVE);
    let mut rows = [0; ACTIVE];
    let (terms, tiles) = rows.split_at_mut(TERMS);
    terms.copy_from_slice(&term_rows(variant, board, view));
    // Two rows of the board take 13 bits or more, and a tile's state fits in them. So one word holds
    // a whole column of tiles, and the digits of all are worked out at once.
    let (geometry, height) = (board.geometry(), usize::from(board.size / 2));
    let [lower_row, pair_bits] = [1, 2].map(|row| u32::from(geometry.square_at(row, 0)));
    let starts = (0..height as u32).fold(0, |starts, down| starts | 1 << (pair_bits * down));
    let word = |bits: u128| W::truncated(bits);
    let digits = |column: u32| {
        let at = |squares: Bitboard<W>| squares.0 >> column & word(starts | starts << lower_row);
        at(view.own) + word(2) * (at(view.enemy) + at(view.kings))
    };
    for (across, &column) in tile_columns(geometry).iter().enumerate() {
        let (pairs, mask) = (digits(column) + word(5) * digits(column + 1), word(31 * starts));
        let states = (pairs & mask) + word(25) * (pairs >> lower_row & mask);
        for down in 0..height {
            let tile = across * height + down;
            let state = (states >> (pair_bits * down as u32)).extended() as usize % 1024;
            tiles[tile] = TERM_ROWS + tile * TILE_STATES + state;
        }
    }
    rows
}

/// The rows of the terms, for a view without kings.
#[inline(always)]
pub fn men_term_rows<W: Word>(variant: &Variant, board: &Board, view: View<W>) -> [usize; 2] {
    let [mobility, opposition, _] =
        term_rows(variant, board, View { kings: Bitboard::EMPTY, ..view });
    [mobility, opposition]
}

#[inline(always)]
fn term_rows<W: Word>(variant: &Variant, board: &Board, view: View<W>) -> [usize; TERMS] {
    let count = |squares: Bitboard<W>| squares.count() as usize;
    let (men, kings) = (view.own & !view.kings, view.own & view.kings);
    let empty = board.squares() & !(view.own | view.enemy);
    let backward = if variant.men_capture_backward { view.enemy } else { view.enemy & view.kings };
    let threats = Threats::new(variant, board, view.enemy, backward, empty);
    let safe_steps = threats.safe_forward_steps(men).min(13);
    let is_attacked = view.own.intersects(threats.anywhere());

    // Every diagonal step changes this parity, so it tells who will have to give way.
    const EVEN_ROWS: Bitboard<u128> = Bitboard(63 * (even_row_starts(5) as u128 | 1 << 65));
    let on_even_rows = (view.own | view.enemy) & EVEN_ROWS.cast();
    let opposition = count(on_even_rows.only_if(!board.is_full::<W>())) % 2;

    let mut king_mobility = 0;
    if kings.any() {
        let safe_squares = if variant.flying_kings {
            count(reach_along(board.lines::<W>(), kings, empty) & !threats.anywhere()).div_ceil(2)
        } else {
            let hunters = if variant.men_capture_kings { view.enemy } else { backward };
            let threats = Threats::new(variant, board, hunters, backward, empty);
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
struct Threats<W: Word> {
    /// The enemy pieces that may jump toward the viewer's side of the board, and away from it.
    forward: Bitboard<W>,
    backward: Bitboard<W>,
    empty: Bitboard<W>,
    /// The squares that are open to a jump across the diagonal of `UpRight`, and that of `UpLeft`.
    /// On a full board they are the column and the row.
    across: [Bitboard<W>; 2],
    is_full: bool,
}

/// The squares on which a piece could be jumped along the line of `up`: downward by one of
/// `forward`, or upward by one of `backward`.
#[inline(always)]
pub(super) fn exposed_along<W: Word>(
    up: Direction,
    [forward, backward]: [Bitboard<W>; 2],
    empty: Bitboard<W>,
) -> Bitboard<W> {
    (up.behind(forward) & up.ahead(empty)) | (up.ahead(backward) & up.behind(empty))
}

impl<W: Word> Threats<W> {
    #[inline(always)]
    fn new(
        variant: &Variant,
        board: &Board,
        forward: Bitboard<W>,
        backward: Bitboard<W>,
        empty: Bitboard<W>,
    ) -> Self {
        let (jumpers, is_full) = ([forward, backward], board.is_full::<W>());
        if is_full {
            let across =
                [exposed_along(Up, jumpers, empty), exposed_along(Left, [forward; 2], empty)];
            return Self { forward, backward, empty, across, is_full };
        }
        let mut across =
            [exposed_along(UpLeft, jumpers, empty), exposed_along(UpRight, jumpers, empty)];
        if variant.orthogonal_captures {
            let orthogonal =
                exposed_along(Left, jumpers, empty) | exposed_along(Up, jumpers, empty);
            across = [across[0] | orthogonal, across[1] | orthogonal];
        }
        Self { forward, backward, empty, across, is_full }
    }

    #[inline(always)]
    fn anywhere(&self) -> Bitboard<W> {
        self.across[0] | self.across[1]
    }

    /// A piece that steps toward an enemy leaves it the square to land on.
    #[inline(always)]
    fn safe_forward_steps(&self, pieces: Bitboard<W>) -> usize {
        if self.is_full {
            let on = Up.ahead(pieces) & !(Up.behind(self.forward) | self.across[1]);
            return (on & self.empty).count() as usize;
        }
        let right = UpRight.ahead(pieces) & !(UpRight.behind(self.forward) | self.across[0]);
        let left = UpLeft.ahead(pieces) & !(UpLeft.behind(self.forward) | self.across[1]);
        ((right & self.empty).count() + (left & self.empty).count()) as usize
    }

    #[inline(always)]
    fn safe_backward_steps(&self, pieces: Bitboard<W>) -> usize {
        let left = UpRight.behind(pieces) & !(UpRight.ahead(self.backward) | self.across[0]);
        let right = UpLeft.behind(pieces) & !(UpLeft.ahead(self.backward) | self.across[1]);
        ((left & self.empty).count() + (right & self.empty).count()) as usize
    }
}
