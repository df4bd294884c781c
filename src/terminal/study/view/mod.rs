//! Draws the whole screen from the state.

mod editor;
mod list;
mod moves;
mod pane;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::command::COMMANDS;
use super::diagram::EDITOR_KEYS;
use super::dialog::Dialog;
use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, PLAIN};
use crate::terminal::screen::commands::{self, KeyHint, dialog_hints, key_hint};
use crate::terminal::screen::{SAVE, Scene, squares, theme};
use crate::{Ending, Side, with_number};

/// The evaluation bar and the gaps around it.
const BAR_WIDTH: u16 = 3;
/// The least room for the moves, beside the board, and for the pane, below it or below them.
const MOVES_WIDTH: u16 = 20;
const PANE: Size = Size::new(50, 5);

struct Layout {
    square: Size,
    /// With the names along its edges.
    board: Rect,
    moves: Rect,
    pane: Rect,
}

impl Layout {
    /// The pane is as wide as the screen, unless the board gains by having all its height.
    fn of(app: &App, room: Rect) -> Option<Self> {
        let fit = |width: u16, height: u16| {
            let left = Size::new(
                room.width.checked_sub(BAR_WIDTH + width)?,
                room.height.checked_sub(height)?,
            );
            squares::square_size(app.game().game_type(), left)
        };
        let above = fit(MOVES_WIDTH.max(room.width * 2 / 5), PANE.height);
        let beside = fit(PANE.width, 0)
            .filter(|beside| above.is_none_or(|above| beside.width > above.width));
        let square = beside.or(above).or(fit(MOVES_WIDTH, 0))?;
        let game = app.game().game_type();
        let width = square.width * u16::from(game.files()) + 2 * squares::MARGIN;
        let board = Rect { width, height: square.height * u16::from(game.ranks()) + 2, ..room };
        let right =
            Rect { x: board.right() + BAR_WIDTH, width: room.width - width - BAR_WIDTH, ..room };
        let has_room_below = beside.is_none() && room.height >= board.height + PANE.height;
        let (column, height) =
            if has_room_below { (room, board.height) } else { (right, room.height * 11 / 20) };
        let pane = Rect { y: room.y + height, height: room.height - height, ..column };
        Some(Self { square, board, moves: Rect { height, ..right }, pane })
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, screen: Rect) -> Option<()> {
    let row = |y| Rect { y, height: 1, ..screen };
    let room = Rect { y: 1, height: screen.height - 3, ..screen };
    let layout = Layout::of(app, room)?;
    draw_title(canvas, app, row(0));
    draw_board(canvas, app, &layout);
    match &app.editor {
        Some(diagram) => editor::draw(canvas, app, diagram, layout.moves, layout.pane),
        None => {
            moves::draw(canvas, app, layout.moves);
            pane::draw(canvas, app, layout.pane);
        }
    }
    draw_status(canvas, app, row(room.bottom()));
    // What lies under a dialog cannot be clicked.
    canvas.hotspots.retain(|_| app.dialog.is_none());
    commands::draw_keys(canvas, row(room.bottom() + 1), &keys(app));
    let whole = Rect { y: 0, height: room.height + 1, ..room };
    match &app.dialog {
        Some(dialog @ Dialog::Menu(menu)) if dialog.previewed_move().is_some() => {
            menu.draw(canvas, layout.moves)
        }
        Some(Dialog::Menu(menu)) => menu.draw(canvas, room),
        Some(Dialog::Text(_, text)) => text.draw(canvas, room),
        Some(Dialog::List(games)) => list::draw(canvas, app, games, whole),
        Some(Dialog::Help) => {
            let others = [
                ("← →", "Step; also Home and End"),
                ("↑ ↓", "Change to another variation"),
                ("32-28", "Type a move, click, or Tab"),
            ];
            commands::draw_help(canvas, whole, app.board.naming(), &others, COMMANDS.into_iter());
        }
        None => {}
    }
    Some(())
}

fn draw_title(canvas: &mut Canvas, app: &App, line: Rect) {
    let unsaved = if app.games.unsaved().is_empty() { "" } else { ", unsaved" };
    let place = format!(
        " {} {}/{}{unsaved}",
        app.game().game_type(),
        app.games.number(app.index),
        app.games.len()
    );
    let width = line.width.saturating_sub(place.width() as u16);
    let x = canvas.text_within(0, line.y, width, &app.game().title(), BOLD.fg(theme::ACCENT));
    // The result may be the answer.
    let details = match app.attempt {
        Some(_) => {
            app.game().tag("Event").filter(|&it| it != app.game().title()).unwrap_or("").into()
        }
        None => app.game().details(),
    };
    canvas.text_within(x + 2, line.y, width.saturating_sub(x + 2), &details, PLAIN);
    canvas.right_aligned(line, 0, &place, DIM);
}

fn draw_board(canvas: &mut Canvas, app: &App, Layout { square, board, .. }: &Layout) {
    let (theme, previewed) =
        (app.settings.theme, app.dialog.as_ref().and_then(Dialog::previewed_move));
    let area = Rect::new(
        board.x + squares::MARGIN,
        board.y + 1,
        board.width - 2 * squares::MARGIN,
        board.height - 2,
    );
    let scene = match &app.editor {
        Some(editor) => Scene::of_editor(&editor.pieces, app.board.naming()),
        None => Scene::of(&app.board, previewed, true),
    };
    squares::draw(canvas, &scene, &app.view, theme, area, *square);
    let position = app.board.position();
    let searched = app.analyst.best().and_then(|line| line.evaluation);
    let searched = searched.map(|it| if position.side_to_move() == Side::First { it } else { -it });
    let ended = position.ending().map(|ending| squares::final_evaluation(ending.result()));
    if let Some(evaluation) = ended.or(searched).filter(|_| app.editor.is_none()) {
        let (bar, near) =
            (Rect { x: board.right() + 1, width: 1, ..area }, app.view.near_side(scene.game));
        squares::draw_evaluation_bar(canvas, scene.naming, near, theme, evaluation, bar);
    }
}

fn draw_status(canvas: &mut Canvas, app: &App, line: Rect) {
    match &app.message {
        _ if !app.typed.is_empty() => {
            canvas.field(
                line,
                if app.editor.is_some() { "Square: " } else { "Move: " },
                &app.typed,
            );
        }
        Some(message) => canvas.message(line, message),
        None if app.dialog.is_some() || app.editor.is_some() => {}
        None => _ = canvas.text(line.x, line.y, &situation(app), PLAIN),
    }
}

fn situation(app: &App) -> String {
    let naming = app.game().naming();
    let last = app.game().move_to(app.board.node()).map(|mv| {
        with_number(&naming.move_text(mv), app.game().ply_at(app.board.node()) - 1, false)
    });
    let turn = format!("{} to move", naming.side_name(app.board.position().side_to_move()));
    let turn = last.map_or(turn.clone(), |last| format!("After {last}, {turn}"));
    match app.board.position().ending() {
        Some(Ending::Win(side)) => format!("{} has won.", naming.side_name(side)),
        Some(Ending::Repetition) => "Drawn by repetition.".into(),
        Some(Ending::MoveCount) => "Drawn by a move-count rule.".into(),
        Some(_) => "Drawn.".into(),
        None => app.board.picker().guidance(&turn).unwrap_or(format!("{turn}.")),
    }
}

fn keys(app: &App) -> Vec<KeyHint> {
    let naming = app.board.naming();
    match (&app.dialog, &app.editor) {
        (Some(Dialog::Help), _) => vec![("any key".into(), "close", None)],
        (Some(Dialog::Menu(_)), _) => dialog_hints(&[("↑↓", "select")]),
        (Some(Dialog::Text(..)), _) => dialog_hints(&[("Ctrl-U", "erase")]),
        (Some(Dialog::List(_)), _) => {
            let keys = [
                ("←→", "colour", KeyCode::Right),
                ("Tab", "position", KeyCode::Tab),
                ("Del", "delete", KeyCode::Delete),
                ("^S", "save list", SAVE),
                ("Enter", "open", KeyCode::Enter),
                ("Esc", "close", KeyCode::Esc),
            ];
            keys.map(|(name, word, key)| (name.into(), word, Some(key))).into()
        }
        (None, Some(_)) => {
            let own = commands::key_hints(EDITOR_KEYS.into_iter(), naming);
            [&[("Tab".into(), "piece", Some(KeyCode::Tab))], &own[..], &dialog_hints(&[])].concat()
        }
        (None, None) if app.attempt.is_some() => {
            let keys = [
                ('h', "hint"),
                ('v', "view solution"),
                (']', "next"),
                ('/', "games"),
                ('?', "help"),
                ('q', "quit"),
            ];
            keys.map(|(key, word)| key_hint(naming, key, word)).into()
        }
        (None, None) => {
            let steps = ("←→".into(), "step", Some(KeyCode::Right));
            [steps].into_iter().chain(commands::key_hints(COMMANDS.into_iter(), naming)).collect()
        }
    }
}
