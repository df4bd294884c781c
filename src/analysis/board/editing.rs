//! Changing a board's game, with undo.

use super::collection::summary_if_writable;
use super::{Board, BoardError};
use crate::is_review_comment;
use crate::pdn::{GameTree, NodeId, Note, Paste, notes, result_named_by};
use crate::position::Move;
use crate::text::excerpt;

const MAX_UNDOS: usize = 500;

/// What [`Board::paste`] made of some text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PasteOutcome {
    /// The games of their own that it holds. There are none if it was moves, which are in the game.
    pub games: Vec<GameTree>,
    /// The first thing in it that had to be mended or guessed.
    pub warning: Option<String>,
}

impl Board {
    /// Makes any change as one edit, unless PDN could not hold the result. `change` is given the game
    /// and the cursor, and names the node to show next.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut GameTree, NodeId) -> NodeId,
    ) -> Result<(), BoardError> {
        let mut game = self.game.clone();
        let node = change(&mut game, self.node());
        self.commit(game, node)
    }

    fn commit(&mut self, game: GameTree, node: NodeId) -> Result<(), BoardError> {
        if game != self.game {
            summary_if_writable(&game, &game.to_string())?;
            if self.undo_stack.len() == MAX_UNDOS {
                self.undo_stack.pop_front();
            }
            let before = (std::mem::replace(&mut self.game, game), self.node());
            self.undo_stack.push_back(before);
            self.revision += 1;
        }
        self.show(node);
        Ok(())
    }

    /// Takes back the last edit, of up to 500.
    pub fn undo(&mut self) -> Result<(), BoardError> {
        let (game, node) = self.undo_stack.pop_back().ok_or(BoardError::NothingToUndo)?;
        self.game = game;
        self.revision += 1;
        self.show(node);
        Ok(())
    }

    /// Follows a move. One that the game lacks is added, as a variation if the line goes on.
    pub fn play(&mut self, mv: Move) -> Result<(), BoardError> {
        self.position().clone().play(mv)?;
        self.edit(|game, node| game.follow(node, mv))
    }

    /// Adds a line unless the game has it, and shows its first move. It gets a variation of its own
    /// even if it starts as the game does, so that stepping on follows it.
    pub fn play_line(&mut self, line: &[Move]) -> Result<(), BoardError> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        let starts_line = |&child: &NodeId| {
            let moves = self.game.line_after(child).map(|(_, mv)| mv).take(rest.len());
            self.game.move_to(child) == Some(first) && moves.eq(rest.iter().copied())
        };
        let known = self.game.children(self.node()).find(starts_line);
        if let Some(known) = known {
            self.show(known);
            return Ok(());
        }
        let mut game = self.game.clone();
        let node = game.add_line(self.node(), &[first])?;
        game.add_line(node, rest)?;
        self.commit(game, node)
    }

    /// Puts the variation that the cursor is in above the line that it branches from.
    pub fn promote(&mut self) -> Result<(), BoardError> {
        let game = &self.game;
        let branches =
            |&node: &NodeId| game.parent(node).is_some_and(|up| game.next(up) != Some(node));
        let first = game.ancestors(self.node()).find(branches).ok_or(BoardError::MainLine)?;
        self.edit(|game, node| {
            game.promote_fully(first);
            node
        })
    }

    /// Deletes the last move, with all that follows it.
    pub fn delete(&mut self) -> Result<(), BoardError> {
        let parent = self.game.parent(self.node()).ok_or(BoardError::AtStart)?;
        self.edit(|game, node| {
            game.remove(node);
            parent
        })
    }

    /// Gives the last move a mark such as `!?` in place of its own, or none.
    pub fn set_mark(&mut self, mark: Option<&str>) -> Result<(), BoardError> {
        self.game.move_to(self.node()).ok_or(BoardError::AtStart)?;
        self.edit(|game, node| {
            let notes = game.notes_mut(node);
            notes.retain(|note| note.as_mark().is_none());
            notes.splice(..0, mark.map(|mark| Note::Mark(mark.into())));
            node
        })
    }

    /// The comment at the cursor, without commands such as `[%clk]` and without a review's findings.
    pub fn comment(&self) -> String {
        notes::prose(self.game.notes(self.node()).iter().filter(|note| !is_review_comment(note)))
    }

    /// Replaces that comment. The commands and the findings stay.
    pub fn set_comment(&mut self, words: &str) -> Result<(), BoardError> {
        if words == self.comment() {
            return Ok(());
        }
        self.edit(|game, node| {
            let notes = game.notes_mut(node);
            *notes = notes.drain(..).filter_map(without_words).collect();
            if !words.is_empty() {
                notes.push(Note::Comment(words.into()));
            }
            node
        })
    }

    /// Sets a tag, or removes it if the value is empty. `Result` takes only a result.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), BoardError> {
        let is_result = name.eq_ignore_ascii_case("Result");
        if is_result && !matches!(value, "" | "*") && result_named_by(value).is_none() {
            return Err(BoardError::BadResult(excerpt(value)));
        }
        self.edit(|game, node| {
            match value {
                "" if is_result => game.set_result(None),
                "" => game.remove_tag(name),
                _ => game.set_tag(name, value),
            }
            node
        })
    }

    /// Reads pasted text. Moves go into the game, and a FEN or whole records come back as new games.
    pub fn paste(&mut self, text: &str) -> Result<PasteOutcome, BoardError> {
        let mut game = self.game.clone();
        let (paste, warnings) = game.paste(self.node(), text).map_err(BoardError::BadPaste)?;
        let games = match paste {
            Paste::Games(games) => games,
            Paste::Moves(end) => {
                self.commit(game, end)?;
                Vec::new()
            }
        };
        Ok(PasteOutcome { games, warning: warnings.into_iter().next().map(|it| it.cause) })
    }
}

/// What is left of a note once a person's words are taken out.
fn without_words(note: Note) -> Option<Note> {
    let Some(text) = note.as_comment().filter(|_| !is_review_comment(&note)) else {
        return Some(note);
    };
    let commands = Vec::from_iter(notes::parts(text).map(|(_, command)| command)).join(" ");
    (!commands.trim().is_empty()).then(|| Note::Comment(commands.trim().into()))
}
