//! The state behind the screen, and how time and the engine move it on.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::record::{self, Place};
use super::search::{Engines, Purpose, Search};
use super::settings::{Seat, Settings};
use super::{archive, view};
use crate::terminal::game_file::GameFile;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::theme::Theme;
use crate::terminal::screen::{self, BoardView, Input, TextField, engine};
use crate::{Encoding, Evaluation, Forecast, LiveGame, Move, MoveSquares, Naming, NodeId, Side};

/// The engine holds a quick move back this long, so that the one before it can be seen.
const MOVE_DELAY: Duration = Duration::from_millis(450);

pub struct App {
    pub settings: Settings,
    pub game: LiveGame,
    pub view: BoardView,
    pub dialog: Option<Dialog>,
    pub typed: TextField,
    /// Throws typed before the engine had chosen its own.
    pub early_throws: VecDeque<char>,
    /// What the engine expected as it made each of its throws.
    pub forecasts: HashMap<NodeId, Forecast>,
    pub message: Option<String>,
    pub shows_score: bool,
    /// The engine waits, though it may be its turn.
    pub is_paused: bool,
    pub is_leaving: bool,
    /// The screen is to go to `study` for a while.
    pub wants_study: bool,
    pub search: Option<Search>,
    /// The first player's evaluation, and the depth at which the engine found it.
    pub evaluation: Option<(Evaluation, u32)>,
    /// The game's file in the data folder.
    pub archived: Option<GameFile>,
    /// Why the game as it stands is in no file.
    pub not_kept: Option<String>,
    /// The file that the person has saved this game to, which is replaced without asking.
    pub saved: Option<GameFile>,
    /// Of the files that the person opens.
    pub encoding: Option<Encoding>,
    engines: Engines,
    last_tick: Instant,
}

impl App {
    pub fn new(game: LiveGame, settings: Settings, encoding: Option<Encoding>) -> Result<Self> {
        let mut app = Self {
            settings,
            game,
            view: BoardView::default(),
            dialog: None,
            typed: TextField::default(),
            early_throws: VecDeque::new(),
            forecasts: HashMap::new(),
            message: None,
            shows_score: true,
            is_paused: false,
            is_leaving: false,
            wants_study: false,
            search: None,
            evaluation: None,
            archived: None,
            not_kept: None,
            saved: None,
            encoding,
            engines: Engines::start()?,
            last_tick: Instant::now(),
        };
        app.seat_players();
        Ok(app)
    }

    pub fn replace_game(&mut self, game: LiveGame, settings: Settings) {
        (self.game, self.settings) = (game, settings);
        (self.archived, self.not_kept, self.saved) = (None, None, None);
        (self.view.cursor, self.evaluation, self.is_paused) = (None, None, false);
        self.early_throws.clear();
        self.forecasts.clear();
        self.seat_players();
    }

    /// A lone person sits at the bottom.
    pub fn seat_players(&mut self) {
        let game = self.settings.game;
        if game.is_simultaneous() && self.settings.seats == [Seat::Person, Seat::Engine] {
            // Moving first is how the engine commits to its throw.
            self.settings.seats.reverse();
        }
        self.position_changed();
        let is_second = self.settings.seats == [Seat::Engine, Seat::Person];
        self.view.seat(game, if is_second { Side::Second } else { Side::First });
    }

    pub fn naming(&self) -> Naming {
        self.game.board().naming()
    }

    pub fn mover(&self) -> Side {
        self.game.board().position().side_to_move()
    }

    pub fn seat(&self) -> Seat {
        self.settings.seats[self.mover().index()]
    }

    pub fn name(&self, side: Side) -> String {
        record::player_name(&self.game, &self.settings, side)
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Whether a person may move now. While the engine is paused, one may move for it.
    pub fn awaits_person(&self) -> bool {
        (self.seat() == Seat::Person || self.is_paused) && !self.is_over()
    }

    pub fn position_changed(&mut self) {
        self.game.cancel_pick();
        (self.message, self.search) = (None, None);
        if self.awaits_person() && !self.settings.game.is_simultaneous() && self.shows_score {
            self.start_search(Purpose::Evaluation);
        }
    }

    /// The time away is on nobody's clock.
    pub fn come_back(&mut self, message: Option<String>) {
        self.position_changed();
        (self.last_tick, self.message) = (Instant::now(), message);
    }

    pub fn start_search(&mut self, purpose: Purpose) {
        self.search = Some(self.engines.search(purpose, &self.game, &self.settings));
    }

    pub fn play(&mut self, mv: Move) -> Result<()> {
        let was_own_turn = self.seat() == Seat::Person;
        self.game.play(mv)?;
        self.is_paused &= !was_own_turn;
        // A throw that has not been answered is secret, and leaves nothing new to keep.
        if self.settings.game.is_simultaneous() && self.mover() == Side::Second {
            self.position_changed();
        } else {
            self.game_changed();
        }
        Ok(())
    }

    pub fn game_changed(&mut self) {
        self.position_changed();
        let record = record::to_pdn(&self.game, &self.settings, Place::Archive);
        self.not_kept = archive::keep(&record, &mut self.archived).err().map(|it| it.to_string());
        self.message = self.not_kept.as_ref().map(|why| format!("Not kept, so save it: {why}"));
    }

    fn is_clock_running(&self) -> bool {
        match &self.search {
            Some(search) if search.purpose == Purpose::Move => !search.job.is_done(),
            _ => {
                let is_waiting = self.is_paused || self.dialog.is_some();
                !is_waiting && self.game.is_at_end() && self.game.has_started()
            }
        }
    }

    fn poll_engine(&mut self) -> Result<()> {
        let (mover, delay) = (self.mover(), self.move_delay());
        let Some(search) = &mut self.search else { return Ok(()) };
        search.warning = engine::poll(&mut search.job).or(search.warning.take());
        let line = search.job.lines().first();
        let (own, forecast) = (line.and_then(|it| it.evaluation), line.and_then(|it| it.forecast));
        if let Some((own, line)) = own.zip(line) {
            self.evaluation = Some((if mover == Side::First { own } else { -own }, line.depth));
        }
        let may_move = self.dialog.is_none() && search.started.elapsed() >= delay;
        let is_due =
            |it: &mut Search| it.job.is_done() && (it.purpose != Purpose::Move || may_move);
        let Some(Search { purpose, job, warning, .. }) = self.search.take_if(is_due) else {
            return Ok(());
        };
        match (purpose, job.wait()?.map(|best| best.mv)) {
            (Purpose::Move, Some(best)) => {
                self.play(best)?;
                self.forecasts.extend(forecast.map(|it| (self.game.board().node(), it)));
            }
            (Purpose::Move, None) => self.is_paused = true,
            (Purpose::Hint, Some(best)) => {
                self.game.set_hint(MoveSquares::of(best).clicks);
                self.message = Some(format!("Hint: {}", self.naming().move_text(best)));
            }
            (Purpose::Draw, _) => self.answer_draw_offer(own.unwrap_or(Evaluation::Score(0)))?,
            _ => {}
        }
        self.message = warning.map(|error| error.to_string()).or(self.message.take());
        Ok(())
    }

    fn move_delay(&self) -> Duration {
        match (self.settings.game.is_simultaneous(), self.settings.has_person()) {
            (true, true) => Duration::ZERO,
            (true, false) => MOVE_DELAY / 8,
            (false, _) => MOVE_DELAY.min(self.settings.move_time),
        }
    }
}

impl screen::App for App {
    fn tick(&mut self) -> Result<()> {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if self.is_over() {
            return Ok(());
        }
        if self.is_clock_running() {
            self.game.tick(elapsed);
            if self.is_over() {
                self.game_changed();
                return Ok(());
            }
        }
        self.poll_engine()?;
        if self.awaits_person() {
            if let Some(throw) = self.early_throws.pop_front() {
                self.enter(&throw.to_string())?;
            }
        } else if self.search.is_none() && self.dialog.is_none() && !self.is_over() {
            self.start_search(Purpose::Move);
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
        self.search.is_some() || (!self.early_throws.is_empty() && self.awaits_person())
    }

    fn is_done(&self) -> bool {
        self.is_leaving || self.wants_study
    }
}
