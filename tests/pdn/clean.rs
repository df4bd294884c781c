use std::fs;

use crate::common::{lines, run};
use crate::{run_in, text};

const SHORT: &str = "1. 32-28 17-21 2. 34-30";
const LONG: &str = "1. 33-28 18-22 2. 39-33 12-18 3. 44-39 7-12 4. 31-26 20-25 5. 36-31 19-23 \
    6. 28x19 14x23 7. 32-28 23x32 8. 37x28 10-14 9. 41-37 5-10 10. 46-41 1-7";

fn game(white: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{white}\"][Black \"Proef\"][GameType \"20\"]{tags}\n{moves} *\n\n")
}

fn unique(games: &[String]) -> String {
    lines(&["pdn", "clean", "--unique", "-"], games.concat()).join(" ")
}

#[test]
fn a_typo_costs_no_game() {
    let output = run(&["pdn", "clean", "-"], game("Ann", "", "1. 32-28 19-23 2. 33-27 10-14"));
    assert!(output.status.success() && text(&output.stderr).contains("illegal move 33-27"));
    assert!(text(&output.stdout).contains("19-23 {Unreadable from here:} {33-27 10-14"));
    let output = run(&["pdn", "clean", "-"], game("Ann", "", "1. 3z-28 19-23"));
    assert!(output.status.code() == Some(1) && text(&output.stdout).contains("{3z-28 19-23"));
}

#[test]
fn a_game_is_there_twice_only_if_nothing_tells_the_copies_apart() {
    let tags = "[Date \"2019.03.02\"][Round \"1\"][Result \"2-0\"]";
    for (white, other_tags, moves, games) in [
        ("ton SIJBRANDS", tags, SHORT, 1),
        ("T. Sijbrands", "[Date \"2019\"][Round \"01\"][Result \"1:0\"]", SHORT, 1),
        ("Sijbrands", "", SHORT, 1),
        ("Sybrands, Ton", tags, LONG, 1),
        ("?", tags, LONG, 1),
        ("?", tags, SHORT, 2),
        ("Sijbrands, Kees", tags, LONG, 2),
        ("Sijbrands, Ton", "[Date \"2019.03.09\"]", LONG, 2),
        ("Sijbrands, Ton", "[Round \"2\"]", LONG, 2),
        ("Sijbrands, Ton", "[Result \"1-1\"]", LONG, 2),
    ] {
        let kept = unique(&[game("Sijbrands, Ton", tags, moves), game(white, other_tags, moves)]);
        assert_eq!(kept.matches("[White ").count(), games, "{white} {other_tags}");
    }
    let transposed = [SHORT, "1. 34-30 17-21 2. 32-28"].map(|moves| game("Ann", "", moves));
    assert_eq!(unique(&transposed).matches("[White ").count(), 2);
}

#[test]
fn the_copy_with_more_notes_stays_and_takes_those_of_the_others() {
    let kept = unique(&[
        game("Anna Voorbeeld", "[Site \"Delft\"]", "1. 32-28 {One} 17-21 2. 34-30"),
        game("Other", "", SHORT),
        game("Voorbeeld, Anna", "", "1. 32-28! {Two} 17-21 (18-23) 2. 34-30 (34-30 21-26)"),
        game("A. Voorbeeld", "", "1. 32-28 $1 17-21 {Three} 2. 34-30"),
    ]);
    let merged = "1. 32-28! {Two} {One} 17-21 {Three} ( 1... 18-23 ) 2. 34-30 ( 2. 34-30 21-26 ) *";
    assert!(kept.starts_with("[Site \"Delft\"] [White \"Voorbeeld, Anna\"]"), "{kept}");
    assert!(kept.contains(merged) && kept.matches("[White ").count() == 2, "{kept}");
}

#[test]
fn files_are_joined_and_no_record_is_lost_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, games: &str| fs::write(folder.path().join(name), games).unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    write("a.pdn", &game("Ann", "", SHORT));
    write("b.pdn", &(game("ann", "", SHORT) + &game("Bea", "", SHORT)));
    for inputs in [["a.pdn", "b.pdn"], ["all.pdn", "a.pdn"]] {
        let command = [&["clean", "--unique", "--out", "all.pdn"], &inputs[..]].concat();
        assert!(run_in(folder.path(), &command).status.success());
        assert_eq!(read("all.pdn").matches("[White ").count(), 2);
    }
    let damaged = game("Ann", "", SHORT) + &game("Bea", "[FEN \"W:W99\"]", "");
    write("a.pdn", &damaged);
    let output = run_in(folder.path(), &["clean", "a.pdn", "--out", "a.pdn", "--force"]);
    assert_eq!((output.status.code(), read("a.pdn")), (Some(1), damaged));
}
