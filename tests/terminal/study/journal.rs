//! Unsaved edits come back, and the screen never says so when they would not.

use super::*;

const CLUB: &str = "[White \"Ann\"] 1. 32-28 *\n\n[White \"Bea\"] 1. 31-27 *\n";

impl Home {
    /// Comments on both games of a file, and crashes.
    fn edit_and_crash(&self, file: &str) {
        let mut pty = self.study(&format!("{file} --record 1"));
        pty.press("cFirst\r]cSecond\r").see("Start Second").signal(libc::SIGKILL).ends_well();
    }

    fn journal(&self) -> std::path::PathBuf {
        fs::read_dir(self.0.path().join("study")).unwrap().next().unwrap().unwrap().path()
    }
}

#[test]
fn a_journal_with_a_bad_line_gives_back_its_sound_edits() {
    type Damage = fn(String) -> String;
    let damages: [(Damage, &str); 3] = [
        (|text| text[..text.len() - 30].into(), "First"),
        (|text| text[..text.len() - 30].to_owned() + "\0\0\n", "First"),
        (|text| text.replacen("\"pdn\"", "\"pdn", 1), "Second"),
    ];
    for (damage, sound) in damages {
        let home = Home::with(CLUB);
        home.edit_and_crash("club.pdn");
        fs::write(home.journal(), damage(fs::read_to_string(home.journal()).unwrap())).unwrap();
        home.study("club.pdn").see("1 game are back, but 1 damaged edit is left out").see(sound);
    }
}

#[test]
fn edits_follow_their_file_into_a_renamed_folder_and_into_no_other_file() {
    let home = Home::with("[White \"Cas\"] 1. 33-29 *\n");
    fs::create_dir(home.0.path().join("old")).unwrap();
    home.write("old/club.pdn", CLUB);
    home.edit_and_crash("old/club.pdn");
    fs::rename(home.0.path().join("old"), home.0.path().join("new")).unwrap();
    assert!(!home.study("club.pdn").see("Cas").text().contains("unsaved"));
    home.study("new/club.pdn").see("edits of 2 games are back").see("Second");
}

#[test]
fn edits_that_cannot_be_kept_can_be_saved_elsewhere() {
    let home = Home::with(CLUB);
    home.write("study", "A file is in the folder's way.");
    let mut pty = home.study("club.pdn --record 1");
    pty.press("cMine\r").see("Not kept").press("q").see("cannot be kept for next time");
    assert!(!pty.text().contains("Keep them"));
    assert!(pty.press(&format!("\r{ERASE}copy\r")).ends_well());
    assert!(home.read("copy.pdn").contains("{Mine}") && !pty.text().contains("kept"));

    let mut pty = home.study("club.pdn --record 1");
    assert!(pty.press("cMine\r").see("Not kept").press("\x03").ends_well());
    assert!(pty.text().contains("are not kept") && pty.text().contains("{Mine}"), "{}", pty.text());
}

#[test]
fn a_full_disk_leaves_no_cut_off_file_and_no_false_claim() {
    let old =
        [&b"[White \"\xc8\xe2\xe0\xed\"] 1. c3-d4 {"[..], &b"Long ".repeat(900), b"} *\n"].concat();
    let home = Home::with(&old);
    let mut pty =
        Pty::start_on_full_disk(home.0.path(), &["study", "club.pdn", "--encoding", "cp1251"]);
    pty.see("quit")
        .press("g3-h4\r")
        .see("Not kept")
        .press("s\r")
        .see("club.pdn.bak")
        .see("Save as");
    assert!(pty.press("\x03").ends_well() && pty.text().contains("g3-h4"), "{}", pty.text());
    assert!(!pty.text().contains("edits are kept"));
    assert_eq!(fs::read(home.0.path().join("club.pdn")).unwrap(), old);
    let count = |folder| fs::read_dir(home.0.path().join(folder)).unwrap().count();
    assert_eq!([".", "study"].map(count), [2, 0], "there is neither a backup nor a journal");
}

#[test]
fn a_journal_and_a_paste_have_limits() {
    let home = Home::with("");
    fs::create_dir(home.0.path().join("study")).unwrap();
    let journal = fs::File::create(home.0.path().join("study/ef46db3751d8e999-1.jsonl")).unwrap();
    journal.set_len(257 << 20).unwrap();
    let mut pty = home.study("");
    pty.resize(24, 200).see("at most 256 MiB").paste(&"1. 32-28 ".repeat(120_000)).see("1 MiB");
    pty.press("c").paste(&"Long ".repeat(14_000)).see("at most 64 KiB");
}

#[test]
fn many_pasted_games_come_back_into_a_large_file() {
    let game = |name: &str, number| format!("[White \"{name}{number}\"]\n1. 32-28 *\n");
    let home = Home::with(String::from_iter((0..20_000).map(|number| game("Old", number))));
    let mut pty = home.study("club.pdn --record 1");
    pty.paste(&String::from_iter((0..200).map(|number| game("New", number)))).see("20200/20200");
    pty.signal(libc::SIGKILL).ends_well();
    home.study("club.pdn").see("edits of 200 games are back").see("New199");
}
