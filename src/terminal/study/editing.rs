//! Changing the open game. Every change can be undone, and is in the journal before it is shown.

use anyhow::{Context, Result, anyhow, bail};

use super::app::App;
use crate::analysis::review::is_finding;
use crate::pdn::{GameTree, NodeId, Note, Pasted, notes};
use crate::position::Move;

const MAX_UNDOS: usize = 500;

impl App {
    /// `change` is given the game and the current node, and names the node to show next.
    pub fn edit(&mut self, change: impl FnOnce(&mut GameTree, NodeId) -> NodeId) -> Result<()> {
        let mut game = self.game.clone();
        let (node, mut journalled) = (change(&mut game, self.node), Ok(()));
        if game != self.game {
            journalled = self.games.put(self.index, &game)?;
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDOS));
            self.earlier.push((std::mem::replace(&mut self.game, game), self.node));
        }
        self.go_to(node);
        journalled.map_err(|why| anyhow!("save soon: {why}"))
    }

    pub fn undo(&mut self) -> Result<()> {
        let (game, node) = self.earlier.pop().context("this game has no edit to undo")?;
        let journalled = self.games.put(self.index, &game)?;
        // Its nodes may be gone.
        (self.game, self.review) = (game, None);
        self.go_to(node);
        journalled
    }

    /// Adds what the game lacks of a line, and shows its first move.
    pub fn play(&mut self, line: &[Move]) -> Result<()> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        self.edit(|game, node| {
            let first = game.follow(node, first);
            rest.iter().fold(first, |node, &mv| game.follow(node, mv));
            first
        })
    }

    /// The same for a whole line. One that starts as a line of the game does gets a variation of its
    /// own, so that stepping on follows it, and the game stays as long as it was.
    pub fn play_out(&mut self, line: &[Move]) -> Result<()> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        self.edit(|game, node| {
            let is_line = |&child: &NodeId| {
                let mut moves = game.line_after(child).map(|(_, mv)| mv);
                game.move_to(child) == Some(first)
                    && rest.iter().all(|&mv| moves.next() == Some(mv))
            };
            let known = game.children(node).find(is_line);
            known.unwrap_or_else(|| {
                let first = game.add_move(node, first);
                rest.iter().fold(first, |node, &mv| game.add_move(node, mv));
                first
            })
        })
    }

    /// Makes the variation that the board is in the line that it branches from.
    pub fn promote(&mut self) -> Result<()> {
        let game = &self.game;
        let branches =
            |&node: &NodeId| game.parent(node).is_some_and(|up| game.next(up) != Some(node));
        let first = game.ancestors(self.node).find(branches).context("this is the main line")?;
        self.edit(|game, node| {
            game.promote_fully(first);
            node
        })
    }

    pub fn delete(&mut self) -> Result<()> {
        let parent = self.game.parent(self.node).context("go to the first move to delete")?;
        self.message = Some("Deleted, with all that followed. Press u to undo.".into());
        self.edit(|game, node| {
            game.remove(node);
            parent
        })
    }

    pub fn set_mark(&mut self, mark: Option<&str>) -> Result<()> {
        self.edit(|game, node| {
            let notes = game.notes_mut(node);
            notes.retain(|note| note.as_mark().is_none());
            notes.splice(..0, mark.map(|mark| Note::Mark(mark.into())));
            node
        })
    }

    /// The words on the current move that are not Damier's.
    pub fn comment(&self) -> String {
        notes::prose(self.game.notes(self.node).iter().filter(|note| !is_finding(note)))
    }

    /// Commands such as `[%clk]` stay, and so does what Damier has found.
    pub fn set_comment(&mut self, words: &str) -> Result<()> {
        if words == self.comment() {
            return Ok(());
        }
        let without_words = |note: Note| match note.as_comment().filter(|_| !is_finding(&note)) {
            None => Some(note),
            Some(text) => {
                let commands =
                    Vec::from_iter(notes::parts(text).map(|(_, command)| command)).join(" ");
                (!commands.trim().is_empty()).then(|| Note::Comment(commands.trim().into()))
            }
        };
        self.edit(|game, node| {
            let notes = game.notes_mut(node);
            *notes = notes.drain(..).filter_map(without_words).collect();
            notes.extend((!words.is_empty()).then(|| Note::Comment(words.into())));
            node
        })
    }

    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.edit(|game, node| {
            match value {
                "" => game.remove_tag(name),
                _ => game.set_tag(name, value),
            }
            node
        })
    }

    pub fn paste(&mut self, text: &str) -> Result<()> {
        let (pasted, warning) =
            self.game.read_pasted(self.node, text).map_err(anyhow::Error::msg)?;
        match pasted {
            Pasted::Games(games) => games.into_iter().try_for_each(|game| self.add_game(game))?,
            Pasted::Moves(from, moves) => {
                self.attempt = None;
                self.edit(|game, _| game.graft(from, &moves))?;
            }
        }
        self.message = warning;
        Ok(())
    }

    /// It comes after the others, unless the open game is an empty one that it can replace.
    pub fn add_game(&mut self, game: GameTree) -> Result<()> {
        if game.game_type().is_simultaneous() {
            bail!("rock-paper-scissors has no board to study");
        }
        let is_spare = self.games.is_blank(self.index) && game.game_type() == self.game.game_type();
        let index = if is_spare { self.index } else { self.games.add_blank(game.game_type())? };
        let journalled = self.games.put(index, &game)?;
        self.show_game(index, game);
        journalled
    }
}
