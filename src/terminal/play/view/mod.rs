//! Draws the whole screen from the state, and tells which parts of it can be clicked.

mod board;
mod canvas;
mod panel;
mod piece;
mod popup;
pub mod theme;
mod throws;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::command::COMMANDS;
use super::dialog::Dialog;
use super::input::{Hotspots, Target};
use super::settings::Seat;
use super::store::YOU;
use crate::game::{Outcome, Side};
use crate::rules::Family;
use canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};

const SMALLEST: Size = Size::new(56, 16);
const PANEL_WIDTHS: (u16, u16) = (20, 28);
/// The evaluation bar and the gaps around it.
const BAR_WIDTH: u16 = 4;

pub fn draw(app: &App, buffer: &mut Buffer) -> Hotspots {
    let screen = buffer.area;
    let mut canvas = Canvas { buffer, hotspots: Hotspots::new() };
    if draw_all(&mut canvas, app, screen).is_none() {
        canvas.text(0, 0, "The window is too small.", BOLD);
        canvas.text(0, 1, "Enlarge it, or press Q to leave.", PLAIN);
    }
    if app.settings.theme.is_plain() {
        for cell in &mut canvas.buffer.content {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
    canvas.hotspots
}

fn draw_all(canvas: &mut Canvas, app: &App, screen: Rect) -> Option<()> {
    (screen.width >= SMALLEST.width && screen.height >= SMALLEST.height).then_some(())?;
    let room = Rect { height: screen.height - 2, ..screen };
    let (stage, aside) = if app.scene.game.is_simultaneous() {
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
    let square = board::square_size(&app.scene, Size::new(room.width - beside, room.height))?;
    let size = Size::new(
        square.width * u16::from(app.scene.game.files()),
        square.height * u16::from(app.scene.game.ranks()),
    );
    let with_names = size.width + 2 * board::MARGIN;
    let stage = centred(
        room,
        Size::new(with_names + BAR_WIDTH + PANEL_WIDTHS.1, (size.height + 2).max(22)),
    );
    let squares = centred(Rect { width: with_names, ..stage }, size);
    board::draw(canvas, app, squares, square);
    if app.shows_score {
        panel::draw_evaluation_bar(
            canvas,
            app,
            Rect { x: stage.x + with_names + 1, width: 1, ..squares },
        );
    }
    let left = stage.x + with_names + BAR_WIDTH - 1;
    let aside = Rect { x: left, width: stage.right() - left - 1, ..stage };
    panel::draw(canvas, app, aside);
    Some((stage, aside))
}

fn draw_status(canvas: &mut Canvas, app: &App, line: Rect) {
    if !app.typed.is_empty() {
        let x = canvas.text(line.x, line.y, "Move: ", PLAIN);
        let x = canvas.text(x, line.y, tail(&app.typed, line.width - 8), BOLD);
        canvas.text(x, line.y, " ", INVERSE);
    } else if let Some(message) = &app.message {
        let (initial, rest) = message.split_at_checked(1).unwrap_or(("", message));
        canvas.text(line.x, line.y, &(initial.to_uppercase() + rest), BOLD.fg(theme::ACCENT));
    } else if let Some((outcome, how)) = app.game.ending() {
        let result = match outcome {
            Outcome::Draw => "Drawn".into(),
            Outcome::Win(side) if app.name(side) == YOU => "You win".into(),
            Outcome::Win(side) => format!("{} wins", subject(app, side)),
        };
        let x = canvas.text(line.x, line.y, &format!(" {result}{how} "), INVERSE.bold());
        canvas.text(x, line.y, &format!(" Press {} for a new game.", key_label(app, 'n')), PLAIN);
    } else if app.dialog.is_none() {
        canvas.text(line.x, line.y, &prompt(app), PLAIN);
    }
}

/// Two players of a kind are told apart by their colours.
fn subject(app: &App, side: Side) -> String {
    let [first, second] = app.settings.seats;
    if first == second { app.scene.game.side_name(side).into() } else { app.name(side) }
}

/// What the person can do now.
fn prompt(app: &App) -> String {
    let (scene, mover) = (&app.scene, subject(app, app.game.mover()));
    let turn = if mover == YOU { "Your move".into() } else { format!("{mover} to move") };
    let huff = scene
        .moves_from(&app.picked)
        .find(|mv| mv.is_huff)
        .map(|mv| scene.game.square_name(mv.clicks[0]));
    let is_capture_due =
        !scene.moves.is_empty() && scene.moves.iter().all(|mv| !mv.taken.is_empty());
    match (scene.game.family(), app.seat(), &app.picked[..], huff) {
        _ if app.is_paused => format!("Paused: press {} to go on.", key_label(app, 'p')),
        (_, Seat::Engine, ..) => format!("{mover} is thinking."),
        (Family::Rps(_), ..) if mover == YOU => {
            "Damier has chosen its throw. What is yours?".into()
        }
        (Family::Rps(_), ..) => format!("{mover} to throw, while the other looks away."),
        (_, _, [], Some(_)) => format!("{turn}. You may first huff a marked piece: pick it."),
        (_, _, [_], Some(huffed)) => format!("Huffing {huffed}. Now make your move."),
        (Family::Domineering(_), _, [_], _) => "Pick the domino's other half.".into(),
        (_, _, [.., from], _) => {
            format!("From {}: pick where it goes.", scene.game.square_name(*from))
        }
        _ if is_capture_due => format!("{turn}: a capture is compulsory."),
        _ => match scene.moves.get(scene.moves.len() / 2).filter(|_| app.game.played().len() < 2) {
            Some(example) => {
                format!("{turn}: click, use the arrow keys, or type it, as in {}.", example.mv)
            }
            None => format!("{turn}."),
        },
    }
}

fn draw_keys(canvas: &mut Canvas, app: &App, line: Rect) {
    let keys: Vec<(String, &str, Option<KeyCode>)> = match &app.dialog {
        Some(Dialog::Help) => vec![("any key".into(), "close", None)],
        Some(dialog) => {
            let select =
                (!matches!(dialog, Dialog::File { .. })).then(|| ("↑↓".into(), "select", None));
            let change =
                matches!(dialog, Dialog::Form(_)).then(|| ("←→".into(), "change, or type", None));
            let ends = [
                ("Enter".into(), "accept", Some(KeyCode::Enter)),
                ("Esc".into(), "cancel", Some(KeyCode::Esc)),
            ];
            select.into_iter().chain(change).chain(ends).collect()
        }
        None => (COMMANDS.iter())
            .filter(|(command, _, word, _)| command.applies_to(app.scene.game) && !word.is_empty())
            .map(|&(_, key, word, _)| (key_label(app, key), word))
            .map(|(key, word)| (key.to_string(), word, Some(KeyCode::Char(key))))
            .collect(),
    };
    let needed: usize = keys.iter().map(|(key, word, _)| key.width() + word.len() + 3).sum();
    let gap = if needed <= usize::from(line.width) + 2 { 2 } else { 1 };
    let mut x = line.x;
    for (label, word, key) in keys {
        let after_key = canvas.text(x, line.y, &label, BOLD.fg(theme::ACCENT));
        let end = canvas.text(after_key + 1, line.y, word, DIM);
        if let Some(key) = key {
            canvas.clickable(Rect::new(x, line.y, end - x, 1), Target::Key(key));
        }
        x = end + gap;
    }
}

/// The key to press for a command in this game.
fn key_label(app: &App, key: char) -> char {
    if app.scene.uses_letter(key) { key.to_ascii_uppercase() } else { key }
}

/// As much of the end of some text as fits.
fn tail(text: &str, width: u16) -> &str {
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    ends.find(|end| end.width() <= width.into()).unwrap_or_default()
}
