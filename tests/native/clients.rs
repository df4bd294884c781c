//! What real UGI and UCI managers send, and what they need back.

use crate::common::{Engine, lines};
use crate::transcript::replay;

/// A deadline that a test could only miss by using the wrong clock.
const HOURS: &str = "900000000";

#[test]
fn cutegames_gets_no_ponder_move_and_a_reply_to_everything() {
    replay(
        "> ugi
         < ...
         < ugiok
         > isready
         < readyok
         > uginewgame
         > position fen startpos
         > query p1turn
         < response true
         > go p1time 100 p2time 100 p1inc 1 p2inc 1
         < ...
         < bestmove *
         > query gameover
         < response false
         > query result
         < response none",
    );
}

#[test]
fn cutegames_relays_an_illegal_move_and_the_game_ends() {
    replay(
        "> position fen W:W31-50:B1-20 moves 32-28 0000
         < info string error: illegal move 0000: ...
         > query gameover
         < response true
         > query result
         < response p1win",
    );
}

#[test]
fn cutegames_has_no_move_cap_so_the_engine_ends_each_game() {
    let mut engine = Engine::start(&[]);
    let mut position = String::from("position fen W:WK46,K47:BK4,K5 moves");
    for _ in 0..200 {
        engine.send(&position);
        if engine.query("gameover") == "true" {
            return assert_ne!(engine.query("result"), "none");
        }
        position = format!("{position} {}", engine.best(&format!("{position}\ngo nodes 300")));
    }
    panic!("no end to {position}");
}

#[test]
fn cutegames_sends_lower_case_and_undeclared_options_in_any_order() {
    replay(
        "> setoption name debug value false
         < info string error: unknown option debug
         > setoption name strategy value minasi
         > setoption name ownbook value false
         > setoption name game value rps
         > isready
         < readyok
         > position startpos moves r p r p r p
         > go p1time 100000 p2time 100000
         < ...
         < bestmove s",
    );
}

#[test]
fn cutechess_finds_its_variants() {
    let greeting = lines(&[], "uci");
    let combo = greeting.iter().find(|l| l.starts_with("option name UCI_Variant type combo "));
    let variants: Vec<_> = combo.unwrap().split(" var ").skip(1).collect();
    assert!(["tictactoe", "gomokufreestyle", "gomoku"].iter().all(|name| variants.contains(name)));
    assert_eq!(greeting.last().unwrap(), "uciok");
    let six = "position startpos moves c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8\nquery result";
    for (name, result) in [("gomoku", "none"), ("gomokufreestyle", "p1win")] {
        let said = lines(&[], format!("setoption name UCI_Variant value {name}\n{six}"));
        assert_eq!(said, [format!("response {result}")]);
    }
}

#[test]
fn cutechess_moves_are_always_read_and_written_only_for_its_option() {
    replay(
        "> setoption name UCI_Variant value tictactoe
         > position fen 3/3/3[PPPPPpppp] w - - 0 1 moves P@a1 P@a2 P@b1 P@b2
         > go depth 1 searchmoves P@c1
         < info depth 1 seldepth * score mate 1 nodes * nps * time * pv P@c1
         < bestmove P@c1
         > setoption name Game value tictactoe
         > position startpos moves P@a1 P@a2 P@b1 P@b2
         > go depth 1
         < ...
         < bestmove c1
         > setoption name UCI_Variant value gomokufreestyle
         > go depth 1 searchmoves P@o15
         < ...
         < bestmove P@o15",
    );
}

#[test]
fn cutechess_sends_negative_clocks() {
    replay("> go wtime -37 btime -2 winc 0 binc 0\n< ...\n< bestmove 3*");
}

#[test]
fn cutergames_sends_one_position_and_then_moves() {
    replay(
        "> position fen W:W28,50:B1,14
         > moves 28-23
         > moves 14-19
         > go nodes 300
         < ...
         < bestmove 23x14",
    );
}

#[test]
fn wtime_under_ugi_is_whites_clock_or_else_the_first_players() {
    for (game, mine, theirs) in [
        ("international", "wtime", "btime"),
        ("english", "btime", "wtime"),
        ("english", "p1time", "p2time"),
        ("gomoku", "wtime", "btime"),
    ] {
        let mut engine = Engine::start(&["--game", game]);
        let best = engine.best(&format!("ugi\ngo depth 100 {mine} 0 {theirs} {HOURS}"));
        assert_ne!(best, "0000");
    }
}

#[test]
fn arbiter_sends_an_empty_list_of_moves() {
    replay("> position startpos moves\n> moves\n> query p1turn\n< response true");
}
