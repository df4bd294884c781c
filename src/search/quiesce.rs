//! Quiescence: past the horizon, play on until the static score can be believed.

use super::MAX_PLY;
use super::node::Window;
use super::thread::SearchThread;
use crate::cpu::Cpu;
use crate::types::score::{DRAW, INFINITE, is_mated};
use crate::types::{Game, Knowledge, Score, Selectivity};

/// How far past the horizon a line is. Each stage allows less, so that every line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// A threat must be answered, and sharp moves may be tried.
    Reached,
    /// Only forced moves are played.
    Passed,
}

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    pub fn quiesce(
        &mut self,
        position: &G::Position,
        mut window: Window,
        horizon: Horizon,
        mut ply: usize,
    ) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (game, knowledge) = (self.game, self.knowledge);
                // A copy would be read in wider pieces than it has just been written, which stalls.
                let (mut position, mut sign) = (position, 1);
                let mut next;
                // Most forced moves are only moves, which need no list and no call.
                loop {
                    self.checker.count_node();
                    if self.path.is_drawn(game, position, ply) {
                        return DRAW;
                    }
                    if ply >= MAX_PLY - 1 || !knowledge.is_forced(game, position) {
                        return sign * self.settle(position, window, horizon, ply);
                    }
                    let Some(mv) = knowledge.only_move(game, position) else {
                        return sign * self.play_forced(position, window, horizon, ply);
                    };
                    next = game.play(position, mv);
                    (position, window, ply, sign) = (&next, window.flipped(), ply + 1, -sign);
                }
            },
        )
    }

    /// The score of a position in which the mover may stand pat.
    #[inline(always)]
    fn settle(
        &mut self,
        position: &G::Position,
        window: Window,
        horizon: Horizon,
        ply: usize,
    ) -> Score {
        if !self.game.has_moves(position) {
            return self.final_score(position, ply);
        }
        if let Some(score) = self.probe_tablebase(position, 0, ply) {
            return score;
        }
        self.reached_horizon = true;
        let score = match self.lazy_score(position, window, 0, ply) {
            Some(score) => score,
            None => self.evaluate(position, self.game.key(position)),
        };
        let has_room = ply < MAX_PLY - 1;
        if K::HAS_POLICY && score < window.beta && has_room {
            return self.solve(position, ply).unwrap_or(score);
        }
        if horizon == Horizon::Passed || !has_room {
            return score;
        }
        self.try_threats_and_sharp_moves(position, score, window, ply)
    }

    /// A last ply whose quiet moves are futile. Its few others are worth no table and no order.
    #[inline(always)]
    pub fn search_sharp_moves(
        &mut self,
        position: &G::Position,
        ceiling: Score,
        window: Window,
        ply: usize,
    ) -> Score {
        let mut moves = G::Moves::default();
        self.knowledge.sharp_moves(self.game, position, &mut moves);
        self.reached_horizon = true;
        self.best_of(position, &moves, ceiling, window, Horizon::Reached, ply)
    }

    #[inline(always)]
    fn play_forced(
        &mut self,
        position: &G::Position,
        window: Window,
        horizon: Horizon,
        ply: usize,
    ) -> Score {
        let mut moves = G::Moves::default();
        self.knowledge.forced_moves(self.game, position, &mut moves);
        self.poll_after_slow_generation(&moves);
        let horizon = match moves.len() {
            0 => return self.final_score(position, ply),
            1 => horizon,
            _ => Horizon::Passed,
        };
        let score = self.best_of(position, &moves, -INFINITE, window, horizon, ply);
        match self.knowledge.cost_of_declining(self.game) {
            Some(cost) if score < window.beta => self.or_decline(position, score, cost),
            _ => score,
        }
    }

    /// The forced moves' `score`, or the static one less `cost` where they walk into a shot.
    #[inline(always)]
    fn or_decline(&mut self, position: &G::Position, score: Score, cost: Score) -> Score {
        // A mate that gets here is proven, so no move declines.
        if is_mated(score) || score + cost / 2 >= self.knowledge.material(self.game, position) {
            return score;
        }
        self.reached_horizon = true;
        score.max(self.evaluate(position, self.game.key(position)) - cost)
    }

    /// Tests a static score at the horizon: a threat may lower it, and a sharp move raise it.
    #[inline(always)]
    fn try_threats_and_sharp_moves(
        &mut self,
        position: &G::Position,
        score: Score,
        window: Window,
        ply: usize,
    ) -> Score {
        let (game, knowledge) = (self.game, self.knowledge);
        let mut moves = G::Moves::default();
        let is_hopeless = self.selectivity == Selectivity::Margins
            && score + self.tuning.delta_margin < window.alpha;
        let is_worth_testing = score + self.tuning.threat_margin > window.alpha;
        let floor = if is_worth_testing && knowledge.is_threatened(game, position) {
            knowledge.candidates(game, position, &mut moves);
            -INFINITE
        } else if score >= window.beta || is_hopeless {
            return score;
        } else {
            knowledge.sharp_moves(game, position, &mut moves);
            score
        };
        self.best_of(position, &moves, floor, window, Horizon::Passed, ply)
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
            if best >= window.beta || self.checker.is_stopped {
                break;
            }
        }
        if is_mated(best) { self.loss_if_proven(position, moves, best) } else { best }
    }
}
