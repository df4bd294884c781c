//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{execute, style};

use super::app::App;
use super::input::Hotspots;
use super::view;
use crate::interrupt::{self, Catch};

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static WAS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub struct Screen(Terminal<CrosstermBackend<Stdout>>);

impl Screen {
    pub fn open() -> io::Result<Self> {
        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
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
        Ok(screen)
    }

    pub fn is_told_to_close(&self) -> bool {
        WAS_SIGNALLED.load(Relaxed)
    }

    pub fn draw(&mut self, app: &App) -> io::Result<Hotspots> {
        let mut hotspots = Hotspots::new();
        if IS_OPEN.load(Relaxed) {
            self.0.draw(|frame| hotspots = view::draw(app, frame.buffer_mut()))?;
        }
        Ok(hotspots)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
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
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
