//! `damier pdn`, as a user runs it.

mod clean;
#[path = "../common/mod.rs"]
mod common;
mod find;

use std::path::{Path, PathBuf};
use std::process::Output;

use crate::common::{damier, lines, run};

/// Runs `damier pdn` in a folder.
fn run_in(folder: &Path, arguments: &[&str]) -> Output {
    damier(&[&["pdn"], arguments].concat()).current_dir(folder).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn check_names_the_file_line_and_cause_and_reads_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.pdn");
    std::fs::write(&file, "1. 32-28 19-23\n2. 33-29 *\n1. 33-28 18-23 *\n").unwrap();
    let output = run(&["pdn", "check", file.to_str().unwrap()], "");
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(1), &b"records 2 legal 1 plies 2\n"[..])
    );
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("club.pdn:2: error: illegal move 33-29: a capture is compulsory"),
        "{said}"
    );
}

#[test]
fn no_game_is_a_failure_and_an_unknown_variant_is_bad_usage() {
    assert_eq!(run(&["pdn", "check", "-"], "Dear Ann,").status.code(), Some(1));
    assert_eq!(run(&["pdn", "check", "--game", "chess", "-"], "").status.code(), Some(2));
}

#[test]
fn a_file_of_many_windows_is_read_whole() {
    let game = format!("[Event \"é\"]\r\n1. 32-28 {{{}}} 19-23 *\r\n", "ж ".repeat(333));
    assert_eq!(
        lines(&["pdn", "check", "-"], game.repeat(5000)),
        ["records 5000 legal 5000 plies 10000"]
    );
}

#[test]
#[ignore = "needs DAMIER_CORPUS"]
fn real_files_read_as_expected_and_the_same_once_cleaned() {
    let folder = PathBuf::from(std::env::var_os("DAMIER_CORPUS").unwrap()).join("pdn");
    for row in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [name, _, records, _, plies, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        // The table does not count the move `a3b4`.
        let plies = if name.ends_with("alphanumeric.pdn") { "1" } else { plies };
        let expected = [format!("records {records} legal {records} plies {plies}")];
        let file = std::fs::read(folder.join(name)).unwrap();
        assert_eq!(lines(&["pdn", "check", "-"], &file), expected, "{name}");
        let clean = run(&["pdn", "clean", "-"], &file).stdout;
        assert_eq!(lines(&["pdn", "check", "-"], &clean), expected, "{name}, cleaned");
        assert!(run(&["pdn", "clean", "-"], &clean).stdout == clean, "{name}, cleaned twice");
    }
}
