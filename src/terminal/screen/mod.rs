//! What `play` and `study` share: the terminal, a board to move on, dialogs, and the engine.
//!
//! A [`Screen`] takes over the terminal, and gives it back however the program ends. It runs an
//! [`App`], which draws on a `canvas` and is told of each `input`.

mod board;
pub mod canvas;
pub mod commands;
mod dialogs;
pub mod engine;
mod field;
mod input;
mod piece;
mod scene;
pub mod squares;
pub mod theme;

use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{execute, style};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

pub use board::BoardView;
use canvas::{BOLD, Canvas, PLAIN};
pub use dialogs::{Menu, SaveMode, TextBox, frame, navigate, step, tail, visible_rows};
pub use field::TextField;
use input::Hotspots;
pub use input::{Input, SAVE, Target, UNDO};
pub use scene::Scene;
use theme::Theme;

use crate::os::interrupt::{self, Catch};

const SMALLEST: Size = Size::new(56, 16);
/// How often the screen looks at the engine while it waits for it, and at the clocks otherwise.
const BUSY_FRAME: Duration = Duration::from_millis(25);
const IDLE_FRAME: Duration = Duration::from_millis(100);

pub trait App {
    /// Lets time and the engine move it on.
    fn tick(&mut self) -> Result<()>;
    fn handle(&mut self, input: Input);
    /// Gives `None` if it does not fit.
    fn draw(&self, canvas: &mut Canvas, screen: Rect) -> Option<()>;
    fn theme(&self) -> &'static Theme;
    fn is_busy(&self) -> bool;
    fn is_done(&self) -> bool;
}

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static WAS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    was_interrupted: bool,
    /// What is printed once the terminal has been given back.
    last_words: String,
}

impl Screen {
    pub fn check() -> io::Result<()> {
        let advice = "the board needs a terminal; for a pipe, run damier without a subcommand";
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        if has_terminal { Ok(()) } else { Err(io::Error::other(advice)) }
    }

    pub fn open() -> io::Result<Self> {
        Self::check()?;
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let screen = Self { terminal, was_interrupted: false, last_words: String::new() };
        // A panic's message would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        interrupt::on(Catch::AnyEnding, close_on_signal);
        // NO_COLOR chooses the first theme; a person who then picks another means it.
        style::force_color_output(true);
        IS_OPEN.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // A console without it hands over a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Runs until the app is done, or until Ctrl-C or a signal ends this run and all later ones.
    pub fn run(&mut self, app: &mut dyn App) -> Result<()> {
        while self.goes_on(app) {
            app.tick()?;
            let mut hotspots = Hotspots::new();
            if IS_OPEN.load(Relaxed) {
                self.terminal.draw(|frame| hotspots = draw(app, frame.buffer_mut()))?;
            }
            let mut timeout = if app.is_busy() { BUSY_FRAME } else { IDLE_FRAME };
            while self.goes_on(app) && event::poll(std::mem::take(&mut timeout))? {
                let event = event::read()?;
                app.tick()?;
                self.was_interrupted |= input::is_interrupt(&event);
                Input::of(event, &hotspots).into_iter().for_each(|input| app.handle(input));
            }
        }
        Ok(())
    }

    /// Leaves some lines on the terminal, for when the screen has closed.
    pub fn say_at_exit(&mut self, text: &str) {
        let is_escape = |letter: char| letter.is_control() && letter != '\n';
        self.last_words.extend([text.trim_end().replace(is_escape, " ").as_str(), "\n"]);
    }

    fn goes_on(&self, app: &dyn App) -> bool {
        !app.is_done() && !self.was_interrupted && !WAS_SIGNALLED.load(Relaxed)
    }
}

fn draw(app: &dyn App, buffer: &mut Buffer) -> Hotspots {
    let screen = buffer.area;
    let mut canvas = Canvas { buffer, hotspots: Hotspots::new() };
    let is_large = screen.width >= SMALLEST.width && screen.height >= SMALLEST.height;
    if !is_large || app.draw(&mut canvas, screen).is_none() {
        canvas.text(0, 0, "The window is too small.", BOLD);
        canvas.text(0, 1, "Enlarge it, or press Ctrl-C to leave.", PLAIN);
    }
    if app.theme().is_plain() {
        for cell in &mut canvas.buffer.content {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
    canvas.hotspots
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
        // The terminal may have hung up.
        let _ = io::stdout().write_all(self.last_words.as_bytes());
    }
}

fn close_on_signal() {
    WAS_SIGNALLED.store(true, Relaxed);
    // Once its terminal has hung up, a wait for keys may never return. Every move is on disk.
    std::thread::sleep(Duration::from_secs(2));
    restore();
    std::process::exit(1);
}

fn restore() {
    if IS_OPEN.swap(false, Relaxed) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
