use std::fs::{self, File};

use crate::common::{damier, lines, run};
use crate::{run_in, text};

const SEASON: &str = "[White \"Voorbeeld, Anna\"][Black \"Zkušební, Věra\"][Date \"2019.03.02\"]\n\
    [GameType \"20\"][Result \"1:0\"] 1. 32-28 17-21 2. 34-30 1-0\n\n\
    [White \"Zkušební, Věra\"][Black \"A. Voorbeeld\"][Date \"2024.11.20\"]\n\
    [GameType \"20\"] 1. 33-28 18-23 1-1\n";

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
fn every_flag_narrows_the_list() {
    let first = "-\t1\tVoorbeeld, Anna - Zkušební, Věra\t2-0\t2019.03.02";
    let second = "-\t2\tZkušební, Věra - A. Voorbeeld\t1-1\t2024.11.20";
    for (flags, listed) in [
        (["--player", "anna voorbeeld"], &[first, second][..]),
        (["--white", "zkusebni"], &[second]),
        (["--black", "zkusebni"], &[first]),
        (["--result", "draw"], &[second]),
        (["--since", "2020"], &[second]),
        (["--until", "2020"], &[first]),
        (["--moves", "34-30 17-21 32-28"], &[first]),
        (["--pattern", "W28:B23"], &[second]),
        (["--record", "2-"], &[second]),
    ] {
        assert_eq!(lines(&[&["pdn", "find", "--list", "-"], &flags[..]].concat(), SEASON), listed);
    }
}

#[test]
fn a_bad_date_pattern_or_range_is_named() {
    for flags in [["--since", "2019-13"], ["--pattern", "W28:B77"], ["--record", "5-2"]] {
        let output = run(&[&["pdn", "find", "-"], &flags[..]].concat(), "");
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(flags[1]));
    }
}

#[test]
fn a_copied_game_has_its_types_own_result() {
    let found = lines(&["pdn", "find", "--white", "anna", "-"], SEASON);
    assert_eq!(found[1], "[GameType \"20\"][Result \"2-0\"] 1. 32-28 17-21 2. 34-30 2-0");
}

#[test]
fn warnings_are_summed_up() {
    let output = run(&["pdn", "find", "-"], "[GameType \"20\"] 1. 32-28 oh *\n".repeat(50));
    let said = text(&output.stderr);
    assert!(said.lines().count() == 1 && said.contains("and 49 more"), "{said}");
}

#[test]
fn the_result_of_a_search_is_no_input_of_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let [club, found] = ["club.pdn", "found.pdn"].map(|name| folder.path().join(name));
    fs::write(&club, SEASON).unwrap();
    let games = || fs::read_to_string(&found).unwrap().matches("[White ").count();
    for inputs in [&["club.pdn"][..], &["club.pdn", "found.pdn"]] {
        let output = run_in(folder.path(), &[&["find", "--out", "found.pdn"], inputs].concat());
        assert!(output.status.success() && games() == 2, "{}", text(&output.stderr));
    }
    let mut redirected = damier(&["pdn", "find", "club.pdn", "found.pdn"]);
    redirected.current_dir(&folder).stdout(File::create(&found).unwrap());
    assert!(redirected.output().unwrap().status.success() && games() == 2);

    let refused = run_in(folder.path(), &["find", "found.pdn", "--out", "club.pdn"]);
    assert!(text(&refused.stderr).contains("--force"));
    assert_eq!(fs::read_to_string(&club).unwrap(), SEASON);
}

#[cfg(unix)]
#[test]
fn no_tag_or_file_name_steers_the_terminal() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "a\u{1b}[2J.pdn");
    let games = "[White \"\u{1b}]0;x\u{7}\"] 1. 32-28 *\n[White \"\u{9b}2J\"] 1. 33-28 *\n\
        [GameType \"\u{1b}c\"] 1. 32-28 *\n[Result \"\u{1b}cx\"] 1. 32-28 \u{1b}c {\u{1b}c} *";
    fs::write(folder.path().join(name), games).unwrap();
    for command in
        [&["find"][..], &["find", "--list"], &["clean"], &["check"], &["clean", "\u{1b}c"]]
    {
        let output = run_in(folder.path(), &[command, &[name]].concat());
        let shown = [text(&output.stdout), text(&output.stderr)].concat();
        assert!(!shown.is_empty() && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{shown:?}");
    }
}
