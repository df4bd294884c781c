//! `damier check-engine`. Each faulty engine is Damier, with `sed` spoiling one kind of line.

use crate::common::BINARY;
use crate::{Folder, Run, mock};

/// Only a check that is meant to fail waits this long.
const PATIENT: &str = "--time-margin 6000 --move-timeout 8 --start-timeout 60";

fn failures(run: &Run) -> Vec<&str> {
    let names =
        run.stdout.lines().filter_map(|line| line.strip_prefix("FAIL  ")?.split(':').next());
    names.collect()
}

#[test]
fn damier_passes_over_every_protocol() {
    for (spec, game, checks) in [
        ("", "international", 21),
        ("proto=uci", "english", 20),
        ("proto=hub", "russian", 20),
        ("", "tictactoe", 19),
        ("proto=gomocup", "renju", 11),
    ] {
        let run = Folder::new().run(&format!("check-engine --game {game} {PATIENT}"), &[spec]);
        assert_eq!(
            run.stdout.lines().last(),
            Some(&*format!("checks {checks} passed {checks}")),
            "{}",
            run.stdout
        );
        assert_eq!(run.status, Some(0));
    }
}

/// What is done to the engine's input and its output, the checks that then fail, and their words.
type Fault = (&'static str, &'static str, &'static [&'static str], &'static str);

fn are_found(protocol: &str, faults: &[Fault]) {
    std::thread::scope(|scope| {
        for &(input, output, failed, words) in faults {
            scope.spawn(move || {
                let folder = Folder::new();
                let body =
                    format!("sed -u -E '{input}\n/^quit/q' | '{BINARY}' | sed -u -E '{output}'");
                let spec = format!("{} proto={protocol}", folder.script("faulty", &body));
                // One sound check before and after shows that the fault is not blamed on others.
                let only =
                    format!("--only handshake,move-time,unknown-command,{}", failed.join(","));
                let run = folder.run(&format!("check-engine {PATIENT} {only}"), &[&spec]);
                assert_eq!(
                    (run.status, failures(&run)),
                    (Some(1), failed.into()),
                    "{}",
                    run.stdout
                );
                assert!(
                    run.stdout.contains(words) && run.stdout.contains(" ms > "),
                    "{}",
                    run.stdout
                );
            });
        }
    });
}

#[test]
fn each_fault_of_ugi_is_named() {
    are_found(
        "ugi",
        &[
            ("", "/^id name/d", &["handshake"], "gives no name"),
            ("s/^uginewgame/quit/", "", &["new-game"], "it crashed"),
            ("s/^go depth 3/go depth 5/", "", &["depth"], "to depth 5, with a limit of 3"),
            ("s/nodes 10000/nodes 60000/", "", &["nodes"], "with a limit of 10000"),
            ("/^go movetime/d", "", &["move-time"], "a search of 100ms"),
            ("/p2time 400 /d", "", &["clock"], "for Black, who had 400ms"),
            ("/movestogo/d", "", &["moves-to-go"], "no answer within"),
            ("/^stop/d", "", &["stop"], "of stop"),
            ("s/^go infinite/go depth 1/", "", &["stop"], "without waiting for stop"),
            ("/^go infinite/{n;/^isready/d}", "", &["ping"], "did not answer isready"),
            ("s/^stop/again/", "s/.*again.*/bestmove 0000/", &["one-answer"], "twice"),
            ("/^ponderhit/d", "", &["ponder-hit"], "of ponderhit"),
            ("/^stop/d", "", &["ponder-miss"], "while pondering"),
            ("s/(moves( [^ ]+){9}) .*/\\1/", "", &["legal-moves"], "illegal move"),
            ("", "s/ pv ([^ ]+)/ pv \\1 \\1/", &["legal-lines"], "its line"),
            ("s/^position fen .*/position startpos/", "", &["set-ups"], "illegal move"),
            (
                "",
                "s/^(bestmove [0-9]+)(x[0-9]+)+(x[0-9]+)/\\1\\3/",
                &["writes-capture"],
                "ambiguous",
            ),
            ("/ fen /s/ moves .*//", "", &["reads-capture"], "illegal move"),
            ("", "s/^bestmove 0000/bestmove 1-7/", &["finished-game"], "it plays 1-7"),
            ("", "s/^response p.win/response draw/", &["queries"], "query result gives draw"),
            ("s/^frob.*/quit/", "", &["unknown-command"], "it crashed"),
            ("/^quit/d", "", &["quit"], "it still runs"),
        ],
    );
}

#[test]
fn each_fault_of_hub_is_named() {
    are_found(
        "hub",
        &[
            ("s/depth=3/depth=5/", "", &["depth"], "to depth 5"),
            ("/^ponder-hit/d", "", &["ponder-hit"], "of ponder-hit"),
            ("", "s/^(done move=[0-9]+x[0-9]+)[x0-9]*/\\1/", &["writes-capture"], "ambiguous"),
        ],
    );
}

#[test]
fn nothing_is_checked_without_a_handshake() {
    let run = Folder::new().run("check-engine --start-timeout 0.2", &[&mock("mute")]);
    assert_eq!((run.status, failures(&run)), (Some(1), vec!["handshake"]));
    assert!(run.stdout.ends_with("checks 1 passed 0\n"));
    Folder::new().run("check-engine --only stpo", &[""]).fails(2, "did you mean stop?");
    Folder::new().run("check-engine", &["proto=dxp"]).fails(2, "DXP");
}

#[test]
fn each_fault_of_gomocup_is_named() {
    for (input, output, failed) in [
        ("", "s/^UNKNOWN/ERROR/", "unknown-command"),
        ("s/^TAKEBACK.*/ABOUT/", "s/^name=.*/OK/", "take-back"),
        ("s/^RESTART/ABOUT/", "s/^name=.*/OK/", "restart"),
    ] {
        let folder = Folder::new();
        let body = format!("sed -u -E '{input}' | '{BINARY}' | sed -u -E '{output}'");
        let spec = format!("{} proto=gomocup", folder.script("faulty", &body));
        let only = "--only turns,restart,take-back,unknown-command";
        let run = folder.run(&format!("check-engine --game gomoku {PATIENT} {only}"), &[&spec]);
        assert_eq!(failures(&run), [failed], "{}", run.stdout);
    }
}
