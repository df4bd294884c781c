//! The small games through the binary: playing, `solve` and `learn`.

mod common;

use std::collections::HashMap;
use std::path::Path;

use common::{ERROR, Engine, lines, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn last_line(command: &str, more: &[&str]) -> String {
    lines(&[&words(command), more].concat(), "").pop().unwrap()
}

/// The exit status and stderr of a command that should fail.
fn failure(command: &str, more: &[&str]) -> (i32, String) {
    let output = run(&[&words(command), more].concat(), "");
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// The engine's chances to win and to lose from `fen`, over every reply of a random opponent.
fn chances(
    engine: &mut Engine,
    fen: &str,
    is_its_turn: bool,
    known: &mut HashMap<String, [f64; 2]>,
) -> [f64; 2] {
    if let Some(&chances) = known.get(fen) {
        return chances;
    }
    engine.send(&format!("position fen {fen}"));
    let moves = match engine.query("result").as_str() {
        "none" if is_its_turn => engine.best("go depth 1"),
        "none" => engine.query("moves"),
        "draw" => return [0.0, 0.0],
        _ => return [f64::from(!is_its_turn), f64::from(is_its_turn)],
    };
    let (moves, mut total) = (words(&moves), [0.0, 0.0]);
    for mv in &moves {
        engine.send(&format!("position fen {fen} moves {mv}"));
        let next = engine.query("fen");
        let [win, loss] =
            chances(engine, &next, !is_its_turn, known).map(|p| p / moves.len() as f64);
        total = [total[0] + win, total[1] + loss];
    }
    known.insert(fen.to_owned(), total);
    total
}

#[test]
fn tictactoe_never_loses_and_wins_all_that_it_can() {
    let mut engine = Engine::start(&["--game", "tictactoe"]);
    engine.send("setoption name Hash value 1");
    for (moves_first, most) in [(true, 191.0 / 192.0), (false, 866.0 / 945.0)] {
        let [win, loss] = chances(&mut engine, "3/3/3 x", moves_first, &mut HashMap::new());
        assert!((win - most).abs() < 1e-12 && loss == 0.0, "wins {win}, loses {loss}");
    }
}

#[test]
fn gomoku_finds_a_win_by_fours() {
    let mut engine = Engine::start(&["--game", "gomoku"]);
    // A closed three and an open two meet at h8.
    engine.send("position startpos moves e8 d8 f8 a1 g8 a15 h9 o1 h10 o15");
    assert_eq!(engine.best("go depth 4"), "h8");
}

#[test]
fn domineering_reads_and_writes_its_notation() {
    let mut engine = Engine::start(&["--game", "domineering-3x3"]);
    engine.send("moves A2-a1");
    assert_eq!(engine.query("fen"), "3/#2/#2 h");
    assert_eq!(engine.query("moves"), "b1c1 b2c2 a3b3 b3c3");
    for (input, cause) in [
        ("moves b1b2", "side by side"),
        ("moves a1b1", "a1 is covered"),
        ("moves c1d1", "a1 to c3"),
        ("moves b1", "two cells"),
        ("position fen 3/3 v", "3 rows"),
        ("position fen 3/4/3 v", "row 4"),
        ("position fen 3/x2/3 v", "x in the row"),
        ("position fen 3/3/3 w", "not w"),
    ] {
        let said = engine.sync(input).concat();
        assert!(said.starts_with(ERROR) && said.contains(cause), "{input}: {said}");
    }
}

#[test]
fn full_visits_every_node() {
    for (game, nodes) in
        [("domineering-3x3", "75"), ("domineering-4x4", "65081"), ("tictactoe", "549946")]
    {
        assert_eq!(words(&last_line("solve --method full --game", &[game]))[5], nodes);
    }
}

#[test]
fn best_finds_the_published_values() {
    // For 2 to 7 rows, who wins Domineering with 2 to 8 columns.
    let winners = ["1121112", "1122222", "1111112", "2122222", "1111112", "1121212"];
    for (rows, winners) in (2..).zip(winners) {
        for (columns, winner) in (2..).zip(winners.chars()) {
            let line = last_line("solve --game", &[&format!("domineering-{rows}x{columns}")]);
            assert_eq!(words(&line)[1], format!("p{winner}win"), "{rows}x{columns}");
        }
    }
    for (game, result) in
        [("3-4-3", "p1win"), ("4-4-3", "p1win"), ("4-4-4", "draw"), ("5-5-4", "draw")]
    {
        assert_eq!(words(&last_line("solve --game", &[&format!("mnk-{game}")]))[1], result);
    }
}

#[test]
fn domineering_8x8_takes_a_quarter_of_obsequis_nodes() {
    let line = last_line("solve --game domineering", &[]);
    assert_eq!(words(&line)[1], "p1win");
    assert!(words(&line)[5].parse::<u64>().unwrap() < 2_024_006 / 4, "{line}");
}

#[test]
fn each_method_saves_nodes() {
    let said = lines(&words("solve --game domineering-4x4 --compare --hash 1"), "");
    let nodes = |line: &String| line.split_whitespace().nth(3).unwrap().parse().unwrap();
    let nodes: Vec<u64> = said[1..6].iter().map(nodes).collect();
    assert!(nodes.is_sorted_by(|more, fewer| more > fewer), "{said:?}");
}

#[test]
fn the_graph_marks_cut_offs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.dot");
    let graph = |method| {
        let more = [method, "--fen", "x2/x1o/oox x", "--graph", path.to_str().unwrap()];
        last_line("solve --game tictactoe --graph-depth 9 --method", &more);
        std::fs::read_to_string(&path).unwrap()
    };
    let (full, pruned) = (graph("full"), graph("prune"));
    assert!(pruned.starts_with("digraph") && pruned.contains("cut off\\nb3 c3"), "{pruned}");
    assert!(!full.contains("cut off") && full.contains("p1 wins"), "{full}");
}

#[test]
fn solve_gives_up_at_its_time_limit() {
    let output = run(&words("solve --game gomoku --time-limit 0.05"), "");
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.starts_with(b"result unknown move 0000 nodes "));
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (command, cause) in [
        ("solve --game mnk-20-3-3", "not 20x3"),
        ("solve --game mnk-3-3-4", "not 4"),
        ("solve --game mnk-3-3", "mnk-ROWS-COLUMNS-K"),
        ("solve --game domineering-12x2", "1 to 11"),
        ("solve --game rps", "not rps"),
        ("solve --game tictactoe --fen xxx/ooo/3", "both"),
        ("solve --game gomoku --graph unwritten.dot", "--graph-depth 2"),
        ("learn --model table --seat p1 --out unwritten --game gomoku", "36 cells"),
        ("learn --model table --seat p1 --out unwritten --game english", "not english"),
        ("learn --model table --seat p1 --out unwritten --game tictactoe --rewards 0,1,2", "a win"),
    ] {
        let (status, said) = failure(command, &[]);
        assert!(status == 2 && said.contains(cause), "{command}: {status} {said}");
    }
    let (status, said) =
        failure("learn --model table --seat p1 --game tictactoe --out", &["no/such/folder"]);
    assert!(status == 1 && said.contains("no/such/folder"), "{said}");
}

/// The percentages won and lost.
fn learn(options: &str, path: &Path) -> [f64; 2] {
    let line = last_line(&format!("learn {options} --out"), &[path.to_str().unwrap()]);
    [1, 5].map(|place| words(&line)[place].trim_end_matches('%').parse().unwrap())
}

fn learned_engine(game: &str, path: &Path) -> (Engine, String) {
    let mut engine = Engine::start(&["--game", game]);
    engine.send("setoption name Strategy value learned");
    let said = engine.sync(&format!("setoption name ModelFile value {}", path.display()));
    (engine, said.concat())
}

#[test]
fn a_table_never_loses_and_plays_as_learn_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.model");
    let [win, loss] = learn("--game tictactoe --model table --seat p2 --seed 1", &path);
    assert!(win > 90.0 && loss == 0.0, "wins {win}%, loses {loss}%");
    let played =
        chances(&mut learned_engine("tictactoe", &path).0, "3/3/3 x", false, &mut HashMap::new());
    assert!((100.0 * played[0] - win).abs() < 0.01 && played[1] == 0.0, "{played:?}");
}

#[test]
fn a_model_learns_both_seats_unless_told_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.model");
    let [win, loss] = learn("--game tictactoe --model table --seed 1", &path);
    let mut engine = learned_engine("tictactoe", &path).0;
    let [first, second] = [true, false]
        .map(|moves_now| chances(&mut engine, "3/3/3 x", moves_now, &mut HashMap::new()));
    assert_eq!([loss, first[1], second[1]], [0.0; 3]);
    assert!((50.0 * (first[0] + second[0]) - win).abs() < 0.01, "{first:?} {second:?} {win}");
}

#[test]
fn fitted_models_learn_in_a_short_run() {
    let folder = tempfile::tempdir().unwrap();
    for model in ["mlp", "tree", "forest"] {
        let options =
            format!("--game tictactoe --model {model} --seat p2 --seed 1 --rounds 3 --games 5000");
        let [win, loss] = learn(&options, &folder.path().join(model));
        assert!(win >= 85.0 && loss < 5.0, "{model} wins {win}%, loses {loss}%");
    }
}

#[test]
fn self_play_learns_domineering_and_a_seed_repeats_it() {
    let folder = tempfile::tempdir().unwrap();
    let options =
        "--game domineering-4x4 --model table --seat p1 --opponent self --seed 5 --games 1000";
    let files = ["one", "other"].map(|name| {
        assert!(learn(options, &folder.path().join(name))[0] > 99.0);
        std::fs::read(folder.path().join(name)).unwrap()
    });
    assert_eq!(files[0], files[1]);
}

fn fixture(model: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{model}-v1.model"))
}

#[test]
fn models_of_format_1_still_play() {
    for model in ["table", "tree", "mlp"] {
        let (mut engine, said) = learned_engine("mnk-1-5-2", &fixture(model));
        assert_eq!(said, "");
        for (fen, answer) in [("x3o x", "bestmove b1"), ("o3x x", "bestmove d1")] {
            engine.send(&format!("position fen {fen}\ngo"));
            assert_eq!(engine.line(), answer, "{model}");
        }
    }
}

#[test]
fn bad_model_files_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, good) = (folder.path().join("bad.model"), std::fs::read(fixture("table")).unwrap());
    let changed = |place: usize| [&good[..place], &[good[place] ^ 2], &good[place + 1..]].concat();
    for (bytes, game, cause) in [
        (good.clone(), "tictactoe", "a model of mnk-1-5-2"),
        (good[..good.len() - 1].to_vec(), "mnk-1-5-2", "damaged"),
        (changed(30), "mnk-1-5-2", "damaged"),
        (changed(12), "mnk-1-5-2", "format 3 is newer"),
        (Vec::new(), "mnk-1-5-2", "not a Damier model file"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let (mut engine, mut said) = learned_engine(game, &path);
        engine.send("go depth 1");
        said += &engine.until("bestmove").concat();
        assert!(said.contains("bad.model") && said.contains(cause), "{cause}: {said}");
    }
}
