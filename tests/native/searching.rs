//! `go`, and the order of commands around it.

use std::io::Write;
use std::process::Stdio;

use crate::common::{Engine, damier, lines, run};
use crate::transcript::replay;

fn answers(input: &str) -> Vec<String> {
    lines(&[], input).into_iter().filter(|line| !line.starts_with("info depth")).collect()
}

#[test]
fn nothing_is_printed_unasked() {
    let output = run(&[], "\n \nuginewgame\nposition startpos\n32-28\nundo\nstop\nponderhit\n");
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
}

#[test]
fn the_end_of_input_finishes_a_bounded_search_and_stops_the_others() {
    let said = lines(&[], "go infinite\ngo ponder depth 100\ngo depth 7");
    assert_eq!(said.iter().filter(|line| line.starts_with("bestmove 3")).count(), 3);
    assert!(said[said.len() - 2].starts_with("info depth 7 "));
}

#[test]
fn stop_ends_every_earlier_go_and_no_later_one() {
    let said = lines(&[], "go depth 100\ngo infinite\nstop\nisready\ngo depth 7");
    let ready = said.iter().position(|line| line == "readyok").unwrap();
    assert_eq!(said[..ready].iter().filter(|line| line.starts_with("bestmove")).count(), 2);
    assert!(said[said.len() - 2].starts_with("info depth 7 "));
}

#[test]
fn quit_serves_what_came_before_it_and_nothing_after() {
    let said = answers("go depth 100 searchmoves 32-28 31-26\nquery p1turn\nquit\nquery fen");
    assert!(said[0].starts_with("bestmove 3"));
    assert_eq!(said[1..], ["response true"]);
}

#[test]
fn a_finished_search_is_held_and_only_isready_overtakes_it() {
    for (go, release) in [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")] {
        replay(&format!(
            "> position fen W:W28:B23
             > go {go} depth 1
             > query p1turn
             < info depth 1 ...
             > isready
             < readyok
             > {release}
             < bestmove 28x19
             < response true"
        ));
    }
}

#[test]
fn isready_behind_a_waiting_search_is_answered_when_that_starts() {
    let mut engine = Engine::start(&[]);
    engine.sync("go infinite\nstop\ngo infinite");
    assert_ne!(engine.best("stop"), "0000");
}

#[test]
fn stop_gets_through_a_long_queue() {
    let said = answers(&format!("go depth 100\n{}stop", "query p1turn\n".repeat(4200)));
    assert_eq!(said.len(), 4201);
}

#[test]
fn mate_counts_plies_but_moves_after_uci() {
    for (hello, moves, distance) in [
        ("ugi", "a1 a2", "5"),
        ("uci", "a1 a2", "3"),
        ("ugi", "a1 a2 b2", "-4"),
        ("uci", "a1 a2 b2", "-2"),
    ] {
        let said = lines(&["--game", "tictactoe"], format!("{hello}\n{moves}\ngo depth 9"));
        assert!(said[said.len() - 2].contains(&format!(" score mate {distance} ")), "{said:?}");
    }
}

#[test]
fn multipv_ranks_different_moves() {
    let said = lines(&[], "setoption name MultiPV value 3\ngo depth 3");
    let mut firsts = Vec::new();
    for (rank, line) in (1..).zip(&said[said.len() - 4..said.len() - 1]) {
        assert!(line.contains(&format!(" multipv {rank} ")), "{line}");
        let first = line.split(" pv ").nth(1).unwrap().split(' ').next().unwrap();
        assert!(!firsts.contains(&first));
        firsts.push(first);
    }
    assert_eq!(said[said.len() - 1], format!("bestmove {}", firsts[0]));
}

#[test]
fn a_seed_fixes_the_random_choices() {
    let choices = |seed| {
        let options =
            format!("setoption name Strategy value random\nsetoption name Seed value {seed}");
        lines(&["--game", "gomoku"], format!("{options}\ngo\nh8\ngo\nh9\ngo\nh10\ngo"))
    };
    assert_eq!(choices(1), choices(1));
    assert_ne!(choices(1), choices(2));
    assert_ne!(choices(0), choices(0));
}

#[test]
fn evalfile_changes_the_score_whenever_it_is_set() {
    let [file, game] =
        ["setoption name EvalFile value material", "setoption name Game value killer"];
    let rest = "position fen W:W28,50:B1\nquery eval";
    assert_eq!(answers(&format!("{file}\n{game}\n{rest}")), ["response 100"]);
    assert_eq!(answers(&format!("{game}\nisready\n{file}\n{rest}"))[1], "response 100");
    assert_ne!(answers(&format!("{game}\n{rest}")), ["response 100"]);
}

#[test]
fn a_short_perft_outlasts_quit_and_a_long_one_does_not() {
    assert_eq!(answers("go perft 4\nquit").last().unwrap(), "Nodes searched: 4265");
    replay("> go perft 30\n> quit\n< info string perft was stopped: ...\n< Nodes searched: 0");
}

#[test]
fn a_client_that_stops_reading_ends_the_engine_quietly() {
    let mut command = damier(&[]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"go depth 100\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
