//! An evaluation from the maxims of the game: the yardstick for the learned ones.

use super::view::{View, reach_along};
use crate::games::draughts::board::Direction::{self, Left, Up, UpLeft, UpRight};
use crate::games::draughts::board::{Board, SquareIndex};
use crate::games::draughts::{Bitboard, Goal, Position, Variant, Word};
use crate::types::Score;

const MAN: Score = 100;

pub fn material<W: Word>(variant: &Variant, position: &Position<W>) -> Score {
    let view = View { own: position.own(), enemy: position.enemy(), kings: position.all_kings() };
    let [men, kings, first_king] = view.material();
    let lead =
        MAN * men + if variant.flying_kings { 240 * kings + 60 * first_king } else { 135 * kings };
    // A side that must lose its pieces does best to keep the choice, and so the pieces, for long.
    if variant.goal == Goal::NoMove { lead / 4 } else { lead }
}

pub fn evaluate<W: Word>(variant: &Variant, position: &Position<W>) -> Score {
    let [mover, opponent] =
        View::both(&variant.board, position).map(|view| placement(variant, view));
    let score = material(variant, position) + mover - opponent;
    if is_drawish(variant, position, score) { score / 8 } else { score }
}

/// What one side's pieces are worth for where they stand.
fn placement<W: Word>(variant: &Variant, view: View<W>) -> Score {
    let count = |set: Bitboard<W>| set.count() as Score;
    let size = Score::from(variant.board.size);
    let empty = variant.board.squares() & !(view.own | view.enemy);
    let (men, lines) = (view.own & !view.kings, variant.board.lines::<W>());
    // From 16 at the start to 0 on an empty board.
    let at_start = 2 * variant.board.geometry().squares_per_row() * variant.home_rows;
    let opening = (16 * count(view.own | view.enemy) / Score::from(at_start)).min(16);
    let (mut advance, mut centre, mut tilt, mut runaways) = (0, 0, 0, 0);
    for square in men.squares() {
        let (row, column) = variant.board.geometry().place(square);
        let (row, column) = (Score::from(row), Score::from(column));
        let off_centre = 2 * column + 1 - size;
        advance += size - 1 - row;
        centre += (size - off_centre.abs()).min(5) + if row == size - 1 { 5 } else { 0 };
        tilt += off_centre;
        if row <= 3 && !cone_ahead(&variant.board, square, row).intersects(view.enemy) {
            runaways += 5 - row;
        }
    }
    let triples = |line: Direction| count(men & line.ahead(men & line.ahead(men)));
    let [one, other] = if lines.diagonal { [UpRight, UpLeft] } else { [Up, Left] };
    let formations = triples(one) + triples(other);
    let isolated = count(men & !lines.neighbours(view.own));
    let steps = count(one.ahead(men) & empty) + count(other.ahead(men) & empty);
    let king_room = count(reach_along(lines, view.own & view.kings, empty));
    let runaway_value = if variant.flying_kings { 22 } else { 5 };
    (centre * (8 + opening) + 3 * advance * (16 - opening)) / 16 + 3 * formations
        - 4 * isolated
        - tilt.abs() / 2
        + steps
        + king_room
        + runaway_value * runaways
}

/// The squares from which a man could be stopped in the `rows` steps to its crown.
fn cone_ahead<W: Word>(board: &Board, square: SquareIndex, rows: Score) -> Bitboard<W> {
    (0..rows).fold(Bitboard::of(square), |cone, _| {
        let wider = match board.is_full::<W>() {
            true => Up.ahead(cone | Left.ahead(cone) | Left.behind(cone)),
            false => UpRight.ahead(cone) | UpLeft.ahead(cone),
        };
        cone | wider & if board.is_wide() { board.squares() } else { Board::TEN.squares() }
    })
}

/// Whether the side that is behind has a flying king, and the other too little to catch it.
fn is_drawish<W: Word>(variant: &Variant, position: &Position<W>, score: Score) -> bool {
    let (strong, weak) = if score > 0 {
        (position.own(), position.enemy())
    } else {
        (position.enemy(), position.own())
    };
    let kings_escape =
        variant.flying_kings && !variant.orthogonal_captures && !variant.halts_behind_king;
    let too_few = if variant.board.size >= 10 { 3 } else { 2 };
    kings_escape
        && variant.goal == Goal::LastMove
        && weak.intersects(position.all_kings())
        && strong.count() <= too_few
}
