//! The result file and the PDN: resuming, and adding up shards.

use std::process::Stdio;
use std::time::Duration;

use crate::{Folder, QUICK, RANDOM, mock, text};

const BOTH: [&str; 2] = [RANDOM, RANDOM];
const SHORT_DRAUGHTS: &str =
    "--games 4 --nodes 1 --random-plies 0 --max-moves 3 --out out --pdn pdn";

#[test]
fn a_killed_match_resumes_to_the_same_result() {
    let folder = Folder::new();
    let flags = format!("{QUICK} --games 600 --concurrency 2");
    let whole = folder.play(&BOTH, &flags);
    let mut kept = String::new();
    for _ in 0..2 {
        let mut command = folder.command(&format!("match {flags} --out out"), &BOTH);
        let mut runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while folder.read("out").len() <= kept.len() + 2000 && runner.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(2));
        }
        runner.kill().unwrap();
        runner.wait().unwrap();
        kept = folder.read("out");
        kept.truncate(kept.rfind('\n').unwrap());
    }
    assert_eq!(folder.play(&BOTH, &format!("{flags} --out out")).result(), whole.result());
    assert!(folder.read("out").starts_with(&kept));
    let numbers = folder.games("out").into_iter().map(|game| game["game"].as_u64().unwrap());
    assert!(numbers.eq(1..=600));
}

#[test]
fn files_cut_at_any_point_are_mended() {
    let folder = Folder::new();
    let whole = folder.play(&BOTH, SHORT_DRAUGHTS);
    let (out, pdn) = (folder.read("out"), folder.read("pdn"));
    let out_ends: Vec<_> = out.match_indices('\n').map(|(at, _)| at + 1).collect();
    let pdn_starts: Vec<_> = pdn.match_indices("[Event").map(|(at, _)| at).collect();
    for (out_length, pdn_length) in [
        (out_ends[1] + 3, pdn_starts[2]),
        (out_ends[1] + 300, pdn_starts[2]),
        (out_ends[1] - 1, pdn_starts[1]),
        (out_ends[1], pdn_starts[1] + 50),
        (out_ends[1], pdn.len()),
        (out_ends[3], 0),
        (out_ends[3], pdn.len()),
    ] {
        folder.write("out", &out[..out_length]);
        folder.write("pdn", format!("1. 32-28 {{older}} *\n\n{}", &pdn[..pdn_length]));
        assert_eq!(folder.play(&BOTH, SHORT_DRAUGHTS).result(), whole.result());
        assert_eq!(folder.games("out").len(), 4);
        assert!(folder.read("out").starts_with(&out[..out_ends[1]]));
        assert!(
            folder
                .read("pdn")
                .starts_with(&format!("1. 32-28 {{older}} *\n\n{}", &pdn[..pdn_starts[2]]))
        );
        assert_eq!(folder.read("pdn").matches("[Event").count(), 4);
    }
}

#[test]
fn a_file_that_is_not_this_matchs_is_left_alone() {
    let folder = Folder::new();
    let flags = format!("{QUICK} --games 2 --out out");
    folder.play(&BOTH, &flags).result();
    let ours = folder.read("out");
    for (content, more_flags, cause) in [
        (ours.clone(), "--seed 2", "out: line 1: this is another match: \"seed\" is 1, not 2"),
        (ours.clone(), "--each name=X", "\"name\" is \"Damier\", not \"X\""),
        (ours.clone(), "--shard 1/2", "shard 1/1, not 1/2"),
        (ours.replace("{\"format\":1", "{\"format\":2"), "", "format 2"),
        (ours.replacen("\"p1\"", "\"p\"", 1), "", "line 1: the game is damaged"),
        ("my notes, with no line feed".into(), "", "line 1: this is not a game"),
    ] {
        folder.write("out", &content);
        folder.play(&BOTH, &format!("{flags} {more_flags}")).fails(1, cause);
        assert_eq!(folder.read("out"), content);
    }
    let held = std::fs::File::open(folder.0.path().join("out")).unwrap();
    held.lock().unwrap();
    folder.play(&BOTH, &flags).fails(1, "is writing to it");
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let folder = Folder::new();
    let (engines, flags) = ([RANDOM; 3], format!("{QUICK} --games 21"));
    let whole = folder.play(&engines, &flags);
    for shard in 1..=3 {
        folder.play(&engines, &format!("{flags} --shard {shard}/3 --out {shard}")).result();
    }
    // Only the table's times differ from run to run.
    let below_table = |stdout: &str| stdout.split_once("\n\n").unwrap().1.to_owned();
    assert_eq!(below_table(&folder.merge("3 1 2").stdout), below_table(&whole.stdout));
    let joined = ["\u{feff}".into(), folder.read("2"), "\n".into(), folder.read("1")].concat();
    folder.write("joined", joined.replace('\n', "\r\n"));
    assert_eq!(folder.merge("joined 1 3").result(), whole.result());

    folder.merge("2").fails(1, "shard 1/3 is missing, shard 3/3 is missing");
    folder.write("cut", folder.read("3").lines().next().unwrap());
    folder.merge("1 2 cut").fails(1, "shard 3/3 has 1 of 18 games");
    assert!(folder.merge("--partial cut").result().starts_with("games 1 "));
    folder.play(&engines, &format!("{flags} --seed 7 --shard 3/3 --out other")).result();
    folder.merge("1 2 other").fails(1, "other: line 1: this is another match");
    folder.play(&engines, &format!("{flags} --shard 2/2 --out half")).result();
    folder.merge("1 half").fails(1, "shard 2/2, but the others are shards of 3");
    folder.write("forged", folder.read("1").replace("p1win", "p2win"));
    folder.merge("1 forged").fails(1, "twice, with different results");
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let name = "a \"b\\\"] {c}\n[Result \x1b[2J é";
    let run = folder.play(&[&format!("{RANDOM} name='{name}'"), RANDOM], SHORT_DRAUGHTS);
    assert!(run.stdout.contains(r"{c}\n[Result \u{1b}[2J é") && !run.stdout.contains('\x1b'));
    assert_eq!(text(&folder.games("out")[0], "p1"), name);
    assert!(folder.read("pdn").contains(r#"[White "a \"b\\\"] {c}"#));
    assert_eq!(folder.run("pdn check pdn", &[]).result(), "records 4 legal 4 plies 24");
}

#[test]
fn the_first_format_stays_readable() {
    let folder = Folder::new();
    folder.write("out", include_str!("format1.jsonl"));
    folder.write("book", "startpos moves 32-28\nB:W28,K46:B13,19\n");
    let expected = "games 4 wins 1 draws 2 losses 1 elo 0.0 +- 426.5";
    assert_eq!(folder.merge("out --pdn pdn").result(), expected);
    let words = |pdn: &str| -> Vec<String> {
        let lines = pdn.lines().filter(|line| {
            !["TimeControl", "SearchLimit", "Termination"].iter().any(|tag| line.contains(tag))
        });
        lines
            .flat_map(str::split_whitespace)
            .filter(|word| !word.ends_with("..."))
            .map(String::from)
            .collect()
    };
    assert_eq!(words(&folder.read("pdn")), words(include_str!("format1.pdn")));
    let flags =
        "--games 4 --depth 3 --openings book --max-moves 3 --sprt 0,5 --resign 2,150 --out out";
    assert_eq!(folder.play(&["name=A", "name=B depth=1"], flags).result(), expected);
}

#[test]
fn merging_again_repeats_no_game() {
    let folder = Folder::new();
    let flags = "--games 8 --nodes 1 --random-plies 0 --max-moves 3";
    for shard in 1..=2 {
        folder.play(&BOTH, &format!("{flags} --shard {shard}/2 --out {shard}")).result();
    }
    folder.write("early", folder.read("1").lines().nth(2).unwrap());
    folder.merge("--partial early 2 --pdn pdn").result();
    folder.merge("2 1 --pdn pdn").result();
    let clean = folder.read("pdn");
    let rewrapped = clean.replace("} ", "}\n").replace(" *", " 1-1");
    for saved in [format!("\u{feff}{}", clean.replace('\n', "\r\n")), rewrapped, clean.clone()] {
        folder.write("pdn", &saved);
        folder.merge("1 2 --pdn pdn").result();
        assert_eq!(folder.read("pdn"), saved);
    }
    // The game that was cut short is not the first that is missing.
    folder.write("pdn", "");
    folder.merge("--partial 2 --pdn pdn").result();
    folder.write("pdn", folder.read("pdn").rsplit_once("s}").unwrap().0);
    folder.merge("1 2 --pdn pdn").result();
    assert_eq!(folder.run("pdn check pdn", &[]).result(), "records 8 legal 8 plies 48");
}

#[test]
fn no_other_file_is_damaged() {
    let folder = Folder::new();
    folder.play(&BOTH, SHORT_DRAUGHTS).result();
    folder.write("copy", folder.read("out"));
    std::os::unix::fs::symlink("out", folder.0.path().join("link")).unwrap();
    let contents =
        || ["out", "pdn", "copy"].map(|name| std::fs::read(folder.0.path().join(name)).unwrap());
    let before = contents();
    for (target, cause) in [("out", "its own"), ("link", "its own"), ("copy", "--force")] {
        folder.merge(&format!("out --pdn {target}")).fails(1, cause);
    }
    for (flags, cause) in
        [("--pdn out", "--force"), ("--log pdn", "a log"), ("--out pdn", "--force")]
    {
        folder
            .play(&BOTH, &format!("--games 2 --nodes 1 --random-plies 0 {flags}"))
            .fails(1, cause);
    }
    let forced = "--games 2 --nodes 1 --random-plies 0 --max-moves 1 --force --out";
    folder.play(&BOTH, &format!("{forced} out")).fails(1, "another match");
    assert!(contents() == before);
    folder.write("notes", "my notes\n");
    folder.play(&BOTH, &format!("{forced} notes")).result();
    assert_eq!(folder.games("notes").len(), 2);
    folder.merge("out --pdn copy --force").result();
    assert_eq!(folder.read("copy"), folder.read("pdn"));
}

#[test]
fn games_are_added_in_the_encoding_of_the_file() {
    let folder = Folder::new();
    // The last record has no result to end it.
    let club = "[White \"Петров Алексей\"]\n[GameType \"20\"]\n1. 32-28\n\n".repeat(30);
    let code_page = encoding_rs::WINDOWS_1251.encode(&club).0.into_owned();
    let wide: Vec<_> =
        format!("\u{feff}{club}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let body = "while read -r c _; do case $c in ugi) echo id name Šachy; echo ugiok;; \
        isready) echo readyok;; go) echo bestmove 0000;; quit) exit;; esac; done";
    let engine = folder.script("engine", body);
    let play = |name: &str| {
        let flags = "--games 2 --nodes 1 --random-plies 0 --pdn pdn";
        folder.play(&[&format!("{engine} name={name}"), RANDOM], flags)
    };
    for (bytes, id) in [(&wide, "Šachy"), (&code_page, "Sachy")] {
        folder.write("pdn", bytes);
        play("Кузнецов").result();
        let read = folder.run("pdn clean pdn", &[]).stdout;
        let counts = ["Петров", "Кузнецов", id, "[GameType"].map(|text| read.matches(text).count());
        assert_eq!(counts, [30, 2, 2, 32], "{read}");
    }
    folder.write("pdn", &code_page);
    play("Šachy").fails(1, "windows-1251");
    assert_eq!(std::fs::read(folder.0.path().join("pdn")).unwrap(), code_page);
}

#[test]
fn each_file_has_one_writer() {
    let folder = Folder::new();
    folder.write("held", "");
    let held = std::fs::File::open(folder.0.path().join("held")).unwrap();
    held.lock().unwrap();
    for flag in ["--out", "--pdn", "--log"] {
        let flags = format!("--games 2 --nodes 1 --random-plies 0 {flag} held");
        folder.play(&BOTH, &flags).fails(1, "is writing to it");
    }
}

#[test]
fn an_output_on_stdout_is_alone_there() {
    for (flag, start) in [("--out", "{\"format\":"), ("--pdn", "[Event "), ("--log", "2")] {
        let flags =
            format!("--games 2 --nodes 1 --random-plies 0 --max-moves 1 {flag} /dev/stdout");
        let run = Folder::new().play(&BOTH, &flags);
        assert!(run.stdout.starts_with(start) && !run.stdout.contains("wins"), "{}", run.stdout);
        assert!(run.stderr.contains("games 2 wins 0 draws 2"), "{}", run.stderr);
    }
}

#[test]
fn zeros_from_a_power_cut_spoil_no_sound_game() {
    let folder = Folder::new();
    let flags = format!("{QUICK} --games 4 --out out");
    let whole = folder.play(&BOTH, &flags);
    let (out, zeros) = (folder.read("out"), "\0".repeat(5000));
    let ends: Vec<_> = out.match_indices('\n').map(|(at, _)| at + 1).collect();
    for (kept, after, sound) in [
        (out.len(), "", 4),
        (ends[1], "", 2),
        (ends[1] - 1, "", 2),
        (ends[1] + 99, "", 2),
        (ends[0] + 99, &out[ends[2] - 9..], 2),
        (ends[0], &out[ends[2]..], 2),
    ] {
        folder.write("out", [&out[..kept], &zeros, after].concat());
        let merged = folder.merge("--partial out");
        assert!(
            merged.result().starts_with(&format!("games {sound} "))
                && merged.stderr.contains("zeros")
        );
        let resumed = folder.play(&BOTH, &flags);
        assert!(resumed.stderr.contains("zeros"));
        assert_eq!([resumed.result(), folder.merge("out").result()], [whole.result(); 2]);
        assert_eq!(folder.read("out").contains('\0'), !after.is_empty());
    }
    let foreign: Vec<_> = out.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("out", foreign);
    folder.play(&BOTH, &flags).fails(1, "line 1");
}

#[test]
fn closed_outputs_lose_no_game() {
    let folder = Folder::new();
    // Each fault is a line on stderr.
    for (words, engines) in [
        (format!("match {QUICK} --games 3 --out out"), &[RANDOM, &mock("illegal")][..]),
        ("merge out".into(), &[]),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = folder.command(&words, engines);
        let status = command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!((status.code(), folder.games("out").len()), (Some(0), 3));
    }
}

#[test]
fn the_pdn_says_who_played_and_how() {
    let folder = Folder::new();
    folder.write("book", "W:WK1,K2,K3:B36\n");
    let flags = "--games 2 --tc 40/60 --openings book --max-moves 1 --event Cup --pdn pdn";
    folder.play(&["st=5 depth=2", "proto=hub tc=60+1 depth=2"], flags).result();
    let pdn = folder.read("pdn");
    let id = concat!("Engine \"Damier ", env!("CARGO_PKG_VERSION"));
    for (text, count) in [
        ("[Event \"Cup\"]", 2),
        ("[TimeControlWhite \"60+1\"]", 1),
        ("[TimeControlBlack \"60+1\"]", 1),
        ("TimeControl", 2),
        ("[WhiteSearchLimit \"movetime=5000 depth=2\"]\n[BlackSearchLimit \"depth=2\"]", 1),
        ("[Termination \"adjudication\"]\n[TerminationDetails \"move limit\"]", 2),
        (id, 4),
    ] {
        assert_eq!(pdn.matches(text).count(), count, "{text} in {pdn}");
    }
    // The tables' win, over either protocol, is no number of men.
    let scores = pdn.split('{').skip(1).map(|comment| comment.split('/').next().unwrap());
    let is_decisive = |score: &str| ["win", "loss"].contains(&score) || score.contains('M');
    assert_eq!(scores.filter(|score| is_decisive(score)).count(), 4, "{pdn}");
}
