//! One thread's state during a search.

use arrayvec::ArrayVec;

use super::evaluate::Baseline;
use super::limits::LimitChecker;
use super::order::{Context, History};
use super::path::Path;
use super::transposition::{TranspositionTable, shift_distance};
use super::tuning::Tuning;
use super::{MAX_PLY, Problem, Task};
use crate::cpu::Cpu;
use crate::types::{Game, Knowledge, Score, Selectivity, score};

/// A longer principal variation is cut off here.
const MAX_PV_LENGTH: usize = 40;

pub type Pv<M> = ArrayVec<M, MAX_PV_LENGTH>;

pub struct SearchThread<'a, G: Game, K, C> {
    pub cpu: C,
    pub game: &'a G,
    pub knowledge: &'a K,
    pub task: &'a Task<G::Move>,
    pub root: G::Position,
    pub root_in_tablebase: bool,
    pub selectivity: Selectivity,
    pub tuning: Tuning,
    pub baseline: Baseline,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    pub checker: LimitChecker<'a>,
    pub path: Path,
    /// Whether some line of this iteration ended in a static score, so that a deeper one may differ.
    pub reached_horizon: bool,
    /// The slots of the moves that lead to each ply, after two places for those before the root.
    slots: [u16; MAX_PLY + 3],
    /// For each ply of the line, how many of the moves that lead there have been refuted.
    pub refuted: [u8; MAX_PLY + 1],
    /// The best line found so far from each ply of the principal variation.
    pub pvs: Vec<Pv<G::Move>>,
}

impl<'a, G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'a, G, K, C> {
    pub fn new(
        cpu: C,
        Problem { game, knowledge, record, task }: Problem<'a, G, K>,
        tt: &'a TranspositionTable,
        history: &'a mut History,
        checker: LimitChecker<'a>,
    ) -> Self {
        const { assert!(K::MOVE_SLOTS <= 512) };
        let mut slots = [0; MAX_PLY + 3];
        for (place, (position, mv)) in slots[..2].iter_mut().rev().zip(record.past().iter().rev()) {
            *place = knowledge.move_slot(game, position, *mv) as u16;
        }
        Self {
            cpu,
            game,
            knowledge,
            task,
            root: *record.position(),
            root_in_tablebase: knowledge.is_in_tables(game, record.position()),
            selectivity: knowledge.selectivity(game),
            tuning: Tuning::of(knowledge.tuning_set(game)),
            baseline: Baseline::default(),
            tt,
            history,
            checker,
            path: Path::new(game, record),
            reached_horizon: false,
            slots,
            refuted: [0; MAX_PLY + 1],
            pvs: (0..=MAX_PLY).map(|_| Pv::new()).collect(),
        }
    }

    /// The position after a move from `ply`, which becomes the context of the moves below it.
    #[inline(always)]
    pub fn play(&mut self, position: &G::Position, mv: G::Move, ply: usize) -> G::Position {
        if self.knowledge.move_pattern(self.game, position, mv).is_none() {
            self.slots[ply + 2] = self.knowledge.move_slot(self.game, position, mv) as u16;
        }
        self.game.play(position, mv)
    }

    /// Gives each move from `position`, at `ply`, its place in the histories.
    #[inline(always)]
    pub fn history_keys<'p>(
        &self,
        position: &'p G::Position,
        ply: usize,
    ) -> impl Fn(G::Move) -> (Context, usize) + use<'a, 'p, G, K, C> {
        let (game, knowledge) = (self.game, self.knowledge);
        let after = Context::After([self.slots[ply + 1].into(), self.slots[ply].into()]);
        #[inline(always)]
        move |mv| {
            let pattern = knowledge.move_pattern(game, position, mv);
            (pattern.map_or(after, Context::Pattern), knowledge.move_slot(game, position, mv))
        }
    }

    #[inline(always)]
    pub fn poll_after_slow_generation(&mut self, moves: &[G::Move]) {
        if self.knowledge.was_slow_to_generate(moves) {
            self.checker.poll_after_slow_work();
        }
    }

    /// The score of a position without moves.
    #[inline(always)]
    pub fn final_score(&self, position: &G::Position, ply: usize) -> Score {
        score::of_outcome(self.game.final_outcome(position), self.game.side(position), ply)
    }

    /// The score that an endgame table gives, counted from the root.
    #[inline(always)]
    pub fn probe_tablebase(
        &mut self,
        position: &G::Position,
        depth: i32,
        ply: usize,
    ) -> Option<Score> {
        // From within the tables, a line that ended in a static score would forget the result.
        let depth = if self.root_in_tablebase { i32::MAX } else { depth };
        let score = self.knowledge.probe(self.game, position, depth)?;
        if score != score::DRAW && self.path.may_repeat_the_game(self.game, position, ply) {
            return None;
        }
        self.checker.tablebase_hits += 1;
        // A deeper search may find the end of a win.
        self.reached_horizon |= score != score::DRAW;
        Some(shift_distance(score, ply as i32))
    }

    /// Makes `mv`, then the line below it, the best line from `ply`.
    pub fn update_pv(&mut self, mv: G::Move, ply: usize) {
        let (above, below) = self.pvs.split_at_mut(ply + 1);
        let line = &mut above[ply];
        line.clear();
        line.push(mv);
        line.extend(below[0].iter().copied().take(MAX_PV_LENGTH - 1));
    }
}
