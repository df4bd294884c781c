//! Renju's forbidden points, by the rules of the Renju International Federation.

use super::lines::{Line, Lines, Place, bits, cell_at, places};
use super::rule::{Rule, Windows, cells_of, windows_through};
use crate::error::ForbiddenShape;
use crate::games::grid::Cell;
use crate::types::Side;

const BLACK: Side = Side::First;

/// The windows through a bit once Black has a stone on it.
#[inline(always)]
fn windows_with(line: Line, bit: u8) -> Windows {
    let Windows { twos, threes, fours, fives } =
        Rule::Renju.windows(Line(line.0 | 1 << bit), BLACK);
    let through = windows_through(bit);
    let [twos, threes, fours, fives] = [twos, threes, fours, fives].map(|it| it & through);
    Windows { twos, threes, fours, fives }
}

/// The lower of each two windows that share all their stones: an open three, or an open four.
#[inline(always)]
fn open(windows: u32) -> u32 {
    windows & windows >> 1
}

fn is_overline(line: Line, bit: u8) -> bool {
    let own = line.own() | 1 << bit;
    (own >> bit).trailing_ones() + (own << (32 - bit)).leading_ones() > 5
}

fn makes_five(lines: &Lines, cell: Cell) -> bool {
    places(cell).iter().any(|place| windows_with(lines.get(place.line), place.bit).fives != 0)
}

/// Why Black may not play on an empty cell.
#[inline(always)]
pub fn forbidden_shape(lines: &Lines, cell: Cell) -> Option<ForbiddenShape> {
    let stones_in_reach = |place: &Place| {
        (lines.get(place.line).own() & cells_of(windows_through(place.bit))).count_ones()
    };
    // Each shape needs two lines with two stones, or one with four.
    let pairs: u32 = places(cell).iter().map(|place| stones_in_reach(place) / 2).sum();
    if pairs < 2 { None } else { find_shape(lines, cell) }
}

fn find_shape(lines: &Lines, cell: Cell) -> Option<ForbiddenShape> {
    let places = places(cell);
    let windows = places.map(|place| windows_with(lines.get(place.line), place.bit));
    let count_fours = |it: &Windows| it.fours.count_ones() - open(it.fours).count_ones();
    if windows.iter().any(|it| it.fives != 0) {
        return None;
    } else if places.iter().any(|place| is_overline(lines.get(place.line), place.bit)) {
        return Some(ForbiddenShape::Overline);
    } else if windows.iter().map(count_fours).sum::<u32>() > 1 {
        return Some(ForbiddenShape::DoubleFour);
    }
    let threes =
        places.iter().zip(&windows).filter(|(_, it)| it.fours == 0 && open(it.threes) != 0);
    if threes.clone().count() < 2 {
        return None;
    }
    let mut after = *lines;
    after.place(BLACK, cell);
    let mut real_threes =
        threes.filter(|(place, it)| can_make_open_four(&after, **place, it.threes));
    real_threes.nth(1).map(|_| ForbiddenShape::DoubleThree)
}

/// A three counts only if a move that is allowed, and is no five, makes an open four of it.
fn can_make_open_four(lines: &Lines, Place { line, bit }: Place, threes: u32) -> bool {
    bits(cells_of(threes) & lines.get(line).empty()).any(|gap| {
        let fours = windows_with(lines.get(line), gap as u8).fours & windows_through(bit);
        let cell = cell_at(line, gap);
        open(fours) != 0 && !makes_five(lines, cell) && find_shape(lines, cell).is_none()
    })
}
