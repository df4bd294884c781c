//! Each draw rule, at the exact ply where it starts to apply.

use super::{played, variant};
use crate::games::draughts::wide::{Draughts, Position};
use crate::types::{Game, GameResult, Record, Side};

/// Plays quiet king moves, and gives the ply at which a move-count rule draws.
fn drawn_after(name: &str, fen: &str, moves: &str) -> Option<(usize, String)> {
    drawn_keeping(name, fen, moves, |_| true)
}

fn drawn_keeping(
    name: &str,
    fen: &str,
    moves: &str,
    holds: impl Fn(&Position) -> bool,
) -> Option<(usize, String)> {
    let game = variant(name).game();
    let mut record = played(name, fen, moves);
    assert!(idle(game, &mut record, &holds), "{name} {fen} has no idle line");
    let rule = game.variant().count_rule(record.position())?;
    assert_eq!(record.outcome(&game), Some(GameResult::Draw));
    Some((record.past().len(), rule))
}

/// Extends the record until a count draws it, or for longer than any count. False at a dead end.
fn idle(game: Draughts, record: &mut Record<Draughts>, holds: &dyn Fn(&Position) -> bool) -> bool {
    let position = *record.position();
    let is_drawn = game.is_drawn_by_count(&position);
    assert_eq!(is_drawn, game.variant().count_rule(&position).is_some());
    if is_drawn || record.past().len() > 130 {
        return true;
    }
    for mv in game.moves(&position).to_vec() {
        record.play(&game, mv);
        let next = record.position();
        if next.king_plies() > 0 && holds(next) && idle(game, record, holds) {
            return true;
        }
        record.undo();
    }
    false
}

fn at(plies: usize, rule: &str) -> Option<(usize, String)> {
    Some((plies, rule.to_owned()))
}

#[test]
fn repetition() {
    let drawn_on = |name: &str, fen, cycle: &str| {
        (1..6).find(|&cycles| {
            played(name, fen, &cycle.repeat(cycles)).is_drawn_by_repetition(&variant(name).game())
        })
    };
    let (large, cycle) = ("W:WK47,36:BK4,15", "47-42 4-9 42-47 9-4 ");
    for name in ["international", "killer", "antidraughts", "polish"] {
        assert_eq!(drawn_on(name, large, cycle), Some(2), "{name}");
    }
    assert_eq!(drawn_on("frisian", "W:WK47,K48:BK1,K2", "47-41 1-6 41-47 6-1 "), None);
    let cycle = "30-26 2-7 26-30 7-2 ";
    for name in ["english", "french", "pool", "russian", "brazilian", "czech"] {
        assert_eq!(drawn_on(name, "W:WK30,21:BK2,4", cycle), Some(2), "{name}");
    }
    assert_eq!(drawn_on("spanish", "W:WK30:BK2", "30-26 2-6 26-30 6-2 "), Some(2));
    assert_eq!(drawn_on("italian", "W:WK30:BK2", "30-26 2-6 26-30 6-2 "), Some(3));
}

#[test]
fn moves_of_kings_only() {
    let fen = "W:WK47,36,45:BK4,15,6";
    for name in ["international", "killer", "polish"] {
        assert_eq!(drawn_after(name, fen, ""), at(50, "25 moves of kings only"));
    }
    assert_eq!(drawn_after("international", fen, "47-42 4-9 45-40").unwrap().0, 53);
    assert_eq!(drawn_after("antidraughts", fen, ""), None);
    assert_eq!(drawn_after("frisian", "W:WK47,K48:BK4,K5", ""), None);
    for name in ["english", "french", "italian"] {
        assert_eq!(drawn_after(name, "W:WK30:BK2", ""), at(80, "40 moves of kings only"), "{name}");
    }
    assert_eq!(drawn_after("spanish", "W:WK30:BK2", ""), at(40, "20 moves of kings only"));
    assert_eq!(drawn_after("czech", "W:WK30:BK2", ""), at(30, "15 moves of kings only"));
    assert_eq!(drawn_after("pool", "W:WK30:BK2", ""), at(60, "30 moves of kings only"));
    let eight = "W:WKc1,a1,a3,h2:BKf8,h8,h6,a7";
    assert_eq!(drawn_after("russian", eight, ""), at(30, "15 moves of kings only"));
}

#[test]
fn three_pieces_against_a_king_have_sixteen_moves() {
    let drawn = at(32, "16 moves against a lone king");
    assert_eq!(drawn_after("international", "W:WK47,45,6:BK3", ""), drawn);
    // Neither a man's move nor a second crowning starts the count again.
    assert_eq!(drawn_after("international", "W:WK47,45,6:BK3", "45-40 3-8 6-1"), drawn);
    // The first crowning starts it.
    assert_eq!(drawn_after("international", "W:W46,45,6:BK3", "45-40 3-8 6-1").unwrap().0, 35);
    assert_eq!(drawn_after("international", "W:WK47,46,45,6:BK3", "").unwrap().0, 50);
}

#[test]
fn two_pieces_against_a_king_have_five_moves() {
    let drawn = at(10, "5 moves against a lone king");
    assert_eq!(drawn_after("international", "W:WK47,45:BK3", ""), drawn);
    assert_eq!(drawn_after("brazilian", "W:WKc1,h2:BKd8", ""), drawn);
    // A capture that leaves two pieces starts the count, and one that leaves one does not.
    assert_eq!(drawn_after("international", "W:WK47,45,26:BK3", "26-21 3x26").unwrap().0, 12);
    assert_eq!(drawn_after("international", "W:WK47,26:BK3", "26-21 3x26"), drawn);
}

#[test]
fn a_win_on_the_last_allowed_move_stands() {
    let moves = "1-6 46-41 6-1 41-46 1-6 46-41 6-1 41-46 1-23 46x5";
    let record = played("international", "B:WK46:BK1", moves);
    let game = variant("international").game();
    assert_eq!(record.outcome(&game), Some(GameResult::FirstPlayerWins));
}

#[test]
fn frisian_endings() {
    assert_eq!(drawn_after("frisian", "W:WK47,K48:BK5", ""), at(14, "7 moves against a lone king"));
    assert_eq!(drawn_after("frysk", "W:WK47:BK5", ""), at(4, "2 moves against a lone king"));
    let with_a_man = played("frisian", "W:WK47,48:BK5", "");
    assert_eq!(variant("frisian").ending_plies_left(with_a_man.position()), None);
}

#[test]
fn russian_endings() {
    let diagonal = variant("russian").board.long_diagonal().cast();
    let off = |position: &Position| !position.occupied().intersects(diagonal);
    let held = |position: &Position| position.occupied() & diagonal == position.kings(Side::Second);
    let three_kings = "W:WKc1,Ke1,Kg1,h4:BKb8";
    let drawn = at(30, "15 moves against a lone king");
    assert_eq!(drawn_keeping("russian", three_kings, "h4-g5", off), drawn);
    assert_eq!(
        drawn_keeping("russian", "W:WKc1,a3,h2:BKh8", "", held),
        at(10, "5 moves with a lone king on the long diagonal")
    );
    let five = "W:WKc1,a3,h2:BKd8,a7";
    let drawn = at(60, "30 moves without a capture or a crowning");
    assert_eq!(drawn_after("russian", five, "h2-g3"), drawn);
    assert_eq!(drawn_after("russian", "W:WKc1,a3,g7:BKd8,a7", "g7-h8").unwrap().0, 61);
    assert_eq!(drawn_after("brazilian", "W:WKc1,a3,h2:BKd8,a7,h8", "").unwrap().0, 120);
}

#[test]
fn three_pool_kings_have_thirteen_moves() {
    let drawn = at(26, "13 moves against a lone king");
    assert_eq!(drawn_after("pool", "W:WK29,K30,K31:BK2", ""), drawn);
}

#[test]
fn portuguese_endings() {
    let diagonal = variant("spanish").board.long_diagonal().cast();
    let off = |position: &Position| !position.pieces(Side::First).intersects(diagonal);
    let (forcada, kings_only) = ("12 moves against a lone king", "20 moves of kings only");
    assert_eq!(drawn_after("spanish", "W:WK1,K2,K3:BK29", ""), at(24, forcada));
    // The move that takes the long diagonal is not counted, and leaving it stops nothing.
    let far = "W:WK2,K3,K4:BK29";
    assert_eq!(drawn_keeping("spanish", far, "2-5 29-25 5-2", off), at(25, forcada));
    assert_eq!(drawn_keeping("spanish", far, "", off), at(40, kings_only));
    assert_eq!(drawn_after("spanish", "W:WK1,K2,K3,4:BK29", ""), at(40, kings_only));
    assert_eq!(drawn_after("spanish", "W:WK1,2,3,4,8:BK29", ""), None);
}
