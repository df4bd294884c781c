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

/// What is said on stdout and stderr, and the annotated games on one line.
fn analysis_of(text: &str, arguments: &[&str]) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.pdn"), text).unwrap();
    fs::write(folder.path().join("more.pdn"), "[White \"Cas\"] [Black \"Ann\"] 1. 35-30 *")
        .unwrap();
    let output = analyse(folder.path(), arguments);
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{said}");
    (said, fs::read_to_string(folder.path().join("game-analysed.pdn")).unwrap().replace('\n', " "))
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
    assert!(annotated.contains("23-29 punishes it.} ( 2. "), "{annotated}");
    assert!(annotated.contains("( 2. 37-32 23-29 3. "), "{annotated}");
    assert!(annotated.contains(" 28x17 19x26 "), "{annotated}");
    assert!(said.contains("punished  2... 23-29") && said.contains("→ Black +"), "{said}");
    let checked = crate::common::run(&["pdn", "check", "-"], annotated);
    assert_eq!(
        (&checked.stdout[..], &checked.stderr[..]),
        (&b"records 1 legal 1 plies 8\n"[..], &[][..])
    );

    let page = read("game.html");
    assert!(page.contains("&lt;script&gt;") && page.contains(r"\u003cimg src=x> &"));
    assert!(page.matches("<script").count() == 2 && !page.contains("<img"));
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

#[test]
fn a_missed_combination_is_called_that() {
    let (said, annotated) = analysis_of("1. 32-28 18-23 2. 37-32 12-18 *", &[]);
    assert!(said.contains("Blunder, a missed combination"), "{said}");
    assert!(annotated.contains("a missed combination. 23-29 was better.}"), "{annotated}");
}

#[test]
fn a_second_pass_replaces_only_its_own_notes() {
    let first = analysis_of(&GAME.replace("18-23", "18-23 (1... 19-23 {Usual})"), &[]).1;
    assert!(first.contains("( 1... 19-23 {Usual} )") && first.contains("??"), "{first}");
    assert_eq!(analysis_of(&first, &[]).1, first);
}

#[test]
fn a_diagram_gets_its_verdict_and_solution() {
    let (said, annotated) = analysis_of("[GameType \"21\"] [FEN \"W:W31,27,19:B17,12,5\"] *", &[]);
    assert!(said.contains("White wins") && annotated.contains("1... 19-16"), "{said}{annotated}");
    assert_eq!(analysis_of(&annotated, &[]).1, annotated);
}

#[test]
fn a_typo_spoils_only_the_rest() {
    let (said, annotated) = analysis_of("1. 32-28 18-23 2. 33-27 {Oops} 12-18 *", &[]);
    assert!(said.contains("game.pdn:1: warning: illegal move 33-27"), "{said}");
    assert_eq!(annotated.matches("[%eval").count(), 2);
    assert!(annotated.contains("{33-27 (Oops) 12-18 *}"), "{annotated}");
}

#[test]
fn picks_games_from_several_files_and_keeps_their_order() {
    let game = |name| format!("[White \"{name}\"] 1. 32-28 18-23 *\n");
    let text = ["Ann", "Bea", "Anna", "Dirk"].map(game).concat();
    let whites = |arguments: &[&str]| {
        let annotated = analysis_of(&text, arguments).1;
        let names = annotated.split("[White \"").skip(1).filter_map(|rest| rest.split('"').next());
        Vec::from_iter(names).join(" ")
    };
    assert_eq!(whites(&["more.pdn", "--threads", "3"]), "Ann Bea Anna Dirk Cas");
    assert_eq!(whites(&["more.pdn", "--player", "ANN"]), "Ann Anna Cas");
    assert_eq!(whites(&["--record", "1,3-"]), "Ann Anna Dirk");
}
