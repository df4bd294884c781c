use super::*;

const BEFORE: &str = "\u{feff}Club night\r\n\r\n[White \"Ann\"][Black \"Émile\"]\r\n1.32-28  17-21 2.34-30 2-0\r\n\r\n\
    [White \"Typo\"]\r\n1. 32-23 *\r\n\r\n";
const EDITED: &str = "[White \"Bea\"]\r\n[Black \"Ann\"]\r\n[Arbiter \"Cas\"]\r\n1. 34-30 17-21 2. 32-28 {Same} 21-26 1-1\r\n\r\n";
const AFTER: &str = "[White \"Dirk\"]\r\n1. 32-28 19-23 0-2\r\nGood night\r\n";

fn club() -> Home {
    Home::with([BEFORE, EDITED, AFTER].concat())
}

#[test]
fn the_list_filters_and_the_opening_pane_counts() {
    let home = club();
    let mut pty = home.study("club.pdn");
    pty.see("4 of 4 games").see("Unreadable").press("ann").see("2 of 4").press(" éM").see("1 of 4");
    pty.press(ERASE)
        .see("4 of 4")
        .press("\ro")
        .see("32-28          2      1      0      1   50%")
        .see("34-30          1");
    // No game plays this move, but the book does.
    pty.see("score   book").see("33-28       ");
    pty.press(END).see("21-26          1      0      1      0   50%");
    pty.press("/\t")
        .see("2 of 4 games reach")
        .press(DOWN)
        .press("\r")
        .see("Bea - Ann")
        .see("After 2. 32-28");
}

#[test]
fn a_large_collection_is_listed_whole() {
    let game = |number| format!("[White \"P{number}x\"]\n1. 32-28 {{{}}} *\n", "é ".repeat(40));
    let home = Home::with((1..=20_000).map(game).collect::<String>());
    let before = home.read("club.pdn");
    let mut pty = home.study("club.pdn");
    pty.press("p19999x").see("1 of 20,000").press("\r33-28\rs\r").see("Saved");
    let (after, start) = (home.read("club.pdn"), before.find(&game(19_999)).unwrap());
    assert!(
        after.starts_with(&before[..start])
            && after.ends_with(&format!("33-28 ) *\n\n{}", game(20_000)))
    );
}

#[test]
fn saving_changes_only_the_edited_game() {
    let home = club();
    let mut pty = home.study("club.pdn --record 3");
    for (mv, line) in [("33-28", "( 1. 33-28 )"), ("19-23", "( 1. 33-28 19-23 )")] {
        pty.press(mv).press("\r").see("unsaved").press("s\r").lose("unsaved");
        let text = home.read("club.pdn");
        let edited =
            text.strip_prefix(BEFORE).and_then(|rest| rest.strip_suffix(AFTER)).expect(&text);
        for part in ["[Arbiter \"Cas\"]\r\n", "[Result \"1-1\"]", "{Same}", line] {
            assert!(edited.contains(part), "{edited}");
        }
    }
    assert!(pty.press("q").ends_well());
    assert_eq!(fs::read_dir(home.0.path().join("study")).unwrap().count(), 0);
}

#[test]
fn a_file_in_an_old_encoding_is_kept_beside_the_new_one() {
    let old = b"[White \"\xc8\xe2\xe0\xed\"] [GameType \"25\"] 1. c3-d4 *\n";
    let home = Home::with(old);
    home.study("club.pdn --encoding cp1251")
        .press("g3-h4\rs\r")
        .see("the old file is club.pdn.bak");
    assert!(home.read("club.pdn").contains("Иван"));
    assert_eq!(fs::read(home.0.path().join("club.pdn.bak")).unwrap(), old);
}

#[test]
fn a_crash_loses_no_edit_even_if_the_file_changes() {
    let home = club();
    let mut pty = home.study("club.pdn --record 3");
    assert!(!pty.press("cMine\r").see("unsaved").signal(libc::SIGKILL).ends_well());
    home.write("club.pdn", [EDITED, AFTER].concat());

    let mut pty = home.study("club.pdn");
    pty.see("edits of 1 game are back").see("Mine").see("1/2");
    assert!(!home.study("club.pdn").text().contains("are back"), "a second run takes them away");
    home.write("club.pdn", AFTER);
    pty.press("s\r").see("has changed on disk");
    assert!(pty.press("\x03").ends_well());

    let text = home.saved_by(home.study("club.pdn").see("Mine").see("2/2"));
    assert!(text.contains("Dirk") && text.contains("{Mine}"), "{text}");
}

#[test]
fn edits_without_a_file_wait_until_they_are_discarded() {
    let home = Home::with("");
    assert!(home.study("").press(&format!("32-28\rq{DOWN}\r")).ends_well());
    assert!(home.study("").see("1. 32-28").see("are back").press(&format!("q{UP}\r")).ends_well());
    assert!(!home.study("").see("1/1").text().contains("unsaved"));
}

#[test]
fn a_journal_of_the_first_version_is_read_up_to_its_last_whole_line() {
    let home = Home::with("");
    fs::create_dir(home.0.path().join("study")).unwrap();
    home.write("study/ef46db3751d8e999-1.jsonl", include_str!("../fixtures/study-1.jsonl"));
    home.write("study/ef46db3751d8e999-2.jsonl", "{\"version\":99,\"file\":\"\"}\n");
    let mut pty = home.study("");
    pty.resize(24, 200).see("newer than this Damier").see("1. 11-15 Old Faithful");
}

#[test]
fn a_file_of_another_kind_is_neither_opened_nor_replaced() {
    let home = club();
    home.write("notes.txt", "Dear Ann,");
    let mut pty = home.study("club.pdn --record 1");
    pty.press("lnotes.txt\r").see("notes.txt: it holds no game").press("\x1b");
    pty.lose("Load").press(&format!("s{ERASE}notes.txt\r")).see("notes.txt exists");
    assert!(!pty.see("Replace it").text().contains("Add to"));
    pty.press("\r").see("Save as");
    assert_eq!(home.read("notes.txt"), "Dear Ann,");
    let output = crate::common::run(&["study", "nowhere.pdn"], "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read nowhere.pdn"));
}
