//! Opening, adding and deleting the games of the collection.

use anyhow::{Context, Result, bail, ensure};

use super::FirstScreen;
use super::app::App;
use super::list::ListFilter;
use super::saving::Loaded;
use super::solving::SolvedCount;
use crate::{Attempt, Board, BoardError, GameTree, GameType, Match, Move, Position, Side};

impl App {
    /// Takes up a collection, with the edits that were left in it.
    pub fn begin(&mut self, loaded: Loaded, first: FirstScreen) -> Result<()> {
        (self.games, self.file, self.journal) = (loaded.games, loaded.file, loaded.journal);
        (self.filter, self.solved) = (ListFilter::default(), SolvedCount::default());
        let in_file = self.games.len();
        let trouble = self.journal.restore(&mut self.games);
        let restored = self.games.unsaved();
        let (edited, deleted): (Vec<_>, _) =
            restored.iter().partition(|&&index| !self.games.change(index).is_deleted);
        self.deleted = deleted;
        let is_usual = matches!(first, FirstScreen::Usual);
        let index = match first {
            FirstScreen::Record(index) if index >= in_file || self.deleted.contains(&index) => {
                bail!("there is no record {}", index + 1)
            }
            FirstScreen::Record(index) => index,
            FirstScreen::New(start) => self.games.add_draft(&GameTree::new(&start))?,
            FirstScreen::Usual => match edited.last() {
                Some(&index) => index,
                None => self.nearest_game(0)?,
            },
        };
        self.open(index)?;
        if is_usual && restored.is_empty() && in_file > 1 && self.attempt.is_none() {
            self.open_list();
        }
        let back = format!("your unsaved edits of {} are back", count_games(restored.len()));
        let said = match (restored.is_empty(), trouble) {
            (true, trouble) => trouble,
            (false, None) => Some(back),
            (false, Some(trouble)) => Some(format!("{back}, but {trouble}")),
        };
        self.message = said.or(self.games.warning().map(String::from)).or(self.message.take());
        Ok(())
    }

    /// An exercise opens with its solution hidden. The solver, or the filter's player, sits below.
    pub fn open(&mut self, index: usize) -> Result<()> {
        let (game, warning) = self.games.game(index)?;
        let (game_type, sides) = (game.game_type(), self.filter.parsed.sides(&game));
        self.show_game(index, Board::new(game));
        if self.games.is_as_read(index) && Attempt::is_exercise(self.game()) {
            self.hide();
            self.view.seat(game_type, self.board.position().side_to_move());
        } else if sides[0] != sides[1] {
            self.view.seat(game_type, if sides[0] { Side::First } else { Side::Second });
        }
        self.message = warning;
        Ok(())
    }

    /// Opens the next game that fits the filter and can be read, or the one before.
    pub fn turn_page(&mut self, forward: bool) -> Result<()> {
        let end = if forward { "last" } else { "first" };
        let scope = if self.filter.parsed.is_empty() { "" } else { " that fits the filter" };
        self.open(
            self.neighbour(forward).with_context(|| format!("this is the {end} game{scope}"))?,
        )
    }

    /// Plays a move of the opening pane. Looking through a file must not edit it, so an untouched game
    /// that lacks the move gives way to one that has it.
    pub fn follow_opening(&mut self, mv: Move) -> Result<()> {
        let game = self.game();
        let has_move = game.children(self.board.node()).any(|it| game.move_to(it) == Some(mv));
        if !has_move && self.games.is_as_read(self.index) {
            let mut after = self.board.position().clone();
            after.play(mv)?;
            let found = self.games.find(&self.filter.parsed.clone().position(&after));
            let mover = self.board.position().side_to_move().index();
            let is_by_player = |it: &&Match| {
                let summary = self.games.entry(it.index).summary();
                summary.is_some_and(|summary| self.filter.parsed.sides(summary)[mover])
            };
            if let Some(&found) = found.iter().find(is_by_player).or(found.first()) {
                let is_flipped = self.view.is_flipped;
                self.open_at(found)?;
                self.view.is_flipped = is_flipped;
                return Ok(());
            }
        }
        Ok(self.board.play(mv)?)
    }

    /// Opens a game at the position by which it was found.
    pub fn open_at(&mut self, Match { index, ply }: Match) -> Result<()> {
        if index != self.index {
            self.open(index)?;
        }
        let reached = ply.checked_sub(1).and_then(|last| self.game().main_line().nth(last));
        if let Some((node, _)) = reached {
            self.attempt = None;
            self.board.go_to(node);
        }
        Ok(())
    }

    pub fn neighbour(&self, forward: bool) -> Option<usize> {
        let found = self.games.find(&self.filter.parsed).into_iter().map(|found| found.index);
        let mut readable = found.filter(|&index| self.is_readable(index));
        if forward {
            readable.find(|&index| index > self.index)
        } else {
            readable.rfind(|&index| index < self.index)
        }
    }

    fn is_readable(&self, index: usize) -> bool {
        self.games.entry(index).game_type().is_some()
    }

    /// The first game that can be read from `start` on, or else the last, or else a new one.
    fn nearest_game(&mut self, start: usize) -> Result<usize> {
        let readable = || self.games.indices().filter(|&index| self.is_readable(index));
        let found = readable().find(|&index| index >= start).or_else(|| readable().next_back());
        let game = self.settings.reading.game.unwrap_or(self.game().game_type());
        found.map_or_else(|| Ok(self.games.add_draft(&new_game(game))?), Ok)
    }

    pub fn paste(&mut self, text: &str) -> Result<()> {
        let pasted = self.board.paste(text)?;
        (self.attempt, self.message) = (None, pasted.warning);
        self.add_games(pasted.games)
    }

    /// They come after the others, and the last is opened. The first replaces an empty open game.
    pub fn add_games(&mut self, games: Vec<GameTree>) -> Result<()> {
        ensure!(!games.iter().any(|game| game.game_type().is_simultaneous()), BoardError::NoBoard);
        let (mut added, mut refusal) = (Vec::new(), Ok(()));
        for game in games {
            let fills_blank = added.is_empty()
                && self.games.is_blank(self.index)
                && game.game_type() == self.game().game_type();
            let index = match fills_blank {
                true => self.games.replace(self.index, &game).map(|()| self.index),
                false => self.games.add(&game),
            };
            match index {
                Ok(index) => {
                    added.push(index);
                    self.show_game(index, Board::new(game));
                }
                Err(why) => refusal = Err(why.into()),
            }
        }
        self.note_changes(&added).and(refusal)
    }

    pub fn delete_game(&mut self, index: usize) -> Result<()> {
        self.games.delete(index);
        self.deleted.push(index);
        self.is_deletion_last = true;
        if index == self.index {
            let next = self.neighbour(true).map_or_else(|| self.nearest_game(index), Ok)?;
            self.open(next)?;
        }
        self.note_changes(&[index])
    }

    /// Brings back the game that was deleted last, and gives its index.
    pub fn undelete_game(&mut self) -> Result<usize> {
        let index = self.deleted.pop().context("no game has been deleted since the last save")?;
        self.games.undelete(index);
        self.note_changes(&[index])?;
        Ok(index)
    }

    /// Takes back the last edit of the open game, or the deletion of a game if that came later.
    pub fn undo(&mut self) -> Result<()> {
        // A review's nodes may be gone afterwards.
        self.review = None;
        if self.deleted.is_empty() || !self.is_deletion_last {
            match self.board.undo() {
                Err(BoardError::NothingToUndo) if !self.deleted.is_empty() => {}
                undone => {
                    self.attempt.take_if(|_| undone.is_ok());
                    return Ok(undone?);
                }
            }
        }
        let index = self.undelete_game()?;
        if self.is_readable(index) {
            self.open(index)?;
        }
        self.message = Some(format!("Record {} is back", self.games.number(index)));
        Ok(())
    }
}

pub fn new_game(game: GameType) -> GameTree {
    GameTree::new(&Position::new(game))
}

pub fn count_games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
