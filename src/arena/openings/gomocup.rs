//! Gomoku's own ways to write an opening: `0,0, 1,-1`, as offsets from the centre, and `h8i9`.

use nom::Parser;
use nom::character::complete::{char, i16, one_of, space0};
use nom::combinator::all_consuming;
use nom::multi::{many1, separated_list1};
use nom::sequence::separated_pair;

use crate::games::gomoku::Gomoku;
use crate::games::grid::text::coordinates;
use crate::position::{GameType, Position};
use crate::protocol::gomocup::Point;
use crate::text::excerpt;
use crate::types::Square;

/// The opening of a line, if it has one of those forms.
pub fn opening(line: &str, game: Gomoku) -> Option<Result<Position, String>> {
    let size = game.size();
    let offset = separated_pair(i16::<_, ()>, (space0, char(','), space0), i16);
    let offsets = all_consuming(separated_list1(many1(one_of(", \t")), offset)).parse(line);
    let from_centre = |(x, y): (i16, i16)| {
        let along = |side: usize, offset| (side as u16 / 2).checked_add_signed(offset);
        let point = along(size.columns, x).zip(along(size.rows, y)).map(|(x, y)| Point { x, y });
        let square = point.and_then(|point| point.square(size).ok());
        square.ok_or_else(|| format!("the offset {x},{y} is off the board"))
    };
    let named = |place| {
        let cell = size.locate(place, line).map_err(|error| excerpt(&error.to_string()))?;
        Ok(size.square(cell))
    };
    let squares: Result<Vec<Square>, String> = match offsets {
        Ok((_, offsets)) => offsets.into_iter().map(from_centre).collect(),
        Err(_) => {
            all_consuming(many1(coordinates)).parse(line).ok()?.1.into_iter().map(named).collect()
        }
    };
    let play = |mut position: Position, square: Square| {
        position.play_text(&square.to_string()).map_err(|error| error.to_string())?;
        Ok(position)
    };
    let start = Position::new(GameType::gomoku(game));
    Some(squares.and_then(|squares| squares.into_iter().try_fold(start, play)))
}
