//! The recursion: principal-variation search, in negamax form with soft bounds.

use super::MAX_PLY;
use super::order::MovePicker;
use super::quiesce::Horizon;
use super::thread::SearchThread;
use crate::cpu::Cpu;
use crate::types::score::{DRAW, INFINITE, WIN, is_decisive, is_mated};
use crate::types::{Game, Knowledge, Score, Selectivity};

/// The question put to a position: where does its score lie against `alpha` and `beta`?
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn null(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same question from the opponent's side.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether an exact score is wanted, as it is along the principal variation.
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A position with its moves, and what is known before any of them is tried.
pub struct Node<'n, G: Game> {
    pub position: &'n G::Position,
    pub moves: &'n [G::Move],
    pub ply: usize,
    pub hash_move: Option<usize>,
    /// `None` in a forced sequence, or where no pruning would use it.
    pub static_score: Option<Score>,
    pub is_forced: bool,
}

/// The result of a pass over a node's moves.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// `None` if no move rose above alpha.
    pub index: Option<usize>,
}

impl Best {
    /// Takes in the score of the move with this index, and tells whether it has raised alpha.
    #[inline(always)]
    pub fn take(&mut self, score: Score, index: usize, window: &mut Window) -> bool {
        self.score = self.score.max(score);
        let raises_alpha = score > window.alpha;
        if raises_alpha {
            (window.alpha, self.index) = (score, Some(index));
        }
        raises_alpha
    }
}

impl<G: Game, K: Knowledge<G>, C: Cpu> SearchThread<'_, G, K, C> {
    /// The mover's score. It means nothing once the search has stopped.
    #[inline(always)]
    pub fn search(
        &mut self,
        position: &G::Position,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Score {
        if window.is_pv() {
            self.pvs[ply].clear();
            self.checker.selective_depth = self.checker.selective_depth.max(ply);
        }
        if depth <= 0 {
            return self.quiesce(position, window, Horizon::Reached, ply);
        }
        let (key, baseline) = (self.prefetched_key(position, depth), self.baseline);
        let score = self.search_inner(position, key, window, depth, ply);
        self.baseline = baseline;
        score
    }

    fn search_inner(
        &mut self,
        position: &G::Position,
        key: u64,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.checker.count_node();
                let is_forced = self.knowledge.is_forced(self.game, position);
                if let Some(score) = self.score_without_moves(position, key, window, depth, ply) {
                    return score;
                }
                self.refuted[ply + 1] = 0;
                if is_forced && let Some(only) = self.knowledge.only_move(self.game, position) {
                    return self.search_only_move(position, only, window, depth, ply);
                }
                // The static score comes before the table, whose entry is still on its way from memory.
                let mut static_score = None;
                if self.selectivity == Selectivity::Margins && !is_forced {
                    let score = match self.lazy_score(position, window, depth, ply) {
                        Some(score) => score,
                        None => self.evaluate_as_baseline(position, key, ply),
                    };
                    if !window.is_pv() {
                        if let Some(score) =
                            self.prune_statically(position, score, window, depth, ply)
                        {
                            return score;
                        }
                        static_score = Some(score);
                    }
                }
                if K::HAS_POLICY
                    && !(window.is_pv() || is_forced)
                    && let Some(score) = self.prune_by_margin(position, key, window, depth, ply)
                {
                    return score;
                }
                let mut moves = G::Moves::default();
                self.knowledge.candidates(self.game, position, &mut moves);
                if is_forced {
                    self.poll_after_slow_generation(&moves);
                }
                match *moves {
                    [] => self.final_score(position, ply),
                    [only] if self.selectivity != Selectivity::Exact => {
                        let score = self.search_only_move(position, only, window, depth, ply);
                        if is_mated(score) {
                            return self.loss_if_proven(position, &moves, score);
                        }
                        score
                    }
                    _ => {
                        let node = Node {
                            position,
                            moves: &moves,
                            ply,
                            hash_move: None,
                            static_score,
                            is_forced,
                        };
                        self.search_choice(node, key, window, depth)
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn score_without_moves(
        &mut self,
        position: &G::Position,
        key: u64,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<Score> {
        if self.path.enter(self.game, position, key, ply) {
            return Some(DRAW);
        }
        // Nothing found here can beat a win that is already nearer to the root.
        let win_now = WIN - ply as Score;
        if win_now <= window.alpha {
            return Some(win_now);
        }
        if -win_now >= window.beta {
            return Some(-win_now);
        }
        if ply >= MAX_PLY - 1 {
            return Some(DRAW);
        }
        // Within the tables, a win is searched on to find its end.
        self.probe_tablebase(position, depth, ply)
            .filter(|&score| score == DRAW || !self.root_in_tablebase)
    }

    /// An only move costs no depth, so combinations are seen to their end.
    #[inline(always)]
    fn search_only_move(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Score {
        let child = self.play(position, mv, ply);
        let score = -self.search(&child, window.flipped(), depth, ply + 1);
        if window.is_pv() {
            self.update_pv(mv, ply);
        }
        score
    }

    #[inline(always)]
    fn search_choice(&mut self, mut node: Node<G>, key: u64, window: Window, depth: i32) -> Score {
        let mut entry = self.probe(key, node.ply, depth);
        if let Some(entry) = &mut entry {
            if is_decisive(entry.score) && self.outlasts_move_count(&node, entry.score) {
                entry.depth = 0;
            }
            if self.allows_cutoff(entry, window, depth) {
                self.reached_horizon |= entry.is_from_earlier_search;
                return entry.score;
            }
            node.hash_move = entry.move_index.filter(|&index| index < node.moves.len());
        }
        // On the principal variation the win is searched, so that its line is shown.
        if K::HAS_POLICY
            && !(window.is_pv() || node.is_forced)
            && let Some(score) = self.solve(node.position, node.ply).filter(|&it| it >= window.beta)
        {
            return score;
        }
        if self.prunes(window)
            && let Some(score) = self.probcut(&mut node, key, entry, window.beta, depth)
        {
            self.reached_horizon |= !is_decisive(score);
            return score;
        }
        let mut best = self.search_moves(&node, window, depth);
        if is_mated(best.score) && best.score < window.beta && !self.checker.is_stopped {
            let hash_move = entry.and_then(|entry| entry.move_index);
            best = self.prove_loss(&node, best, hash_move, window, depth);
        }
        if let Some(static_score) = node.static_score {
            self.correct(node.position, static_score, best.score, window.beta, depth);
        }
        self.store(key, node.ply, window, depth, best);
        best.score
    }

    pub fn search_moves(&mut self, node: &Node<G>, mut window: Window, depth: i32) -> Best {
        self.cpu.run(
            #[inline(always)]
            move || {
                if K::HAS_POLICY {
                    return self.search_likely_moves(node, window, depth);
                }
                let is_pv = window.is_pv();
                let ceiling = node
                    .static_score
                    .and_then(|score| self.futility_ceiling(score, window.alpha, depth));
                self.reached_horizon |= ceiling.is_some();
                let mut best = Best { score: ceiling.unwrap_or(-INFINITE), index: None };
                let mut picker = MovePicker::new(node.ply, node.moves.len(), node.hash_move);
                while let Some(index) = self.pick(&mut picker, node, ceiling.is_some()) {
                    let (mv, rank) = (node.moves[index], picker.rank());
                    // After one move has failed, all the others usually do.
                    if rank == 1 {
                        self.prefetch_waiting(node, &picker, depth);
                    }
                    let score = self.search_move(node, mv, rank, window, depth);
                    if self.checker.is_stopped {
                        break;
                    }
                    if best.take(score, index, &mut window) && is_pv {
                        self.update_pv(mv, node.ply);
                    }
                    if score >= window.beta {
                        self.update_history(node, &picker, mv, depth);
                        self.refuted[node.ply] = self.refuted[node.ply].saturating_add(1);
                        break;
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node<G>,
        mv: G::Move,
        rank: usize,
        window: Window,
        depth: i32,
    ) -> Score {
        self.search_reduced(
            node,
            mv,
            rank,
            window,
            depth,
            #[inline(always)]
            |thread, child| thread.reduction(node, child, mv, rank, window, depth),
        )
    }

    /// The first move gets the whole window. The others need only be shown no better, at less
    /// depth, and are searched again if they resist.
    #[inline(always)]
    pub fn search_reduced(
        &mut self,
        node: &Node<G>,
        mv: G::Move,
        rank: usize,
        window: Window,
        depth: i32,
        reduction: impl FnOnce(&Self, &G::Position) -> i32,
    ) -> Score {
        let child = self.play(node.position, mv, node.ply);
        let ply = node.ply + 1;
        if rank > 0 {
            let scout = Window::null(-window.alpha);
            let reduction = reduction(self, &child);
            if reduction > 0 {
                let score = -self.search(&child, scout, depth - 1 - reduction, ply);
                if score <= window.alpha {
                    return score;
                }
            }
            if window.is_pv() {
                let score = -self.search(&child, scout, depth - 1, ply);
                if score <= window.alpha {
                    return score;
                }
            }
        }
        if !window.is_pv() {
            // A window can close along the principal variation, where the line below is read.
            self.pvs[ply].clear();
        }
        -self.search(&child, window.flipped(), depth - 1, ply)
    }

    /// A move that forces the reply is never futile: that is how every combination starts.
    #[inline(always)]
    fn pick(&mut self, picker: &mut MovePicker, node: &Node<G>, is_futile: bool) -> Option<usize> {
        let (game, knowledge) = (self.game, self.knowledge);
        let keys = self.history_keys(node.position, node.ply);
        picker.next(
            self.history,
            #[inline(always)]
            |index| {
                !is_futile
                    || knowledge.is_forced(game, &game.play(node.position, node.moves[index]))
            },
            #[inline(always)]
            |history, index| {
                let mv = node.moves[index];
                history.rating(keys(mv)) + knowledge.move_prior(game, node.position, mv)
            },
        )
    }

    #[inline(always)]
    pub fn update_history(&mut self, node: &Node<G>, picker: &MovePicker, mv: G::Move, depth: i32) {
        let keys = self.history_keys(node.position, node.ply);
        let bonus = self.tuning.history_bonus(depth);
        self.history.reward(keys(mv), bonus);
        for rank in 0..picker.rank() {
            let failed = node.moves[picker.earlier(self.history, rank)];
            self.history.reward(keys(failed), -bonus);
        }
    }
}
