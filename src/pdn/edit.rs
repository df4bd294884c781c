//! How the boards and the prompt change a game. A move given here must be legal at its node.

use super::tree::Step;
use super::{Element, GameTree, NodeId};
use crate::position::Move;

impl GameTree {
    /// The continuation, then the variations.
    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.next(node).into_iter().chain(self.variations(node).iter().copied())
    }

    /// The moves and set-ups in all lines.
    pub(crate) fn step_count(&self) -> usize {
        self.movetext().iter().filter(|element| matches!(element, Element::Step { .. })).count()
    }

    /// How many plies the move numbers count at a node.
    pub(crate) fn ply_at(&self, node: NodeId) -> usize {
        Vec::from_iter(self.ancestors(node))
            .into_iter()
            .rfold(0, |ply, node| self.ply_after(node, ply))
    }

    /// Whether a node, which may be of another tree, is in one of this one's lines.
    pub(crate) fn has_node(&self, node: NodeId) -> bool {
        let is_held =
            |node| self.parent(node).is_none_or(|up| self.children(up).any(|it| it == node));
        node.0 < self.nodes.len() && self.ancestors(node).all(is_held)
    }

    /// A node and all before it, back to the root.
    pub(crate) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The moves with which a node's line goes on, up to any set-up, each with its node.
    pub(crate) fn line_after(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
        let nodes = std::iter::successors(self.next(node), |&node| self.next(node));
        nodes.map_while(|node| Some((node, self.move_to(node)?)))
    }

    /// The node after a move, which is added as the last choice unless it is there.
    pub(crate) fn follow(&mut self, node: NodeId, mv: Move) -> NodeId {
        self.follow_step(node, Step::Move(mv))
    }

    fn follow_step(&mut self, node: NodeId, step: Step) -> NodeId {
        let known = self.children(node).find(|child| self.nodes[child.0].step == step);
        known.unwrap_or_else(|| self.attach(node, step, self.next(node).is_some()))
    }

    /// Adds a move as the last choice, even if it is there.
    pub(crate) fn add_move(&mut self, node: NodeId, mv: Move) -> NodeId {
        self.attach(node, Step::Move(mv), self.next(node).is_some())
    }

    /// Adds a move as the continuation. Any that was there becomes the first variation.
    pub(crate) fn continue_with(&mut self, node: NodeId, mv: Move) -> NodeId {
        let added = self.add_move(node, mv);
        self.promote_fully(added);
        added
    }

    /// Makes a node its parent's continuation.
    pub(crate) fn promote_fully(&mut self, node: NodeId) {
        while self.parent(node).is_some_and(|parent| self.next(parent) != Some(node)) {
            self.promote(node);
        }
    }

    /// Adds at a node all moves and notes of a game that starts there, and gives the node at which
    /// its main line ends.
    pub(crate) fn graft(&mut self, node: NodeId, other: &Self) -> NodeId {
        let (mut unseen, mut end, last) = (vec![(other.root(), node)], node, other.last_node());
        while let Some((from, to)) = unseen.pop() {
            let (source, target) = (&other.nodes[from.0], &mut self.nodes[to.0]);
            for (new, notes) in
                [(&source.preamble, &mut target.preamble), (&source.notes, &mut target.notes)]
            {
                notes.extend(Vec::from_iter(
                    new.iter().filter(|note| !notes.contains(note)).cloned(),
                ));
            }
            end = if from == last { to } else { end };
            for child in other.children(from) {
                unseen.push((child, self.follow_step(to, other.nodes[child.0].step.clone())));
            }
        }
        end
    }

    pub(crate) fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }
}
