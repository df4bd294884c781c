use std::path::PathBuf;

use crate::common::{lines, run};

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
fn find_goes_by_position_and_player_and_prints_pdn() {
    let games = "[White \"Ann\"] 1. 32-28 17-21 2. 34-30 {Kept} 2-0\n\
        [Black \"Émile\"] 1. 34-30 17-21 2. 32-28 21-26 1-1\n\
        [White \"Annie\"] 1. 33-28 (1. 32-28 17-21 2. 34-30)\n";
    let find = |query: &[&str]| lines(&[&["pdn", "find", "-"], query].concat(), games).join("\n");
    let count = |found: &str| lines(&["pdn", "check", "-"], found).concat();
    let fen = "B:W28,30,31,33,35-50:B1-16,18-21";
    assert_eq!(count(&find(&["--fen", fen])), "records 2 legal 2 plies 7");
    assert_eq!(count(&find(&["--player", "éMI"])), "records 1 legal 1 plies 4");
    let both = find(&["--player", "ann", "--fen", fen]);
    assert!(both.contains("{Kept}") && count(&both) == "records 1 legal 1 plies 3", "{both}");
    assert_eq!(find(&["--fen", &fen.replacen('B', "W", 1)]), "");
    assert_eq!(run(&["pdn", "find", "--fen", "W:W99:B1", "-"], games).status.code(), Some(2));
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
