//! Positions that show one rule each.

use super::{fen_after, legal, legal_after, played, variant};
use crate::games::draughts::Variant;
use crate::games::draughts::board::Board;
use crate::games::draughts::wide::Bitboard;
use crate::types::GameResult;

fn outcome(name: &str, fen: &str, moves: &str) -> Option<GameResult> {
    played(name, fen, moves).outcome(&variant(name).game())
}

#[test]
fn rule_book_examples() {
    let rows: Vec<_> = include_str!("rule_book.tsv").lines().skip(1).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let [name, _, fen, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut expected: Vec<_> = moves.split(' ').collect();
        expected.sort_unstable();
        assert_eq!(legal_after(name, fen, ""), expected, "{row}");
    }
}

#[test]
fn turning_the_board_mirrors_rows_and_columns() {
    for board in [Board::TEN, Board::EIGHT, Board::TWELVE, Board::FULL_EIGHT] {
        let (squares, geometry): (Bitboard, _) = (board.squares(), board.geometry());
        assert_eq!(squares.count(), u32::from(board.square_count()));
        for square in squares.squares() {
            let ((row, column), last) = (geometry.place(square), board.size - 1);
            let turned = geometry.square_at(last - row, last - column);
            assert_eq!(board.turn(Bitboard::of(square)), Bitboard::of(turned));
            assert!(
                board.is_wide() || board.long_diagonal().contains(square) == (row + column == last)
            );
        }
    }
}

#[test]
fn no_two_variants_share_a_name() {
    for known in Variant::ALL {
        for name in known.aliases.iter().chain([&known.name]) {
            assert_eq!(Variant::named(&name.to_uppercase()), Some(known));
        }
    }
    assert_eq!(Variant::named("chess"), None);
}

#[test]
fn a_capture_may_end_where_it_began() {
    assert_eq!(legal_after("international", "W:W32:B17,18,27,28", ""), ["32x32"]);
    assert_eq!(fen_after("international", "W:W32:B17,18,27,28", "32x32"), "B:W32:B");
}

#[test]
fn the_far_row_in_mid_capture() {
    let fen = "W:Wb6:Bc7,e7";
    assert_eq!(fen_after("brazilian", fen, "b6xf6"), "B:Wf6:B");
    assert_eq!(fen_after("russian", fen, "b6xh4"), "B:WKh4:B");
    assert_eq!(fen_after("czech", fen, "b6xd8"), "B:WKd8:Be7");
}

#[test]
fn a_killer_king_halts_behind_a_king() {
    assert_eq!(legal_after("killer", "W:WK46:BK19", ""), ["46x14"]);
    assert_eq!(legal_after("killer", "W:WK46:B19", ""), ["46x10", "46x14", "46x5"]);
}

#[test]
fn each_goal_names_its_winner() {
    assert_eq!(outcome("international", "W:W46:B41,37", ""), Some(GameResult::SecondPlayerWins));
    assert_eq!(outcome("antidraughts", "W:W46:B41,37", ""), Some(GameResult::FirstPlayerWins));
    assert_eq!(outcome("antidraughts", "W:W28:B23", "28x19"), Some(GameResult::SecondPlayerWins));
    assert_eq!(outcome("poddavki", "W:Wc3:Bd4", "c3xe5"), Some(GameResult::SecondPlayerWins));
    assert_eq!(outcome("breakthrough", "W:W7:B20", "7-1"), Some(GameResult::FirstPlayerWins));
    assert_eq!(outcome("breakthrough", "W:WK7:B20", ""), Some(GameResult::FirstPlayerWins));
}

#[test]
fn a_frisian_king_rests_after_three_moves() {
    let (fen, three) = ("W:WK46,50:B1", "46-41 1-6 41-37 6-11 37-42 11-16");
    assert_eq!(legal_after("frisian", fen, three), ["50-44", "50-45"]);
    let saved = fen_after("frisian", fen, three);
    assert_eq!(saved, "W:WK42,50:B16:M42=3");
    assert_eq!(legal_after("frisian", &saved, ""), ["50-44", "50-45"]);
    assert_eq!(fen_after("frisian", &saved, "50-45"), "B:WK42,45:B16");
    assert_eq!(fen_after("frisian", "W:WK46:B1", three), "W:WK42:B16");
}

#[test]
fn a_resting_frisian_king_still_captures() {
    assert_eq!(fen_after("frisian", "W:WK46,50:B10:M46=3", "46x5"), "B:WK5,50:B");
    assert_eq!(fen_after("frisian", "B:WK46,28:B23:M46=3", "23x32"), "W:WK46:B32");
}

#[test]
fn a_piece_that_ignores_a_capture_may_be_huffed_for_one_turn() {
    let opening = "19-23 32-28 20-24";
    let moves = legal_after("polish", "startpos", opening);
    for text in ["h23/28-22", "28-22", "28x19", "28x30"] {
        assert!(moves.contains(&text.to_owned()), "{text}");
    }
    let saved = fen_after("polish", "startpos", opening);
    assert!(saved.ends_with(":X23"), "{saved}");
    assert_eq!(legal_after("polish", &saved, ""), moves);
    assert!(!fen_after("polish", &saved, "28x30").contains('X'));
    assert_eq!(fen_after("polish", "W:W28,50:B1,23", "28-22"), "B:W22,50:B1,23:X22");
}

#[test]
fn stopping_short_offends_and_the_last_huff_wins() {
    assert_eq!(fen_after("polish", "W:W28:B13,23", "28x19"), "B:W19:B13:X19");
    assert_eq!(outcome("polish", "W:W28:B13,23", "28x19 h19"), Some(GameResult::FirstPlayerWins));
    assert_eq!(legal_after("polish", "B:W19:B13:X19", ""), ["13-18", "13x24", "h19"]);
}

#[test]
fn a_huff_can_free_a_blocked_player() {
    assert_eq!(legal_after("polish", "W:W46:B37,41:X41", ""), ["h41/46-41"]);
    assert_eq!(outcome("polish", "W:W46:B37,41:X41", ""), None);
}

#[test]
fn a_list_holds_any_number_of_moves() {
    let polish = variant("polish");
    let fen = "W:WK1,K50:B7,9,10,17,19,20,21,29,30,31,32,33,41,43,44:X7,9,10";
    let mut moves = legal(polish, &polish.parse_fen(fen).unwrap());
    let count = moves.len();
    moves.dedup();
    assert!(count > 400 && moves.len() == count, "{count}");
}
