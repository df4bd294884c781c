//! Walking and changing a game's tree. The private functions take only moves that are legal.

use super::tree::Step;
use super::{Element, GameTree, NodeId};
use crate::Error;
use crate::position::Move;

impl GameTree {
    /// The continuation, then the variations.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.next(node).into_iter().chain(self.variations(node).iter().copied())
    }

    /// The moves and set-ups in all lines.
    pub fn step_count(&self) -> usize {
        self.movetext().iter().filter(|element| matches!(element, Element::Step { .. })).count()
    }

    /// How many plies the move numbers count at a node.
    pub fn ply_at(&self, node: NodeId) -> usize {
        Vec::from_iter(self.ancestors(node))
            .into_iter()
            .rfold(0, |ply, node| self.ply_after(node, ply))
    }

    /// Whether a node, which may be of another tree, is in one of this one's lines.
    pub fn has_node(&self, node: NodeId) -> bool {
        let is_held =
            |node| self.parent(node).is_none_or(|up| self.children(up).any(|it| it == node));
        node.0 < self.nodes.len() && self.ancestors(node).all(is_held)
    }

    /// The node with this [index](NodeId::index), if it is in one of the game's lines.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        Some(NodeId(index)).filter(|&node| self.has_node(node))
    }

    /// A node and all before it, back to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The moves with which a node's line goes on, up to any set-up, each with its node.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
        let nodes = std::iter::successors(self.next(node), |&node| self.next(node));
        nodes.map_while(|node| Some((node, self.move_to(node)?)))
    }

    /// The node after a move, which is added as the last choice unless it is there.
    pub fn play(&mut self, node: NodeId, mv: Move) -> Result<NodeId, Error> {
        let mut position = self.position(node);
        position.play(mv)?;
        // A move knows the position that it came from, which may be another than this one.
        Ok(self.follow(node, position.last_move().unwrap_or(mv)))
    }

    /// The same for a move that is known to be legal.
    pub(crate) fn follow(&mut self, node: NodeId, mv: Move) -> NodeId {
        self.follow_step(node, Step::Move(mv))
    }

    pub(super) fn follow_step(&mut self, node: NodeId, step: Step) -> NodeId {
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
    pub fn promote_fully(&mut self, node: NodeId) {
        while self.parent(node).is_some_and(|parent| self.next(parent) != Some(node)) {
            self.promote(node);
        }
    }
}
