//! Rock-paper-scissors: the last round, what the engine foresaw, and the score.

use std::cmp::Ordering;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panel;
use crate::terminal::play::app::App;
use crate::terminal::play::settings::Seat;
use crate::terminal::screen::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use crate::terminal::screen::{Target, theme};
use crate::{PlayedMove, Side, Throw};

const NAMES: [&str; 3] = ["rock", "paper", "scissors"];
#[rustfmt::skip]
const PICTURES: [[&str; 10]; 3] = [
    ["             ", "     ####    ", "   ########  ", "  ###### ### ", " ######## ## ",
     " ############", "#############", "## ##########", " ## ######## ", "  #########  "],
    ["  ######     ", "  #    ##    ", "  #    # #   ", "  #    ####  ", "  # ###   #  ",
     "  #       #  ", "  # ##### #  ", "  #       #  ", "  #       #  ", "  #########  "],
    ["  #       #  ", "  ##     ##  ", "   ##   ##   ", "    ## ##    ", "     ###     ",
     "     ###     ", "  #### ####  ", " #  #   #  # ", " #  #   #  # ", "  ##     ##  "],
];

fn throw_of(round: &[PlayedMove], side: Side) -> Throw {
    round[side.index()].mv.throw().unwrap_or_default()
}

/// How a round went for one side.
fn result(round: &[PlayedMove], side: Side) -> Ordering {
    let [own, other] = [side, !side].map(|side| throw_of(round, side));
    [Ordering::Equal, Ordering::Greater, Ordering::Less][own.steps_from(other)]
}

/// Shows whole rounds only, so a throw that waits for its answer stays hidden.
pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let line = app.game.line();
    let rounds: Vec<&[PlayedMove]> = line.chunks_exact(2).collect();
    let total = app.settings.game.rounds().unwrap_or_default();
    let ties = rounds.iter().filter(|round| result(round, Side::First).is_eq()).count();
    canvas.centred(area, 0, "rock-paper-scissors", BOLD.fg(theme::ACCENT));
    canvas.centred(
        area,
        1,
        &format!("{} of {total} rounds played, {ties} tied", rounds.len()),
        DIM,
    );
    let left = Side::BOTH[usize::from(app.settings.seats == [Seat::Engine, Seat::Person])];
    for (column, side) in (0..).zip([left, !left]) {
        let half = Rect::new(area.x + column * area.width / 2, area.y + 3, area.width / 2, 11);
        draw_player(canvas, app, half, side, &rounds);
    }
    if let Some(round) = rounds.last() {
        let rows = |row, height| Rect { y: area.y + row, height, ..area };
        draw_prediction(canvas, app, rows(13, 2), round);
        draw_history(canvas, app, rows(16, 2), left, &rounds);
    }
    if app.settings.has_person() && !app.is_over() {
        draw_buttons(canvas, Rect { y: area.y + 19, height: 1, ..area });
    }
}

fn draw_player(canvas: &mut Canvas, app: &App, area: Rect, side: Side, rounds: &[&[PlayedMove]]) {
    let wins = rounds.iter().filter(|round| result(round, side).is_gt()).count();
    canvas.centred(area, 0, &format!("{}: {wins}", app.name(side)), BOLD);
    if app.game.time_control().is_some() {
        let corner = Rect { width: area.width / 2 + 3, ..area };
        panel::draw_clock(canvas, app, corner, side, app.mover() == side);
    }
    let Some(round) = rounds.last() else { return canvas.centred(area, 4, "?", DIM) };
    let throw = throw_of(round, side).index();
    let (words, ink) = match result(round, side) {
        Ordering::Greater => (" wins", theme::PICKED),
        Ordering::Equal => ("", theme::ACCENT),
        Ordering::Less => ("", theme::DANGER),
    };
    let picture = Rect::new(area.x + area.width.saturating_sub(13) / 2, area.y + 2, 13, 5);
    canvas.dots(picture, ink, |x, y| {
        PICTURES[throw][usize::from(y)].as_bytes()[usize::from(x)] == b'#'
    });
    canvas.centred(area, 8, &format!("{}{words}", NAMES[throw]), BOLD.fg(ink));
}

fn draw_prediction(canvas: &mut Canvas, app: &App, area: Rect, round: &[PlayedMove]) {
    let foreseen =
        round.iter().find_map(|played| Some((played.mover, app.forecasts.get(&played.node)?)));
    let Some((side, forecast)) = foreseen else { return };
    let name = app.name(side);
    let Some(throw) = forecast.favourite else {
        return canvas.centred(area, 0, &format!("{name} had no prediction"), PLAIN);
    };
    let outcome = if throw_of(round, !side) == throw { "right" } else { "wrong" };
    let text = format!("{name} predicted {}, and was {outcome}", NAMES[throw.index()]);
    canvas.centred(area, 0, &text, PLAIN);
    let shares = [0, 1, 2].map(|at| format!("{} {:.0}%", NAMES[at], forecast.chances[at] * 100.0));
    canvas.centred(area, 1, &shares.join("   "), DIM);
}

/// The latest rounds, with each winning throw in capitals.
fn draw_history(canvas: &mut Canvas, app: &App, area: Rect, top: Side, rounds: &[&[PlayedMove]]) {
    const LABEL: u16 = 10;
    let shown = &rounds[rounds.len().saturating_sub(usize::from(area.width - LABEL) / 2)..];
    for (y, side) in (area.y..).zip([top, !top]) {
        canvas.text_within(area.x, y, LABEL - 2, &app.name(side), DIM);
        for (x, round) in (area.x + LABEL..).step_by(2).zip(shown) {
            let throw = throw_of(round, side).to_string();
            let (text, style): (String, Style) = match result(round, side) {
                Ordering::Greater => (throw.to_uppercase(), BOLD.fg(theme::PICKED)),
                _ => (throw, DIM),
            };
            canvas.text(x, y, &text, style);
        }
    }
}

fn draw_buttons(canvas: &mut Canvas, area: Rect) {
    for (index, (key, name)) in (0..).zip("rps".chars().zip(NAMES)) {
        let button = Rect::new(area.x + area.width / 2 - 24 + index * 17, area.y, 14, 1);
        canvas.fill(button, " ", INVERSE);
        canvas.centred(button, 0, &format!("{key}  {name}"), INVERSE.bold());
        canvas.clickable(button, Target::Key(KeyCode::Char(key)));
    }
}
