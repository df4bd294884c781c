//! A tree in the order in which it is read: in a file, on a screen or on a page.

use super::{GameTree, NodeId, Note};

/// A piece of [`GameTree::movetext`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A move or a set-up, which its notes follow.
    Step {
        /// Where it leads.
        node: NodeId,
        /// How many plies the move numbers count before it.
        ply: usize,
        /// Whether the move before it is the last one that was read.
        is_mid_line: bool,
    },
    /// Notes that stand before the next step.
    Preamble(&'a [Note]),
    /// A variation starts.
    Open,
    /// It ends.
    Close,
}

impl GameTree {
    /// All moves, notes and brackets in the order of reading, for a front end to lay out.
    pub fn movetext(&self) -> Vec<Element<'_>> {
        let elements = vec![Element::Preamble(self.notes(self.root()))];
        let mut walk = Walk { game: self, elements, is_mid_line: false };
        walk.line_after(self.root(), self.first_ply());
        walk.elements
    }
}

struct Walk<'a> {
    game: &'a GameTree,
    elements: Vec<Element<'a>>,
    is_mid_line: bool,
}

impl<'a> Walk<'a> {
    /// Takes what follows a node, at which `ply` plies have been played.
    fn line_after(&mut self, mut node: NodeId, mut ply: usize) {
        loop {
            let next = self.game.next(node);
            // A variation stands after the move that it replaces, if there is one.
            let replaced = next.filter(|&next| self.game.move_to(next).is_some());
            let after_move = replaced.map(|next| self.step(next, ply));
            for &first in self.game.variations(node) {
                self.bracket(Element::Open);
                let ply = self.step(first, ply);
                self.line_after(first, ply);
                self.bracket(Element::Close);
            }
            let Some(next) = next else { return };
            (node, ply) = (next, after_move.unwrap_or_else(|| self.step(next, ply)));
        }
    }

    /// Gives the ply after the step.
    fn step(&mut self, node: NodeId, ply: usize) -> usize {
        let preamble = &self.game.nodes[node.0].preamble;
        if !preamble.is_empty() {
            self.elements.push(Element::Preamble(preamble));
        }
        self.elements.push(Element::Step { node, ply, is_mid_line: self.is_mid_line });
        self.is_mid_line = self.game.move_to(node).is_some();
        self.game.ply_after(node, ply)
    }

    fn bracket(&mut self, bracket: Element<'a>) {
        self.elements.push(bracket);
        self.is_mid_line = false;
    }
}
