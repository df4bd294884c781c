//! `damier study`: an analysis board for the games of a file.
//!
//! `app` holds the state: a `collection`, one of its games, and a place in that. `input` turns keys
//! into a `command`, an answer to a `dialog`, a change of the game (`editing`), an attempt at a
//! puzzle (`solving`) or a `diagram`. The `analyst` and the `reviewer` run the engine, and `view`
//! draws it all.

mod analyst;
mod app;
mod collection;
mod command;
mod diagram;
mod dialog;
mod editing;
mod input;
mod list;
mod openings;
mod reviewer;
mod solving;
mod view;

use std::path::Path;

use anyhow::Result;
use app::App;
use collection::Collection;
pub use collection::Reading;
use indicatif::ProgressBar;

use super::screen::Screen;
pub use super::screen::theme::Theme;
pub use super::screen::thinker::OptionValues;
use crate::pdn::{GameTree, NodeId};
use crate::position::Position;
use crate::types::Side;

pub struct Settings {
    pub reading: Reading,
    pub theme: &'static Theme,
    pub options: OptionValues,
}

/// What is on the board when the screen opens.
pub enum FirstScreen {
    /// A game with unsaved edits, or else the list of the games, or else the only one.
    Usual,
    /// By its index.
    Record(usize),
    New(Position),
}

/// Studies until the person leaves, and tells how many games have edits that wait for next time.
/// `bar` follows the reading of the file.
pub fn run(
    file: Option<&Path>,
    first: FirstScreen,
    settings: Settings,
    bar: &ProgressBar,
) -> Result<usize> {
    let read = file.map(|path| Collection::read(path, settings.reading, bar)).transpose();
    bar.finish_and_clear();
    let (games, remark) = read?.unwrap_or_default();
    Screen::check()?;
    let mut app = App::new(settings)?;
    app.begin(games, first, remark)?;
    Screen::open()?.run(&mut app)?;
    Ok(app.games.unsaved().len())
}

/// Studies a copy of a game from another board, at one of its nodes and with a side at the bottom.
pub(super) fn visit(
    screen: &mut Screen,
    (game, node): (GameTree, NodeId),
    near: Side,
    settings: Settings,
) -> Result<()> {
    let mut app = App::new(settings)?;
    let index = app.games.add(&game)?;
    app.show_game(index, game);
    app.go_to(node);
    app.board.seat(near);
    app.message = Some("This is a copy of your game. Press q to go back to it.".into());
    Ok(screen.run(&mut app)?)
}
