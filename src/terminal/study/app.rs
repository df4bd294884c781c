//! The state behind the screen, and moving about in the games.

use std::cell::Cell;
use std::io;

use anyhow::{Context, Result, anyhow, bail};
use ratatui::layout::Rect;

use super::analyst::{Analyst, Choice};
use super::collection::Collection;
use super::diagram::DiagramEditor;
use super::dialog::Dialog;
use super::list::GameList;
use super::openings::Librarian;
use super::reviewer::Review;
use super::solving::{Attempt, Tally};
use super::{FirstScreen, Settings, view};
use crate::pdn::{GameTree, NodeId, notes};
use crate::position::{GameType, Position};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::theme::Theme;
use crate::terminal::screen::{self, Board, Input, Scene, step};

pub struct App {
    pub settings: Settings,
    pub games: Collection,
    /// The game that is open, and its index among them.
    pub game: GameTree,
    pub index: usize,
    pub node: NodeId,
    pub position: Position,
    /// The game before each of its edits, with the node that was shown.
    pub earlier: Vec<(GameTree, NodeId)>,
    pub board: Board,
    pub analyst: Analyst,
    /// The moves of the opening pane, while that is open.
    pub openings: Option<Vec<Choice>>,
    librarian: Librarian,
    /// The pane's choice that Space plays.
    pub selected: usize,
    /// Rows by which the moves are scrolled from where the current one puts them.
    pub scroll: Cell<isize>,
    /// While there is one, the moves and the engine are hidden.
    pub attempt: Option<Attempt>,
    pub tally: Tally,
    pub review: Option<Review>,
    pub editor: Option<DiagramEditor>,
    pub dialog: Option<Dialog>,
    pub typed: String,
    pub message: Option<String>,
    pub leaves_once_saved: bool,
    pub is_leaving: bool,
}

impl App {
    /// It has no game of its collection yet.
    pub fn new(settings: Settings) -> Result<Self> {
        let position = Position::new(GameType::default());
        let game = GameTree::new(&position);
        Ok(Self {
            analyst: Analyst::start(settings.options.clone())?,
            librarian: Librarian::new(&settings.options)?,
            settings,
            games: Collection::default(),
            index: 0,
            node: game.root(),
            board: Board::new(Scene::of(&position, game.naming(), false)),
            game,
            position,
            earlier: Vec::new(),
            openings: None,
            selected: 0,
            scroll: Cell::new(0),
            attempt: None,
            tally: Tally::default(),
            review: None,
            editor: None,
            dialog: None,
            typed: String::new(),
            message: None,
            leaves_once_saved: false,
            is_leaving: false,
        })
    }

    /// Takes up a collection, with the edits that were left in it. `remark` is on its file.
    pub fn begin(
        &mut self,
        games: Collection,
        first: FirstScreen,
        remark: Option<String>,
    ) -> Result<()> {
        self.games = games;
        let trouble = self.games.restore().err().map(|why| format!("cannot restore edits: {why}"));
        let (restored, edited) = (self.games.unsaved().len(), self.games.unsaved().last());
        let (count, is_usual) = (self.games.entries().len(), matches!(first, FirstScreen::Usual));
        let index = match first {
            FirstScreen::Record(index) if index < count => index,
            FirstScreen::Record(index) => {
                bail!("there is no record {}", index + 1);
            }
            FirstScreen::New(start) => self.games.add(&GameTree::new(&start))?,
            FirstScreen::Usual => {
                match edited.or(self.games.entries().iter().position(|it| it.game.is_some())) {
                    Some(index) => index,
                    None => self.games.add_blank(self.settings.reading.game.unwrap_or_default())?,
                }
            }
        };
        self.open(index)?;
        if is_usual && restored == 0 && count > 1 && self.attempt.is_none() {
            self.dialog = Some(Dialog::List(GameList::new(&self.games, index)));
        }
        let plural = if restored == 1 { "" } else { "s" };
        let restored =
            edited.map(|_| format!("your unsaved edits of {restored} game{plural} are back"));
        self.message = trouble.or(restored).or(remark).or(self.message.take());
        Ok(())
    }

    pub fn open(&mut self, index: usize) -> Result<()> {
        let (game, warning) = self.games.game(index)?;
        self.show_game(index, game);
        let is_composition = self.position.fen() != Position::new(self.game.game_type()).fen();
        if is_composition && self.games.is_as_read(index) {
            self.hide();
            self.board.seat(self.position.side_to_move());
        }
        self.message = warning;
        Ok(())
    }

    pub fn show_game(&mut self, index: usize, game: GameTree) {
        (self.index, self.game) = (index, game);
        (self.earlier, self.attempt, self.review, self.board.cursor) = Default::default();
        self.go_to(self.game.root());
        self.board.seat(self.game.naming().white());
    }

    /// Opens the next game that can be read, or the one before.
    pub fn turn_page(&mut self, forward: bool) -> Result<()> {
        let entries = self.games.entries();
        let is_readable = |&index: &usize| entries[index].game.is_some();
        let index = match forward {
            true => {
                (self.index + 1..entries.len()).find(is_readable).ok_or("this is the last game")
            }
            false => (0..self.index).rfind(is_readable).ok_or("this is the first game"),
        };
        self.open(index.map_err(anyhow::Error::msg)?)
    }

    pub fn go_to(&mut self, node: NodeId) {
        let position = self.game.position(node);
        let has_moved = position != self.position;
        (self.node, self.position, self.scroll) = (node, position, Cell::new(0));
        self.board.show(Scene::of(&self.position, self.game.naming(), false));
        if has_moved {
            self.selected = 0;
            self.analyst.stop();
        }
        self.show_openings(self.openings.is_some());
    }

    pub fn show_openings(&mut self, is_open: bool) {
        self.openings = is_open.then(|| {
            self.librarian.choices(&self.position, &self.games.continuations(&self.position))
        });
    }

    /// What the pane offers to play.
    pub fn choices(&self) -> Vec<Choice> {
        match &self.openings {
            _ if self.attempt.is_some() => Vec::new(),
            Some(moves) => moves.clone(),
            None => self.analyst.choices(&self.position, self.game.naming()),
        }
    }

    /// Changes the last move for another of its variations, or else steps into one of the next.
    pub fn change_variation(&mut self, forward: bool) -> Result<()> {
        let choices = |node| Vec::from_iter(self.game.children(node));
        let siblings = self.game.parent(self.node).map_or(Vec::new(), choices);
        let (nodes, at) = match siblings.iter().position(|&node| node == self.node) {
            Some(at) if siblings.len() > 1 => (siblings, at),
            _ => (choices(self.node), 0),
        };
        (nodes.len() > 1).then_some(()).context("there is no variation here")?;
        self.go_to(nodes[step(at, nodes.len(), forward)]);
        Ok(())
    }

    /// The first move of the main line after this place that has a question mark, or else the first.
    pub fn next_mistake(&self) -> Option<NodeId> {
        let is_mistake = |node: &NodeId| {
            notes::mark(self.game.notes(*node)).is_some_and(|it| it.starts_with('?'))
        };
        let line = Vec::from_iter(self.game.main_line().map(|(node, _)| node));
        // A variation stands for the move that it replaces.
        let fork = self.game.ancestors(self.node).find(|node| line.contains(node));
        let played = line.iter().position(|&node| Some(node) == fork).map_or(0, |at| at + 1);
        let passed = played + usize::from(fork.unwrap_or(self.game.root()) != self.node);
        line.iter().skip(passed).chain(&line).copied().find(is_mistake)
    }

    /// Goes to `12` or `12...`: in this line, or else in the main one.
    pub fn go_to_number(&mut self, text: &str) -> Result<()> {
        let digits = text.trim_end_matches(['.', '…', ' ']);
        let number: usize =
            digits.parse().map_err(|_| anyhow!("type a move's number, as in 12 or 12..."))?;
        let is_reply = text.ends_with("..") || text.ends_with('…');
        let find = |last: NodeId| {
            let moves = self.game.ancestors(last).filter(|&node| self.game.move_to(node).is_some());
            let plies = (0..self.game.ply_at(last)).rev();
            let fits =
                |&(_, ply): &(NodeId, usize)| ply / 2 + 1 == number && (ply % 2 == 1 || !is_reply);
            moves.zip(plies).filter(fits).last()
        };
        let found = find(self.end_of_line()).or_else(|| find(self.game.last_node()));
        self.go_to(found.with_context(|| format!("there is no move {text}"))?.0);
        Ok(())
    }

    pub fn end_of_line(&self) -> NodeId {
        std::iter::successors(Some(self.node), |&node| self.game.next(node))
            .last()
            .unwrap_or(self.node)
    }
}

impl screen::App for App {
    fn tick(&mut self) -> io::Result<()> {
        self.reply_if_due(false);
        if let Err(why) = self.hear_reviewer() {
            self.message = Some(why.to_string());
        }
        if self.attempt.is_some() || self.editor.is_some() || self.review.is_some() {
            self.analyst.stop();
        } else if let Some(warning) = self.analyst.run(&self.position)? {
            self.message = Some(warning.to_string());
        }
        Ok(())
    }

    fn handle(&mut self, input: Input) {
        if let Err(why) = self.take(input) {
            self.message = Some(why.to_string());
        }
    }

    fn draw(&self, canvas: &mut Canvas, screen: Rect) -> Option<()> {
        view::draw(canvas, self, screen)
    }

    fn theme(&self) -> &'static Theme {
        self.settings.theme
    }

    fn is_busy(&self) -> bool {
        self.analyst.is_starting()
    }

    fn is_done(&self) -> bool {
        self.is_leaving
    }
}
