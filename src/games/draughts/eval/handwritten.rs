//! An evaluation from the maxims of the game: the yardstick for the learned ones.

use super::view::{View, diagonal_reach};
use crate::games::draughts::board::Direction::{self, UpLeft, UpRight};
use crate::games::draughts::board::{self, neighbours};
use crate::games::draughts::{Bitboard, Goal, Position, Variant};
use crate::types::Score;

const MAN: Score = 100;

pub fn material(variant: &Variant, position: &Position) -> Score {
    let view = View { own: position.own(), enemy: position.enemy(), kings: position.all_kings() };
    let [men, kings, first_king] = view.material();
    let lead =
        MAN * men + if variant.flying_kings { 240 * kings + 60 * first_king } else { 135 * kings };
    // A side that must lose its pieces does best to keep the choice, and so the pieces, for long.
    if variant.goal == Goal::NoMove { lead / 4 } else { lead }
}

pub fn evaluate(variant: &Variant, position: &Position) -> Score {
    let [mover, opponent] =
        View::both(&variant.board, position).map(|view| placement(variant, view));
    let score = material(variant, position) + mover - opponent;
    if is_drawish(variant, position, score) { score / 8 } else { score }
}

/// What one side's pieces are worth for where they stand.
fn placement(variant: &Variant, view: View) -> Score {
    let count = |set: Bitboard| set.count() as Score;
    let size = Score::from(variant.board.size);
    let empty = variant.board.squares & !(view.own | view.enemy);
    let men = view.own & !view.kings;
    // From 16 at the start to 0 on an empty board.
    let opening =
        (16 * count(view.own | view.enemy) / (size * Score::from(variant.home_rows))).min(16);
    let (mut advance, mut centre, mut tilt, mut runaways) = (0, 0, 0, 0);
    for square in men.squares() {
        let (row, column) = (Score::from(board::row(square)), Score::from(board::column(square)));
        let off_centre = 2 * column + 1 - size;
        advance += size - 1 - row;
        centre += (size - off_centre.abs()).min(5) + if row == size - 1 { 5 } else { 0 };
        tilt += off_centre;
        if row <= 3 && !cone_ahead(square, row).intersects(view.enemy) {
            runaways += 5 - row;
        }
    }
    let triples = |line: Direction| count(men & line.ahead(men & line.ahead(men)));
    let formations = triples(UpRight) + triples(UpLeft);
    let isolated = count(men & !neighbours(view.own));
    let steps = count(UpRight.ahead(men) & empty) + count(UpLeft.ahead(men) & empty);
    let king_room = count(diagonal_reach(view.own & view.kings, empty));
    let runaway_value = if variant.flying_kings { 22 } else { 5 };
    (centre * (8 + opening) + 3 * advance * (16 - opening)) / 16 + 3 * formations
        - 4 * isolated
        - tilt.abs() / 2
        + steps
        + king_room
        + runaway_value * runaways
}

/// The squares from which a man could be stopped in the `rows` steps to its crown.
fn cone_ahead(square: board::SquareIndex, rows: Score) -> Bitboard {
    (0..rows).fold(Bitboard::of(square), |cone, _| {
        cone | (UpRight.ahead(cone) | UpLeft.ahead(cone)) & board::Board::TEN.squares
    })
}

/// Whether the side that is behind has a flying king, and the other too little to catch it.
fn is_drawish(variant: &Variant, position: &Position, score: Score) -> bool {
    let (strong, weak) = if score > 0 {
        (position.own(), position.enemy())
    } else {
        (position.enemy(), position.own())
    };
    let kings_escape =
        variant.flying_kings && !variant.orthogonal_captures && !variant.halts_behind_king;
    let too_few = if variant.board.size == 10 { 3 } else { 2 };
    kings_escape
        && variant.goal == Goal::LastMove
        && weak.intersects(position.all_kings())
        && strong.count() <= too_few
}
