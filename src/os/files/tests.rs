use std::fs;
use std::path::{Path, PathBuf};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::*;
use crate::pdn::PdnReader;

const ANALYSIS: OutputKind = OutputKind::pdn("analysis");
const GAME: &str = "[Event \"Club\"]\n[GameType \"20\"]\n\n1. 32-28 *\n\n";

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    (folder, path)
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = folder.path().read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn fault<T>(result: Result<T, FileError>) -> FileFault {
    result.err().expect("a refusal").fault
}

/// Each record as Damier writes it, or None for a bad one.
fn records(bytes: &[u8]) -> Vec<Option<String>> {
    PdnReader::new(bytes).map(|record| record.ok().map(|game| game.to_string())).collect()
}

#[test]
fn output_is_replaced_until_any_byte_of_it_changes() {
    for kind in [ANALYSIS, OutputKind::markup("report"), OutputKind::GRAPH] {
        let (_folder, path) = scratch();
        for _ in 0..2 {
            Output::claim(&path, kind, false).unwrap().write(GAME.as_bytes()).unwrap();
        }
        let own = fs::read(&path).unwrap();
        let other_kind = Output::claim(&path, OutputKind::pdn("puzzles"), false);
        assert!(matches!(fault(other_kind), FileFault::Occupied { .. }));
        let flipped = (0..own.len()).map(|at| [&own[..at], b"~", &own[at + 1..]].concat());
        for edited in flipped.chain([[&own, GAME.as_bytes()].concat(), GAME.into()]) {
            fs::write(&path, edited).unwrap();
            assert!(fault(Output::claim(&path, kind, false)).to_string().contains("--force"));
        }
        Output::claim(&path, kind, true).unwrap().write(GAME.as_bytes()).unwrap();
        assert_eq!(fs::read(&path).unwrap(), own);
    }
}

#[test]
fn the_mark_is_no_part_of_any_game() {
    let (_folder, path) = scratch();
    Output::claim(&path, ANALYSIS, false).unwrap().write(GAME.as_bytes()).unwrap();
    PdnAppender::open(&path, false).unwrap().add(GAME).unwrap();
    assert_eq!(records(&fs::read(&path).unwrap()), records(GAME.repeat(2).as_bytes()));
    assert!(Output::claim(&path, ANALYSIS, false).is_err());
}

#[test]
fn a_file_has_one_writer_before_it_exists_and_after_it_is_replaced() {
    let (folder, path) = scratch();
    let assert_locked = |path: &Path| {
        assert!(matches!(fault(Output::claim(path, ANALYSIS, true)), FileFault::Locked));
        assert!(matches!(fault(Output::reopen(path, Stamp::of(path))), FileFault::Locked));
        assert!(matches!(fault(PdnAppender::open(path, true)), FileFault::Locked));
        assert!(matches!(fault(Appender::open(path, &mut |_| Ok(0))), FileFault::Locked));
    };
    drop(Output::claim(&path, ANALYSIS, false).unwrap());
    assert_eq!(names(&folder), [""; 0]);
    let mut first = Output::claim(&path, ANALYSIS, false).unwrap();
    for _ in 0..3 {
        assert_locked(&path);
        first.write(GAME.as_bytes()).unwrap();
    }
    assert_eq!(names(&folder), ["file"]);
    drop(first);

    let _adding = PdnAppender::open(&path, false).unwrap();
    fs::hard_link(&path, folder.path().join("alias")).unwrap();
    assert_locked(&folder.path().join("alias"));
}

#[test]
fn a_change_during_the_work_is_kept_and_so_is_the_work() {
    let (_folder, path) = scratch();
    let mut output = Output::claim(&path, ANALYSIS, false).unwrap();
    fs::write(&path, "mine").unwrap();
    let said = output.write(GAME.as_bytes()).unwrap_err().to_string();
    let rescued = said.split_once("saved as ").unwrap().1.trim_end_matches(" instead");
    assert_eq!(fs::read_to_string(rescued).unwrap(), GAME);
    fs::remove_file(rescued).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"mine");
}

#[test]
fn an_opened_file_is_saved_unless_it_has_changed() {
    let (folder, path) = scratch();
    fs::write(&path, "old").unwrap();
    let stamp = Stamp::of(&path);
    let mut output = Output::reopen(&path, stamp).unwrap();
    let copy = output.back_up().unwrap();
    assert_eq!(output.back_up().unwrap(), copy);
    output.write(GAME.as_bytes()).unwrap();
    output.back_up().unwrap();
    drop(output);
    assert_eq!(names(&folder), ["file", "file.bak", "file.bak.bak"]);
    assert_eq!([copy, path.clone()].map(|it| fs::read_to_string(it).unwrap()), ["old", GAME]);
    assert!(matches!(fault(Output::reopen(&path, stamp)), FileFault::Changed));
}

#[test]
fn force_empties_a_letter_and_never_a_collection() {
    let (_folder, path) = scratch();
    for foreign in ["Dear Ann,".to_owned(), format!("<pre>\n{GAME}</pre>")] {
        fs::write(&path, foreign).unwrap();
        assert!(!is_collection(&path));
        assert!(matches!(fault(PdnAppender::open(&path, false)), FileFault::Occupied { .. }));
    }
    for _ in 0..2 {
        PdnAppender::open(&path, true).unwrap().add(GAME).unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), GAME.repeat(2));
}

#[test]
fn games_follow_a_collection_that_an_editor_has_replaced() {
    let (folder, path) = scratch();
    let mut file = PdnAppender::open(&path, false).unwrap();
    file.add(GAME).unwrap();
    fs::rename(&path, folder.path().join("file~")).unwrap();
    fs::write(&path, "[FEN \"W:W31:B20\"]").unwrap();
    file.add(GAME).unwrap();
    assert_eq!(records(&fs::read(&path).unwrap())[1..], records(GAME.as_bytes()));
}

#[test]
fn a_run_takes_up_the_whole_records() {
    let (_folder, path) = scratch();
    Appender::open(&path, &mut |_| panic!("it is empty")).unwrap().append(b"one\ntw").unwrap();
    Appender::open(&path, &mut |_| Ok(4)).unwrap().append(b"two").unwrap();
    append_text(&path, "\n", b"three\n").unwrap();
    append_text(&path, "\n", b"four\n").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "one\ntwo\nthree\nfour\n");
}

#[cfg(unix)]
#[test]
fn every_name_of_a_file_sees_the_new_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let [real, soft, hard] = ["real", "soft", "hard"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real", &soft).unwrap();
    assert!(is_same_file(&soft, &real) && !is_same_file(&soft, &hard));
    write_atomically(&soft, b"made through a link to nothing").unwrap();
    fs::hard_link(&real, &hard).unwrap();
    assert!(is_same_file(&soft, &hard));
    for bytes in [&b"short"[..], b"and longer again"] {
        write_atomically(&soft, bytes).unwrap();
        assert_eq!([&real, &hard].map(|path| fs::read(path).unwrap()), [bytes; 2]);
    }
    assert!(soft.is_symlink() && fs::read_dir(folder.path()).unwrap().count() == 3);
}

const PLAYERS: [&str; 5] = ["Ann", "Müller, Jürgen", "Петров Алексей", "Šťastný, Čeněk", "周伟"];

/// A collection as people leave them: records without an end, stray text, and any encoding.
fn random_collection(random: &mut ChaCha8Rng) -> Vec<u8> {
    const RECORDS: [&str; 11] = [
        "[White \"NAME\"]\n[GameType \"20\"]\n1. 32-28 19-23 2-0",
        "[White \"NAME\"]\n[GameType \"25\"]\n\n1. c3-d4 {NAME}",
        "[GameType \"21\"]\n[FEN \"W:W27,28:B12,13\"]",
        "[Event \"Forfeit\"]\n[Black \"NAME\"]\n[Result \"0-2\"]",
        "[Round \"3\"]\n[Annotator \"NAME\"]",
        "[Event \"Untagged\"]\n1. 11-15 23-19 2. 8-11",
        "1. 32-28 18-23 2. 37-32 *",
        "[Event \"Typo\"]\n[GameType \"20\"]\n1. 32-28 19-99 *",
        "[Event \"Open\"]\n[GameType \"20\"]\n1. 32-28 (1. 31-27",
        "[Event \"Open\"]\n[GameType \"20\"]\n1. 32-28 {never closed",
        "[Event \"Cut",
    ];
    const ENDINGS: [&str; 8] =
        ["", "\n", "\n\n", " ", "\n% the end", "\n{ the end }\n", "\n\nKind regards\n", "\n\u{1a}"];
    let (name, mut text) = (PLAYERS.choose(random).unwrap(), String::new());
    for index in 0..random.random_range(1..5) {
        text += if index > 0 { "\n\n" } else { "" };
        text += &RECORDS.choose(random).unwrap().replace("NAME", name);
    }
    text += ENDINGS.choose(random).unwrap();
    let text = text.replace('\n', ["\n", "\n", "\r\n", "\r"].choose(random).unwrap());
    match random.random_range(0..6) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => encoding_rs::WINDOWS_1251.encode(&text).0.into_owned(),
        3 => encoding_rs::WINDOWS_1250.encode(&text).0.into_owned(),
        _ => text.into_bytes(),
    }
}

#[test]
fn whatever_is_added_every_record_reads_back() {
    const ADDED: [&str; 3] = [
        "[White \"NAME\"]\n[GameType \"20\"]\n1. 32-28 {good} 19-23 *",
        "[Event \"Problem\"]\n[Black \"NAME\"]\n[GameType \"21\"]\n[FEN \"W:W27:B12\"]\n*",
        "[White \"NAME\"]\n[GameType \"25\"]\n[Result \"1-0\"]\n*",
    ];
    let (_folder, path) = scratch();
    let (mut added, mut refused) = (0, 0);
    for seed in 0..600 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut bytes = random_collection(&mut random);
        fs::write(&path, &bytes).unwrap();
        let mut expected = records(&bytes);
        // A lone title that is cut short need not pass for PDN.
        let Ok(mut file) = PdnAppender::open(&path, false) else { continue };
        for _ in 0..3 {
            let name = PLAYERS.choose(&mut random).unwrap();
            let game = ADDED.choose(&mut random).unwrap().replace("NAME", name);
            let game = records(game.as_bytes()).remove(0).unwrap();
            let (before, outcome) = (bytes, file.add(&game));
            bytes = fs::read(&path).unwrap();
            if outcome.is_ok() {
                expected.push(Some(game));
                added += 1;
            } else {
                assert!(matches!(fault(outcome), FileFault::Unencodable(_)), "seed {seed}");
                assert!(bytes == before && !name.is_ascii(), "seed {seed}");
                refused += 1;
            }
            assert!(bytes.starts_with(&before), "seed {seed}");
            assert_eq!(records(&bytes), expected, "seed {seed}: {}", bytes.escape_ascii());
        }
    }
    assert!(added > 1400 && refused > 20, "{added} added, {refused} refused");
}
