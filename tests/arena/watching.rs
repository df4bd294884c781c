//! What a running match shows away from a terminal.

use std::fs::File;
use std::process::Stdio;

use crate::{Folder, QUICK, RANDOM, mock};

#[test]
fn progress_is_printed_even_during_a_long_move() {
    let folder = Folder::new();
    let mut command =
        folder.command(&format!("match {QUICK} --games 2"), &[&mock("gated"), RANDOM]);
    let stderr = File::create(folder.0.path().join("stderr")).unwrap();
    let mut runner = command.stdout(Stdio::null()).stderr(stderr).spawn().unwrap();
    folder.await_text("stderr", "0/2 games after ");
    folder.write("gate", "");
    assert!(runner.wait().unwrap().success());
}

#[test]
fn the_log_has_the_time_the_game_and_the_engine_on_each_line() {
    let folder = Folder::new();
    for _ in 0..2 {
        let flags = "--games 2 --nodes 1 --random-plies 0 --concurrency 2 --log log";
        folder.play(&[&mock("crash"), "name=far proto=dxp"], flags).result();
    }
    let log = folder.read("log");
    for line in log.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let is_stamped = words[0].len() == "2026-01-01T00:00:00.000Z".len();
        assert!(is_stamped && words[1] == "game" && [">", "<", "!"].contains(&words[4]), "{line}");
    }
    for wanted in [
        "game 0 mock < ugiok",
        "game 1 mock > go nodes 1",
        "game 2 mock ! out of cheese",
        "game 2 far < M",
    ] {
        assert_eq!(log.matches(wanted).count(), 2, "{wanted} in {log}");
    }
}
