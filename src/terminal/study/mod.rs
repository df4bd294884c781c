//! `damier study`: an analysis board for the games of a file.
//!
//! `app` holds the state: a [`Collection`], and a [`Board`] with one of its games. `input` turns keys
//! into a `command`, an answer to a `dialog`, a change of the `games`, an attempt at a puzzle
//! (`solving`) or a `diagram`. The `analyst` and the `review` run the engine, and `view` draws it all.
//! Edits wait in a `journal` until `saving` writes them.

mod analyst;
mod app;
mod command;
mod diagram;
mod dialog;
mod games;
mod input;
mod journal;
mod list;
mod openings;
mod review;
mod saving;
mod solving;
mod view;

use std::time::Duration;

use anyhow::Result;
use app::App;
use indicatif::ProgressBar;
pub use saving::Source;

use super::play;
pub use super::screen::theme::Theme;
use super::screen::{Screen, commands};
use crate::{Board, Options, Position, ReadOptions};

/// How many lines the engine shows, unless `MultiPV` is set.
pub const DEFAULT_LINES: usize = 3;

pub struct Settings {
    pub reading: ReadOptions,
    pub theme: &'static Theme,
    pub options: Options,
}

/// What is on the board when the screen opens.
pub enum FirstScreen {
    /// A game with unsaved edits, or else the list of the games, or else the only one.
    Usual,
    /// By its index.
    Record(usize),
    New(Position),
}

/// Studies until the person leaves.
pub fn run(source: &Source, first: FirstScreen, settings: Settings) -> Result<()> {
    let spinner = ProgressBar::new_spinner().with_message("Reading the games");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let app = source.read(settings.reading).and_then(|loaded| {
        Screen::check()?;
        let mut app = App::new(settings)?;
        app.begin(loaded, first).map(|()| app)
    });
    spinner.finish_and_clear();
    let app = app?;
    run_on(&mut Screen::open()?, app)
}

/// Studies a copy of a game from another board.
pub(super) fn visit(
    screen: &mut Screen,
    copy: Board,
    is_flipped: bool,
    settings: Settings,
) -> Result<()> {
    let mut app = App::new(settings)?;
    let (index, quit) =
        (app.games.add_draft(copy.game())?, commands::key_label(copy.naming(), 'q'));
    app.show_game(index, copy);
    app.view.is_flipped = is_flipped;
    app.message = Some(format!("This is a copy of your game. Press {quit} to go back to it."));
    run_on(screen, app)
}

fn run_on(screen: &mut Screen, mut app: App) -> Result<()> {
    let studied = study_and_play(screen, &mut app);
    let unsaved = app.games.unsaved();
    match app.journal.ensure_written(&app.games) {
        Ok(()) if unsaved.is_empty() => {}
        Ok(()) => screen.say_at_exit(
            "Your unsaved edits are kept, and come back when you study these games again.",
        ),
        Err(why) => {
            let edited = unsaved.into_iter().filter(|&index| app.games.change(index).pdn.is_some());
            let text = app.games.export(edited);
            screen
                .say_at_exit(&format!("Your edits are not kept: {why}\nHere they are:\n\n{text}"));
        }
    }
    studied
}

fn study_and_play(screen: &mut Screen, app: &mut App) -> Result<()> {
    screen.run(app)?;
    while std::mem::take(&mut app.wants_to_play) {
        app.analyst.stop();
        app.review = None;
        let played = play::visit(screen, &app.board, &app.settings);
        app.message = played.err().map(|why| why.to_string());
        screen.run(app)?;
    }
    Ok(())
}
