//! A game's record: its tags, and a tree of moves with their notes.

use super::game_type::TypeTag;
use super::record::UNREADABLE;
use super::{Naming, tags};
use crate::Error;
use crate::games::draughts::notation::Layout;
use crate::position::{GameType, Move, Position};

/// Counting on from a larger move number could overflow.
const MAX_MOVE_NUMBER: u32 = 1_000_000;

/// A game of any kind with its tags, variations and notes. Every move in it is legal. It prints as
/// PDN 3.0, ending in a blank line so that games can follow one another.
///
/// ```
/// use damier::{GameResult, GameTree, GameType, NodeId, Note, Position, Side};
///
/// let mut position = Position::new(GameType::default());
/// position.play(position.parse_move("32-28")?)?;
/// let mut game = GameTree::new(&position);
/// game.set_tag("Event", "Club night");
/// game.set_player(Side::First, "Ann");
/// game.set_result(Some(GameResult::Draw));
///
/// let (root, start) = (game.root(), game.position(game.root()));
/// let other: NodeId = game.add_line(root, &[start.parse_move("33-29")?])?;
/// game.notes_mut(other).extend([Note::Mark("!?".into()), Note::Comment("Sharper".into())]);
/// assert!(game.to_string().ends_with("1. 32-28 ( 1. 33-29!? {Sharper} ) *\n\n"));
/// assert_eq!((game.variations(root), game.parent(other)), (&[other][..], Some(root)));
///
/// let first = game.next(root).expect("the game has a move");
/// game.promote(other);
/// game.remove(first);
/// assert_eq!(game.main_line().collect::<Vec<_>>(), [(other, start.parse_move("33-29")?)]);
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameTree {
    /// The colours and the squares' names that its file has, and that it is written with.
    naming: Naming,
    pub(super) tags: Vec<(String, String)>,
    /// The root comes first. Nodes refer to each other by index, so that nothing recurses along a line.
    pub(super) nodes: Vec<Node>,
}

/// A place in one [`GameTree`]: its start, or the position after a move. It stays valid for that
/// tree and its clones. Giving it to another tree is a bug, which may panic. [`GameTree`] has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// What an annotator has put after a move. [`GameTree`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// Such as `!?`.
    Mark(String),
    /// A numeric annotation glyph, `$n`.
    Glyph(u32),
    /// Any text, with its commands such as `[%clk 0:10:00]`.
    Comment(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub step: Step,
    /// After a set-up, the number of the next move, if the file gave one.
    pub move_number: Option<u32>,
    parent: Option<NodeId>,
    next: Option<NodeId>,
    /// The alternatives to `next`. Only a set-up can have them without it.
    variations: Vec<NodeId>,
    /// The notes that open a variation, or that follow the variations of the move before.
    pub preamble: Vec<Note>,
    pub notes: Vec<Note>,
}

/// What leads to a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Move(Move),
    /// The start, or a new position within the game.
    SetUp(Position),
}

impl NodeId {
    /// A number for it, from which [`GameTree::node`] gives it again. The root's is 0.
    pub fn index(self) -> usize {
        self.0
    }
}

impl Node {
    fn new(step: Step, parent: Option<NodeId>) -> Self {
        Self {
            step,
            move_number: None,
            parent,
            next: None,
            variations: Vec::new(),
            preamble: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl GameTree {
    /// A game without a result, whose main line is the position's history.
    pub fn new(position: &Position) -> Self {
        let (game, start) = (position.game_type(), position.start());
        let tag = tags::style(game).game_type.map(|number| TypeTag { number, layout: None });
        let mut tree = Self::starting_at(start, Naming::usual(game), tag);
        position.history().fold(tree.root(), |node, mv| tree.attach(node, Step::Move(mv), false));
        tree
    }

    pub(super) fn in_layout(start: &Position, layout: Layout, tag: Option<TypeTag>) -> Self {
        Self::starting_at(
            start.clone(),
            Naming { game: start.game_type(), layout: Some(layout) },
            tag,
        )
    }

    fn starting_at(start: Position, naming: Naming, tag: Option<TypeTag>) -> Self {
        let game = start.game_type();
        let mut tree = Self { naming, tags: Vec::new(), nodes: Vec::new() };
        tree.set_result(None);
        tree.tags.push(match tag {
            Some(tag) => ("GameType".into(), tag.to_string()),
            None => ("Variant".into(), game.to_string()),
        });
        if start.start_fen().is_some() {
            tree.tags.push(("FEN".into(), naming.fen_text(&start)));
        }
        tree.nodes.push(Node::new(Step::SetUp(start), None));
        tree
    }

    /// Whose rules apply.
    pub fn game_type(&self) -> GameType {
        self.naming.game
    }

    /// The start.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// The node before this one, unless it is the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].parent
    }

    /// The node with which this one's line goes on.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].next
    }

    /// The alternatives to [`Self::next`].
    pub fn variations(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].variations
    }

    /// The move that leads to a node. The root has none, nor has a set-up within the game.
    pub fn move_to(&self, node: NodeId) -> Option<Move> {
        if let Step::Move(mv) = self.nodes[node.0].step { Some(mv) } else { None }
    }

    /// The moves of the main line, up to any set-up within it, each with the node that it leads to.
    pub fn main_line(&self) -> impl Iterator<Item = (NodeId, Move)> {
        self.line_after(self.root())
    }

    /// The position at a node, with its history since the last set-up.
    pub fn position(&self, mut node: NodeId) -> Position {
        let mut moves = Vec::new();
        let mut position = loop {
            match &self.nodes[node.0].step {
                Step::SetUp(position) => break position.clone(),
                Step::Move(mv) => moves.push(*mv),
            }
            node = self.parent(node).expect("a move has a position before it");
        };
        for mv in moves.into_iter().rev() {
            position.play(mv).expect("a tree holds only legal moves");
        }
        position
    }

    /// The notes after a node's move. The root's stand before the first move.
    pub fn notes(&self, node: NodeId) -> &[Note] {
        &self.nodes[node.0].notes
    }

    /// The same, to be changed.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Vec<Note> {
        &mut self.nodes[node.0].notes
    }

    /// Adds moves after a node, as its continuation or, if it has one, as its last variation. It
    /// gives the node after the last move. If any of them is illegal, none is added.
    pub fn add_line(&mut self, node: NodeId, moves: &[Move]) -> Result<NodeId, Error> {
        let mut position = self.position(node);
        let known = position.plies();
        moves.iter().try_for_each(|&mv| position.play(mv))?;
        let add = |node, mv| self.attach(node, Step::Move(mv), self.next(node).is_some());
        Ok(position.history_from(known).fold(node, add))
    }

    /// Moves a variation up by one place. The first changes places with the continuation.
    pub fn promote(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let Node { next, variations, .. } = &mut self.nodes[parent.0];
        match (variations.iter().position(|&other| other == node), next) {
            (None, _) => {}
            (Some(0), Some(next)) => std::mem::swap(next, &mut variations[0]),
            (Some(0), next) => *next = Some(variations.remove(0)),
            (Some(place), _) => variations.swap(place, place - 1),
        }
    }

    /// Takes out a node and all that follows it. If it was a continuation, the first variation takes
    /// its place.
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let Node { next, variations, .. } = &mut self.nodes[parent.0];
        variations.retain(|&other| other != node);
        if *next == Some(node) {
            *next = (!variations.is_empty()).then(|| variations.remove(0));
        }
    }

    /// The notes before a node's move.
    pub fn preamble(&self, node: NodeId) -> &[Note] {
        &self.nodes[node.0].preamble
    }

    /// What its file calls the sides, the squares and the moves.
    pub fn naming(&self) -> Naming {
        self.naming
    }

    /// Whether it starts from a position of its own.
    pub fn has_set_up(&self) -> bool {
        self.tag("FEN").is_some()
    }

    /// How many plies the move numbers count before the root.
    pub fn first_ply(&self) -> usize {
        self.ply_after(self.root(), 0)
    }

    /// The same at any node, given the count before it. A set-up may have a number of its own.
    pub(super) fn ply_after(&self, node: NodeId, ply: usize) -> usize {
        if self.move_to(node).is_some() {
            return ply + 1;
        }
        let mover = self.position(node).side_to_move().index();
        match self.nodes[node.0].move_number {
            Some(number) => 2 * (number.min(MAX_MOVE_NUMBER) as usize - 1) + mover,
            None => ply + (ply + mover) % 2,
        }
    }

    /// The last node of the main line, past any set-ups within it.
    pub fn last_node(&self) -> NodeId {
        self.main_nodes().last().unwrap_or(self.root())
    }

    /// The root, and every later node of the main line, set-ups included.
    pub(super) fn main_nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(self.root()), |&node| self.next(node))
    }

    /// Whether the main line ends at a typo, after which the record's text is only a comment.
    pub fn is_cut_short(&self) -> bool {
        self.unread_text().is_some()
    }

    /// That comment.
    pub(super) fn unread_text(&self) -> Option<&str> {
        let mut comments = self.notes(self.last_node()).iter().filter_map(Note::as_comment);
        comments.find(|&comment| comment == UNREADABLE)?;
        Some(comments.next().unwrap_or_default())
    }

    /// The position at the end of [`Self::main_line`].
    pub fn final_position(&self) -> Position {
        self.position(self.main_line().last().map_or(self.root(), |(node, _)| node))
    }

    /// Puts a comment after each move of the main line, while there are any.
    pub(crate) fn comment_main_line(&mut self, comments: impl Iterator<Item = String>) {
        for ((node, _), comment) in Vec::from_iter(self.main_line()).into_iter().zip(comments) {
            self.notes_mut(node).push(Note::Comment(comment));
        }
    }

    /// Adds a step that is known to be legal.
    pub(super) fn attach(&mut self, parent: NodeId, step: Step, is_variation: bool) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(step, Some(parent)));
        let Node { next, variations, .. } = &mut self.nodes[parent.0];
        if is_variation {
            variations.push(node)
        } else {
            *next = Some(node)
        }
        node
    }
}
