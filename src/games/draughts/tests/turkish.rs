//! What only Turkish draughts has.

use super::{fen_after, legal_after, played};
use crate::games::draughts::Variant;
use crate::types::GameResult;

fn outcome(fen: &str, moves: &str) -> Option<GameResult> {
    played("turkish", fen, moves).outcome(&Variant::TURKISH.game())
}

#[test]
fn a_man_goes_forward_and_sideways() {
    assert_eq!(legal_after("turkish", "W:Wd4:Bd3,h7", ""), ["d4-c4", "d4-d5", "d4-e4"]);
    assert_eq!(legal_after("turkish", "W:Wd4:Bc4,d3,d5,e4", ""), ["d4xb4", "d4xd6", "d4xf4"]);
}

#[test]
fn a_man_is_crowned_only_when_its_move_ends() {
    assert_eq!(fen_after("turkish", "W:Wa6:Ba7,b8,f8", "a6xc8"), "B:WKc8:Bf8");
}

#[test]
fn a_king_crosses_the_squares_of_its_victims_but_does_not_turn_back() {
    assert_eq!(legal_after("turkish", "W:WKd2:Bb2,g2", ""), ["d2xa2", "d2xh2"]);
    assert_eq!(legal_after("turkish", "W:WKc1:Bb2,c2,d4,e3", ""), ["c1xa2"]);
}

#[test]
fn a_capture_is_read_by_its_landings_or_by_its_victims() {
    for text in ["f3xd5", "f3xf5xd5", "f3xf4xe5", "f3xd5xf4xe5"] {
        assert_eq!(fen_after("turkish", "W:Wf3:Bf4,e5,h7", text), "B:Wd5:Bh7");
    }
    let read = |fen, text| {
        let position = Variant::TURKISH.parse_fen(fen).unwrap();
        let mv = Variant::TURKISH.parse_move(&position, text).map_err(|error| error.to_string());
        mv.map(|mv| mv.to()).map(|to| Variant::TURKISH.square_name(to))
    };
    assert_eq!(read("W:WKa1:Ba7", "a1xa7").unwrap(), "a8");
    assert!(read("W:WKa1:Ba6", "a1xa6").unwrap_err().contains("could be a1xa8 or a1xa7"));
    assert!(read("W:Wf3:Bf4,e5", "f3xe5xf4").is_err() && read("W:Wf3:Bf4,e5", "f3xf4").is_err());
}

#[test]
fn men_repeat_a_position_until_one_advances() {
    let (fen, cycle) = ("W:Wa2,h2:Ba7,h7", "a2-b2 a7-b7 b2-a2 b7-a7 ");
    assert_eq!(outcome(fen, cycle), None);
    assert_eq!(outcome(fen, &cycle.repeat(2)), Some(GameResult::Draw));
    let plies = |moves| played("turkish", fen, moves).position().king_plies();
    assert_eq!([plies("a2-b2 a7-b7"), plies("a2-b2 a7-a6")], [2, 0]);
}

#[test]
fn one_piece_each_is_a_draw_at_once() {
    assert_eq!(outcome("W:WKa1:Ba4,h5", ""), None);
    assert_eq!(outcome("W:WKa1:Ba4,h5", "a1xa6"), Some(GameResult::Draw));
    let position = *played("turkish", "W:Wa2:Ba3", "").position();
    assert_eq!(Variant::TURKISH.count_rule(&position).unwrap(), "having one piece each");
}
