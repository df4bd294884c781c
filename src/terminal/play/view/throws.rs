//! Rock-paper-scissors: the last round, what the engine foresaw, and the score.

use std::cmp::Ordering;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{BOLD, Canvas, DIM, INVERSE, PLAIN};
use super::{panel, theme};
use crate::game::Side;
use crate::terminal::play::app::App;
use crate::terminal::play::input::Target;
use crate::terminal::play::settings::Seat;
use crate::terminal::play::table::Played;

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

fn index_of(throw: &str) -> usize {
    NAMES.iter().position(|name| name.starts_with(throw)).unwrap_or(0)
}

/// How a round went for one side.
fn result(round: &[Played], side: Side) -> Ordering {
    let [own, other] = [side, !side].map(|side| index_of(&round[side.index()].text));
    [Ordering::Equal, Ordering::Greater, Ordering::Less][(3 + own - other) % 3]
}

/// Shows whole rounds only, so a throw that waits for its answer stays hidden.
pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let rounds: Vec<&[Played]> = app.table.played().chunks_exact(2).collect();
    let total = app.settings.game.strip_prefix("rps-").unwrap_or("1000");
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
    if app.settings.has_person() && app.table.verdict().is_none() {
        draw_buttons(canvas, Rect { y: area.y + 19, height: 1, ..area });
    }
}

fn draw_player(canvas: &mut Canvas, app: &App, area: Rect, side: Side, rounds: &[&[Played]]) {
    let wins = rounds.iter().filter(|round| result(round, side).is_gt()).count();
    canvas.centred(area, 0, &format!("{}: {wins}", app.name(side)), BOLD);
    if app.table.clock.is_some() {
        let corner = Rect { width: area.width / 2 + 3, ..area };
        panel::draw_clock(canvas, app, corner, side, app.table.mover() == side);
    }
    let Some(round) = rounds.last() else { return canvas.centred(area, 4, "?", DIM) };
    let throw = index_of(&round[side.index()].text);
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

/// The engine's remark reads `predict s rock 0.21 paper 0.25 scissors 0.54 ...`.
fn draw_prediction(canvas: &mut Canvas, app: &App, area: Rect, round: &[Played]) {
    let Some(own) = round.iter().find(|played| !played.remark.is_empty()) else { return };
    let words: Vec<_> = own.remark.split(' ').collect();
    let name = app.name(own.mover);
    let ["predict", throw @ ("r" | "p" | "s"), chances @ ..] = &words[..] else {
        return canvas.centred(area, 0, &format!("{name} had no prediction"), PLAIN);
    };
    let verdict = if round[(!own.mover).index()].text == *throw { "right" } else { "wrong" };
    canvas.centred(
        area,
        0,
        &format!("{name} predicted {}, and was {verdict}", NAMES[index_of(throw)]),
        PLAIN,
    );
    let share =
        |pair: &[&str]| Some(format!("{} {:.0}%", pair[0], pair[1].parse::<f64>().ok()? * 100.0));
    let shares: Vec<_> = chances.chunks_exact(2).take(3).filter_map(share).collect();
    canvas.centred(area, 1, &shares.join("   "), DIM);
}

/// The latest rounds, with each winning throw in capitals.
fn draw_history(canvas: &mut Canvas, app: &App, area: Rect, top: Side, rounds: &[&[Played]]) {
    const LABEL: u16 = 10;
    let shown = &rounds[rounds.len().saturating_sub(usize::from(area.width - LABEL) / 2)..];
    for (y, side) in (area.y..).zip([top, !top]) {
        canvas.text_within(area.x, y, LABEL - 2, &app.name(side), DIM);
        for (x, round) in (area.x + LABEL..).step_by(2).zip(shown) {
            let throw = &round[side.index()].text;
            let (text, style): (String, Style) = match result(round, side) {
                Ordering::Greater => (throw.to_uppercase(), BOLD.fg(theme::PICKED)),
                _ => (throw.clone(), DIM),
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
