//! Proving the value of an m,n,k position, by threats and by counting the windows still open.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::knowledge::push_forced;
use super::windows::State;
use super::{Cell, Cells, Mnk, Position};
use crate::games::grid::mix;
use crate::games::proof::{DRAW, LOSS, Prover, Value, WIN};
use crate::types::{Game, Side};

/// With more empty cells than this, only a short proof has a chance.
const MAX_FOR_ONE_PASS: u16 = 36;

pub struct MnkProver {
    game: Mnk,
    symmetries: Vec<Vec<usize>>,
    /// For each cell, the codes of either side's mark and of a cell that no longer matters.
    codes: Vec<[u128; 3]>,
    /// For each state of a window, the chance that tossing coins for its gaps fills it, times 2^k.
    chances: [u32; State::COUNT],
}

impl MnkProver {
    pub fn new(game: &Mnk) -> Self {
        // Up to 63 cells get two bits each, so that no two positions share a key.
        let code = |cell: usize, content: usize| match (4 * cell + content) as u64 {
            _ if game.size.cells() < 64 => (content as u128) << (2 * cell + 1),
            seed => u128::from(mix(seed)) << 64 | u128::from(mix(!seed) << 1),
        };
        let mut chances = [0; State::COUNT];
        for (side, marks) in
            Side::BOTH.into_iter().flat_map(|side| (0..game.k).map(move |n| (side, n)))
        {
            chances[usize::from(State::of(side, marks))] = 1 << marks;
        }
        chances[usize::from(State::EMPTY)] = 2;
        Self {
            game: game.clone(),
            symmetries: game.size.symmetries(),
            codes: (0..game.size.cells()).map(|cell| [1, 2, 3].map(|c| code(cell, c))).collect(),
            chances,
        }
    }

    /// The least key among the first `images` images, where `content` indexes a cell's codes.
    fn least_key(
        &self,
        images: usize,
        mover: Side,
        content: impl Fn(usize) -> Option<usize>,
    ) -> u128 {
        let mut keys = [mover.index() as u128; 8];
        for (cell, content) in (0..self.codes.len()).filter_map(|cell| Some((cell, content(cell)?)))
        {
            for (key, image) in keys.iter_mut().zip(&self.symmetries[..images]) {
                *key ^= self.codes[image[cell]][content];
            }
        }
        keys[..images].iter().copied().fold(u128::MAX, u128::min)
    }

    /// What a mark on a cell would add to its side's chances and take from the other's.
    fn weight(&self, position: &Position, cell: usize) -> u32 {
        let windows = self.game.windows.through(cell).iter();
        windows.map(|&window| self.chances[usize::from(position.states[usize::from(window)])]).sum()
    }

    /// By the theorem of Erdős and Selfridge, a side cannot make a line if its chances add up to
    /// less than one, or less than a half on its turn. Nor if it runs out of turns first.
    fn can_win(&self, position: &Position, side: Side) -> bool {
        let on_turn = usize::from(side == position.mover);
        let (k, turns) = (self.game.k, (usize::from(position.empty_cells) + on_turn) / 2);
        let chances = |lack| self.game.count_lacking(position, side, lack) << (k - lack);
        (1..=k.min(turns)).map(chances).sum::<usize>() << on_turn >= 1 << k
    }

    /// Whether every open window through `cell` also runs through `other`.
    fn is_covered_by(&self, position: &Position, cell: Cell, other: Cell) -> bool {
        let through = |cell: Cell| self.game.windows.through(usize::from(cell));
        let is_open =
            |window: u16| self.chances[usize::from(position.states[usize::from(window)])] > 0;
        through(cell).iter().all(|&window| !is_open(window) || through(other).contains(&window))
    }
}

impl Prover<Mnk> for MnkProver {
    fn key(&self, position: &Position) -> u128 {
        self.least_key(1, position.mover, |cell| self.game.owner(position, cell).map(Side::index))
    }

    fn folded_key(&self, position: &Position) -> u128 {
        let content = |cell| self.game.owner(position, cell).map(Side::index);
        self.least_key(self.symmetries.len(), position.mover, content)
    }

    /// A cell in no open window is as good as gone: an extra mark never hurts, so nobody needs it
    /// to pass.
    fn essential_key(&self, position: &Position) -> u128 {
        self.least_key(self.symmetries.len(), position.mover, |cell| {
            match self.weight(position, cell) {
                0 => Some(2),
                _ => self.game.owner(position, cell).map(Side::index),
            }
        })
    }

    fn has_long_lines(&self, position: &Position) -> bool {
        position.empty_cells > MAX_FOR_ONE_PASS
    }

    fn bounds(&mut self, position: &Position) -> RangeInclusive<Value> {
        let (game, mover) = (&self.game, position.mover);
        if game.count_lacking(position, mover, 1) > 0 {
            return WIN..=WIN;
        }
        let mut threats = game.winning_cells(position, !mover);
        match threats.next() {
            Some(threat) if threats.any(|other| other != threat) => return LOSS..=LOSS,
            None if game.fork(position, mover).is_some() => return WIN..=WIN,
            _ => {}
        }
        let least = if self.can_win(position, !mover) { LOSS } else { DRAW };
        least..=if self.can_win(position, mover) { WIN } else { DRAW }
    }

    fn select(&mut self, position: &Position, moves: &mut Cells) {
        let mut all = Cells::new();
        push_forced(&self.game, position, &mut all);
        if all.is_empty() {
            self.game.generate(position, &mut all);
        }
        all.sort_by_cached_key(|&cell| Reverse(self.weight(position, usize::from(cell))));
        let seeks_cover = !self.has_long_lines(position);
        for cell in all {
            if !(seeks_cover && moves.iter().any(|&kept| self.is_covered_by(position, cell, kept)))
            {
                moves.push(cell);
            }
        }
    }
}
