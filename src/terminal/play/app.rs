//! The state behind the screen, and how time and the engine move it on.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::game::TimedGame;
use super::settings::{Seat, Settings};
use super::thought::{Aim, Engines, Thought};
use super::{store, view};
use crate::Error;
use crate::engine::Forecast;
use crate::files::Encoding;
use crate::position::{Family, Move};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::theme::Theme;
use crate::terminal::screen::{self, Board, Footprint, Input, Scene};
use crate::types::{Evaluation, Side};

/// The engine holds a quick move back this long, so that the one before it can be seen.
const PACE: Duration = Duration::from_millis(450);

pub struct App {
    pub settings: Settings,
    pub game: TimedGame,
    pub board: Board,
    pub dialog: Option<Dialog>,
    pub typed: String,
    /// Throws typed before the engine had chosen its own.
    pub early_throws: VecDeque<char>,
    pub message: Option<String>,
    pub shows_score: bool,
    /// The engine waits, though it may be its turn.
    pub is_paused: bool,
    pub is_leaving: bool,
    /// The screen is to go to `study` for a while.
    pub wants_study: bool,
    pub thought: Option<Thought>,
    /// The first player's score, and the depth at which the engine found it.
    pub outlook: Option<(Evaluation, u32)>,
    /// Where the game in progress was last kept.
    pub kept_at: Option<PathBuf>,
    /// Of the files that the person opens.
    pub encoding: Option<Encoding>,
    /// The file that this game was saved to, which may be replaced without asking.
    pub saved_at: Option<PathBuf>,
    engines: Engines,
    last_tick: Instant,
}

impl App {
    pub fn new(game: TimedGame, settings: Settings) -> io::Result<Self> {
        let mut app = Self {
            board: Board::new(Scene::of(game.position(), game.record().naming(), false)),
            settings,
            game,
            dialog: None,
            typed: String::new(),
            early_throws: VecDeque::new(),
            message: None,
            shows_score: true,
            is_paused: false,
            is_leaving: false,
            wants_study: false,
            thought: None,
            outlook: None,
            kept_at: None,
            encoding: None,
            saved_at: None,
            engines: Engines::start()?,
            last_tick: Instant::now(),
        };
        app.begin();
        Ok(app)
    }

    pub fn replace_game(&mut self, game: TimedGame, settings: Settings) {
        (self.game, self.settings) = (game, settings);
        (self.board.cursor, self.outlook, self.saved_at, self.is_paused) =
            (None, None, None, false);
        self.early_throws.clear();
        self.begin();
    }

    /// Seats the players, with a lone person at the bottom.
    pub fn begin(&mut self) {
        let game = self.settings.game;
        if game.is_simultaneous() && self.settings.seats == [Seat::Person, Seat::Engine] {
            // Moving first is how the engine commits to its throw.
            self.settings.seats.reverse();
        }
        self.position_changed();
        self.board
            .seat(Side::BOTH[usize::from(self.settings.seats == [Seat::Engine, Seat::Person])]);
    }

    pub fn seat(&self) -> Seat {
        self.settings.seats[self.game.mover().index()]
    }

    pub fn name(&self, side: Side) -> String {
        store::player_name(&self.game, &self.settings, side)
    }

    /// Whether a person may move now. While the engine is paused, one may move for it.
    pub fn awaits_person(&self) -> bool {
        (self.seat() == Seat::Person || self.is_paused) && self.game.ending().is_none()
    }

    pub fn position_changed(&mut self) {
        let (position, naming) = (self.game.position(), self.game.record().naming());
        self.board.show(Scene::of(position, naming, self.game.ending().is_some()));
        (self.message, self.thought) = (None, None);
        if self.awaits_person() && !self.settings.game.is_simultaneous() && self.shows_score {
            self.think(Aim::Score);
        }
    }

    /// The time away is on nobody's clock.
    pub fn come_back(&mut self, message: Option<String>) {
        self.position_changed();
        (self.last_tick, self.message) = (Instant::now(), message);
    }

    pub fn think(&mut self, aim: Aim) {
        self.thought = Some(self.engines.think(aim, &self.game, &self.settings));
    }

    pub fn play(&mut self, mv: Move, forecast: Option<Forecast>) -> Result<(), Error> {
        let was_own_turn = self.seat() == Seat::Person;
        self.game.play(mv, forecast)?;
        self.is_paused &= !was_own_turn;
        self.position_changed();
        // The engine's first throw alone is no game, and must not replace an unfinished one.
        if !self.settings.game.is_simultaneous() || self.game.mover() == Side::First {
            self.keep();
        }
        Ok(())
    }

    pub fn keep(&mut self) {
        match store::keep(&self.game, &self.settings) {
            Ok(path) => self.kept_at = Some(path),
            Err(error) => self.message = Some(error.to_string()),
        }
    }

    /// Runs the clock and the engine.
    fn run_on(&mut self) -> io::Result<()> {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if self.game.ending().is_some() {
            return Ok(());
        }
        if self.is_clock_running() {
            self.game.running += elapsed;
            if self.game.has_flag_fallen() {
                self.position_changed();
                self.keep();
                return Ok(());
            }
        }
        self.hear_engine()?;
        if self.thought.is_none()
            && self.dialog.is_none()
            && !self.awaits_person()
            && self.game.ending().is_none()
        {
            self.think(Aim::Move);
        }
        if self.awaits_person()
            && let Some(throw) = self.early_throws.pop_front()
        {
            self.enter(&throw.to_string());
        }
        Ok(())
    }

    fn is_clock_running(&self) -> bool {
        match &self.thought {
            Some(thought) if thought.aim == Aim::Move => !thought.search.is_done,
            _ => {
                let is_under_way = !self.game.line().is_empty() && !self.is_paused;
                let is_at_end = self.game.played().len() == self.game.line().len();
                is_under_way && is_at_end && self.dialog.is_none()
            }
        }
    }

    fn hear_engine(&mut self) -> io::Result<()> {
        let Some(thought) = &mut self.thought else { return Ok(()) };
        thought.search.listen()?;
        if let Some(line) = thought.search.lines.first()
            && let Some(own) = line.evaluation
        {
            let is_first = self.game.mover() == Side::First;
            self.outlook = Some((if is_first { own } else { -own }, line.depth));
        }
        let pace = match self.settings.game.family() {
            Family::Rps(_) if self.settings.has_person() => Duration::ZERO,
            Family::Rps(_) => PACE / 8,
            _ => PACE.min(self.settings.move_time),
        };
        let may_move = self.dialog.is_none() && thought.started.elapsed() >= pace;
        let is_due = |thought: &mut Thought| {
            thought.search.is_done && (thought.aim != Aim::Move || may_move)
        };
        let Some(Thought { aim, mut search, .. }) = self.thought.take_if(is_due) else {
            return Ok(());
        };
        let line = search.lines.first();
        match (aim, search.best) {
            (Aim::Move, Some(best)) => {
                self.play(best, line.and_then(|line| line.forecast)).map_err(io::Error::other)?;
            }
            (Aim::Move, None) => self.is_paused = true,
            (Aim::Hint, Some(best)) => {
                self.board.hint = Footprint::of(best).clicks;
                self.message = Some(format!("Hint: {}", self.board.scene.naming.move_text(best)));
            }
            (Aim::Draw, _) => {
                self.answer_offer(
                    line.and_then(|line| line.evaluation).map_or(0, Evaluation::score),
                );
            }
            _ => {}
        }
        self.message = search.warning.take().map(|error| error.to_string()).or(self.message.take());
        Ok(())
    }
}

impl screen::App for App {
    fn tick(&mut self) -> io::Result<()> {
        self.run_on()
    }

    fn handle(&mut self, input: Input) {
        self.take(input);
    }

    fn draw(&self, canvas: &mut Canvas, screen: Rect) -> Option<()> {
        view::draw(canvas, self, screen)
    }

    fn theme(&self) -> &'static Theme {
        self.settings.theme
    }

    fn is_busy(&self) -> bool {
        self.thought.is_some() || (!self.early_throws.is_empty() && self.awaits_person())
    }

    fn is_done(&self) -> bool {
        self.is_leaving || self.wants_study
    }
}
