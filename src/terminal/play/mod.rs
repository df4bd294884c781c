//! `damier play`: a full-screen board for every game.
//!
//! `app` holds the state, `input` and the engine's `thought` change it, and `view` draws it.

mod app;
mod command;
mod concede;
mod dialog;
mod game;
mod input;
mod settings;
mod store;
mod thought;
mod view;

use std::path::PathBuf;

use anyhow::Result;
use app::App;
use dialog::Dialog;
use game::TimedGame;
pub use settings::{Seat, Settings};

use super::screen::Screen;
use super::study;
use crate::files::Encoding;
use crate::position::Position;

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
) -> Result<Option<PathBuf>> {
    let fen = if let FirstScreen::New(fen) = &opening { fen.as_deref() } else { None };
    let mut app = App::new(
        TimedGame::new(Position::starting_at(settings.game, fen)?, settings.clock),
        settings,
    )?;
    app.encoding = encoding;
    match opening {
        FirstScreen::New(_) => app.dialog = Dialog::match_length(&app.settings),
        FirstScreen::Load(path) => app.load(&path)?,
        FirstScreen::Offer { any_game } => {
            let kind = Some(app.settings.game).filter(|_| !any_game);
            app.dialog =
                store::unfinished(kind).map(Dialog::resume).or(Dialog::match_length(&app.settings));
        }
    }
    let mut screen = Screen::open()?;
    screen.run(&mut app)?;
    while std::mem::take(&mut app.wants_study) {
        let game = store::to_pdn(&app.game, &app.settings, store::Purpose::Sharing);
        let settings = study::Settings {
            reading: study::Reading { game: None, encoding },
            theme: app.settings.theme,
            options: app.settings.at_full_strength(),
        };
        app.thought = None;
        let studied =
            study::visit(&mut screen, (game, app.game.node()), app.board.near_side(), settings);
        app.come_back(studied.err().map(|why| why.to_string()));
        screen.run(&mut app)?;
    }
    Ok(app.kept_at)
}
