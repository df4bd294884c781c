//! Quiescence: past the horizon, play on until the static score can be believed.

use super::MAX_PLY;
use super::node::Window;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::score::{DRAW, INFINITE};
use crate::game::{Game, Knowledge, Score};

/// How far past the horizon a line is. Each stage allows less, so that every line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// A threat must be answered, and sharp moves may be tried.
    Reached,
    /// Only forced moves are played.
    Passed,
}

impl<G: Game, K: Knowledge<G>, C: Cpu> Worker<'_, G, K, C> {
    pub fn quiesce(
        &mut self,
        position: &G::Position,
        window: Window,
        horizon: Horizon,
        ply: usize,
    ) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.watch.count_node();
                let (game, knowledge) = (self.game, self.knowledge);
                if self.path.is_drawn(game, position, ply) {
                    return DRAW;
                }
                let mut moves = G::Moves::default();
                let has_room = ply < MAX_PLY - 1;
                let mut floor = -INFINITE;
                let mut next = Horizon::Passed;
                if has_room && knowledge.is_forced(game, position) {
                    knowledge.forced_moves(game, position, &mut moves);
                    if moves.is_empty() {
                        return self.final_score(position, ply);
                    }
                    if moves.len() == 1 && self.tuning.horizon_waits > 0 {
                        next = horizon;
                    }
                } else if !game.has_moves(position) {
                    return self.final_score(position, ply);
                } else if let Some(score) = self.known_score(position, ply) {
                    return score;
                } else {
                    floor = self.evaluate(position);
                    if horizon == Horizon::Passed || !has_room {
                        return floor;
                    }
                    if floor > window.alpha - self.tuning.threat_margin
                        && self.tuning.threats > 0
                        && knowledge.is_threatened(game, position)
                    {
                        // The mover may not rest on its score, but that is also the best it can hope for.
                        knowledge.candidates(game, position, &mut moves);
                        floor = -INFINITE;
                    } else if floor >= window.beta {
                        return floor;
                    } else if self.tuning.sharp > 0 {
                        knowledge.sharp_moves(game, position, &mut moves);
                    }
                }
                self.best_of(position, &moves, floor, window, next, ply)
            },
        )
    }

    /// The best of `floor` and the scores of `moves`.
    #[inline(always)]
    fn best_of(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        floor: Score,
        window: Window,
        horizon: Horizon,
        ply: usize,
    ) -> Score {
        let mut best = floor;
        for &mv in moves {
            let child = self.game.play(position, mv);
            let rest = Window { alpha: window.alpha.max(best), ..window };
            best = best.max(-self.quiesce(&child, rest.flipped(), horizon, ply + 1));
            if best >= window.beta || self.watch.is_stopped {
                break;
            }
        }
        best
    }
}
