//! One iteration at the root: aspiration windows, and the choice among moves that draw.

use std::cmp::Reverse;

use super::MAX_DEPTH;
use super::node::{Node, Window};
use super::thread::{Pv, SearchThread};
use crate::cpu::Cpu;
use crate::types::score::{self, DRAW, INFINITE, MAX_EVALUATION};
use crate::types::{Game, Knowledge, Score, Selectivity};

/// Shallower scores swing too much to guess the next one.
const FIRST_ASPIRATION_DEPTH: u32 = 4;

/// A root move, with the line and score of the last search in which it was the best of its rank.
pub struct RootMove<M> {
    pub line: Pv<M>,
    pub score: Score,
}

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// The moves by what the last search and the histories say, before this one knows better.
    pub fn first_order(&mut self, moves: &[G::Move]) -> Vec<RootMove<G::Move>> {
        let (game, root) = (self.game, &{ self.root });
        let mut candidates = G::Moves::default();
        self.knowledge.candidates(game, root, &mut candidates);
        let key = game.key(root);
        let entry = self.probe(key, 0, MAX_DEPTH as i32);
        let hash_move = entry.and_then(|entry| candidates.get(entry.move_index?).copied());
        let score = entry.map_or_else(|| self.evaluate(root, key), |entry| entry.score);
        // It is shown for a move that no iteration has reached, and so must claim no result.
        let score = score.clamp(-MAX_EVALUATION, MAX_EVALUATION);
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&mv| {
            let rating = self.history.rating(self.history_keys(root, 0)(mv));
            let rating = rating + self.knowledge.move_prior(game, root, mv);
            Reverse((Some(mv) == hash_move, candidates.contains(&mv), rating))
        });
        moves.into_iter().map(|mv| RootMove { line: [mv].into_iter().collect(), score }).collect()
    }

    /// Brings the best of `roots` to the front, trying first a narrow window about its last score.
    pub fn aspiration_search(&mut self, roots: &mut [RootMove<G::Move>], depth: u32) {
        let guess = roots[0].score;
        self.set_baseline(&{ self.root }, guess, 0);
        let can_guess = depth >= FIRST_ASPIRATION_DEPTH && !score::is_decisive(guess);
        let mut margin = match self.selectivity {
            _ if !can_guess => 2 * INFINITE,
            Selectivity::Margins => self.tuning.aspiration + guess.abs() / 8,
            _ => 4 * self.tuning.aspiration + guess.abs() / 4,
        };
        let about = |score: Score| score.clamp(-INFINITE, INFINITE);
        let mut window = Window { alpha: about(guess - margin), beta: about(guess + margin) };
        while !self.checker.is_stopped {
            let score = self.search_root(roots, window, depth);
            margin = (margin * 2).min(2 * INFINITE);
            if score <= window.alpha {
                window.alpha = about(score - margin);
            } else if score >= window.beta {
                window.beta = about(score + margin);
            } else {
                break;
            }
        }
    }

    /// A move that beats those before it goes to the front at once, so that a search cut short
    /// still profits from it.
    fn search_root(
        &mut self,
        roots: &mut [RootMove<G::Move>],
        mut window: Window,
        depth: u32,
    ) -> Score {
        let mut best = -INFINITE;
        for rank in 0..roots.len() {
            let mv = roots[rank].line[0];
            let score = self.search_root_move(mv, rank, window, depth);
            if self.checker.is_stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                self.update_pv(mv, 0);
                roots[rank] = RootMove { line: self.pvs[0].clone(), score };
                roots[..=rank].rotate_right(1);
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }

    /// Among the moves that draw, brings to the front the best one in a game without move counts.
    /// Referees read those rules differently, and some opponents play on.
    pub fn prefer_soundest_draw(&mut self, roots: &mut [RootMove<G::Move>], depth: u32) {
        let mut window = Window { alpha: -INFINITE, beta: INFINITE };
        for rank in 0..roots.len() {
            let mv = roots[rank].line[0];
            if rank > 0 && self.search_root_move(mv, 0, Window::null(DRAW), depth) < DRAW {
                continue;
            }
            self.path.counts_moves = false;
            let score = self.search_root_move(mv, rank, window, depth);
            self.path.counts_moves = true;
            if self.checker.is_stopped {
                break;
            }
            if score > window.alpha {
                window.alpha = score;
                if rank > 0 {
                    roots[rank] = RootMove { line: [mv].into_iter().collect(), score: DRAW };
                    roots[..=rank].rotate_right(1);
                }
            }
        }
    }

    fn search_root_move(&mut self, mv: G::Move, rank: usize, window: Window, depth: u32) -> Score {
        let position = &{ self.root };
        let is_forced = self.knowledge.is_forced(self.game, position);
        let node =
            Node { position, moves: &[], ply: 0, hash_move: None, static_score: None, is_forced };
        self.search_move(&node, mv, rank, window, depth as i32)
    }
}
