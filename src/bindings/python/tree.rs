//! A game's record, whose nodes go by their numbers. `damier.pdn` wraps it.

use damier::{GameTree, NodeId, Note};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{OrRaise, value_error};
use crate::moves::Move;

/// What `damier.pdn.Game` wraps.
#[pyclass(module = "damier._native")]
pub struct Tree {
    pub tree: GameTree,
}

impl Tree {
    fn node(&self, index: usize) -> PyResult<NodeId> {
        self.tree.node(index).ok_or_else(|| PyIndexError::new_err("the game has no such node"))
    }

    /// Changes a tag, unless the record would not have it so.
    fn change_tag(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        let mut changed = self.tree.clone();
        match value {
            Some(value) => changed.set_tag(name, value),
            None => changed.remove_tag(name),
        }
        if changed.tag(name) != value {
            return Err(value_error(format!(
                "cannot change the tag {name:?}: a name is letters, digits and _, and GameType, \
                 Variant and FEN follow from the game's start"
            )));
        }
        self.tree = changed;
        Ok(())
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn new(board: &Board) -> Self {
        let mut tree = GameTree::new(&board.position);
        tree.set_result(board.position.ending().map(|ending| ending.result()));
        Self { tree }
    }

    fn pdn(&self) -> String {
        self.tree.to_string()
    }

    fn title(&self) -> String {
        self.tree.title()
    }

    fn tag_names(&self) -> Vec<&str> {
        self.tree.tags().map(|(name, _)| name).collect()
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tree.tag(name)
    }

    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.change_tag(name, Some(value))
    }

    fn remove_tag(&mut self, name: &str) -> PyResult<()> {
        self.change_tag(name, None)
    }

    fn parent(&self, node: usize) -> PyResult<Option<usize>> {
        Ok(self.tree.parent(self.node(node)?).map(NodeId::index))
    }

    fn children(&self, node: usize) -> PyResult<Vec<usize>> {
        Ok(self.tree.children(self.node(node)?).map(NodeId::index).collect())
    }

    fn board(&self, node: usize) -> PyResult<Board> {
        Ok(Board::of(self.tree.position(self.node(node)?)))
    }

    fn move_to(&self, node: usize) -> PyResult<Option<Move>> {
        Ok(self.board(node)?.history.last_move())
    }

    fn line_after(&self, node: usize) -> PyResult<Vec<(usize, Move)>> {
        let (nodes, moves): (Vec<_>, Vec<_>) = self.tree.line_after(self.node(node)?).unzip();
        let moves = Move::line(&self.board(node)?.history, &moves);
        Ok(nodes.into_iter().map(NodeId::index).zip(moves).collect())
    }

    fn comment(&self, node: usize) -> PyResult<String> {
        let notes = self.tree.notes(self.node(node)?);
        Ok(Vec::from_iter(notes.iter().filter_map(Note::as_comment)).join(" "))
    }

    fn set_comment(&mut self, node: usize, text: &str) -> PyResult<()> {
        let notes = self.tree.notes_mut(self.node(node)?);
        notes.retain(|note| note.as_comment().is_none());
        if !text.is_empty() {
            notes.push(Note::Comment(text.into()));
        }
        Ok(())
    }

    fn mark(&self, node: usize) -> PyResult<Option<&str>> {
        Ok(damier::notes::mark(self.tree.notes(self.node(node)?)))
    }

    fn set_mark(&mut self, node: usize, mark: Option<&str>) -> PyResult<()> {
        let node = self.node(node)?;
        if let Some(unknown) = mark.filter(|mark| !Note::MARKS.contains(mark)) {
            let marks = Note::MARKS.join(" ");
            return Err(value_error(format!("a mark is one of {marks}, not {unknown:?}")));
        } else if self.tree.move_to(node).is_none() {
            return Err(value_error("only a move has a mark"));
        }
        let notes = self.tree.notes_mut(node);
        notes.retain(|note| note.as_mark().is_none());
        notes.splice(..0, mark.map(|mark| Note::Mark(mark.into())));
        Ok(())
    }

    fn add_line(&mut self, node: usize, moves: Vec<Bound<PyAny>>) -> PyResult<usize> {
        let node = self.node(node)?;
        let (mut position, mut line) = (self.tree.position(node), Vec::new());
        for given in &moves {
            let mv = Move::from_python(&position, given)?;
            position.play(mv).or_raise()?;
            line.push(mv);
        }
        Ok(self.tree.add_line(node, &line).or_raise()?.index())
    }

    fn promote(&mut self, node: usize, to_main: bool) -> PyResult<()> {
        let node = self.node(node)?;
        if to_main {
            self.tree.promote_fully(node);
        } else {
            self.tree.promote(node);
        }
        Ok(())
    }

    fn remove(&mut self, node: usize) -> PyResult<()> {
        self.tree.remove(self.node(node)?);
        Ok(())
    }
}
