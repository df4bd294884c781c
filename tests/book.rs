//! Opening books: building, importing and showing them, and when the engine plays from one.

mod common;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::{Output, Stdio};
use std::time::Duration;

use common::{ERROR, Engine};
use damier::{Evaluation, GameType, Limits, Position};
use tempfile::TempDir;

const BUILD: &str = "book build --game english --nodes 1000 --out book --positions";
const GAMES: &str = "[White \"One\"]\n1. 32-28 17-21 2. 34-30 (2. 31-26) 21-26 2-0\n\n\
                     [White \"Two\"]\n1. 34-30 17-21 2. 32-28 21-26 1-1\n\n\
                     [White \"Three\"]\n1. 33-28 0-2\n\n[White \"Four\"]\n1. 32-28 19-23 *\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = common::damier(&Vec::from_iter(line.split_whitespace()));
        command.current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The words of each line that it prints.
    fn rows(&self, line: &str) -> Vec<Vec<String>> {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines().map(|line| line.split_whitespace().map(String::from).collect()).collect()
    }

    fn says(&self, line: &str) -> Vec<String> {
        self.rows(line).iter().map(|row| row.join(" ")).collect()
    }

    fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn set_book(&self, name: &str) -> String {
        format!("setoption name BookFile value {}", self.0.path().join(name).display())
    }
}

/// Whether the answer to these lines came with no search behind it.
fn is_from_book(engine: &mut Engine, lines: &str, last: &str) -> bool {
    engine.send(lines);
    let said = engine.until(last);
    let infos = Vec::from_iter(said.iter().filter(|line| line.contains("score")));
    assert!(!infos.is_empty(), "{said:?}");
    infos.iter().all(|line| line.starts_with("info depth 0 ") || line.starts_with("info depth=0 "))
}

#[test]
fn every_score_is_the_minimax_of_the_position_after_it() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.says(&format!("{BUILD} 60 --threads 3")), ["positions 60 new 60"]);
    let (mut lines, mut positions) = (vec![(String::new(), None)], 0);
    while let Some((moves, promised)) = lines.pop() {
        let flag = if moves.is_empty() { "" } else { "--moves" };
        let rows = folder.rows(&format!("book show book {flag} {moves}"));
        let scores = Vec::from_iter(rows[2..].iter().map(|row| row[1].parse::<f64>().unwrap()));
        assert!(scores.is_sorted_by(|a, b| a >= b) && promised.is_none_or(|it| it == scores[0]));
        for (row, score) in rows[2..].iter().zip(scores).filter(|(row, _)| row.len() > 2) {
            lines.push((format!("{moves} {}", row[0]), Some(-score)));
        }
        positions += 1;
    }
    assert!(positions >= 60);
}

#[test]
fn a_killed_build_goes_on_and_a_finished_one_is_extended() {
    let folder = Folder::with(&[]);
    let mut child =
        folder.command(&format!("{BUILD} 4000000")).stdout(Stdio::null()).spawn().unwrap();
    while !folder.0.path().join("book").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let size: usize = folder.rows("book show book")[0][1].parse().unwrap();
    let grown = format!("book build --out book --nodes 1000 --positions {}", size + 5);
    assert_eq!(folder.says(&grown), [format!("positions {} new 5", size + 5)]);
    assert_eq!(folder.says(&grown), [format!("positions {} new 0", size + 5)]);
    let refusal = folder.refusal("book build --game russian --out book");
    assert!(refusal.contains("book: it is a book of english, not of russian"), "{refusal}");
}

#[test]
fn it_grows_from_openings_and_never_follows_a_king_round() {
    let folder = Folder::with(&[
        ("lines", "startpos moves 9-13 21-17 5-9\nW:W18,22,30,31:B2,3,9,11\n"),
        ("kings", "W:WK18,K22,K30:BK2,K3,K9\n"),
    ]);
    folder.says(&format!("{BUILD} 30 --openings lines"));
    assert!(folder.rows("book show book --moves 9-13").iter().any(|row| row[0] == "21-17"));
    assert!(folder.rows("book show book --moves 9-13 21-17 5-9").len() > 2);
    assert!(folder.rows("book show book --fen W:W18,22,30,31:B2,3,9,11").len() > 2);

    let output = folder.run("book build --game english --nodes 1000 --openings kings --out other");
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "positions 1 new 1");
    assert!(String::from_utf8_lossy(&output.stderr).contains("can grow no further"));
}

#[test]
fn an_import_counts_main_lines_over_transpositions() {
    let folder = Folder::with(&[("games", GAMES)]);
    assert_eq!(folder.says("book import games --out book"), ["games 4 positions 6"]);
    assert_eq!(
        folder.says("book show book"),
        [
            "international, 6 positions, imported from games",
            "move games won drawn lost score",
            "32-28 2 1 0 0 100%",
            "34-30 1 0 1 0 50%",
            "33-28 1 0 0 1 0%",
        ]
    );
    assert_eq!(folder.says("book show book --moves 32-28 17-21")[2..], ["34-30 1 1 0 0 100%"]);
    assert_eq!(folder.says("book show book --moves 34-30 17-21 32-28")[2..], ["21-26 2 0 1 1 25%"]);
    assert_eq!(folder.says("book import games --out book --plies 1"), ["games 4 positions 1"]);
    assert_eq!(folder.says("book import games --out book --min-games 2"), ["games 4 positions 2"]);
}

#[test]
fn an_import_chooses_games_and_credits_a_player_with_his_own_moves() {
    let games = "[White \"Piet Jansen\"]\n1. 32-28 17-21 2-0\n\n\
                 [Black \"Jansen, Piet\"]\n1. 33-28 18-23 1-1\n\n[White \"Ann\"]\n1. 31-26 *\n";
    let folder = Folder::with(&[("games", games)]);
    let moves = |flags: &str, played: &str| {
        folder.says(&format!("book import games --out book {flags}"));
        let rows = folder.rows(&format!("book show book {played}"));
        Vec::from_iter(rows[2..].iter().map(|row| row[0].clone()))
    };
    assert_eq!(moves("--black jansen", ""), ["33-28"]);
    assert_eq!(moves("--result draw", ""), ["33-28"]);
    assert_eq!(moves("--player jansen", ""), ["32-28"]);
    assert_eq!(moves("--player jansen", "--moves 33-28"), ["18-23"]);
    assert_eq!(moves("--player jansen", "--moves 32-28"), [""; 0]);
}

#[test]
fn a_repertoire_gives_its_variations_but_not_their_mistakes() {
    let game = "1. 32-28 (1. 33-29 19-24) (1. 31-26? 16-21) (1. 32-28 19-23) 17-21 2-0";
    let folder = Folder::with(&[("games", game)]);
    folder.says("book import games --out book --variations");
    assert_eq!(folder.says("book show book")[2..], ["32-28 1 1 0 0 100%", "33-29 1 0 0 0"]);
    assert_eq!(folder.says("book show book --moves 31-26")[2..], ["16-21 1 0 0 0"]);
    assert_eq!(folder.rows("book show book --moves 32-28").len(), 4);
    assert_eq!(
        folder.says("book import games --out book --variations --plies 1"),
        ["games 1 positions 1"]
    );
}

#[test]
fn a_second_build_is_refused_before_and_after_the_first_has_saved() {
    let folder = Folder::with(&[("games", GAMES)]);
    let mut first = folder.command(&format!("{BUILD} 4000000 --threads 1")).spawn().unwrap();
    let mut said = Vec::new();
    for name in [".book.damier-lock", "book"] {
        while !folder.0.path().join(name).exists() && !folder.0.path().join("book").exists() {
            assert!(first.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(100));
        }
        said.push(folder.run(&format!("{BUILD} 2")).stderr);
        said.push(folder.run("book import games --out book --force").stderr);
    }
    first.kill().unwrap();
    first.wait().unwrap();
    for refusal in said.iter().map(|bytes| String::from_utf8_lossy(bytes)) {
        assert!(refusal.contains("another program is writing"), "{refusal}");
    }
}

#[test]
fn an_import_names_what_it_leaves_out_and_spares_a_built_book() {
    let mixed = format!("{GAMES}\n[GameType \"21\"]\n1. 11-15 *\n\n[White \"Five\"]\n1. 32-21 *\n");
    let folder = Folder::with(&[("games", &mixed)]);
    let said = folder.refusal("book import games --out imported");
    assert!(said.contains("other variants left out: 1") && said.contains("32-21"), "{said}");
    assert_eq!(folder.rows("book show imported").len(), 5);
    folder.says(&format!("{BUILD} 2"));
    assert!(folder.refusal("book import games --out book").contains("built by search"));
    assert!(folder.refusal("book build --out imported").contains("imported from games"));
    folder.says("book build --out imported --nodes 1000 --positions 1 --force");
    assert_eq!(folder.says("book show imported")[0], "international, 1 positions, built by search");
}

#[test]
fn a_bad_book_is_named_and_play_goes_on() {
    let folder = Folder::with(&[("text", "1. 32-28")]);
    folder.says(&format!("{BUILD} 2"));
    let bytes = fs::read(folder.0.path().join("book")).unwrap();
    fs::write(folder.0.path().join("cut"), &bytes[..bytes.len() - 1]).unwrap();
    let mut engine = Engine::start(&[]);
    let usual = engine.query("book");
    for (name, cause) in [
        ("cut", "damaged"),
        ("text", "not a Damier book"),
        ("book", "of english, not of international"),
    ] {
        let said = engine.sync(&folder.set_book(name));
        assert!(
            said.len() == 1 && said[0].starts_with(ERROR) && said[0].contains(cause),
            "{said:?}"
        );
        assert_eq!(engine.query("book"), usual);
    }
    assert!(engine.sync("setoption name Game value english").is_empty());
    assert_eq!(engine.query("book").split(' ').count(), folder.rows("book show book").len() - 2);
    assert!(engine.sync("setoption name Game value tictactoe").is_empty());
    assert_eq!(engine.query("book"), "none");
}

#[test]
fn version_1_opens() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1.book");
    let rows = common::lines(&["book", "show", file.to_str().unwrap(), "--moves", "32-28"], "");
    assert_eq!(rows[0], "international, 6 positions, imported from games");
    assert!(rows[2].starts_with("19-23") && rows[3].starts_with("17-21"), "{rows:?}");
}

#[test]
fn show_does_not_mind_that_its_reader_has_gone() {
    let (_, writer) = std::io::pipe().unwrap();
    let output = common::damier(&["book", "show"]).stdout(writer).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn it_answers_only_timed_play() {
    let mut engine = Engine::start(&[]);
    assert!(!is_from_book(&mut engine, "go movetime 5", "bestmove"));
    engine.send("setoption name OwnBook value true");
    for (lines, expected) in [
        ("go movetime 5", true),
        ("go wtime 500 btime 500", true),
        ("go movetime 5 depth 3", false),
        ("go nodes 500", false),
        ("go movetime 5 searchmoves 32-28", false),
        ("go infinite movetime 5\nstop", false),
        ("setoption name MultiPV value 2\ngo movetime 5", false),
    ] {
        assert_eq!(is_from_book(&mut engine, lines, "bestmove"), expected, "{lines}");
    }
}

#[test]
fn hub_has_it_on_but_not_for_analysis_or_in_a_match() {
    let mut engine = Engine::start(&["hub"]);
    for (lines, expected) in [
        ("go think", true),
        ("go analyze", false),
        ("set-param name=book value=false\ngo think", false),
    ] {
        let lines = format!("level move-time=0.005\n{lines}");
        assert_eq!(is_from_book(&mut engine, &lines, "done"), expected, "{lines}");
    }
    for (words, expected) in [("", false), ("--each option.book=true", true)] {
        let folder = Folder::with(&[]);
        folder.says(&format!(
            "match --engine proto=hub --engine proto=hub {words} --games 2 --movetime 5 \
             --random-plies 0 --max-moves 1 --log log"
        ));
        let log = fs::read_to_string(folder.0.path().join("log")).unwrap();
        assert_eq!(log.contains("info depth=0 "), expected, "{log}");
    }
}

#[test]
#[ignore = "needs DAMIER_CORPUS"]
fn the_english_book_has_every_ballot() {
    let corpus = std::env::var("DAMIER_CORPUS").unwrap();
    let ballots = fs::read_to_string(Path::new(&corpus).join("ballots/english.fen")).unwrap();
    let mut engine = Engine::start(&["--game", "english"]);
    for fen in ballots.lines() {
        assert!(engine.sync(&format!("position fen {fen}")).is_empty());
        assert_ne!(engine.query("book"), "none", "{fen}");
    }
    assert_eq!(ballots.lines().count(), 157);
}

#[test]
fn games_differ_by_their_seeds() {
    for (name, least) in [("international", 50), ("english", 30)] {
        let game: GameType = name.parse().unwrap();
        let mut engine = damier::Engine::for_game(game);
        engine.set_option("OwnBook", "true").unwrap();
        let mut opening = |seed: u32| {
            let mut position = Position::new(game);
            engine.set_option("Seed", &seed.to_string()).unwrap();
            while position.history().len() < 10 {
                let best = engine.think(&position, &Limits::default().time(Duration::ZERO), |_| {});
                let best = best.unwrap();
                if best.lines[0].depth > 0 {
                    break;
                }
                assert!(matches!(best.lines[0].evaluation, Some(Evaluation::Score(-50..50))));
                position.play(best.mv).unwrap();
            }
            position.fen()
        };
        assert_eq!(opening(7), opening(7));
        let reached: HashSet<_> = (1..=100).map(opening).collect();
        assert!(reached.len() >= least, "{name}: {}", reached.len());
    }
}
