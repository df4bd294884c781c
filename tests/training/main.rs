//! `damier selfplay`, `damier train`, `damier improve` and `damier bench`, through the binary.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;

use common::{Engine, damier, lines, run};

/// Changes with any change to the search or the weights: put the new count in that commit.
const SIGNATURE_AT_DEPTH_10: &str = "205617";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/training");

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn selfplay_arguments<'a>(out: &'a Path, more: &'a str) -> Vec<&'a str> {
    let fixed = "selfplay --game english --eval material --nodes 40 --out".split(' ');
    fixed.chain([text(out)]).chain(more.split(' ')).collect()
}

/// The counts of games, new games, draws and plies.
fn selfplay(out: &Path, more: &str) -> Vec<u64> {
    let summary = lines(&selfplay_arguments(out, more), "").pop().unwrap();
    summary.split(' ').filter_map(|word| word.parse().ok()).take(4).collect()
}

fn refusal(arguments: &[&str], status: i32) -> String {
    let output = run(arguments, "");
    assert_eq!(output.status.code(), Some(status), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn bench_has_its_signature_on_every_instruction_set() {
    for cpu in ["best", "avx2", "baseline"] {
        let output = damier(&["bench", "--depth", "10"]).env("DAMIER_CPU", cpu).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert_eq!(said.split(' ').next(), Some(SIGNATURE_AT_DEPTH_10), "{cpu}: {said}");
    }
}

#[test]
fn a_killed_self_play_run_resumes_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, cut) = (folder.path().join("whole"), folder.path().join("cut"));
    selfplay(&whole, "--games 12 --threads 1");
    let bytes = fs::read(&whole).unwrap();
    fs::write(&cut, &bytes[..bytes.len() / 2]).unwrap();
    let counts = selfplay(&cut, "--games 12 --threads 1");
    assert!(counts[0] == 12 && (1..12).contains(&counts[1]), "{counts:?}");
    assert!(fs::read(&cut).unwrap() == bytes);
}

#[test]
fn shards_and_threads_play_the_games_of_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let whole = selfplay(&folder.path().join("whole"), "--games 15 --threads 1");
    let first = selfplay(&folder.path().join("first"), "--games 15 --threads 2 --shard 1/2");
    let second = selfplay(&folder.path().join("second"), "--games 15 --threads 3 --shard 2/2");
    assert_eq!(first.iter().zip(second).map(|(a, b)| a + b).collect::<Vec<_>>(), whole);
}

#[test]
fn self_play_leaves_alone_a_file_that_it_cannot_continue() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    selfplay(&path, "--games 6 --threads 1");
    let sound = fs::read(&path).unwrap();
    let changed = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 2;
        bytes
    };
    let cases = [
        (sound.clone(), "--games 9 --seed 2", "other settings"),
        (b"my notes\n".to_vec(), "--games 9", "not a Damier self-play file"),
        ([&sound[..8], &[4], &sound[9..]].concat(), "--games 9", "format 4 is newer"),
        (changed(sound.len() - 6), "--games 9", "damaged after its first 5 games"),
    ];
    for (bytes, more, cause) in cases {
        fs::write(&path, &bytes).unwrap();
        let said = refusal(&selfplay_arguments(&path, more), 1);
        assert!(said.contains(text(&path)) && said.contains(cause), "{said}");
        assert!(fs::read(&path).unwrap() == bytes, "{cause}");
    }
}

#[test]
fn training_lowers_the_held_out_loss_and_learns_that_men_count() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    selfplay(&games, "--games 300");
    check_training(&games, &[]);
    check_training(&games, &["--windows"]);
}

fn check_training(games: &Path, flags: &[&str]) {
    let weights = games.with_file_name("weights");
    let train =
        ["train", "--game", "english", text(games), "--epochs", "2", "--out", text(&weights)];
    let said = lines(&[&train, flags].concat(), "");
    let losses = said.iter().filter(|line| line.starts_with("epoch"));
    let losses: Vec<f64> =
        losses.map(|line| line.split_whitespace().nth(5).unwrap().parse().unwrap()).collect();
    assert!(losses.len() == 3 && losses[2] < losses[0] * 0.7, "{said:?}");

    let mut engine = Engine::start(&["--game", "english"]);
    assert_eq!(engine.sync(&format!("setoption name EvalFile value {}", text(&weights))), [""; 0]);
    engine.send("position fen B:W21-30:B1-12");
    assert!(engine.query("eval").parse::<i32>().unwrap() > 50);
}

#[test]
fn training_from_weights_of_any_version_or_shape_starts_with_their_scores() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("weights");
    let games = format!("{FIXTURES}/english-v1.games");
    let mut engine = Engine::start(&["--game", "english"]);
    for (version, shape, tolerance) in
        [(2, "128,16", 0.03), (2, "128,32", 0.25), (1, "128,16", 0.25)]
    {
        let start = format!("{FIXTURES}/english-v{version}.weights");
        let train = ["train", "--game", "english", &games, "--from", &start, "--out", text(&out)];
        lines(&[&train[..], &["--rate", "0", "--shape", shape]].concat(), "");

        // Only the scale is fitted anew, so the ratio of two scores stays.
        let [before, after] = [&start, text(&out)].map(|weights| {
            engine.sync("setoption name EvalFile value material");
            engine.send(&format!("setoption name EvalFile value {weights}"));
            let [ahead, behind] = ["B:W21-23,25,28-32:B1-8,10,12", "B:W21-23,25,27-32:B1-7,10,12"]
                .map(|fen| {
                    engine.send(&format!("position fen {fen}"));
                    engine.query("eval").parse::<f64>().unwrap()
                });
            ahead / behind
        });
        assert!(
            (after / before - 1.0).abs() < tolerance,
            "{start} as {shape}: {before} became {after}"
        );
    }

    let start = format!("{FIXTURES}/english-v1.weights");
    let said = refusal(&["train", &games, "--from", &start, "--out", text(&out)], 1);
    assert!(said.contains("english-v1.weights") && said.contains("8x8"), "{said}");
}

fn improve_arguments<'a>(folder: &'a Path, more: &'a str) -> Vec<&'a str> {
    let fixed =
        "improve --from material --games 800 --nodes 30 --shape 128,16 --threads 1 --folder";
    fixed.split(' ').chain([text(folder)]).chain(more.split(' ')).collect()
}

#[test]
fn the_loop_beats_material_and_resumes_to_the_same_weights() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [whole, cut] = folders.each_ref().map(|folder| folder.path());
    let two = "--game english --hours 1 --generations 2";
    let said = lines(&improve_arguments(whole, two), "");
    assert!(said[0].starts_with("generation 1 ") && said[0].contains(" accepted "), "{said:?}");
    assert!(said[2].starts_with("generations 2 ") && said[2].ends_with("best.weights"), "{said:?}");

    // A budget of nothing runs one generation. The second is then found half played.
    assert_eq!(lines(&improve_arguments(cut, "--game english --hours 0"), "").len(), 2);
    let games = fs::read(whole.join("002.games")).unwrap();
    fs::write(cut.join("002.games"), &games[..games.len() / 2]).unwrap();
    lines(&improve_arguments(cut, two), "");
    for name in ["002.games", "002.weights", "best.weights"] {
        assert!(fs::read(whole.join(name)).unwrap() == fs::read(cut.join(name)).unwrap(), "{name}");
    }

    let said = refusal(&improve_arguments(whole, "--game russian --hours 1"), 1);
    assert!(said.contains("001.json") && said.contains("from english, not russian"), "{said}");
}

#[test]
fn the_loop_goes_on_from_whatever_is_left_of_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let improve = |last: usize, nodes: usize| {
        let line = format!(
            "improve --game english --from material --games 200 --nodes {nodes} --shape 128,16 \
             --epochs 2 --hours 1 --generations {last} --threads 1 --folder"
        );
        lines(&Vec::from_iter(line.split(' ').chain([text(folder)])), "")
    };
    let remove = |number: &str| {
        for kind in ["games", "weights", "json"] {
            fs::remove_file(folder.join(format!("{number}.{kind}"))).unwrap();
        }
    };
    assert!(improve(2, 20)[0].contains(" accepted "));
    remove("001");
    let said = improve(3, 25);
    assert!(
        said[1].starts_with("generation 3 ") && said[2].starts_with("generations 3 "),
        "{said:?}"
    );
    assert!(!folder.join("001.games").exists());

    // The best network alone is left. It, and not `--from`, plays the next generation's games.
    ["002", "003"].into_iter().for_each(remove);
    improve(1, 20);
    let games = fs::read(folder.join("001.games")).unwrap();
    assert!(!String::from_utf8_lossy(&games[..200]).contains("material"));
}

#[test]
fn a_tail_of_zeros_costs_a_warning_and_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    selfplay(&path, "--games 6 --threads 1");
    let sound = fs::read(&path).unwrap();
    fs::write(&path, [&sound[..sound.len() - 9], &[0; 4096]].concat()).unwrap();
    let output = run(&selfplay_arguments(&path, "--games 6 --threads 1"), "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("zeros follow its first 5 games"));
    assert!(fs::read(&path).unwrap() == sound);
}

#[test]
fn training_refuses_another_variant_and_never_overwrites_its_data() {
    let games = format!("{FIXTURES}/english-v1.games");
    let said =
        refusal(&["train", &games, "--out", concat!(env!("CARGO_TARGET_TMPDIR"), "/unused")], 1);
    assert!(said.contains("games of english, not of international"), "{said}");
    refusal(&["train", "--game", "english", &games, "--out", &games], 2);
}

#[test]
fn files_of_every_version_open() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("weights");
    let mut engine = Engine::start(&["--game", "english"]);
    for (version, positions) in
        [(1, "positions 2038 held-out 52"), (2, "positions 2632 held-out 26")]
    {
        let games = format!("{FIXTURES}/english-v{version}.games");
        let said = lines(
            &["train", "--game", "english", &games, "--epochs", "1", "--out", text(&out)],
            "",
        );
        assert_eq!(said[0], positions);
    }
    let games = format!("{FIXTURES}/turkish-v3.games");
    let said =
        lines(&["train", "--game", "turkish", &games, "--epochs", "1", "--out", text(&out)], "");
    assert_eq!(said[0], "positions 1869 held-out 44");
    for (version, score) in [(1, "212"), (2, "207"), (3, "151")] {
        let weights = format!("{FIXTURES}/english-v{version}.weights");
        engine
            .send(&format!("setoption name EvalFile value {weights}\nposition fen B:W21-30:B1-12"));
        assert_eq!(engine.query("eval"), score);
    }
}

#[test]
fn self_play_adds_to_a_file_of_version_1_and_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let old = fs::read(format!("{FIXTURES}/english-v1.games")).unwrap();
    fs::write(&path, &old).unwrap();
    assert_eq!(selfplay(&path, "--games 50 --threads 1")[..2], [50, 18]);
    let new = fs::read(&path).unwrap();
    assert!(new[8] == 2 && new[10..].starts_with(&old[10..]));
}

#[test]
fn a_bad_weights_file_is_named_and_the_old_weights_stay() {
    let folder = tempfile::tempdir().unwrap();
    let sound = fs::read(format!("{FIXTURES}/english-v1.weights")).unwrap();
    let newer = [&sound[..8], &[9, 0], &sound[10..]].concat();
    let mut engine = Engine::start(&[]);
    engine.send("setoption name EvalFile value material\nposition fen W:W31-50:B1-19");
    let cases = [
        (&sound[..99], "cut short"),
        (b"GIF89a", "not a Damier"),
        (&newer, "newer"),
        (&sound, "8x8"),
    ];
    for (bytes, cause) in cases {
        let path = folder.path().join("bad.weights");
        fs::write(&path, bytes).unwrap();
        let said = engine.sync(&format!("setoption name EvalFile value {}", text(&path))).concat();
        assert!(said.contains("bad.weights") && said.contains(cause), "{said}");
        assert_eq!(engine.query("eval"), "100", "{cause}");
    }
}

#[test]
fn gomoku_is_learned_from_nothing_and_its_weights_are_played_with() {
    let folder = tempfile::tempdir().unwrap();
    let fixed = "improve --game gomoku-9 --from random --hours 1 --generations 1 --games 200 --nodes 20 --epochs 8";
    let arguments = Vec::from_iter(fixed.split(' ').chain(["--folder", text(folder.path())]));
    assert!(lines(&arguments, "")[0].contains(" accepted "));
    let (best, old) =
        (folder.path().join("best.weights"), format!("{FIXTURES}/english-v3.weights"));
    let eval = |game, file: &str| {
        lines(&["--game", game], format!("setoption name EvalFile value {file}\nquery eval"))
    };
    assert!(eval("gomoku", text(&best))[0].starts_with("response "));
    assert!(eval("gomoku", &old)[0].contains("not a Damier gomoku weights file"));
    assert!(eval("english", text(&best))[0].contains("not a Damier weights file"));
}
