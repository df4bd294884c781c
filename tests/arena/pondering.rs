//! Thinking on the opponent's time.

use crate::{Folder, QUICK, RANDOM, mock, text};

#[test]
fn damier_ponders_over_every_protocol() {
    for (protocol, ponder, hit) in [
        ("ugi", "ponder", "ponderhit"),
        ("uci", "ponder", "ponderhit"),
        ("hub", "go ponder", "ponder-hit"),
    ] {
        let folder = Folder::new();
        let spec = format!("name=A ponder proto={protocol} depth=4");
        let flags = "--games 2 --random-plies 0 --max-moves 30 --out out --log log";
        folder.play(&[&spec, "name=B depth=2"], flags).result();
        assert!(
            folder
                .games("out")
                .iter()
                .all(|game| ["rules", "move-limit"].contains(&text(game, "reason")))
        );
        let log = folder.read("log");
        let sent = |engine: &str| -> Vec<_> {
            log.lines()
                .filter_map(|line| Some(line.split_once(&format!(" {engine} > "))?.1))
                .collect()
        };
        let is_pondering = |line: &&str| line.starts_with("go") && line.contains(ponder);
        assert!(sent("A").iter().any(is_pondering) && !sent("B").iter().any(is_pondering));
        // Over Hub an engine may end its search early, and then needs telling neither way.
        assert!(protocol == "hub" || (sent("A").contains(&hit) && sent("A").contains(&"stop")));
    }
}

/// It expects `b1` after its `a1`, and does `while_pondering`.
fn expectant(folder: &Folder, while_pondering: &str, on_stop: &str) -> String {
    let body = format!(
        "while read -r c rest; do echo $c $rest >> told; case \"$c $rest\" in 'ugi '*) echo ugiok;; \
         isready*) echo readyok;; go*ponder*) {while_pondering};; ponderhit*) echo bestmove b2;; \
         stop*) {on_stop};; go*) [ $moved ] && echo bestmove z9 || echo bestmove a1 ponder b1; moved=1;; \
         quit*) exit;; esac; done"
    );
    folder.script("ponderer", &body) + " ponder"
}

#[test]
fn a_pondering_engine_is_read_while_its_opponent_thinks() {
    let folder = Folder::new();
    // The opponent moves only when more has been written than a pipe holds.
    let spec = expectant(&folder, "yes info string pondering | head -n 9000; : > gate", ":");
    folder
        .play(&[&spec, &mock("gated")], &format!("{QUICK} --games 1 --max-moves 2 --out out"))
        .result();
    assert_eq!(text(&folder.games("out")[0], "moves"), "a1 b1 b2 c1");
    assert!(folder.read("told").contains("position startpos moves a1 b1\ngo "));
}

#[test]
fn a_fault_while_pondering_is_the_ponderers() {
    for (while_pondering, on_stop, reason, detail) in
        [("exit 3", ":", "crash", "3"), (":", ":", "hang", "did not stop pondering")]
    {
        let folder = Folder::new();
        let spec = expectant(&folder, while_pondering, on_stop);
        let other = format!("{RANDOM} option.Seed=1");
        let flags = format!("{QUICK} --games 1 --start-timeout 5 --out out");
        folder.play(&[&spec, &other], &flags).result();
        let game = &folder.games("out")[0];
        assert_eq!((text(game, "result"), text(game, "reason")), ("p2win", reason), "{game}");
        assert!(text(game, "detail").contains(detail), "{game}");
    }
}
