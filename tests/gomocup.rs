//! The Gomocup protocol and gomoku's rules, through the binary.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};

use common::{BINARY, Engine, lines};

/// The answers to a script, without the messages.
fn answers(script: &str) -> Vec<String> {
    let mut said =
        lines(&["gomocup"], format!("INFO timeout_turn 0\r\n{}", script.replace('|', "\r\n")));
    said.retain(|line| !line.starts_with("MESSAGE"));
    said
}

/// `BOARD` with the brain's stones and the opponent's.
fn board(own: &str, other: &str) -> String {
    let stones = |points: &str, owner| {
        String::from_iter(points.split(' ').map(|at| format!("{at},{owner}|")))
    };
    format!("BOARD|{}{}DONE", stones(own, 1), stones(other, 2))
}

#[test]
fn the_first_line_or_the_name_chooses_the_protocol() {
    for first in ["START 20", "start 5", "RECTSTART 20,15", "INFO rule 1\nSTART 15"] {
        assert_eq!(lines(&[], first), ["OK"], "{first}");
    }
    assert!(lines(&[], "ABOUT")[0].starts_with("name=\"Damier\", version=\""));
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("pbrain-damier64.exe");
    std::fs::hard_link(BINARY, &brain)
        .or_else(|_| std::fs::copy(BINARY, &brain).map(drop))
        .unwrap();
    let mut child =
        Command::new(brain).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"RESTART\n").unwrap();
    assert!(child.wait_with_output().unwrap().stdout.starts_with(b"ERROR there is no board"));
}

#[test]
fn points_count_from_the_top_left_of_any_board() {
    let four = board("19,0 19,1 19,2 19,3", "0,0 2,0 4,0 6,0");
    assert_eq!(answers(&format!("RECTSTART 20,5|{four}")), ["OK", "19,4"]);
}

#[test]
fn it_keeps_its_own_moves_and_takes_them_back() {
    let said = answers(
        "START 15|BEGIN|TURN 7,7|TAKEBACK 7,7|TURN 7,7|RESTART|PLAY 1,2|TAKEBACK 1,2|BEGIN",
    );
    assert_eq!(said[..4], ["OK", "7,7", "ERROR 7,7 already has a stone", "OK"]);
    assert!(said[4] != "7,7" && !said[4].starts_with("ERROR"));
    assert_eq!(said[5..], ["OK", "1,2", "OK", "7,7"]);
}

#[test]
fn the_rule_may_come_before_or_after_the_start() {
    // 3,0 makes six, and the opponent's four must otherwise be stopped.
    let position = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14");
    for (rule, best) in [(0, "3,0"), (1, "4,9"), (2, "3,0"), (4, "4,9"), (8, "3,0"), (9, "4,9")] {
        for script in [format!("INFO rule {rule}|START 15"), format!("START 15|INFO rule {rule}")] {
            assert_eq!(answers(&format!("{script}|{position}")), ["OK", best], "{script}");
        }
    }
    // With one stone fewer than the opponent the brain is White, who may make six in renju.
    let as_white = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14 12,14");
    assert_eq!(answers(&format!("START 15|INFO rule 4|{as_white}")), ["OK", "3,0"]);
}

#[test]
fn a_dead_stone_is_in_the_way_of_both_sides() {
    let stones = board("0,0 1,0 2,0 3,0", "0,9 1,9 2,9 3,9").replace("DONE", "4,0,3|DONE");
    assert_eq!(answers(&format!("START 15|INFO rule 2|{stones}")), ["OK", "4,9"]);
}

#[test]
fn swap2_places_three_stones_and_takes_the_better_side() {
    let said = answers("INFO timeout_turn 200|START 15|SWAP2BOARD|DONE");
    let mut points = Vec::from_iter(said[1].split(' '));
    points.sort_unstable();
    points.dedup();
    assert_eq!(points.len(), 3, "{said:?}");
    let choose = |points| answers(&format!("START 15|SWAP2BOARD|{points}|DONE")).remove(1);
    assert_eq!(choose("7,7|0,0|8,8"), "SWAP");
    assert!(choose("0,0|7,7|14,14|8,8|0,14").contains(','));
    assert_eq!(choose("7,7"), "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1");
}

#[test]
fn bad_input_gets_one_answer_and_changes_nothing() {
    for (bad, cause) in [
        ("START 21", "ERROR a gomoku board has 5 to 20 rows and columns, not 21x21"),
        ("START many", "ERROR START: \"many\" is not a size"),
        ("TURN 15,0", "ERROR 15,0 is off the board, which ends at 14,14"),
        ("TURN 1", "ERROR TURN: \"1\" is not a point such as 7,7"),
        ("TAKEBACK 1,1", "ERROR 1,1 has no stone"),
        ("BOARD|1,1,1|1,1,2|DONE", "ERROR 1,1 already has a stone"),
        ("BOARD|1,1,4|2,2,2|DONE", "ERROR \"1,1,4\" is not a stone such as 7,7,1"),
        ("YXBOARD", "UNKNOWN YXBOARD is no command that Damier knows"),
    ] {
        assert_eq!(answers(&format!("START 15|{bad}|BEGIN")), ["OK", cause, "7,7"]);
    }
    let said = lines(&[], "INFO rule 12\nINFO colour blue\nINFO max_depth 1\nSTART 15\nBEGIN");
    assert_eq!(said[..2], ["OK", "MESSAGE INFO rule is not used: 12 is no rule"]);
}

#[test]
fn it_keeps_to_a_depth_and_hears_a_stop() {
    let mut brain = Engine::start(&[]);
    brain.send("START 15\nINFO timeout_turn 9000000\nINFO max_depth 3\nTURN 7,7");
    assert!(brain.until("MESSAGE")[1].starts_with("MESSAGE info depth 3 "));
    brain.line();
    brain.send("INFO max_depth 0\nTURN 0,0\nYXSTOP");
    brain.until("MESSAGE");
    assert!(brain.line().contains(','));
    brain.send("TURN 0,14\nEND");
    assert!(brain.close().1.success());
}

#[cfg(target_os = "linux")]
#[test]
fn the_hash_table_fits_the_memory_that_it_is_given() {
    let mut command = common::damier(&["gomocup", "--option", "Hash=512"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let script = b"START 15\nINFO max_memory 60000000\nINFO max_depth 2\nBEGIN\n";
    child.stdin.as_mut().unwrap().write_all(script).unwrap();
    let said = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.as_mut().unwrap()));
    assert!(said.map(Result::unwrap).any(|line| line == "7,7"));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(child.wait().unwrap().success());
    assert!((30_000..60_000_000 / 1024).contains(&peak.parse::<u64>().unwrap()), "{peak} kB");
}

#[test]
fn a_forbidden_point_is_shown_and_refused_with_its_reason() {
    let said = lines(&["--game", "renju"], "g8 a1 i8 c1 h7 e1 h9 o15\nh8\nd");
    assert!(
        said[0].ends_with("illegal move h8: Black may not make two open threes with one stone")
    );
    assert!(said.iter().any(|line| line.starts_with(" 8") && line.contains("X  *  X")), "{said:?}");
}
