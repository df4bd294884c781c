use std::fs;
use std::path::Path;
use std::process::Output;

use crate::common::damier;

/// White's second move loses two men to the oldest shot of all.
const GAME: &str = "[White \"<script>alert(1)</script>\"]\n[Black \"Bea\"]\n\
    1. 32-28 18-23 2. 37-32 {<img src=x> & \"so\"} 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2\n";

fn analyse(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = damier(&["analyse", "game.pdn", "--depth", "6"]);
    command.args(arguments).current_dir(folder).output().unwrap()
}

#[test]
fn finds_the_blunder_and_keeps_the_files_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("game.pdn"), GAME).unwrap();
    let output = analyse(folder.path(), &["--html", "game.html"]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && said.contains("2. 37-32??") && said.contains('█'), "{said}");

    let annotated = read("game-analysed.pdn").replace('\n', " ");
    assert!(annotated.contains("37-32?? {<img src=x> & \"so\"} {[%eval -"), "{annotated}");
    assert!(annotated.contains("was better.} ( 2. "), "{annotated}");
    let checked = crate::common::run(&["pdn", "check", "-"], annotated);
    assert_eq!(
        (&checked.stdout[..], &checked.stderr[..]),
        (&b"records 1 legal 1 plies 8\n"[..], &[][..])
    );

    let page = read("game.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img src=x&gt; &amp;"));
    assert!(
        page.contains("class=\"board\"") && !page.contains("<script") && !page.contains("<img")
    );
}

#[test]
fn overwrites_neither_its_input_nor_an_earlier_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["game.pdn", "game-analysed.pdn"].map(|name| folder.path().join(name));
    names.iter().for_each(|name| fs::write(name, GAME).unwrap());
    for flag in ["--out", "--html"] {
        assert_eq!(analyse(folder.path(), &[flag, "./game.pdn"]).status.code(), Some(2));
    }
    assert!(analyse(folder.path(), &[]).status.success());
    assert!(folder.path().join("game-analysed-2.pdn").exists());
    assert_eq!(names.map(|name| fs::read_to_string(name).unwrap()), [GAME; 2]);
}

#[test]
fn a_bad_game_fails_the_run_but_the_others_are_analysed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.pdn"), format!("1. 32-23 *\n{GAME}")).unwrap();
    assert_eq!(analyse(folder.path(), &[]).status.code(), Some(1));
    assert!(fs::read_to_string(folder.path().join("game-analysed.pdn")).unwrap().contains("??"));
    assert!(analyse(folder.path(), &["--record", "2"]).status.success());
}
