//! Play and scores at the edges: of a count, of the clock, and of what there is to learn.

use crate::common::{self, ERROR, Engine};

/// The `info` lines of one search.
fn infos(game: &str, input: &str) -> Vec<String> {
    let mut lines = common::lines(&["--game", game], input);
    lines.retain(|line| line.starts_with("info depth"));
    lines
}

/// The number after `name` in the last of them.
fn last(infos: &[String], name: &str) -> i64 {
    let mut words = infos.last().unwrap().split(' ').skip_while(|&word| word != name);
    words.nth(1).expect(name).parse().unwrap()
}

#[test]
fn an_empty_clock_still_looks_ahead() {
    for clock in ["wtime 0 btime 0", "p1time -5", "movetime 0"] {
        assert!(last(&infos("international", &format!("go {clock}")), "depth") >= 4, "{clock}");
    }
}

#[test]
fn a_position_of_many_captures_keeps_to_its_limit() {
    let fen = "B:WK5:B3,9,11,12,13,14,15,17,20,26,28,31,33,37,38,39,40,44,K46,K49";
    let infos = infos("frisian", &format!("position fen {fen}\ngo movetime 1"));
    assert!(last(&infos, "nodes") < 100_000, "{infos:?}");
}

#[test]
fn a_search_ends_when_nothing_is_left_to_learn() {
    for (game, fen) in [
        ("international", "W:WK48:BK3"),
        ("international", "W:W28:B23"),
        ("mnk-4-4-4", "xoxo/xoxo/oxox/4 x"),
    ] {
        let infos = infos(game, &format!("position fen {fen}\ngo depth 100"));
        assert!(infos.len() < 30, "{fen}: {} lines", infos.len());
    }
}

#[test]
fn the_last_ply_of_a_count_is_searched_for_shots() {
    let position = "position fen W:WK47,K49:BK2 moves \
        47-41 2-24 49-44 24-20 44-50 20-29 50-11 29-1 11-44 1-45 44-6 45-40 6-22";
    let input = format!("setoption name TablePath value none\n{position}\ngo depth 100");
    let infos = infos("frisian", &input);
    assert!((10..30).contains(&last(&infos, "depth")) && last(&infos, "cp") == 0, "{infos:?}");
}

#[test]
fn an_only_move_gets_a_real_score() {
    let fen = "W:W6,24,29,33,37,38,39,40,42,44,45,47,48,49:B1,2,4,8,9,10,12,13,14,15,25,26,28,36";
    let infos = infos("international", &format!("position fen {fen}\ngo movetime 10000"));
    assert!(last(&infos, "cp") < -100, "{infos:?}");
}

#[test]
fn a_low_skill_loses_small_games() {
    for (game, least) in [("tictactoe", 4), ("mnk-4-4-4", 4), ("rps-100", 32)] {
        let weak = ["match", "--engine", "name=weak option.Skill=1", "--engine", "name=best"];
        let terms = ["--game", game, "--games", "40", "--nodes", "2000", "--random-plies", "0"];
        let summary = common::lines(&[&weak[..], &terms].concat(), "");
        assert!(last(&summary, "losses") >= least, "{game}: {summary:?}");
    }
}

#[test]
fn ucis_small_words_are_taken_and_a_typo_is_still_named() {
    let mut engine = Engine::start(&[]);
    assert_eq!(engine.sync("debug on\nDEBUG off\nregister later\njoho debug on"), [""; 0]);
    engine.send("junk 42 isready");
    assert_eq!(engine.line(), "readyok");
    for (line, cause) in
        [("positon startpos go", "did you mean position?"), ("debug maybe", "maybe")]
    {
        let said = engine.sync(line);
        assert!(
            matches!(&said[..], [only] if only.starts_with(ERROR) && only.contains(cause)),
            "{said:?}"
        );
    }
}

#[test]
fn go_mate_ends_at_the_win_or_gives_up() {
    let position = "setoption name TablePath value none\nposition fen W:W27,28,32,37:B18,19";
    let fork = "position fen x2/1o1/o1x x";
    for (hello, limit) in [("ugi", 3), ("uci", 2)] {
        let found = infos("tictactoe", &format!("{hello}\n{fork}\ngo mate {limit}"));
        assert_eq!(last(&found, "mate"), limit, "{found:?}");
    }
    assert_eq!(last(&infos("international", &format!("{position}\ngo mate 1")), "depth"), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_the_system_refuses_is_named_once() {
    let script = "ulimit -v 600000; printf 'setoption name Hash value 65536\\nisready\\ngo depth 1\\n' | \"$0\"";
    let output =
        std::process::Command::new("sh").args(["-c", script, common::BINARY]).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.starts_with(ERROR) && said.matches("Hash").count() == 1, "{said}");
    assert!(
        said.contains("grants only") && said.contains("\nreadyok\n") && said.contains("bestmove"),
        "{said}"
    );
}

#[test]
fn the_tables_promise_no_win_that_a_repetition_spoils() {
    let score = |moves: &str| {
        let input =
            format!("position fen W:WK18,K19:BK1 moves {moves}\ngo depth 1 searchmoves 22-18");
        last(&infos("english", &input), "cp")
    };
    assert!(score("18-22 1-5") > 20_000);
    // Now 5-1 would bring the first position a third time.
    assert!(score("18-22 1-5 22-18 5-1 18-22 1-5") < 1_000);
}
