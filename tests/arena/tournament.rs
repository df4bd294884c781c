//! The ranking, the crosstable and the intervals.

use crate::{Folder, RANDOM};

/// An engine of rock-paper-scissors that always makes one throw.
fn thrower(folder: &Folder, name: &str) -> String {
    let throw = &name[..1];
    let body = format!(
        "while read -r c _; do case $c in ugi) echo ugiok;; isready) echo readyok;; \
         go) echo bestmove {throw};; quit) exit;; esac; done"
    );
    folder.script(name, &body)
}

/// A table of the summary, with single blanks between its cells.
fn table(stdout: &str, index: usize) -> Vec<String> {
    let rows = stdout.split("\n\n").nth(index).unwrap().lines();
    rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect()
}

#[test]
fn engines_are_ranked_and_crossed() {
    let folder = Folder::new();
    let engines = ["rock", "scissors", "paper", "rubble"].map(|name| thrower(&folder, name));
    let run = folder.play(
        &engines.each_ref().map(String::as_str),
        "--game rps-1 --nodes 1 --games 4 --out out",
    );
    let ranking = table(&run.stdout, 1);
    for (row, start) in ranking[1..].iter().zip([
        "1 paper 8.0 12 8 0 4 ",
        "2 rock 6.0 12 4 4 4 0.0 [",
        "2 rubble 6.0 12 4 4 4 0.0 [",
        "4 scissors 4.0 12 4 0 8 -",
    ]) {
        assert!(row.starts_with(start), "{}", run.stdout);
    }
    let crosstable = [
        "crosstable paper rock rubble scissors",
        "paper - 4.0/4 4.0/4 0.0/4",
        "rock 0.0/4 - 2.0/4 4.0/4",
        "rubble 0.0/4 2.0/4 - 4.0/4",
        "scissors 4.0/4 0.0/4 0.0/4 -",
    ];
    assert_eq!(table(&run.stdout, 2), crosstable);
    assert_eq!(folder.merge("out").stdout, run.stdout);
}

#[test]
fn a_gauntlet_is_ranked_by_rating() {
    let folder = Folder::new();
    let engines = ["rock", "scissors", "paper", "rubble"].map(|name| thrower(&folder, name));
    let flags = "--game rps-1 --nodes 1 --games 2 --tournament gauntlet";
    let run = folder.play(&engines.each_ref().map(String::as_str), flags);
    let places = table(&run.stdout, 1)
        .into_iter()
        .map(|row| Vec::from_iter(row.split(' ').take(3)).join(" "));
    assert!(
        places.skip(1).eq(["1 paper 2.0", "2 rock 3.0", "2 rubble 1.0", "4 scissors 0.0"]),
        "{}",
        run.stdout
    );
}

#[test]
fn the_summary_has_both_ends_of_the_interval() {
    let run =
        Folder::new().play(&["", RANDOM], "--game tictactoe --random-plies 0 --depth 9 --games 20");
    let numbers = |text: &str| -> Vec<f64> {
        text.split([' ', '[', ']', ',']).filter_map(|word| word.parse().ok()).collect()
    };
    let line = run.stdout.lines().find(|line| line.contains(" vs ")).unwrap();
    let [summary, last] =
        [line, run.result()].map(|line| numbers(line.split(" elo ").nth(1).unwrap()));
    let (elo, low, high) = (summary[0], summary[1], summary[2]);
    assert!(0.0 < low && low < elo && elo <= high, "{line}");
    assert!(last[0] == elo && (last[1] - (high - low) / 2.0).abs() < 0.11, "{}", run.stdout);
}
