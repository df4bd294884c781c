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
const MAX_HORIZON: u16 = 1000;
const NODES_BETWEEN_REPORTS: u64 = 1 << 14;

/// The time ran out.
pub struct Stopped;

/// Why a draw may hold only on this path: it rests on the horizon, or on a cycle.
#[derive(Clone, Copy)]
struct PathDependence {
    horizon: bool,
    /// The earliest ply that some line came back to. Such a draw holds only on the present path.
    cycle: usize,
}

impl PathDependence {
    const NONE: Self = Self { horizon: false, cycle: usize::MAX };

    fn and(self, other: Self) -> Self {
        Self { horizon: self.horizon || other.horizon, cycle: self.cycle.min(other.cycle) }
    }
}

/// A position's value if that lies inside the window, and otherwise a bound on it.
#[derive(Clone, Copy)]
struct NodeValue {
    value: Value,
    dependence: PathDependence,
    reason: ProofReason,
}

impl NodeValue {
    fn certain(value: Value, reason: ProofReason) -> Self {
        Self { value, dependence: PathDependence::NONE, reason }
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
        let depths =
            if self.prover.has_long_lines(root) { 1..=MAX_HORIZON } else { UNLIMITED..=UNLIMITED };
        for depth in depths {
            self.watch.horizon.store(if depth == UNLIMITED { 0 } else { depth }, Relaxed);
            self.tree.iter_mut().for_each(|tree| tree.visits.clear());
            self.nodes += 1;
            let found = self.visit(root, None, Frame { alpha: LOSS, beta: WIN, ply: 0, depth })?;
            if !found.dependence.horizon {
                return Ok(found.value);
            }
        }
        Err(Stopped)
    }

    fn visit(
        &mut self,
        position: &G::Position,
        mv: Option<G::Move>,
        frame: Frame,
    ) -> Result<NodeValue, Stopped> {
        if self.nodes >= self.watch.nodes.load(Relaxed) + NODES_BETWEEN_REPORTS {
            self.watch.nodes.store(self.nodes, Relaxed);
            if self.watch.stop.load(Relaxed) {
                return Err(Stopped);
            }
        }
        let before = self.nodes;
        let found = self.evaluate(position, frame)?;
        if let Some(tree) = self.tree.as_mut().filter(|tree| frame.ply <= tree.depth) {
            let is_exact = self.method == SolveMethod::Full || found.reason.is_exact();
            let bounds =
                if is_exact { found.value..=found.value } else { frame.bounds(found.value) };
            let (ply, reason, nodes) = (frame.ply, found.reason, self.nodes - before + 1);
            tree.visits.push(Visit { position: *position, mv, ply, bounds, reason, nodes });
        }
        Ok(found)
    }

    /// The rules first, then the game's knowledge. The root is always searched, to find its move.
    fn evaluate(&mut self, position: &G::Position, frame: Frame) -> Result<NodeValue, Stopped> {
        if !self.game.has_moves(position) {
            let value = match self.game.final_outcome(position).winner() {
                None => DRAW,
                Some(side) if side == self.game.side(position) => WIN,
                Some(_) => LOSS,
            };
            return Ok(NodeValue::certain(value, ProofReason::GameOver));
        }
        if self.game.is_drawn_by_count(position) {
            return Ok(NodeValue::certain(DRAW, ProofReason::GameOver));
        }
        let mut known = LOSS..=WIN;
        if self.method == SolveMethod::Best && frame.ply > 0 {
            known = self.prover.bounds(position);
            if let Some(value) = frame.settled_by(&known) {
                return Ok(NodeValue::certain(value, ProofReason::Knowledge));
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
            return Ok(NodeValue::certain(walked.value, ProofReason::ProofSearch));
        }
        self.check_cycle(position, frame.narrowed(&known))
    }

    /// Looks for a repetition on the path. A side that can win need never repeat a position,
    /// so the first repetition counts as a draw. Keys for the table include the counts of the draw
    /// rules, so with them a line runs on until a count ends it, and its value suits any path.
    fn check_cycle(&mut self, position: &G::Position, frame: Frame) -> Result<NodeValue, Stopped> {
        let guess = |dependence, reason| Ok(NodeValue { value: DRAW, dependence, reason });
        let key = match self.method {
            SolveMethod::Full | SolveMethod::Prune => self.game.key(position).into(),
            SolveMethod::Table => self.prover.key(position),
            SolveMethod::Symmetry => self.prover.folded_key(position),
            SolveMethod::Best => self.prover.essential_key(position),
        };
        if frame.depth == UNLIMITED {
            return self.probe_and_search(position, key, frame);
        }
        self.path.truncate(frame.ply);
        let mut same_mover = (frame.ply % 2..frame.ply).step_by(2);
        if let Some(cycle) = same_mover.find(|&ply| self.path[ply] == key) {
            return guess(
                PathDependence { cycle, ..PathDependence::NONE },
                ProofReason::Repetition,
            );
        }
        self.path.push(key);
        self.probe_and_search(position, key, frame)
    }

    /// Searches the position, unless the table knows enough about it.
    fn probe_and_search(
        &mut self,
        position: &G::Position,
        key: u128,
        frame: Frame,
    ) -> Result<NodeValue, Stopped> {
        if self.method < SolveMethod::Table {
            return Ok(self.expand(position, frame, 0)?.0);
        }
        let entry = self.table.get(key);
        let (mut known, mut dependence) = (LOSS..=WIN, PathDependence::NONE);
        if let Some(entry) = entry.filter(|entry| entry.depth >= frame.depth && frame.ply > 0) {
            (known, dependence.horizon) = (entry.least..=entry.most, entry.depth != UNLIMITED);
            if let Some(value) = frame.settled_by(&known) {
                return Ok(NodeValue { value, dependence, reason: ProofReason::Table });
            }
        }
        let (frame, before) = (frame.narrowed(&known), self.nodes);
        let (mut found, best) =
            self.expand(position, frame, entry.map_or(0, |entry| entry.best))?;
        let (mut least, mut most) = frame.bounds(found.value).into_inner();
        if found.value == DRAW {
            (least, most) = (least.max(*known.start()), most.min(*known.end()));
            found.dependence = found.dependence.and(dependence);
        }
        if found.dependence.cycle >= frame.ply && found.reason != ProofReason::Horizon {
            let depth = if found.dependence.horizon { frame.depth } else { UNLIMITED };
            let work = (self.nodes - before + 1).ilog2() as u8 + 1;
            self.table.put(key, Entry { least, most, depth, best, work });
        }
        Ok(found)
    }

    /// Tries the moves, the one at `hint` first. Also returns the place of the best.
    fn expand(
        &mut self,
        position: &G::Position,
        mut frame: Frame,
        hint: u16,
    ) -> Result<(NodeValue, u16), Stopped> {
        if frame.depth == 0 {
            let dependence = PathDependence { horizon: true, ..PathDependence::NONE };
            return Ok((NodeValue { value: DRAW, dependence, reason: ProofReason::Horizon }, 0));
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
        let (mut found, mut best) = (NodeValue::certain(LOSS, ProofReason::ProofSearch), 0);
        for (tried, place) in order.enumerate() {
            if frame.ply == 0 {
                self.watch.show_root_move(tried, moves.len());
            }
            self.nodes += 1;
            let mv = moves[place];
            let child = self.visit(&self.game.play(position, mv), Some(mv), frame.child())?;
            found.dependence = found.dependence.and(child.dependence);
            if -child.value > found.value {
                (found.value, best) = (-child.value, place);
            }
            if self.method != SolveMethod::Full {
                frame.alpha = frame.alpha.max(found.value);
                if found.value >= frame.beta {
                    found.dependence = child.dependence;
                    break;
                }
            }
        }
        if found.value != DRAW {
            found.dependence = PathDependence::NONE;
        }
        if frame.ply == 0 {
            self.root_move = moves.get(best).copied();
        }
        Ok((found, best as u16))
    }
}
