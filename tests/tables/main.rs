//! Endgame tables: building them, and playing with them.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;

use common::{ERROR, Engine, damier, lines, run};

const FOUR_KINGS: &str = "W:WKa1,Kc1,Ke1,Kh2:Bb8";

fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once('\t').unwrap())
}

fn value(engine: &mut Engine, fen: &str) -> String {
    engine.send(&format!("position fen {fen}"));
    engine.query("table")
}

/// The last `info` line of a search.
fn last_info(engine: &mut Engine, fen: &str, depth: u32) -> String {
    engine.send(&format!("position fen {fen}\ngo depth {depth}"));
    engine.until("bestmove").into_iter().nth_back(1).unwrap()
}

/// Arguments for the English tables of two pieces.
fn small<'a>(command: &'a str, folder: &'a Path) -> [&'a str; 8] {
    ["tables", command, "--game", "english", "--pieces", "2", "--folder", folder.to_str().unwrap()]
}

#[test]
fn the_built_in_tables_agree_with_kingsrow() {
    let mut engine = Engine::start(&[]);
    for (fen, expected) in rows(include_str!("values.tsv")) {
        assert_eq!(value(&mut engine, fen), expected, "{fen}");
    }
    assert_eq!(value(&mut engine, "W:W26,49:B18,30,40"), "none");
    assert_eq!(value(&mut engine, "W:W:B18"), "loss");
    engine.send("setoption name TablePath value none");
    assert_eq!(value(&mut engine, "W:WK2:BK26"), "none");
    engine.send("setoption name TablePath value <empty>\nsetoption name EvalFile value material");
    assert_eq!(value(&mut engine, "W:WK2:BK26"), "draw");
}

#[test]
fn the_built_in_tables_agree_with_scan() {
    let mut engine = Engine::start(&[]);
    for (game, row) in rows(include_str!("scan.tsv")) {
        let (fen, expected) = row.split_once('\t').unwrap();
        let games = if game == "frisian" { &["frisian", "frysk"][..] } else { &[game] };
        for game in games {
            engine.send(&format!("setoption name Game value {game}"));
            assert_eq!(value(&mut engine, fen), expected, "{game} {fen}");
        }
    }
}

#[test]
fn the_longest_wins_are_won_with_hardly_any_search() {
    let mut engine = Engine::start(&[]);
    for (fen, _) in rows(include_str!("longest_wins.tsv")) {
        engine.send(&format!("position fen {fen}"));
        while engine.query("result") == "none" {
            let best = engine.best("go depth 2");
            engine.send(&format!("moves {best}"));
        }
        assert_eq!(engine.query("result"), "p1win", "{fen}");
    }
}

#[test]
fn scores_tell_draws_table_wins_and_ends_in_sight() {
    let mut engine = Engine::start(&[]);
    let drawn = last_info(&mut engine, "B:WK3:BK32,K37,K40", 3);
    assert!(drawn.contains(" score cp 0 ") && drawn.contains(" tbhits "), "{drawn}");
    let won = last_info(&mut engine, "W:W33,46:B4,5", 3);
    assert!(won.contains(" score cp 29"), "{won}");
    let ended = last_info(&mut engine, "W:WK42:B22", 14);
    assert!(ended.contains(" score mate 7 "), "{ended}");
    // Five pieces: the tables are reached from outside.
    let reached = last_info(&mut engine, "B:W26,49:B18,30,40", 14);
    assert!(reached.contains(" tbhits "), "{reached}");
}

#[test]
fn the_engine_finds_what_was_built_in_the_data_folder() {
    let home = tempfile::tempdir().unwrap();
    let in_home = |arguments: &[&str]| {
        let mut command = damier(arguments);
        command.env("DAMIER_HOME", home.path());
        command
    };
    let folder = home.path().join("tables");
    let built = in_home(&["tables", "build", "--game", "czech", "--pieces", "2"]).output();
    assert!(built.unwrap().status.success());
    assert!(folder.join("czech-k-k.table").exists());
    fs::write(folder.join("czech-kkkk-m.table"), include_bytes!("czech-kkkk-m.table")).unwrap();
    let input = home.path().join("input");
    fs::write(&input, format!("position fen {FOUR_KINGS}\nquery table\n")).unwrap();
    let said = in_home(&["--game", "czech"]).stdin(fs::File::open(input).unwrap()).output();
    assert_eq!(String::from_utf8(said.unwrap().stdout).unwrap(), "response win\n");
}

#[test]
fn a_new_install_knows_four_pieces() {
    let games = "killer english russian brazilian pool italian spanish czech french";
    for game in games.split(' ') {
        let mut engine = Engine::start(&["--game", game]);
        assert_eq!(value(&mut engine, "W:WK29,K30,K31:B12"), "win", "{game}");
    }
}

#[test]
fn tables_of_older_draw_rules_open_but_promise_no_win() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    fs::write(folder.path().join("czech-kkkk-m.table"), include_bytes!("czech-kkkk-m.table"))
        .unwrap();
    let mut engine = Engine::start(&["--game", "czech"]);
    assert_eq!(value(&mut engine, FOUR_KINGS), "none");
    assert!(engine.sync(&format!("setoption name TablePath value {path}")).is_empty());
    assert_eq!(value(&mut engine, FOUR_KINGS), "win");
    // After any move of the man, the old table has a win. On a7 no sacrifice leads to a smaller one.
    assert_eq!(value(&mut engine, &FOUR_KINGS.replace("b8", "a7")), "win");
    let seen = last_info(&mut engine, &FOUR_KINGS.replacen('W', "B", 1), 1);
    assert!(!seen.contains(" score cp -29"), "{seen}");
    let again = run(
        &["tables", "build", "--game", "czech", "--pieces", "5", "--folder", path, "--dry-run"],
        "",
    );
    let warning = String::from_utf8(again.stderr).unwrap();
    assert!(
        warning.contains("czech-kkkk-m.table: it was solved under other draw rules"),
        "{warning}"
    );
}

#[test]
fn the_long_diagonal_spoils_a_win_in_tables_of_version_1_too() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_bytes!("russian-kkk-k.table");
    fs::write(folder.path().join("russian-kkk-k.table"), fixture).unwrap();
    let mut engine = Engine::start(&["--game", "russian"]);
    let path = folder.path().display();
    assert!(engine.sync(&format!("setoption name TablePath value {path}")).is_empty());
    // On c3 the king can be trapped, by a sacrifice that it has no time to take.
    let moves = "e5-d4 g3-h4 d4-g7 h4-g3 g7-d4 h2-g1 d4-b2 g3-d6";
    assert_eq!(value(&mut engine, &format!("B:WKg3,Kh2,Kd8:BKe5 moves {moves}")), "draw");
    let (fen, go) = (engine.query("fen"), "go depth 1 searchmoves b2-c3");
    let mut seen = |commands: &str| {
        engine.send(commands);
        engine.until("bestmove").into_iter().nth_back(1).unwrap()
    };
    let (late, fresh) = (seen(go), seen(&format!("position fen {fen}\n{go}")));
    assert!(late.contains(" score cp 0 "), "{late}");
    assert!(fresh.contains(" score cp -29") || fresh.contains(" score mate -"), "{fresh}");
}

#[test]
fn bad_files_are_named_skipped_and_built_again() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    assert!(lines(&small("build", folder), "").pop().unwrap().starts_with("tables 4 built 4 "));
    let (damaged, foreign) = (folder.join("english-k-k.table"), folder.join("english-m-m.table"));
    let good = fs::read(&damaged).unwrap();
    fs::write(&damaged, &good[..good.len() - 1]).unwrap();
    fs::write(&foreign, &good).unwrap();

    let mut engine = Engine::start(&["--game", "english"]);
    let said = engine.sync(&format!("setoption name TablePath value {}", folder.display()));
    assert!(said.len() == 1 && said[0].starts_with(ERROR), "{said:?}");
    assert!(said[0].contains("english-k-k.table: it is damaged"), "{said:?}");
    assert!(said[0].contains("english-m-m.table: it holds another"), "{said:?}");
    assert_eq!(value(&mut engine, "W:WK1:BK32"), "draw");
    assert_eq!(run(&small("verify", folder), "").status.code(), Some(1));

    assert!(lines(&small("build", folder), "").pop().unwrap().starts_with("tables 4 built 2 "));
    assert_eq!(fs::read(&damaged).unwrap(), good);
    assert_eq!(lines(&small("verify", folder), ""), ["tables 4 positions 3488 verified"]);
}

#[test]
fn a_file_of_version_1_is_still_read() {
    let folder = tempfile::tempdir().unwrap();
    lines(&small("build", folder.path()), "");
    let fixture = include_bytes!("english-k-m.table");
    fs::write(folder.path().join("english-k-m.table"), fixture).unwrap();
    assert_eq!(lines(&small("verify", folder.path()), ""), ["tables 4 positions 3488 verified"]);
}

#[test]
fn a_file_of_version_2_counts_toward_a_larger_build() {
    let folder = tempfile::tempdir().unwrap();
    let (old, fixture) =
        (folder.path().join("international-m-m.table"), include_bytes!("international-m-m.table"));
    fs::write(&old, fixture).unwrap();
    let last_line = |words: &str| {
        let words = format!("tables {words} --pieces 3 --folder");
        let words = Vec::from_iter(words.split(' ').chain(folder.path().to_str()));
        lines(&words, "").pop().unwrap()
    };
    assert!(last_line("build --shard 2/3").starts_with("tables 16 built 15 "));
    assert_eq!(fs::read(&old).unwrap(), fixture);
    assert_eq!(last_line("verify --sample 500"), "tables 16 positions 8000 verified");
}

#[test]
fn a_damaged_block_is_named_when_it_is_first_needed() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().to_str().unwrap();
    let tables = |command| {
        ["tables", command, "--game", "breakthrough", "--pieces", "4", "--folder", folder]
    };
    lines(&tables("build"), "");
    let path = temporary.path().join("breakthrough-mm-mm.table");
    let good = fs::read(&path).unwrap();
    let mut bad = good.clone();
    bad.iter_mut().skip(5000).step_by(4096).for_each(|byte| *byte ^= 1);
    fs::write(&path, bad).unwrap();

    for (command, last) in [("query table", "response"), ("go depth 3", "bestmove")] {
        let mut engine = Engine::start(&["--game", "breakthrough"]);
        assert!(engine.sync(&format!("setoption name TablePath value {folder}")).is_empty());
        engine.send(&format!("position fen W:W41,47:B4,10\n{command}"));
        let said = engine.until(last);
        let errors = Vec::from_iter(said.iter().filter(|line| line.starts_with(ERROR)));
        assert_eq!(errors.len(), 1, "{said:?}");
        assert!(errors[0].contains("mm-mm.table: it is damaged in the block at byte "), "{said:?}");
        assert_eq!(engine.query("table"), "none");
    }
    assert_eq!(run(&tables("verify"), "").status.code(), Some(1));
    assert!(lines(&tables("build"), "").pop().unwrap().starts_with("tables 6 built 1 "));
    assert_eq!(fs::read(&path).unwrap(), good);
}

#[test]
fn a_dry_run_or_a_refusal_writes_nothing() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().join("tables");
    let build = ["tables", "build", "--folder", folder.to_str().unwrap()];
    let with = |more: &[&'static str]| [&build, more].concat();
    let said = lines(&with(&["--pieces", "6", "--dry-run"]), "");
    assert!(said[1].contains(" GB of disk and ") && said[1].ends_with(" GB of memory"), "{said:?}");
    assert!(said[2].starts_with("takes about ") && said[2].ends_with(" on one core"), "{said:?}");
    for bad in [&["--pieces", "9"][..], &["--pieces", "2", "--game", "polish"]] {
        assert_eq!(run(&with(bad), "").status.code(), Some(2));
    }
    assert!(!folder.exists());
}
