//! Gomoku, renju and caro: five in a line, on boards of up to 20x20.

pub mod eval;
mod knowledge;
pub mod lines;
mod notation;
mod renju;
mod rule;
#[cfg(test)]
mod tests;
mod threats;
mod vcf;

use arrayvec::ArrayVec;

pub use knowledge::{GomokuKnowledge, SearchedGomoku};
pub use rule::Rule;

use self::lines::{Lines, places};
use crate::error::{ForbiddenShape, SizeFault};
use crate::games::grid::{Cell, Size, mix};
use crate::types::{Game, GameResult, Side, Square};

pub const MIN_SIDE: usize = 5;
pub const MAX_SIDE: usize = 20;
/// Cells are numbered as on the largest board, whatever the size.
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
const SECOND_TO_MOVE: u64 = mix(u64::MAX);

pub type Cells = ArrayVec<Cell, MAX_CELLS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gomoku {
    size: Size,
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub lines: Lines,
    /// For each side, a bit for each line in which it has three stones in a window, and four.
    threes: [u128; 2],
    fours: [u128; 2],
    has_five: [bool; 2],
    empty_cells: u16,
    mover: Side,
    key: u64,
}

pub fn square_of(cell: Cell) -> Square {
    Size { rows: MAX_SIDE, columns: MAX_SIDE }.square(cell.into())
}

impl Gomoku {
    pub const DEFAULT_SIDE: usize = 15;

    pub const fn usual(rule: Rule) -> Self {
        Self { size: Size { rows: Self::DEFAULT_SIDE, columns: Self::DEFAULT_SIDE }, rule }
    }

    pub fn new(rows: usize, columns: usize, rule: Rule) -> Result<Self, SizeFault> {
        if [rows, columns].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side)) {
            Ok(Self { size: Size { rows, columns }, rule })
        } else {
            Err(SizeFault::GomokuBoard { rows, columns })
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The cell on a square, unless that is off the board.
    pub fn cell_on(&self, square: Square) -> Option<Cell> {
        let cell = Cell::from(square.rank) * MAX_SIDE as Cell + Cell::from(square.file);
        self.size.cell_on(square).map(|_| cell)
    }

    /// Why a side may not play on an empty cell.
    #[inline(always)]
    pub fn forbidden_shape(
        &self,
        position: &Position,
        side: Side,
        cell: Cell,
    ) -> Option<ForbiddenShape> {
        let lines = self.rule.has_forbidden_points(side).then_some(&position.lines)?;
        renju::forbidden_shape(lines, cell)
    }

    /// Whether the mover may play on an empty cell.
    #[inline(always)]
    fn allows(&self, position: &Position, cell: Cell) -> bool {
        self.forbidden_shape(position, position.mover, cell).is_none()
    }

    pub fn is_legal(&self, position: &Position, cell: Cell) -> bool {
        !position.is_won() && position.lines.is_empty(cell) && self.allows(position, cell)
    }

    fn first_allowed(&self, position: &Position) -> Option<Cell> {
        (0..MAX_CELLS as Cell).find(|&cell| self.is_legal(position, cell))
    }

    /// The empty cells on which the mover may not play.
    pub fn forbidden_points(&self, position: &Position) -> Cells {
        let mut cells = position.empty();
        cells.retain(|&mut cell| !position.is_won() && !self.allows(position, cell));
        cells
    }

    /// Notes the threats and the fives of a line that has changed.
    #[inline(always)]
    fn read_line(&self, position: &mut Position, line: u8) {
        for side in Side::BOTH {
            let windows = self.rule.windows(position.lines.get(line), side);
            let note = |set: &mut u128, windows: u32| {
                *set = *set & !(1 << line) | u128::from(windows != 0) << line;
            };
            note(&mut position.threes[side.index()], windows.threes);
            note(&mut position.fours[side.index()], windows.fours);
            position.has_five[side.index()] |= windows.fives != 0;
        }
    }

    /// Plays a move in place.
    #[inline(always)]
    fn make(&self, position: &mut Position, cell: Cell) {
        position.place(position.mover, cell);
        position.empty_cells -= 1;
        for place in places(cell) {
            self.read_line(position, place.line);
        }
        position.hand_over();
    }
}

impl Position {
    #[inline(always)]
    fn place(&mut self, side: Side, cell: Cell) {
        self.lines.place(side, cell);
        self.key ^= mix(2 * u64::from(cell) + side.index() as u64 + 1);
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.mover = !self.mover;
        self.key ^= SECOND_TO_MOVE;
    }

    #[inline(always)]
    fn is_won(&self) -> bool {
        self.has_five != [false; 2]
    }

    fn empty(&self) -> Cells {
        let mut cells = Cells::new();
        self.lines.for_each_empty(|_| u32::MAX, |cell| cells.push(cell));
        cells
    }
}

impl Game for Gomoku {
    type Position = Position;
    type Move = Cell;
    type Moves = Cells;

    fn start(&self) -> Position {
        Position {
            lines: Lines::new(self.size),
            threes: [0; 2],
            fours: [0; 2],
            has_five: [false; 2],
            empty_cells: self.size.cells() as u16,
            mover: Side::First,
            key: mix(u64::MAX - 1),
        }
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> Side {
        position.mover
    }

    fn generate(&self, position: &Position, moves: &mut Cells) {
        if !position.is_won() {
            *moves = position.empty();
            moves.retain(|&mut cell| self.allows(position, cell));
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position, cell: Cell) -> Position {
        let mut next = *position;
        self.make(&mut next, cell);
        next
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key
    }

    /// Renju is drawn too when Black has only forbidden points left.
    fn final_outcome(&self, position: &Position) -> GameResult {
        let winner = Side::BOTH.into_iter().find(|side| position.has_five[side.index()]);
        winner.map_or(GameResult::Draw, GameResult::win)
    }

    #[inline(always)]
    fn has_moves(&self, position: &Position) -> bool {
        let is_any_allowed = || {
            !self.rule.has_forbidden_points(position.mover)
                || self.first_allowed(position).is_some()
        };
        !position.is_won() && position.empty_cells > 0 && is_any_allowed()
    }
}
