//! A bound from counting cells, after Nathan Bullock's, told here for Vertical.
//!
//! Each move that Vertical is sure of counts 4 points: it is a move, and it takes two cells from
//! Horizontal. Each other cell that Horizontal can never cover counts 1. Vertical wins moving
//! second with one point less than there are free cells, and moving first with one more.
//!
//! The points come from areas that do not overlap:
//! - a *safe* pair of cells, which Horizontal cannot reach;
//! - a *yard*, two by two against a wall, where a move away from the wall makes a safe pair;
//! - an *open* pair, which goes to whoever comes first;
//! - an *option*, a cell at the end of a safe pair, which that move could cover instead.
//!
//! The players take turns at the richest area left. One domino can spoil two *crowded* open pairs,
//! so Vertical gets only one in three of those. A domino that spoils a yard and another area leaves
//! an open pair by the wall, which makes up for that area.

use crate::games::domineering::Domineering;
use crate::types::{Game, Side};

const MOVE: i32 = 4;

/// A direction on the board.
#[derive(Clone, Copy)]
struct Axis {
    step: usize,
    has_next: u128,
}

impl Axis {
    fn of(game: &Domineering, side: Side) -> Self {
        Self { step: game.step(side), has_next: game.anchors(game.start().free, side) }
    }

    #[inline(always)]
    fn before(self, cells: u128) -> u128 {
        cells >> (self.step % 16) & self.has_next
    }

    #[inline(always)]
    fn after(self, cells: u128) -> u128 {
        (cells & self.has_next) << (self.step % 16)
    }

    #[inline(always)]
    fn beside(self, cells: u128) -> u128 {
        self.before(cells) | self.after(cells)
    }

    /// Both cells of the pairs that start at `anchors`.
    #[inline(always)]
    fn pairs(self, anchors: u128) -> u128 {
        anchors | self.after(anchors)
    }

    /// The `anchors` whose pairs hold one of `cells`.
    #[inline(always)]
    fn holding(self, anchors: u128, cells: u128) -> u128 {
        anchors & (cells | self.before(cells))
    }

    /// The anchors of as many pairs as fit in `cells`, laid from the first cell or from the last.
    #[inline(always)]
    fn pack(self, cells: u128, backwards: bool) -> u128 {
        let next = |anchors| if backwards { self.before(anchors) } else { self.after(anchors) };
        let (mut anchors, mut packed) = (cells & self.before(cells), 0);
        while anchors != 0 {
            let first_of_run = anchors & !next(anchors);
            packed |= first_of_run;
            anchors &= !(first_of_run | next(first_of_run));
        }
        packed
    }
}

#[inline(always)]
fn count(cells: u128) -> i32 {
    cells.count_ones() as i32
}

/// The areas of one player.
pub struct Areas {
    along: Axis,
    across: Axis,
    /// For a yard at each cell, the yards that would overlap it or lie beside it.
    rivals: Vec<u128>,
}

impl Areas {
    pub fn new(game: &Domineering, side: Side) -> Self {
        let (along, across) = (Axis::of(game, side), Axis::of(game, !side));
        let widen = |axis: Axis, cells: u128| cells | axis.beside(cells);
        let rivals = |cell: usize| widen(across, widen(across, widen(along, 1 << cell)));
        Self { along, across, rivals: (0..game.size.cells()).map(rivals).collect() }
    }

    /// The lower left cells of yards that neither overlap nor lie side by side.
    #[inline(always)]
    fn yards(&self, free: u128, backwards: bool) -> u128 {
        let Self { along, across, .. } = *self;
        let (pairs, either) = (free & along.before(free), free | along.before(free));
        let walled = !across.after(either) | !across.before(across.before(either));
        let (mut candidates, mut yards) = (pairs & across.before(pairs) & walled, 0);
        while candidates != 0 {
            let cell = if backwards { candidates.ilog2() } else { candidates.trailing_zeros() };
            yards |= 1 << cell;
            candidates &= !self.rivals[cell as usize];
        }
        yards
    }

    /// Among the `spare` cells, at most one for each safe pair, and no two side by side.
    #[inline(always)]
    fn options(&self, safe: u128, spare: u128) -> u128 {
        let Self { along, across, .. } = *self;
        let below = spare & along.before(safe);
        let above = spare & along.after(along.after(safe & !along.after(below)));
        (below | above) & !across.after(below | above)
    }

    /// The points to spare, which prove a win unless they are negative. The areas are picked
    /// greedily, so starting from the far corner may do better.
    #[inline(always)]
    pub fn margin(&self, free: u128, moves_first: bool, backwards: bool) -> i32 {
        let Self { along, across, .. } = *self;
        let protected = free & !across.beside(free);
        let (yards, safe) = (self.yards(free, backwards), along.pack(protected, backwards));
        let rest = free & !across.pairs(along.pairs(yards)) & !along.pairs(safe);
        let open = along.pack(rest, backwards);
        let beside_open = across.beside(along.pairs(open));
        let crowded = along.holding(open, beside_open);
        // A protected cell has its point already, which leaves 3 for its pair.
        let plain = open & !along.holding(open, protected);
        let options = self.options(safe, rest & !along.pairs(open) & !protected & !beside_open);
        // An option strands one cell of its safe pair, and each neighbour that lies at a wall.
        let strands_left = options & across.after(free & !across.after(free));
        let strands_right = options & across.before(free & !across.before(free));
        let lone = open & !crowded;
        let prizes = Prizes {
            yards: count(yards),
            lone: [
                lone | options,
                lone | strands_left | strands_right,
                lone | strands_left & strands_right,
                lone & plain,
            ]
            .map(count),
            crowded: count(crowded),
            crowded_and_plain: count(crowded & plain),
        };
        let won = if moves_first { prizes.moving_first() - 1 } else { prizes.share(0) + 1 };
        MOVE * count(safe) + count(protected & rest) + won - count(free)
    }
}

/// The areas that are still to be fought over.
#[derive(Clone, Copy)]
struct Prizes {
    /// Each is worth two moves.
    yards: i32,
    /// How many of the open pairs that are not crowded, and of the options, are worth at least 1, 2,
    /// 3 and 4 points.
    lone: [i32; 4],
    crowded: i32,
    /// Those worth 4 points rather than 3.
    crowded_and_plain: i32,
}

impl Prizes {
    /// The points from taking every other prize, with a `head_start` of 1 to take the richest.
    #[inline(always)]
    fn share(self, head_start: i32) -> i32 {
        // What is left of the crowded pairs, after their threes, is as good as one lone pair.
        let odd = i32::from(self.crowded % 3 != 0);
        let odd_and_plain = odd * i32::from(self.crowded_and_plain % 3 != 0);
        let taken = |others: i32| (self.yards + others + head_start) / 2;
        let [ones, twos, threes, fours] = self.lone;
        let from_lone = taken(ones + odd)
            + taken(twos + odd)
            + taken(threes + odd)
            + taken(fours + odd_and_plain);
        MOVE * taken(0) + from_lone + 3 * (self.crowded / 3) + self.crowded_and_plain / 3
    }

    #[inline(always)]
    fn moving_first(self) -> i32 {
        if self.crowded == 0 {
            return self.share(1);
        }
        let plain = self.crowded_and_plain.min(1);
        let rest = Self {
            crowded: self.crowded - 1,
            crowded_and_plain: self.crowded_and_plain - plain,
            ..self
        };
        self.share(1).max(3 + plain + rest.share(0))
    }
}
