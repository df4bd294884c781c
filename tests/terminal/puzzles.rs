use std::fs;

use crate::common::{damier, lines};

/// Black has one shot after 37-32. Taking back on 23 wins nothing, so it is no puzzle.
const GAMES: &str = "[White \"<b>Ann\"]\n1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 *\n\
    [White \"Bea\"]\n1. 32-28 18-23 2. 37-32 12-18 *\n1. 32-28 19-23 2. 28x19 14x23 *\n";

#[test]
fn a_shot_is_one_puzzle_however_often_it_comes_up() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("games.pdn"), GAMES).unwrap();
    let mut command = damier(&["puzzles", "games.pdn", "--out", "p.pdn", "--html", "p.html"]);
    let output = command.args(["--nodes", "100000"]).current_dir(&folder).output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"\ngames 3 puzzles 1\n"));

    let (text, sheet) = (read("p.pdn"), read("p.html"));
    assert!(text.contains("[Difficulty \"") && text.contains("1... 23-29!"), "{text}");
    assert!(lines(&["pdn", "check", "-"], &text)[0].starts_with("records 1 legal 1"));
    let (diagrams, answers) = sheet.split_once("<h1>Answers").unwrap();
    assert!(diagrams.contains("No. 1</b> Black to play") && !diagrams.contains("23-29"));
    assert!(answers.contains("23-29") && answers.contains("&lt;b&gt;Ann"));
}
