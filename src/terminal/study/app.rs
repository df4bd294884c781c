//! The state behind the screen.

use std::cell::Cell;
use std::time::Instant;

use anyhow::{Result, anyhow};
use ratatui::layout::Rect;

use super::analyst::{Analyst, Choice};
use super::diagram::DiagramEditor;
use super::dialog::Dialog;
use super::journal::Journal;
use super::list::ListFilter;
use super::openings::{BookLookup, OpeningPane};
use super::review::ReviewJob;
use super::solving::SolvedCount;
use super::{Settings, view};
use crate::terminal::game_file::GameFile;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::theme::Theme;
use crate::terminal::screen::{self, BoardView, Input, TextField};
use crate::{Attempt, Board, Collection, GameTree, GameType, NodeId, Position};

pub struct App {
    pub settings: Settings,
    pub games: Collection,
    /// Where they were read or last saved.
    pub file: Option<GameFile>,
    pub journal: Journal,
    /// The list, the opening pane and the keys that turn pages all follow it.
    pub filter: ListFilter,
    /// The games that were deleted, the latest last.
    pub deleted: Vec<usize>,
    /// Whether a game was deleted after the board's last edit, so that an undo is meant for that.
    pub is_deletion_last: bool,
    /// The open game's index.
    pub index: usize,
    pub board: Board,
    pub view: BoardView,
    /// The board's revision that `games` has.
    stored_revision: u64,
    /// What the panes were last made for.
    shown: (NodeId, Position),
    pub analyst: Analyst,
    /// While it is open, it takes the engine's place.
    pub openings: Option<OpeningPane>,
    book: BookLookup,
    /// The pane's choice that Space plays.
    pub selected: usize,
    /// Rows by which the moves are scrolled from where the current one puts them.
    pub scroll: Cell<isize>,
    /// While there is one, the moves and the engine are hidden.
    pub attempt: Option<Attempt>,
    pub reply_due: Option<Instant>,
    pub solved: SolvedCount,
    pub review: Option<ReviewJob>,
    pub editor: Option<DiagramEditor>,
    pub dialog: Option<Dialog>,
    pub typed: TextField,
    pub message: Option<String>,
    pub leaves_once_saved: bool,
    pub is_leaving: bool,
    /// The screen is to go to `play` for a while.
    pub wants_to_play: bool,
}

impl App {
    /// It has no game of its collection yet.
    pub fn new(settings: Settings) -> Result<Self> {
        let board = Board::new(GameTree::new(&Position::new(GameType::default())));
        let games = Collection::default();
        Ok(Self {
            analyst: Analyst::start(settings.options.clone())?,
            book: BookLookup::new(&settings.options)?,
            settings,
            file: None,
            journal: Journal::new(None, &games),
            games,
            filter: ListFilter::default(),
            deleted: Vec::new(),
            is_deletion_last: false,
            index: 0,
            view: BoardView::default(),
            stored_revision: board.revision(),
            shown: (board.node(), board.position().clone()),
            board,
            openings: None,
            selected: 0,
            scroll: Cell::new(0),
            attempt: None,
            reply_due: None,
            solved: SolvedCount::default(),
            review: None,
            editor: None,
            dialog: None,
            typed: TextField::default(),
            message: None,
            leaves_once_saved: false,
            is_leaving: false,
            wants_to_play: false,
        })
    }

    pub fn game(&self) -> &GameTree {
        self.board.game()
    }

    pub fn show_game(&mut self, index: usize, board: Board) {
        (self.index, self.stored_revision, self.board) = (index, board.revision(), board);
        (self.attempt, self.review, self.view.cursor) = (None, None, None);
        self.view.seat(self.game().game_type(), self.board.naming().white());
        self.scroll.set(0);
    }

    pub fn show_openings(&mut self, is_open: bool) {
        self.openings = is_open.then(|| {
            let position = self.board.position();
            self.book.pane(position, self.games.openings(position, &self.filter.parsed))
        });
    }

    /// What the pane offers to play.
    pub fn choices(&self) -> Vec<Choice> {
        match &self.openings {
            _ if self.attempt.is_some() => Vec::new(),
            Some(pane) => pane.choices.clone(),
            None => self.analyst.choices(&self.board),
        }
    }

    /// Puts the changes of these records in the journal. They stand even if that fails.
    pub fn note_changes(&mut self, indices: &[usize]) -> Result<()> {
        self.show_openings(self.openings.is_some());
        let written = self.journal.write(&self.games, indices);
        written.map_err(|why| anyhow!("Not kept, so save soon: {why}"))
    }

    /// Makes the panes, the collection and the journal follow the board. It runs before the screen is
    /// drawn, so every edit is on disk before it is shown.
    fn follow_board(&mut self) -> Result<()> {
        let (node, position) = (self.board.node(), self.board.position());
        if node != self.shown.0 {
            self.shown.0 = node;
            self.scroll.set(0);
        }
        if *position != self.shown.1 {
            (self.shown.1, self.selected) = (position.clone(), 0);
            self.analyst.stop();
            self.show_openings(self.openings.is_some());
        }
        if self.board.revision() != self.stored_revision {
            (self.stored_revision, self.is_deletion_last) = (self.board.revision(), false);
            self.games.replace(self.index, self.board.game())?;
            self.note_changes(&[self.index])?;
        }
        Ok(())
    }

    fn finish_step(&mut self, step: Result<()>) {
        if let Err(why) = self.follow_board().and(step) {
            self.message = Some(why.to_string());
        }
    }
}

impl screen::App for App {
    fn tick(&mut self) -> Result<()> {
        self.reply_if_due(false);
        let reviewed = self.poll_review();
        self.finish_step(reviewed);
        if self.attempt.is_some() || self.editor.is_some() || self.review.is_some() {
            self.analyst.stop();
        } else if let Some(warning) = self.analyst.run(self.board.position()) {
            self.message = Some(warning.to_string());
        }
        Ok(())
    }

    fn handle(&mut self, input: Input) {
        let taken = self.take(input);
        self.finish_step(taken);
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
        self.is_leaving || self.wants_to_play
    }
}
