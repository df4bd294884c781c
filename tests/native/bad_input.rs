//! Bad input gets one line that names its cause, and the engine lives on.

use crate::common::{ERROR, Engine, run};
use crate::transcript::replay;

fn assert_refused(engine: &mut Engine, line: &str, word: &str) {
    let said = engine.sync(line);
    assert!(said.len() == 1 && said[0].starts_with(ERROR) && said[0].contains(word), "{said:?}");
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut engine = Engine::start(&[]);
    engine.sync("position fen W:W28,50:B1,14 moves 28-23");
    let state = |engine: &mut Engine| (engine.query("fen"), engine.query("eval"));
    let before = state(&mut engine);
    let not_weights = concat!("setoption name EvalFile value ", env!("CARGO_MANIFEST_DIR"));
    for (line, word) in [
        ("frobnicate 1", "frobnicate"),
        ("moves 14-19 23x14 1-2", "1-2"),
        ("50-45", "50-45"),
        ("undo twice", "twice"),
        ("help me", "me"),
        ("setoption Hash 1", "Hash"),
        ("setoption name Hsah value 1", "did you mean Hash?"),
        ("setoption name Hash value 0", "1 to 65536"),
        ("setoption name Threads value many", "many"),
        ("setoption name Ponder", "Ponder"),
        ("setoption name Seed value -1", "-1"),
        ("setoption name Strategy value luck", "luck"),
        ("setoption name Game value chess", "chess"),
        ("setoption name Game value mnk-99-99-5", "99"),
        ("setoption name ModelFile value no such.model", "no such.model"),
        ("setoption name TablePath value no such folder", "not a folder"),
        (not_weights, "not a file"),
        (&format!("{not_weights}/Cargo.toml"), "not a Damier weights file"),
    ] {
        assert_refused(&mut engine, line, word);
        assert_eq!(state(&mut engine), before, "{line}");
    }
}

#[test]
fn a_bad_position_leaves_none() {
    let mut engine = Engine::start(&[]);
    for (position, word) in [
        ("fen W:W51:B1", "51"),
        ("fen W:W28:B28", "28"),
        ("fen W:W3:B20", "3"),
        ("fen", "fen"),
        ("start", "start"),
        ("startpos 32-28", "32-28"),
    ] {
        assert_refused(&mut engine, &format!("position startpos\nposition {position}"), word);
        assert_eq!(engine.best("go"), "0000");
        let answers = ["gameover", "p1turn"].map(|question| engine.query(question));
        assert_eq!(answers, ["true"; 2]);
        let answers = ["result", "moves", "fen", "eval", "table"].map(|q| engine.query(q));
        assert_eq!(answers, ["none"; 5]);
        for line in ["32-28", "undo", "d"] {
            assert_refused(&mut engine, line, "no position");
        }
    }
}

#[test]
fn a_forfeit_lasts_until_it_is_taken_back() {
    replay(
        "> position startpos moves 32-28 28-23 19-23
         < info string error: illegal move 28-23: ...
         > query moves
         < response
         > go depth 1
         < bestmove 0000
         > 19-23
         < info string error: cannot play 19-23: ...
         > query result
         < response p1win
         > undo
         > 19-23
         > query moves
         < response 28x19",
    );
}

#[test]
fn a_faulty_go_or_query_is_still_answered() {
    replay(
        "> go depht 9 nodes x depth 1
         < info string error: unknown limit depht: did you mean depth?
         < info depth 1 ...
         < bestmove *
         > go depth 1 searchmoves 32-23 31-26
         < info string error: searchmoves: illegal move 32-23: ...
         < ...
         < bestmove 31-26
         > go perft 101
         < info string error: expected a depth up to 100 after perft, found 101
         < Nodes searched: 0
         > query winner
         < info string error: unknown query winner
         < response none
         > setoption name Strategy value minasi
         > go depth 1
         < info string error: international has no Strategy minasi: playing best
         < ...
         < bestmove 3*",
    );
}

#[test]
fn a_hidden_throw_survives_a_refused_replacement() {
    replay(
        "> setoption name Game value rps-1
         > position startpos moves ? r
         < info string error: ...
         > position startpos moves ?
         > moves r x
         < info string error: ...
         > query p1turn
         < response false
         > moves r p
         > query result
         < response p2win",
    );
}

#[test]
fn errors_stay_one_short_plain_line() {
    let mut engine = Engine::start(&[]);
    assert_refused(&mut engine, &"x".repeat(3 << 20), "1 MiB");
    assert_refused(&mut engine, "a\u{2028}\u{1b}[J", r"a\u{2028}\u{1b}[J");
    assert!(engine.sync(&"é".repeat(100_000))[0].chars().count() < 700);
    engine.write(b"\xff\xfe\x00");
    assert_refused(&mut engine, "", "unknown command");
}

#[test]
fn input_is_read_as_it_is_typed() {
    let mut engine = Engine::start(&[]);
    engine.write(b"\xef\xbb\xbfPOSITION\tFEN  w:w28,50:b1,14.  Moves\xc2\xa028-23 \r\n\r\n");
    assert_eq!(engine.sync(""), [""; 0]);
    assert_eq!(engine.query("FEN"), "B:W23,50:B1,14");
}

#[test]
fn an_unknown_first_game_is_bad_usage() {
    let output = run(&["--game", "englsh"], "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("did you mean english?"));
}
