//! Draws the whole screen from the state, and tells which parts of it can be clicked.

mod panel;
mod popup;
mod throws;

use ratatui::layout::{Rect, Size};

use super::app::App;
use super::command::{COMMANDS, Command};
use super::dialog::Dialog;
use super::record::YOU;
use super::settings::Seat;
use crate::terminal::screen::canvas::{Canvas, INVERSE, PLAIN};
use crate::terminal::screen::commands::{self, Binding, key_label};
use crate::terminal::screen::{Scene, squares};
use crate::{Evaluation, Outcome, Side};

const PANEL_WIDTHS: (u16, u16) = (20, 28);
/// The evaluation bar and the gaps around it.
const BAR_WIDTH: u16 = 4;

pub fn draw(canvas: &mut Canvas, app: &App, screen: Rect) -> Option<()> {
    let room = Rect { height: screen.height - 2, ..screen };
    let (stage, aside) = if app.settings.game.is_simultaneous() {
        let stage = centred(room, Size::new(room.width.min(78), 22));
        (stage.height >= 20).then(|| throws::draw(canvas, app, stage))?;
        (stage, stage)
    } else {
        draw_board_and_panel(canvas, app, room)?
    };
    let x = stage.x.min(screen.width.saturating_sub(80) / 2);
    let line = |y| Rect::new(x, y, screen.width - x, 1);
    draw_status(canvas, app, line(stage.bottom()));
    draw_keys(canvas, app, line(stage.bottom() + 1));
    if let Some(dialog) = &app.dialog {
        popup::draw(canvas, app, dialog, Rect { y: stage.y, height: stage.height, ..room }, aside);
    }
    Some(())
}

fn centred(room: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(room.width), size.height.min(room.height));
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}

/// Returns the area of the whole, and that of the panel.
fn draw_board_and_panel(canvas: &mut Canvas, app: &App, room: Rect) -> Option<(Rect, Rect)> {
    let beside = BAR_WIDTH + PANEL_WIDTHS.0;
    let square =
        squares::square_size(app.settings.game, Size::new(room.width - beside, room.height))?;
    let size = Size::new(
        square.width * u16::from(app.settings.game.files()),
        square.height * u16::from(app.settings.game.ranks()),
    );
    let with_names = size.width + 2 * squares::MARGIN;
    let stage = centred(
        room,
        Size::new(with_names + BAR_WIDTH + PANEL_WIDTHS.1, (size.height + 2).max(22)),
    );
    let area = centred(Rect { width: with_names, ..stage }, size);
    let (theme, previewed) =
        (app.settings.theme, app.dialog.as_ref().and_then(Dialog::previewed_move));
    let scene = Scene::of(app.game.board(), previewed, app.awaits_person());
    squares::draw(canvas, &scene, &app.view, theme, area, square);
    if app.shows_score {
        let evaluation = match app.game.outcome() {
            Some(outcome) => squares::final_evaluation(outcome.result),
            None => app.evaluation.map_or(Evaluation::Score(0), |(evaluation, _)| evaluation),
        };
        let bar = Rect { x: stage.x + with_names + 1, width: 1, ..area };
        let near = app.view.near_side(scene.game);
        squares::draw_evaluation_bar(canvas, scene.naming, near, theme, evaluation, bar);
    }
    let left = stage.x + with_names + BAR_WIDTH - 1;
    let aside = Rect { x: left, width: stage.right() - left - 1, ..stage };
    panel::draw(canvas, app, aside);
    Some((stage, aside))
}

fn draw_status(canvas: &mut Canvas, app: &App, line: Rect) {
    if !app.typed.is_empty() {
        canvas.field(line, "Move: ", &app.typed);
    } else if let Some(message) = &app.message {
        canvas.message(line, message);
    } else if let Some(Outcome { result, reason }) = app.game.outcome() {
        let result = match result.winner() {
            None => "Drawn".into(),
            Some(side) if app.name(side) == YOU => "You win".into(),
            Some(side) => format!("{} wins", subject(app, side)),
        };
        let x =
            canvas.text(line.x, line.y, &format!(" {result}{} ", reason.words()), INVERSE.bold());
        let [new, study] = ['n', 'a'].map(|key| key_label(app.naming(), key));
        let study =
            Command::Study.applies_to(app.settings.game).then(|| format!(", or {study} to study"));
        canvas.text(
            x,
            line.y,
            &format!(" Press {new} to play again{}.", study.unwrap_or_default()),
            PLAIN,
        );
    } else if app.dialog.is_none() {
        canvas.text(line.x, line.y, &prompt(app), PLAIN);
    }
}

/// Two players of a kind are told apart by their colours.
fn subject(app: &App, side: Side) -> String {
    let [first, second] = app.settings.seats;
    if first == second { app.naming().side_name(side).into() } else { app.name(side) }
}

/// What the person can do now.
fn prompt(app: &App) -> String {
    let (picker, mover) = (app.game.board().picker(), subject(app, app.mover()));
    let mut turn = if mover == YOU { "Your move".into() } else { format!("{mover} to move") };
    let is_ballot = app.settings.draws_ballot && app.game.ply() > 0 && !app.game.has_started();
    if is_ballot {
        let moves = Vec::from_iter(app.game.board().position().history());
        turn = format!("The ballot is {}. {turn}", app.naming().numbered(0, &moves).join(" "));
    }
    let usual = || match picker.moves().get(picker.moves().len() / 2) {
        Some(example) if app.game.ply() < 2 => {
            let example = app.naming().move_text(example.mv);
            format!("{turn}: click, use the arrow keys, or type it, as in {example}.")
        }
        _ => format!("{turn}."),
    };
    match (app.settings.game.is_simultaneous(), app.seat()) {
        _ if app.is_paused => format!("Paused: press {} to go on.", key_label(app.naming(), 'p')),
        (_, Seat::Engine) => format!("{mover} is thinking."),
        (true, _) if mover == YOU => "Damier has chosen its throw. What is yours?".into(),
        (true, _) => format!("{mover} to throw, while the other looks away."),
        (false, _) => picker.guidance(&turn).unwrap_or_else(usual),
    }
}

fn bindings(app: &App) -> impl Iterator<Item = Binding<Command>> {
    COMMANDS.into_iter().filter(|(command, ..)| command.applies_to(app.settings.game))
}

fn draw_keys(canvas: &mut Canvas, app: &App, line: Rect) {
    let keys = match &app.dialog {
        Some(Dialog::Help) => vec![("any key".into(), "close", None)],
        Some(Dialog::File { .. }) => commands::dialog_hints(&[]),
        Some(Dialog::Menu(_)) => commands::dialog_hints(&[("↑↓", "select")]),
        Some(Dialog::Form(_)) => {
            commands::dialog_hints(&[("↑↓", "select"), ("←→", "change, or type")])
        }
        None => commands::key_hints(bindings(app), app.naming()),
    };
    commands::draw_keys(canvas, line, &keys);
}
