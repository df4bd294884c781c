//! `damier play`: a full-screen board for every game.
//!
//! `app` holds the state, `input` and the engine's `thinker` change it, and `view` draws it.

mod app;
mod command;
mod dialog;
mod game;
mod input;
mod moving;
mod scene;
mod screen;
mod settings;
mod store;
mod thinker;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use ratatui::crossterm::event;

use app::App;
use dialog::Dialog;
use game::TimedGame;
use screen::Screen;
pub use settings::{Seat, Settings};

use crate::error::Failure;
use crate::files::Encoding;
use crate::rules::Position;

/// How often the screen looks at the engine while it thinks, and at the clocks otherwise.
const BUSY_FRAME: Duration = Duration::from_millis(25);
const IDLE_FRAME: Duration = Duration::from_millis(100);

/// What is on the board when the screen opens.
pub enum FirstScreen {
    /// The usual start, or this position.
    New(Option<String>),
    Load(PathBuf),
    /// A new game, after the offer of an unfinished one: of the same kind, or of any.
    Offer {
        any_game: bool,
    },
}

/// Plays until the person leaves, and tells where the last game was kept.
pub fn run(
    settings: Settings,
    opening: FirstScreen,
    encoding: Option<Encoding>,
) -> Result<Option<PathBuf>, Failure> {
    let fen = if let FirstScreen::New(fen) = &opening { fen.as_deref() } else { None };
    let mut app = App::new(
        TimedGame::new(Position::starting_at(settings.game, fen)?, settings.clock),
        settings,
    )?;
    app.encoding = encoding;
    match opening {
        FirstScreen::New(_) => {}
        FirstScreen::Load(path) => app.load(&path)?,
        FirstScreen::Offer { any_game } => {
            let kind = Some(app.settings.game).filter(|_| !any_game);
            app.dialog = store::unfinished(kind).map(Dialog::resume);
        }
    }
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(
            "the board needs a terminal; for a pipe, run damier without a subcommand".into()
        );
    }
    let mut screen = Screen::open()?;
    while !app.is_leaving && !screen.is_told_to_close() {
        app.tick()?;
        let hotspots = screen.draw(&app)?;
        let is_busy =
            app.thought.is_some() || (!app.early_throws.is_empty() && app.awaits_person());
        let mut patience = if is_busy { BUSY_FRAME } else { IDLE_FRAME };
        while !app.is_leaving && event::poll(std::mem::take(&mut patience))? {
            let event = event::read()?;
            app.tick()?;
            app.handle(&event, &hotspots);
        }
    }
    Ok(app.kept_at)
}
