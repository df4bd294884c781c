//! A game tree with a cursor in it, and moving that about.

use std::collections::VecDeque;

use super::{BoardError, MovePicker, Pick};
use crate::pdn::{GameTree, Naming, NodeId, notes};
use crate::position::Position;
use crate::text::excerpt;
use crate::types::Square;

/// A game with its variations, the place in it that is shown, and the move being made there. Every
/// edit can be undone.
///
/// ```
/// use damier::{Board, GameTree, GameType, Pick, Position};
///
/// let game = GameType::default();
/// let square = |name| game.square_named(name).expect("the board has 50 squares");
/// let mut board = Board::new(GameTree::new(&Position::new(game)));
/// assert_eq!(board.pick(square("32"))?, Pick::Pending);
/// assert_eq!(board.picker().targets(), [square("27"), square("28")]);
/// let Pick::Move(mv) = board.pick(square("28"))? else { panic!("that is a whole move") };
/// board.play(mv)?;
/// board.set_comment("The usual move")?;
///
/// board.back();
/// board.paste("1. 33-29 19-23")?;
/// assert!(board.game().to_string().contains("{The usual move} ( 1. 33-29 19-23 )"));
/// board.undo()?;
/// assert!(board.game().variations(board.node()).is_empty());
/// # Ok::<(), damier::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) game: GameTree,
    node: NodeId,
    position: Position,
    picker: MovePicker,
    /// The game before each edit, with the node that was shown.
    pub(super) undo_stack: VecDeque<(GameTree, NodeId)>,
    pub(super) revision: u64,
}

impl Board {
    /// A board at the game's start.
    pub fn new(game: GameTree) -> Self {
        let (node, position) = (game.root(), game.position(game.root()));
        let picker = MovePicker::new(&position, game.naming());
        Self { game, node, position, picker, undo_stack: VecDeque::new(), revision: 0 }
    }

    /// The game, with all edits.
    pub fn game(&self) -> &GameTree {
        &self.game
    }

    /// The cursor.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The position at the cursor.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the game's record calls its sides, squares and moves.
    pub fn naming(&self) -> Naming {
        self.game.naming()
    }

    /// A number that changes whenever [`Self::game`] does, which tells a front end when to store it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The move that is being made.
    pub fn picker(&self) -> &MovePicker {
        &self.picker
    }

    /// Takes the next square of a move, or says why it cannot be. It plays nothing.
    pub fn pick(&mut self, square: Square) -> Result<Pick, BoardError> {
        self.picker.pick(&self.position, square)
    }

    /// The same for a typed move, or for the name of one square.
    pub fn enter(&mut self, text: &str) -> Result<Pick, BoardError> {
        self.picker.enter(&self.position, text)
    }

    /// Forgets the squares picked so far.
    pub fn cancel_pick(&mut self) {
        self.picker.picked.clear();
    }

    /// Highlights some squares until the cursor moves.
    pub fn set_hint(&mut self, squares: Vec<Square>) {
        self.picker.hint = squares;
    }

    /// Moves the cursor, unless the game has no such node, as after a deletion.
    pub fn go_to(&mut self, node: NodeId) {
        if self.game.has_node(node) {
            self.show(node);
        }
    }

    /// Goes one move back, and tells whether there was one.
    pub fn back(&mut self) -> bool {
        self.game.parent(self.node).inspect(|&parent| self.step_to(parent)).is_some()
    }

    /// Goes one move on, and tells whether there was one.
    pub fn forward(&mut self) -> bool {
        let next = self.game.children(self.node).next();
        next.inspect(|&next| self.step_to(next)).is_some()
    }

    /// Goes to the game's start.
    pub fn go_to_start(&mut self) {
        self.show(self.game.root());
    }

    /// Goes to the end of the line that the cursor is in.
    pub fn go_to_end(&mut self) {
        self.show(self.end_of_line());
    }

    /// Changes the last move for another of its variations, or else steps into one of the next.
    pub fn switch_variation(&mut self, forward: bool) -> Result<(), BoardError> {
        let children = |node| Vec::from_iter(self.game.children(node));
        let siblings = self.game.parent(self.node).map_or(Vec::new(), children);
        let (nodes, at) = match siblings.iter().position(|&node| node == self.node) {
            Some(at) if siblings.len() > 1 => (siblings, at),
            _ => (children(self.node), 0),
        };
        if nodes.len() < 2 {
            return Err(BoardError::NoVariation);
        }
        let step = if forward { 1 } else { nodes.len() - 1 };
        self.show(nodes[(at + step) % nodes.len()]);
        Ok(())
    }

    /// Goes to move `12`, or to its reply `12...`: in this line, or else in the main one.
    pub fn go_to_number(&mut self, text: &str) -> Result<(), BoardError> {
        let digits = text.trim_end_matches(['.', '…', ' ']);
        let number: usize = digits.parse().map_err(|_| BoardError::BadMoveNumber(excerpt(text)))?;
        let is_reply = text.ends_with("..") || text.ends_with('…');
        let find = |last: NodeId| {
            let moves = self.game.ancestors(last).filter(|&node| self.game.move_to(node).is_some());
            let plies = (0..self.game.ply_at(last)).rev();
            let fits =
                |&(_, ply): &(NodeId, usize)| ply / 2 + 1 == number && (ply % 2 == 1 || !is_reply);
            moves.zip(plies).filter(fits).last()
        };
        let found = find(self.end_of_line()).or_else(|| find(self.game.last_node()));
        self.show(found.ok_or_else(|| BoardError::NoSuchMove(excerpt(text)))?.0);
        Ok(())
    }

    /// The next move of the main line that is marked `?`, `??` or `?!`. After the last comes the first.
    pub fn next_mistake(&self) -> Option<NodeId> {
        let is_mistake = |node: &NodeId| {
            notes::mark(self.game.notes(*node)).is_some_and(|mark| mark.starts_with('?'))
        };
        let line = Vec::from_iter(self.game.main_line().map(|(node, _)| node));
        // A variation counts as the move that it replaces.
        let fork = self.game.ancestors(self.node).find(|node| line.contains(node));
        let played = line.iter().position(|&node| Some(node) == fork).map_or(0, |at| at + 1);
        let passed = played + usize::from(fork.unwrap_or(self.game.root()) != self.node);
        line.iter().skip(passed).chain(&line).copied().find(is_mistake)
    }

    fn end_of_line(&self) -> NodeId {
        let nodes = std::iter::successors(Some(self.node), |&node| self.game.next(node));
        nodes.last().unwrap_or(self.node)
    }

    pub(super) fn show(&mut self, node: NodeId) {
        (self.node, self.position) = (node, self.game.position(node));
        self.picker = MovePicker::new(&self.position, self.naming());
    }

    /// Goes to the cursor's parent or to one of its children, without replaying the game.
    pub(super) fn step_to(&mut self, node: NodeId) {
        let has_stepped = if self.game.parent(self.node) == Some(node) {
            self.position.undo().is_some()
        } else {
            self.game.move_to(node).is_some_and(|mv| self.position.play(mv).is_ok())
        };
        if !has_stepped {
            // A set-up lies between the two.
            return self.show(node);
        }
        (self.node, self.picker) = (node, MovePicker::new(&self.position, self.naming()));
    }
}
