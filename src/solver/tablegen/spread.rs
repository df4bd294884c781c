//! Spreads wins and losses backward along the king moves of one placing, shortest first.
//!
//! It works on [rows](super::kings), with a bit for each square of the moving king. A loss wins for
//! every open position that reaches it. A win only marks its square, and a position is lost once
//! its kings reach none but marked squares.

use super::jumps::fill;
use super::slice::Layout;
use super::{TableError, allocate};
use crate::cpu::Cpu;
use crate::games::draughts::board::{Lines, neighbours};
use crate::games::draughts::endgame::Value;
use crate::games::draughts::{Bitboard, Goal, Variant};

#[derive(Clone, Copy, Default)]
struct Row {
    /// The squares from which a king's move may still improve a position.
    open: Bitboard,
    /// The squares to which a move is known to lose.
    losing: Bitboard,
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(count: usize) -> Result<Self, TableError> {
        allocate(count.div_ceil(64)).map(Self)
    }

    #[inline(always)]
    fn get(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 != 0
    }

    #[inline(always)]
    fn set_if(&mut self, place: usize, condition: bool) {
        self.0[place / 64] |= u64::from(condition) << (place % 64);
    }

    #[inline(always)]
    fn clear(&mut self, place: usize) {
        self.0[place / 64] &= !(1 << (place % 64));
    }

    /// Clears one word, and gives the places that were set in it.
    #[inline(always)]
    fn take(&mut self, word: usize) -> impl Iterator<Item = usize> + use<> {
        let bits = Bitboard(std::mem::take(&mut self.0[word]));
        bits.squares().map(move |bit| 64 * word + usize::from(bit))
    }
}

/// What one thread takes for a placing with so many values and rows.
pub fn memory_bytes(values: u64, rows: u64) -> u64 {
    values / 8 + rows * size_of::<Row>() as u64 + rows / 8
}

/// One thread's room for one placing. A position is its mover, and the mover's and the opponent's
/// states.
pub struct Spread<'s> {
    layout: &'s Layout,
    /// All the men, as each side sees the board.
    men: [Bitboard; 2],
    /// For each mover, by its row and then the opponent's state.
    rows: [Vec<Row>; 2],
    /// The rows with newly losing squares.
    changed: [Bits; 2],
    /// The positions that a king's move may still improve.
    is_open: Bits,
    has_open: bool,
    /// A bit for each number of plies that some result has, which is yet to be passed on.
    pending: u128,
    /// Whether wins in one ply are passed on as they are found. Nothing shorter may be a win then.
    is_eager: bool,
}

impl<'s> Spread<'s> {
    pub fn new(layout: &'s Layout) -> Result<Self, TableError> {
        let counts = [0, 1].map(|side| {
            let count = layout.kings[side].rows() * layout.kings[side ^ 1].states();
            if side < layout.halves { count } else { 0 }
        });
        Ok(Self {
            layout,
            men: [Bitboard::EMPTY; 2],
            rows: [allocate(counts[0])?, allocate(counts[1])?],
            changed: [Bits::new(counts[0])?, Bits::new(counts[1])?],
            is_open: Bits::new(layout.halves * layout.size)?,
            has_open: false,
            pending: 0,
            is_eager: layout.variant.goal != Goal::NoMove,
        })
    }

    pub fn start(&mut self, men: [Bitboard; 2]) {
        (self.men, self.has_open, self.pending) = (men, false, 0);
        for (rows, changed) in self.rows.iter_mut().zip(&mut self.changed) {
            if !rows.is_empty() {
                rows.fill(Row::default());
                changed.0.fill(0);
            }
        }
    }

    #[inline(always)]
    fn place(&self, side: usize, row: usize, enemy: usize) -> usize {
        row * self.layout.kings[side ^ 1].states() + enemy
    }

    /// Opens a position without a capture, if its kings have a move, and tells whether they have.
    #[inline(always)]
    pub fn open(&mut self, side: usize, [own, enemy]: [usize; 2], empty: Bitboard) -> bool {
        let (layout, mut has_move) = (self.layout, false);
        layout.kings[side].departures(
            own,
            #[inline(always)]
            |from, row| {
                let place = self.place(side, row, enemy);
                has_move |= neighbours(Bitboard::of(from)).intersects(empty);
                self.rows[side][place].open |= Bitboard::of(from);
            },
        );
        self.is_open.set_if(layout.cell(side, own, enemy), has_move);
        self.has_open |= has_move;
        has_move
    }

    /// Takes note of a position's value, or of the best so far if it is open.
    #[inline(always)]
    pub fn note(&mut self, side: usize, states: [usize; 2], best: Value, is_open: bool) {
        if self.is_eager && best == Value::BEST {
            self.pending |= 1 << Value::BEST.plies();
            self.mark(side, states);
        } else if best > Value::DRAW || (best < Value::DRAW && !is_open) {
            self.pending |= 1 << best.plies();
        }
    }

    /// Marks the moves to a position as losing.
    #[inline(always)]
    fn mark(&mut self, side: usize, [own, enemy]: [usize; 2]) {
        let (layout, mover) = (self.layout, self.layout.other(side));
        layout.kings[mover].arrivals(
            enemy,
            #[inline(always)]
            |to, row| {
                let place = self.place(mover, row, own);
                self.rows[mover][place].losing |= Bitboard::of(to);
                self.changed[mover].set_if(place, true);
            },
        );
    }

    /// Gives each open position its value.
    #[inline(never)]
    pub fn run(&mut self, cpu: impl Cpu, values: &mut [i8], limit: usize) {
        cpu.run(
            #[inline(always)]
            || {
                // Late results all share the last number, which so comes up until they stop spreading.
                while self.pending != 0 && self.has_open {
                    let plies = self.pending.trailing_zeros();
                    self.pending &= self.pending - 1;
                    let win = Value(Value::WON.0 - plies as i8);
                    for side in 0..self.layout.halves {
                        self.pass_on(side, values, win, limit);
                    }
                    // The marks of eager wins must wait for their own turn.
                    if plies > 0 || !self.is_eager {
                        for side in 0..self.layout.halves {
                            self.find_losses(side, values, win.before_tick(limit));
                        }
                    }
                }
                for word in 0..self.is_open.0.len() {
                    for cell in self.is_open.take(word) {
                        values[cell] = values[cell].max(Value::DRAW.0);
                    }
                }
            },
        );
    }

    /// Passes on one side's wins of this length, and its losses of the same.
    #[inline(always)]
    fn pass_on(&mut self, side: usize, values: &mut [i8], win: Value, limit: usize) {
        let (layout, loss) = (self.layout, Value(-win.0));
        let sought = if self.is_eager && win == Value::BEST { loss } else { win };
        let (width, start) = (layout.kings[1].states(), side * layout.size);
        let mut next = 0;
        loop {
            let rest = bytemuck::cast_slice(&values[start + next..start + layout.size]);
            let Some(skipped) = memchr::memchr2(sought.0 as u8, loss.0 as u8, rest) else { return };
            let found = next + skipped;
            next = found + 1;
            let (slow, fast) = (found / width, found % width);
            let states = if side == 0 { [slow, fast] } else { [fast, slow] };
            if values[start + found] == win.0 {
                self.close(side, states);
                self.mark(side, states);
            } else if !self.is_open.get(start + found) {
                self.find_wins(side, states, values, loss.before_tick(limit));
            }
        }
    }

    /// Gives this value to the open positions that have a move to a lost one.
    #[inline(always)]
    fn find_wins(&mut self, side: usize, [own, enemy]: [usize; 2], values: &mut [i8], win: Value) {
        let (layout, mover) = (self.layout, self.layout.other(side));
        let kings = &layout.kings[mover];
        kings.arrivals(
            enemy,
            #[inline(always)]
            |to, row| {
                let open = self.rows[mover][self.place(mover, row, own)].open;
                if open.is_empty() {
                    return;
                }
                let reach = layout.variant.king_reach(to, self.empty(mover, row, own));
                for from in (reach & open).squares() {
                    kings.origins(
                        row,
                        from,
                        #[inline(always)]
                        |state| {
                            // Shorter wins come first, so no other king move can beat this one.
                            if self.is_open.get(layout.cell(mover, state, own)) {
                                self.settle(mover, [state, own], values, win);
                            }
                        },
                    );
                }
            },
        );
    }

    /// Gives this value to the open positions whose last safe king move has just gone.
    #[inline(always)]
    fn find_losses(&mut self, side: usize, values: &mut [i8], loss: Value) {
        let layout = self.layout;
        let (kings, width) = (&layout.kings[side], layout.kings[side ^ 1].states());
        for word in 0..self.changed[side].0.len() {
            for place in self.changed[side].take(word) {
                let Row { open, losing } = self.rows[side][place];
                if open.is_empty() {
                    continue;
                }
                let (row, enemy) = (place / width, place % width);
                let empty = self.empty(side, row, enemy);
                for from in (open & !reach_of_all(layout.variant, empty & !losing, empty)).squares()
                {
                    kings.origins(
                        row,
                        from,
                        #[inline(always)]
                        |state| {
                            if self.is_open.get(layout.cell(side, state, enemy))
                                && (kings.count == 1 || !self.has_safe_move(side, [state, enemy]))
                            {
                                self.settle(side, [state, enemy], values, loss);
                            }
                        },
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn has_safe_move(&self, side: usize, [own, enemy]: [usize; 2]) -> bool {
        let mut is_safe = false;
        self.layout.kings[side].departures(
            own,
            #[inline(always)]
            |from, row| {
                let reach = self.layout.variant.king_reach(from, self.empty(side, row, enemy));
                is_safe |= reach.intersects(!self.rows[side][self.place(side, row, enemy)].losing);
            },
        );
        is_safe
    }

    /// The squares that are free for the moving king of a row.
    #[inline(always)]
    fn empty(&self, side: usize, row: usize, enemy: usize) -> Bitboard {
        let (own, enemies) = (&self.layout.kings[side], &self.layout.kings[side ^ 1]);
        let kings = own.fixed(row) | enemies.turned[enemies.split(enemy).0];
        self.layout.variant.board.squares & !(self.men[side] | kings)
    }

    /// Closes a position, whose best king move has this value.
    #[inline(always)]
    fn settle(&mut self, side: usize, states: [usize; 2], values: &mut [i8], value: Value) {
        let cell = self.layout.cell(side, states[0], states[1]);
        let best = value.max(Value(values[cell]));
        values[cell] = best.0;
        self.note(side, states, best, false);
        self.close(side, states);
    }

    #[inline(always)]
    fn close(&mut self, side: usize, [own, enemy]: [usize; 2]) {
        let layout = self.layout;
        self.is_open.clear(layout.cell(side, own, enemy));
        // With streaks, other positions may share the bit.
        if layout.kings[side].streaks == 1 {
            layout.kings[side].departures(
                own,
                #[inline(always)]
                |from, row| {
                    let place = self.place(side, row, enemy);
                    self.rows[side][place].open &= !Bitboard::of(from);
                },
            );
        }
    }
}

/// Where kings on all these squares could go, which is also where one could come from.
#[inline(always)]
fn reach_of_all(variant: &Variant, squares: Bitboard, empty: Bitboard) -> Bitboard {
    if !variant.flying_kings {
        return neighbours(squares);
    }
    Lines::DIAGONAL.union(
        #[inline(always)]
        |direction| direction.ahead(fill(squares, direction, empty)),
    )
}
