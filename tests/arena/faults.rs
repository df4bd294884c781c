//! Whatever an engine does, it loses only its own game, and it does not outlive the runner.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::{Folder, QUICK, RANDOM, mock, text};

/// The mock must lose with both colours, so it must have been restarted.
#[track_caller]
fn loses(spec: &str, flags: &str, reason: &str, detail: &str) {
    let folder = Folder::new();
    let run = folder.play(&[RANDOM, spec], &format!("--games 2 --out out {flags}"));
    assert_eq!(run.score(), "games 2 wins 2 draws 0 losses 0");
    assert!(run.stdout.contains("faults of mock: 2 "), "{}", run.stdout);
    assert!(run.stderr.contains("game 2: mock loses by ") && !run.stderr.contains('\x1b'));
    for game in folder.games("out") {
        assert_eq!(text(&game, "reason"), reason, "{game}");
        assert!(text(&game, "detail").contains(detail), "{game}");
    }
}

#[test]
fn a_crash_loses() {
    loses(&mock("crash"), QUICK, "crash", "after: out of cheese");
}

#[test]
fn an_illegal_move_loses() {
    loses(&mock("illegal"), QUICK, "illegal-move", "z9");
    loses(&mock("no-move"), QUICK, "illegal-move", "gave none");
    loses(&mock("mask"), "--game rps-3 --nodes 1", "illegal-move", "only a referee");
}

#[test]
fn a_flood_loses() {
    loses(&mock("flood"), QUICK, "flood", "stdout");
    loses(&mock("endless-line"), QUICK, "flood", "stdout");
    loses(&mock("stderr-flood"), QUICK, "flood", "stderr");
}

#[test]
fn a_flag_fall_loses() {
    let flags = format!("{QUICK} --time-margin 20");
    loses(&(mock("slow") + " tc=0.3"), &flags, "time", "no move in");
    loses(&(mock("hang") + " movetime=30"), &flags, "time", "no move in 0.050 s");
}

#[test]
fn a_hang_loses() {
    // The opponent's own limit keeps it clear of the short timeout.
    let patient = format!("{RANDOM} movetime=60000");
    let folder = Folder::new();
    let flags = format!("{QUICK} --games 2 --move-timeout 0.1 --out out");
    assert_eq!(
        folder.play(&[&patient, &mock("hang")], &flags).score(),
        "games 2 wins 2 draws 0 losses 0"
    );
    assert!(folder.games("out").iter().all(|game| text(game, "reason") == "hang"));
}

#[test]
fn an_engine_plays_on_after_a_crash() {
    let folder = Folder::new();
    folder.play(&[RANDOM, &mock("crash-once")], &format!("{QUICK} --games 3 --out out")).result();
    let games = folder.games("out");
    assert_eq!(
        games.iter().map(|game| text(game, "reason")).collect::<Vec<_>>(),
        ["crash", "rules", "rules"]
    );
}

#[test]
fn more_stderr_than_a_pipe_holds_is_no_fault() {
    let run = Folder::new().play(&[RANDOM, &mock("chatty")], &format!("{QUICK} --games 2"));
    assert!(run.stdout.contains("endings: 2 rules"), "{}", run.stderr);
}

#[test]
fn no_process_outlives_the_runner() {
    for (signal, status) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let folder = Folder::new();
        let fifo = folder.0.path().join("heard.fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let words = format!("match {QUICK} --games 2 --move-timeout 600 --out out");
        let mut command = folder.command(&words, &[&mock("linger"), RANDOM]);
        let runner = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, received) = channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(File::open(fifo).unwrap()).lines();
            lines.for_each(|line| sender.send(line.unwrap()).unwrap());
        });
        let next_line = || received.recv_timeout(Duration::from_secs(60));
        assert_eq!(next_line().as_deref(), Ok("up"));

        crate::signal(&runner, signal);
        let output = runner.wait_with_output().unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(String::from_utf8_lossy(&output.stdout).contains("games 0 "), status.is_some());
        assert_eq!(folder.read("out"), "", "an interrupted game is no result");
        assert_eq!(next_line(), Err(RecvTimeoutError::Disconnected), "after {signal}");
    }
}

#[test]
fn a_bad_set_up_is_named_before_the_first_game() {
    for (spec, cause) in [
        ("cmd=./no-such-engine", "cannot start ./no-such-engine"),
        ("cmd='sh mock.sh'", "arg="),
        ("dir=nowhere", "dir=nowhere is not a folder"),
        ("option.Hsah=1", "Hsah: did you mean Hash?"),
        ("cmd=sh arg=-c arg=exit", "does it speak proto=ugi?"),
    ] {
        let folder = Folder::new();
        let run = folder.play(&[RANDOM, RANDOM, spec], &format!("{QUICK} --games 2 --out out"));
        run.fails(1, cause);
        assert_eq!(folder.read("out") + &run.stdout, "");
    }
}

#[test]
fn a_wrong_protocol_or_option_is_named_before_the_first_game() {
    for (spec, flags, cause) in [
        (mock("mute"), "--start-timeout 0.1", "mock: it did not finish its handshake in 0.1 s"),
        (mock("hub1") + " proto=hub", "", "mock: it speaks Hub 1: give it proto=hub1"),
        (mock("hub") + " proto=hub1", "", "mock: it speaks Hub 2: give it proto=hub"),
        (mock("hub") + " proto=hub option.varaint=bt", "", "did you mean variant?"),
        (mock("hub1") + " proto=hub1 option.thread=2", "", "did you mean threads?"),
        ("proto=hub option.Hash=1".into(), "", "unknown option Hash (it has variant, "),
    ] {
        let folder = Folder::new();
        let flags = format!("--games 2 --depth 1 --random-plies 0 --out out {flags}");
        let run = folder.play(&[&spec, RANDOM], &flags);
        run.fails(1, cause);
        assert_eq!(folder.read("out") + &run.stdout, "");
    }
}

#[test]
fn an_option_is_sent_as_it_is_declared_or_if_it_is_hidden() {
    let folder = Folder::new();
    let spec = mock("hub") + " proto=hub option.VARIANT=bt option.secret=1 hidden-options";
    folder.play(&[&spec, RANDOM], "--games 1 --nodes 1 --random-plies 0").result();
    let expected = "set-param name=variant value=bt\nset-param name=secret value=1\n";
    assert!(folder.read("heard").contains(expected), "{}", folder.read("heard"));
}

#[test]
fn a_game_in_which_the_runner_was_paused_is_played_again() {
    let folder = Folder::new();
    // Unlike the runner, the mock goes on: it answers during the pause, or long after it.
    for (limit, pause) in [("movetime=1 timemargin=2000", 2500), ("movetime=60000", 50)] {
        let _ = std::fs::remove_file(folder.0.path().join("gate"));
        folder.write("heard", "");
        folder.write("out", "");
        let spec = format!("{} {limit}", mock("gated"));
        let mut command =
            folder.command(&format!("match {QUICK} --games 1 --out out"), &[&spec, RANDOM]);
        let runner = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        folder.await_text("heard", "go movetime");
        crate::signal(&runner, "STOP");
        folder.write("gate", "");
        std::thread::sleep(Duration::from_millis(pause));
        crate::signal(&runner, "CONT");
        let said = String::from_utf8(runner.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains("game 1: the runner was paused"), "{said}");
        assert_eq!(
            Vec::from_iter(folder.games("out").iter().map(|game| text(game, "reason"))),
            ["rules"]
        );
    }
}

#[test]
fn bad_usage_is_refused() {
    for (engines, flags, cause) in [
        (&[""][..], "--nodes 1", "twice"),
        (&["", ""], "", "no limit"),
        (&["", ""], "--nodes 1 --movetime 1", "--movetime"),
        (&["", ""], "--tc 10+", "time control"),
        (&["", "tc=inf"], "--tc 10", "no limit"),
        (&["", "ponder"], "--nodes 1 --game rps", "ponder"),
        (&["", ""], "--nodes 1 --game chess", "unknown game chess"),
        (&["", ""], "--nodes 1 --sprt 5,0", "rising"),
        (&["", "", ""], "--nodes 1 --sprt -1,3", "two engines"),
        (&["", ""], "--nodes 1 --shard 0/2", "0/2"),
        (&["", ""], "--nodes 1 --out x --pdn ./x", "its own"),
        (&["", ""], "--nodes 1 --out x --log x", "its own"),
        (&["", ""], "--nodes 1 --game rps --pdn x", "draughts"),
        (&["", "prot=hub"], "--nodes 1", "prot is not a key"),
        (&["", "proto=hub"], "--nodes 1 --game gomoku", "proto=hub"),
        (&["", "cmd=scan proto=hub1"], "--nodes 1", "node limit"),
        (&["", "cmd=moby proto=dxp"], "--tc 60 --concurrency 2", "{port}"),
    ] {
        Folder::new().play(engines, &format!("--games 2 {flags}")).fails(2, cause);
    }
}
