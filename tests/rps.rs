//! Rock-paper-scissors through the binary.

mod common;

use std::collections::BTreeSet;
use std::path::Path;

use common::{ERROR, Engine};

const MINASI_EXAMPLE: &str =
    "R r S r P s S s P s R p P p R s R r S p S s P s S r R p P s R p P s S s P s";

fn start(game: &str, options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::start(&["--game", game]);
    for (name, value) in options {
        assert!(engine.sync(&format!("setoption name {name} value {value}")).is_empty());
    }
    engine
}

/// The line with the prediction, and the throw.
fn think(engine: &mut Engine, setup: &str) -> (String, String) {
    engine.send(&format!("{setup}\ngo nodes 1"));
    let said = engine.until("bestmove");
    let prediction = said.iter().find_map(|line| line.strip_prefix("info string predict "));
    (prediction.unwrap().into(), said[said.len() - 1]["bestmove ".len()..].into())
}

/// All that the engine throws under forty seeds.
fn repertoire(engine: &mut Engine, go: &str) -> String {
    let throw = |seed| engine.best(&format!("setoption name Seed value {seed}\n{go}"));
    (1..=40).map(throw).collect::<BTreeSet<_>>().into_iter().collect()
}

fn refusal(engine: &mut Engine, line: &str) -> String {
    let said = engine.sync(line);
    assert_eq!(said.len(), 1, "{line}: {said:?}");
    said[0].strip_prefix(ERROR).unwrap().into()
}

/// A history in which neither player is easy to read.
fn irregular(rounds: usize) -> String {
    (0..2 * rounds).map(|n| [" r", " p", " s"][n * n * n % 101 % 3]).collect()
}

#[test]
fn the_higher_score_after_the_last_round_wins() {
    let mut engine = start("rps-3", &[]);
    for (throws, result) in [
        ("p r s p", "none"),
        ("p r s p r", "none"),
        ("p r s p r p", "p1win"),
        ("r r s s Rock PAPER", "p2win"),
        ("r s s r p p", "draw"),
    ] {
        engine.send(&format!("position startpos moves {throws}"));
        assert_eq!(engine.query("result"), result, "{throws}");
        assert_eq!(engine.query("moves"), if result == "none" { "r p s" } else { "" });
    }
    assert_eq!(engine.best("go"), "0000");
    assert_eq!(engine.query("fen"), "none");
    engine.send("undo\nmoves r");
    assert_eq!(engine.query("result"), "p1win");
}

#[test]
fn bad_throws_are_refused_or_forfeit() {
    let mut engine = start("rps-2", &[]);
    assert!(refusal(&mut engine, "moves r p lizard").contains("lizard"));
    assert!(refusal(&mut engine, "moves r p r p s").contains("ended with round 2"));
    assert!(refusal(&mut engine, "moves r ?").contains("p1's throw"));
    assert!(refusal(&mut engine, "moves ? r").contains("last throw"));
    assert_eq!(engine.sync("d")[0], "rounds 0 of 2: p1 0, p2 0, ties 0");

    assert!(refusal(&mut engine, "position startpos moves r rp").contains("rp"));
    assert_eq!((engine.query("result"), engine.best("go")), ("p1win".into(), "0000".into()));
    assert!(refusal(&mut engine, "position fen rrp").contains("rrp"));
    for game in ["rps-0", "rps-100001", "rps-x", "rps-99999999999999999999999"] {
        let cause = refusal(&mut engine, &format!("setoption name Game value {game}"));
        assert!(cause.contains(game) && cause.contains("100000"), "{cause}");
    }
}

#[test]
fn a_pending_throw_is_neither_read_nor_shown() {
    for strategy in ["best", "minasi"] {
        let mut engine = start("rps", &[("Strategy", strategy), ("Seed", "3")]);
        for rounds in 0..20 {
            let answers = ["r", "p", "s", "?"].map(|pending| {
                let position = format!("position startpos moves{} {pending}", irregular(rounds));
                (think(&mut engine, &position), engine.sync("d"))
            });
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        }
    }
}

#[test]
fn the_next_throw_replaces_a_hidden_one() {
    let mut engine = start("rps", &[]);
    engine.send("position startpos moves r s ?");
    assert_eq!(engine.query("p1turn"), "false");
    let drawn = engine.sync("moves p s\nd");
    assert_eq!(drawn[..3], ["rounds 2 of 1000: p1 1, p2 1, ties 0", "p1: r p", "p2: s s"]);
}

#[test]
fn minasi_shows_its_prediction_and_the_score() {
    let mut engine = start("rps", &[("Strategy", "minasi")]);
    let (prediction, _) = think(&mut engine, &format!("position startpos moves {MINASI_EXAMPLE}"));
    assert_eq!(prediction, "p rock 0.000 paper 1.000 scissors 0.000 wins 2 losses 11 ties 6");
    assert_eq!(engine.query("eval"), "-9");
    assert_eq!(repertoire(&mut engine, "go"), "s");
    engine.send("position startpos moves r r r p p r p s s r");
    assert_eq!(repertoire(&mut engine, "go"), "rs");
}

#[test]
fn each_seat_reads_the_other() {
    let mut engine = start("rps", &[]);
    engine.send(&format!("position startpos moves{}", " r s".repeat(40)));
    assert_eq!(repertoire(&mut engine, "go"), "r");
    engine.send("moves ?");
    assert_eq!(repertoire(&mut engine, "go"), "p");
}

#[test]
fn options_and_searchmoves_shape_the_throw() {
    let mut engine = start("rps", &[]);
    engine.send(&format!("position startpos moves{}", " p r".repeat(40)));
    assert_eq!(repertoire(&mut engine, "go searchmoves s"), "s");
    engine.send("setoption name Strategy value minasi");
    assert_eq!(repertoire(&mut engine, "go searchmoves r s"), "rs");
    engine.send("setoption name Strategy value random");
    assert_eq!(repertoire(&mut engine, "go"), "prs");
    engine.send("setoption name Strategy value minimax\ngo");
    let said = engine.until("bestmove");
    assert!(said[0].starts_with(ERROR) && said[0].contains("minimax"), "{said:?}");
    assert_eq!(repertoire(&mut engine, "go"), "p");
    engine.send("setoption name Skill value 1");
    assert_eq!(repertoire(&mut engine, "go"), "prs");
}

#[test]
fn the_answer_does_not_depend_on_how_the_history_arrived() {
    let history = irregular(150);
    let position = format!("position startpos moves{history}");
    for strategy in ["best", "minasi"] {
        let options = [("Strategy", strategy), ("Seed", "5")];
        let at_once = think(&mut start("rps", &options), &position);
        let mut engine = start("rps", &options);
        for throw in history.split_whitespace() {
            think(&mut engine, "");
            engine.send(&format!("moves {throw}"));
        }
        assert_eq!(think(&mut engine, ""), at_once);
        think(&mut engine, "moves r r p p");
        assert_eq!(think(&mut engine, "undo\nundo\nundo\nundo"), at_once);
        think(&mut engine, &format!("position startpos moves{}", " s p".repeat(150)));
        assert_eq!(think(&mut engine, &position), at_once);
    }
}

#[test]
fn a_falling_flag_cuts_the_reading_of_a_long_history_short() {
    let mut engine = start("rps-100000", &[]);
    engine.send(&format!("position startpos moves{}\ngo p1time 0", " p r".repeat(99_999)));
    assert!(engine.until("bestmove")[0].starts_with("info string predict none"));
}

/// The order-2 Markov model scores 0.170 a throw on these games.
#[test]
#[ignore = "needs DAMIER_CORPUS"]
fn reads_people_better_than_a_markov_model() {
    let corpus = std::env::var("DAMIER_CORPUS").expect("DAMIER_CORPUS names the data folder");
    let games = std::fs::read_to_string(Path::new(&corpus).join("rps_humans.txt")).unwrap();
    let (mut input, mut opponent) = (String::from("setoption name Seed value 1\n"), Vec::new());
    for (first, second) in games.lines().filter_map(|line| line.split_once(' ')) {
        for (seat, other) in [(first, second), (second, first)] {
            input += "uginewgame\n";
            for (ours, theirs) in seat.chars().zip(other.chars()) {
                input += &format!("go nodes 1\nmoves {ours} {theirs}\n");
                opponent.push(theirs);
            }
        }
    }
    let said = common::lines(&["--game", "rps"], input);
    let throws: Vec<_> = said.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert_eq!((throws.len(), opponent.len()), (17_358, 17_358));
    let payoff = |(ours, theirs): (&str, char)| match (ours, theirs) {
        ("r", 's') | ("p", 'r') | ("s", 'p') => 1.0,
        ("s", 'r') | ("r", 'p') | ("p", 's') => -1.0,
        _ => 0.0,
    };
    let score = throws.into_iter().zip(opponent).map(payoff).sum::<f64>() / 17_358.0;
    assert!(score > 0.2, "{score}");
}
