//! `damier play`: a full-screen board for every game.
//!
//! `app` holds the state around a [`LiveGame`], `input` and the engine's `search` change it, and
//! `view` draws it. After each move the game's `record` goes to the `archive`.

mod app;
pub(super) mod archive;
mod command;
mod concede;
mod dialog;
mod form;
mod input;
mod record;
mod saving;
mod search;
mod settings;
mod view;

use std::path::PathBuf;

use anyhow::Result;
use app::App;
use dialog::Dialog;
pub use settings::{Seat, Settings};

use super::screen::Screen;
use super::study;
use crate::{Board, Encoding, LiveGame, Position, ReadOptions, Side};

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

/// Plays until the person leaves.
pub fn run(settings: Settings, first: FirstScreen, encoding: Option<Encoding>) -> Result<()> {
    let game = match &first {
        FirstScreen::New(Some(fen)) => {
            record::dated(LiveGame::new(&Position::from_fen(settings.game, fen)?, settings.clock))
        }
        _ => record::new_game(&settings),
    };
    let mut app = App::new(game, settings, encoding)?;
    match first {
        FirstScreen::New(_) => app.dialog = Dialog::match_length(&app.settings),
        FirstScreen::Load(path) => app.load(&path)?,
        FirstScreen::Offer { any_game } => {
            let kind = Some(app.settings.game).filter(|_| !any_game);
            let offer = saving::offer_unfinished(archive::unfinished(kind));
            app.dialog = offer.or(Dialog::match_length(&app.settings));
        }
    }
    run_on(&mut Screen::open()?, app)
}

/// Plays on from a study's board. The person has the side to move.
pub(super) fn visit(screen: &mut Screen, board: &Board, study: &study::Settings) -> Result<()> {
    let mut settings = Settings { game: board.naming().game, ..Settings::default() };
    settings.theme = study.theme;
    settings.options = study.options.clone();
    (settings.options.multi_pv, settings.options.own_book) = (1, true);
    if board.position().side_to_move() == Side::Second {
        settings.seats.reverse();
    }
    let game = record::dated(LiveGame::from_board(board, None));
    let mut app = App::new(game, settings, study.reading.encoding)?;
    let quit = super::screen::commands::key_label(board.naming(), 'q');
    app.message = Some(format!("Your move, against Damier. Press {quit} to go back to the study."));
    run_on(screen, app)
}

fn run_on(screen: &mut Screen, mut app: App) -> Result<()> {
    let played = play_and_study(screen, &mut app);
    match (&app.not_kept, &app.archived) {
        (Some(why), _) => screen
            .say_at_exit(&format!("The game is not kept: {why}\nHere it is:\n\n{}", app.pdn())),
        (None, Some(file)) => {
            screen.say_at_exit(&format!("The game is kept in {}", file.path.display()))
        }
        (None, None) => {}
    }
    played
}

fn play_and_study(screen: &mut Screen, app: &mut App) -> Result<()> {
    screen.run(app)?;
    while std::mem::take(&mut app.wants_study) {
        let mut settings = study::Settings {
            reading: ReadOptions { game: None, encoding: app.encoding },
            theme: app.settings.theme,
            options: app.settings.at_full_strength(),
        };
        settings.options.multi_pv = study::DEFAULT_LINES;
        app.search = None;
        let mut copy = Board::new(app.pdn());
        copy.go_to(app.game.board().node());
        let studied = study::visit(screen, copy, app.view.is_flipped, settings);
        app.come_back(studied.err().map(|why| why.to_string()));
        screen.run(app)?;
    }
    Ok(())
}
