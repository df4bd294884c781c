//! `damier perft`, against counts that other programs have made.

#[path = "../common/mod.rs"]
mod common;

fn leaves(arguments: &[&str]) -> u64 {
    let said = common::lines(&[&["perft"], arguments].concat(), "");
    let [leaves, "nodes", speed, "nps"] = said[0].split(' ').collect::<Vec<_>>()[..] else {
        panic!("{said:?}");
    };
    assert!(said.len() == 1 && speed.parse::<u64>().is_ok(), "{said:?}");
    leaves.parse().unwrap()
}

#[test]
fn known_counts_in_every_game() {
    let rows: Vec<_> = include_str!("counts.tsv").lines().skip(1).collect();
    assert!(rows.len() > 60);
    for row in rows {
        let [game, fen, depth, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let counted = leaves(&["--game", game, "--fen", fen, "--depth", depth]);
        assert_eq!(counted.to_string(), expected, "{row}");
    }
}

#[test]
fn shallow_counts() {
    let counts = ["0", "1", "2", "3", "4", "5"].map(|depth| leaves(&["--depth", depth]));
    assert_eq!(counts, [1, 9, 81, 658, 4265, 27117]);
}

#[test]
fn threads_and_hash_change_no_count() {
    for position in [
        &["--depth", "8"][..],
        &["--game", "polish", "--fen", "W:W32,33,38:B17,18,19", "--depth", "9"],
        &["--game", "frisian", "--fen", "W:W36,K47:BK4,15", "--depth", "9"],
    ] {
        let helped = [position, &["--threads", "3", "--hash", "1"]].concat();
        assert_eq!(leaves(&helped), leaves(position), "{position:?}");
    }
}

#[test]
fn the_baseline_instructions_count_the_same() {
    let mut command = common::damier(&["perft", "--depth", "7"]);
    let output = command.env("DAMIER_CPU", "baseline").output().unwrap();
    assert!(output.stdout.starts_with(b"1049442 nodes "));
}

#[test]
fn bad_usage_names_its_cause() {
    for (arguments, cause) in [
        (&["perft", "--depth", "101"][..], "101"),
        (&["perft", "--depth", "1", "--threads", "0"], "--threads"),
        (&["perft", "--depth", "1", "--game", "chess"], "chess"),
        (&["perft", "--depth", "1", "--fen", "W:W51:B1"], "no square 51"),
    ] {
        let output = common::run(arguments, "");
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments:?}");
    }
}
