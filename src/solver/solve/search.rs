//! Alpha-beta over win, draw and loss, with each method's idea switched on in turn.
//!
//! Where lines are long, it deepens a ply at a time and takes a position at the horizon for a draw.
//! Wins and losses never rest on such a guess, and a draw is proved once it rests on none.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use super::table::{Entry, ProofTable};
use super::tree::{ProofReason, Tree, Visit};
use super::{SolveMethod, Supervisor};
use crate::games::proof::{DRAW, LOSS, Prover, Value, WIN};
use crate::types::Game;

/// The depth of a search with no horizon, and of the entries that it proves.
const UNLIMITED: u16 = u16::MAX;
const DEEPEST_HORIZON: u16 = 1000;
const NODES_BETWEEN_REPORTS: u64 = 1 << 14;

/// The time ran out.
pub struct Stopped;

/// What a draw rests on.
#[derive(Clone, Copy)]
struct Doubts {
    horizon: bool,
    /// The earliest ply that some line came back to. Such a draw holds only on the present path.
    cycle: usize,
}

impl Doubts {
    const NONE: Self = Self { horizon: false, cycle: usize::MAX };

    fn and(self, other: Self) -> Self {
        Self { horizon: self.horizon || other.horizon, cycle: self.cycle.min(other.cycle) }
    }
}

/// A position's value if that lies inside the window, and otherwise a bound on it.
#[derive(Clone, Copy)]
struct Verdict {
    value: Value,
    doubts: Doubts,
    reason: ProofReason,
}

impl Verdict {
    fn certain(value: Value, reason: ProofReason) -> Self {
        Self { value, doubts: Doubts::NONE, reason }
    }
}

#[derive(Clone, Copy)]
struct Frame {
    alpha: Value,
    beta: Value,
    ply: usize,
    depth: u16,
}

impl Frame {
    /// The value to return at once, if `bounds` leave nothing to find out inside the window.
    fn settled_by(&self, bounds: &RangeInclusive<Value>) -> Option<Value> {
        let (&least, &most) = (bounds.start(), bounds.end());
        if least >= self.beta || least >= most {
            Some(least)
        } else {
            (most <= self.alpha).then_some(most)
        }
    }

    fn narrowed(self, bounds: &RangeInclusive<Value>) -> Self {
        Self { alpha: self.alpha.max(*bounds.start()), beta: self.beta.min(*bounds.end()), ..self }
    }

    fn child(self) -> Self {
        let depth = self.depth - u16::from(self.depth != UNLIMITED);
        Self { alpha: -self.beta, beta: -self.alpha, ply: self.ply + 1, depth }
    }

    /// What a value found in this window says of the true one.
    fn bounds(&self, value: Value) -> RangeInclusive<Value> {
        (if value > self.alpha { value } else { LOSS })..=(if value < self.beta {
            value
        } else {
            WIN
        })
    }
}

pub struct ProofSearch<'a, G: Game> {
    pub game: &'a G,
    pub prover: &'a mut dyn Prover<G>,
    pub method: SolveMethod,
    pub table: ProofTable,
    pub watch: &'a Supervisor,
    pub tree: Option<Tree<G>>,
    pub nodes: u64,
    /// The nodes at which moves were tried.
    pub parents: u64,
    /// The keys from the root down, while there is a horizon.
    pub path: Vec<u128>,
    pub root_move: Option<G::Move>,
}

impl<G: Game> ProofSearch<'_, G> {
    pub fn prove(&mut self, root: &G::Position) -> Result<Value, Stopped> {
        let depths = if self.prover.has_long_lines(root) {
            1..=DEEPEST_HORIZON
        } else {
            UNLIMITED..=UNLIMITED
        };
        for depth in depths {
            self.watch.horizon.store(if depth == UNLIMITED { 0 } else { depth }, Relaxed);
            self.tree.iter_mut().for_each(|tree| tree.visits.clear());
            self.nodes += 1;
            let verdict =
                self.visit(root, None, Frame { alpha: LOSS, beta: WIN, ply: 0, depth })?;
            if !verdict.doubts.horizon {
                return Ok(verdict.value);
            }
        }
        Err(Stopped)
    }

    fn visit(
        &mut self,
        position: &G::Position,
        mv: Option<G::Move>,
        frame: Frame,
    ) -> Result<Verdict, Stopped> {
        if self.nodes >= self.watch.nodes.load(Relaxed) + NODES_BETWEEN_REPORTS {
            self.watch.nodes.store(self.nodes, Relaxed);
            if self.watch.stop.load(Relaxed) {
                return Err(Stopped);
            }
        }
        let before = self.nodes;
        let verdict = self.judge(position, frame)?;
        if let Some(tree) = self.tree.as_mut().filter(|tree| frame.ply <= tree.depth) {
            let is_exact = self.method == SolveMethod::Full || verdict.reason.is_exact();
            let bounds =
                if is_exact { verdict.value..=verdict.value } else { frame.bounds(verdict.value) };
            let (ply, reason, nodes) = (frame.ply, verdict.reason, self.nodes - before + 1);
            tree.visits.push(Visit { position: *position, mv, ply, bounds, reason, nodes });
        }
        Ok(verdict)
    }

    /// The rules first, then the game's knowledge. The root is always searched, to find its move.
    fn judge(&mut self, position: &G::Position, frame: Frame) -> Result<Verdict, Stopped> {
        if !self.game.has_moves(position) {
            let value = match self.game.final_outcome(position).winner() {
                None => DRAW,
                Some(side) if side == self.game.side(position) => WIN,
                Some(_) => LOSS,
            };
            return Ok(Verdict::certain(value, ProofReason::GameOver));
        }
        if self.game.is_drawn_by_count(position) {
            return Ok(Verdict::certain(DRAW, ProofReason::GameOver));
        }
        let mut known = LOSS..=WIN;
        if self.method == SolveMethod::Best && frame.ply > 0 {
            known = self.prover.bounds(position);
            if let Some(value) = frame.settled_by(&known) {
                return Ok(Verdict::certain(value, ProofReason::Knowledge));
            }
        }
        let is_drawn_in_tree = self.tree.as_ref().is_some_and(|tree| frame.ply < tree.depth);
        if self.method == SolveMethod::Full
            && frame.ply > 0
            && !is_drawn_in_tree
            && let Some(walked) = self.prover.visit_all(position)
        {
            self.nodes += walked.descendants;
            self.parents += walked.parents;
            return Ok(Verdict::certain(walked.value, ProofReason::ProofSearch));
        }
        self.follow(position, frame.narrowed(&known))
    }

    /// Watches for the horizon and for cycles. A side that can win need never repeat a position,
    /// so the first repetition counts as a draw. Keys for the table include the counts of the draw
    /// rules, so with them a line runs on until a count ends it, and its value suits any path.
    fn follow(&mut self, position: &G::Position, frame: Frame) -> Result<Verdict, Stopped> {
        let guess = |doubts, reason| Ok(Verdict { value: DRAW, doubts, reason });
        let key = match self.method {
            SolveMethod::Full | SolveMethod::Prune => self.game.key(position).into(),
            SolveMethod::Table => self.prover.key(position),
            SolveMethod::Symmetry => self.prover.folded_key(position),
            SolveMethod::Best => self.prover.essential_key(position),
        };
        if frame.depth == UNLIMITED {
            return self.recall(position, key, frame);
        }
        self.path.truncate(frame.ply);
        let mut same_mover = (frame.ply % 2..frame.ply).step_by(2);
        if let Some(cycle) = same_mover.find(|&ply| self.path[ply] == key) {
            return guess(Doubts { cycle, ..Doubts::NONE }, ProofReason::Repetition);
        }
        self.path.push(key);
        self.recall(position, key, frame)
    }

    /// Searches the position, unless the table knows enough about it.
    fn recall(
        &mut self,
        position: &G::Position,
        key: u128,
        frame: Frame,
    ) -> Result<Verdict, Stopped> {
        if self.method < SolveMethod::Table {
            return Ok(self.expand(position, frame, 0)?.0);
        }
        let entry = self.table.get(key);
        let (mut known, mut doubts) = (LOSS..=WIN, Doubts::NONE);
        if let Some(entry) = entry.filter(|entry| entry.depth >= frame.depth && frame.ply > 0) {
            (known, doubts.horizon) = (entry.least..=entry.most, entry.depth != UNLIMITED);
            if let Some(value) = frame.settled_by(&known) {
                return Ok(Verdict { value, doubts, reason: ProofReason::Table });
            }
        }
        let (frame, before) = (frame.narrowed(&known), self.nodes);
        let (mut verdict, best) =
            self.expand(position, frame, entry.map_or(0, |entry| entry.best))?;
        let (mut least, mut most) = frame.bounds(verdict.value).into_inner();
        if verdict.value == DRAW {
            (least, most) = (least.max(*known.start()), most.min(*known.end()));
            verdict.doubts = verdict.doubts.and(doubts);
        }
        if verdict.doubts.cycle >= frame.ply && verdict.reason != ProofReason::Horizon {
            let depth = if verdict.doubts.horizon { frame.depth } else { UNLIMITED };
            let work = (self.nodes - before + 1).ilog2() as u8 + 1;
            self.table.put(key, Entry { least, most, depth, best, work });
        }
        Ok(verdict)
    }

    /// Tries the moves, the one at `hint` first. Also returns the place of the best.
    fn expand(
        &mut self,
        position: &G::Position,
        mut frame: Frame,
        hint: u16,
    ) -> Result<(Verdict, u16), Stopped> {
        if frame.depth == 0 {
            let doubts = Doubts { horizon: true, ..Doubts::NONE };
            return Ok((Verdict { value: DRAW, doubts, reason: ProofReason::Horizon }, 0));
        }
        let mut moves = G::Moves::default();
        match self.method {
            SolveMethod::Best => self.prover.select(position, &mut moves),
            _ => self.game.generate(position, &mut moves),
        }
        self.parents += 1;
        let hint = if usize::from(hint) < moves.len() { usize::from(hint) } else { 0 };
        let order =
            (hint..moves.len()).take(1).chain((0..moves.len()).filter(|&place| place != hint));
        let (mut verdict, mut best) = (Verdict::certain(LOSS, ProofReason::ProofSearch), 0);
        for (tried, place) in order.enumerate() {
            if frame.ply == 0 {
                self.watch.show_root_move(tried, moves.len());
            }
            self.nodes += 1;
            let mv = moves[place];
            let child = self.visit(&self.game.play(position, mv), Some(mv), frame.child())?;
            verdict.doubts = verdict.doubts.and(child.doubts);
            if -child.value > verdict.value {
                (verdict.value, best) = (-child.value, place);
            }
            if self.method != SolveMethod::Full {
                frame.alpha = frame.alpha.max(verdict.value);
                if verdict.value >= frame.beta {
                    verdict.doubts = child.doubts;
                    break;
                }
            }
        }
        if verdict.value != DRAW {
            verdict.doubts = Doubts::NONE;
        }
        if frame.ply == 0 {
            self.root_move = moves.get(best).copied();
        }
        Ok((verdict, best as u16))
    }
}
