//! Games as newspapers, sites and other programs print them, of which nothing may be lost unseen.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::position::GameType;
use crate::types::{GameResult, Side, Square};

fn tagged(moves: &str) -> String {
    format!("[GameType \"20\"]\n{moves}")
}

#[test]
fn a_result_reads_alike_in_its_tag_and_after_the_moves() {
    for (own, spellings) in [
        ("2-0", &["1-0", "1:0", "2 - 0", "2–0", "1x0", "1.0-0.0"][..]),
        ("0-2", &["0:2", "0-1", "0 : 1", "0.0-1.0"]),
        ("1-1", &["1:1", "1/2:1/2", "0.5-0.5", "0,5 - 0,5", "½:½", "1/2", "1/2-1/2"]),
        ("0-0", &["0:0"]),
    ] {
        for result in spellings {
            let tag = format!("[Result \"{result}\"]");
            for (tag, closing) in [(&tag[..], "*"), (&tag, result), ("", result)] {
                let text = format!("{tag}{} {closing}", tagged("1. 32-28"));
                let game = only_game(&text);
                assert_eq!((game.tag("Result"), game.tags().count()), (Some(own), 2), "{text}");
                assert_eq!((body(&text), warnings(&text)), ("1. 32-28 *".into(), String::new()));
            }
        }
    }
    assert_eq!(only_game("[GameType \"21\"] 1. 11-15 1-1").tag("Result"), Some("1/2-1/2"));
    assert_eq!(only_game("1. 32-28 (1-1)"), only_game("[Result \"1x1\"] 1. 32-28 1x1"));
    assert_eq!(only_game("1. 32-28 17-21 2.0-2").tag("Result"), Some("0-2"));
}

#[test]
fn a_result_tag_that_says_more_is_kept_beside_the_standard_one() {
    for (tag, closing, standard) in
        [("4-6", "", "0-2"), ("2-0 (time)", "", "2-0"), ("White", "1-0", "2-0"), ("adj.", "", "*")]
    {
        let game = only_game(format!("[Result \"{tag}\"] 1. 32-28 {closing}"));
        assert_eq!((game.tag("Result"), game.tag("OriginalResult")), (Some(standard), Some(tag)));
        assert_eq!(only_game(game.to_string()).to_string(), game.to_string());
    }
    assert!(warnings("[Result \"White\"] 1. 32-28").contains("`White` is not a result"));
    assert_eq!(
        ["+:-", "Remise"].map(result_named_by),
        [Some(GameResult::FirstPlayerWins), Some(GameResult::Draw)]
    );
}

#[test]
fn semicolons_between_moves_start_no_comment() {
    for moves in [
        "1. 32-28, 19-23; 2. 28x19, 14x23;",
        "1.32-28;19-23;2.28x19;14x23; 1-1",
        "1. 32-28 19-23;\n2. 28x19 14x23; *",
    ] {
        assert_eq!((body(moves), warnings(&tagged(moves))), (OPENING.into(), String::new()));
    }
    assert_eq!(body("1. 32-28 ; a good start\n19-23"), "1. 32-28 {a good start} 19-23 *");
}

#[test]
fn moves_that_are_not_played_get_a_warning() {
    for (moves, warning) in [
        ("1. 32-28 ; better is 33-28", "the moves in `; better is 33-28`"),
        ("1. 32-28\n; 1... 19-23", "the moves in `; 1... 19-23`"),
        ("1. 32-28 % 19-23 2. 28x19", "the moves in `% 19-23 2. 28x19`"),
        ("1. 32-28 2-0\n\n{On time}", "skipped `{On time}`"),
        ("1. 32-28 2-0\nThen 33-28 18-23 was played", "skipped `Then 33-28 18-23"),
    ] {
        assert_eq!(plies(&tagged(moves)), [1], "{moves}");
        assert!(warnings(&tagged(moves)).contains(warning), "{}", warnings(&tagged(moves)));
    }
}

#[test]
fn a_remark_in_brackets_may_hold_numbers() {
    for remark in [
        "(Tried in 2 games.)",
        "(board 4)",
        "(1.45/2.00)",
        "(1950)",
        "(see game 1.)",
        "(l9-23 28x19)",
        "(2-0)",
    ] {
        let text = format!("1. 32-28 {remark} 19-23");
        assert_eq!(body(&text), format!("1. 32-28 {{{remark}}} 19-23 *"));
    }
    assert_eq!(
        body("1. 32-28 (33-28 as in 1950 2-0)"),
        "1. 32-28 ( 1. 33-28 {as in 1950} {2-0} ) *"
    );
    assert_eq!(body("1) 32-28 (1) 33-28) 19-23"), "1. 32-28 ( 1. 33-28 ) 19-23 *");
    assert_eq!(body("1. 32-28\n[or 33-28]\n19-23"), "1. 32-28 {[or 33-28]} 19-23 *");
    assert_eq!(body("1. 32-28 2-0\n{On time}\n"), "1. 32-28 {On time} *");
    assert_eq!(body("1. 32-28 lost after 2 hours"), "1. 32-28 {lost after 2 hours} *");
}

#[test]
fn a_star_before_a_move_marks_it() {
    for moves in ["2.*28x19 14x23", "2. *28x19 14x23 *", "2. * 28x19 14x23", "*28x19 14x23"] {
        assert_eq!(body(&format!("1. 32-28 19-23 {moves}")), "1. 32-28 19-23 2. 28x19 $7 14x23 *");
    }
    assert_eq!(body("1.*32-28"), "1. 32-28 $7 *");
}

#[test]
fn a_game_type_may_be_the_number_of_squares() {
    assert_eq!(only_game("[Gametype \"100\"] 1. 32-28").tag("GameType"), Some("20"));
    assert_eq!(only_game("[GameType \"64\"] 1. c3-d4").tag("GameType"), Some("25"));
}

#[test]
fn players_and_results_may_have_tags_in_other_languages() {
    for (tags, first_move) in [
        ("[Bianco \"Ann\"][Nero \"Bea\"][Risultato \"1-0\"]", "22-19"),
        ("[White \"?\"][Wit \"Ann\"][Zwart \"Bea\"][Uitslag \"2-0\"]", "32-28"),
        ("[Red \"Ann\"][White \"Bea\"][Result \"1-0\"]", "11-15"),
        ("[Black \"Ann\"][Red \"Bea\"][Result \"1-0\"]", "11-15"),
    ] {
        let game = only_game(only_game(format!("{tags} 1. {first_move}")).to_string());
        assert_eq!(Side::BOTH.map(|side| game.player(side)), [Some("Ann"), Some("Bea")], "{tags}");
        assert_eq!((game.result(), game.tags().count()), (Some(GameResult::FirstPlayerWins), 4));
    }
}

#[test]
fn a_salvaged_game_says_that_it_is_cut_short() {
    let text = "[White \"Ann\"] 1. 32-28 19-23 2. 33-27 10-14 0-2";
    let game = PdnReader::of_text(text).salvaging().next().unwrap().unwrap();
    let again = only_game(game.to_string());
    assert!(again.is_cut_short() && again.to_string().contains("33-27 10-14"));
    assert_eq!((again.main_line().count(), again.tag("Result")), (2, Some("0-2")));
    assert!(!only_game(OPENING).is_cut_short());
}

/// A game as CheckerBoard saves it, which the side that starts has won.
fn checkerboard_record(game: &Position) -> String {
    let name = game.game_type().to_string();
    let number = |Square { file, rank }| match name.as_str() {
        "czech" => 4 * rank + file / 2 + 1,
        "brazilian" => 4 * rank + (7 - file) / 2 + 1,
        _ => 4 * (7 - rank) + file / 2 + 1,
    };
    let [first, second] = if name == "brazilian" { ["Black", "White"] } else { ["White", "Black"] };
    let mut text = format!(
        "[Event \"\"]\n[Date \"\"]\n[{first} \"Ann\"]\n[{second} \"Bea\"]\n[Result \"1-0\"]\n"
    );
    for (ply, mv) in game.history().enumerate() {
        let (path, sign) = (mv.path(), if mv.captures().is_empty() { '-' } else { 'x' });
        let ends = format!("{}{sign}{} ", number(path[0]), number(path[path.len() - 1]));
        text += &with_number(&ends, ply, true);
    }
    text + "*\n"
}

#[test]
fn the_games_that_checkerboard_saves_are_read() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for name in ["russian", "brazilian", "czech"] {
        let rules: GameType = name.parse().unwrap();
        let mut games = vec![Position::new(rules); 5];
        for game in &mut games {
            while let Some(&mv) =
                game.legal_moves().choose(&mut random).filter(|_| game.plies() < 40)
            {
                game.play(mv).unwrap();
            }
        }
        let file = String::from_iter(games.iter().map(checkerboard_record));
        assert_eq!(read(&file).len(), games.len());
        for (read, played) in read(&file).into_iter().zip(&games) {
            let again = only_game(read.unwrap().to_string());
            assert_eq!((again.game_type(), again.final_position().fen()), (rules, played.fen()));
            assert_eq!(again.player(again.result().unwrap().winner().unwrap()), Some("Ann"));
        }
    }
}

#[test]
fn a_result_in_another_language_outranks_one_that_cannot_be_read() {
    for (tags, kept) in
        [("[Result \"zie blad\"]", "[OriginalResult \"zie blad\"]"), ("[Wynik \"?\"]", "[Wynik")]
    {
        let text = format!("{tags} [Uitslag \"1-1\"] 1. 32-28 *");
        let game = crate::PdnReader::of_text(&text).next().unwrap().unwrap();
        assert_eq!(game.result(), Some(crate::GameResult::Draw));
        assert!(game.to_string().contains(kept), "{game}");
    }
}

#[test]
fn a_spare_result_tag_reads_the_same_once_it_is_written() {
    crate::pdn::check_round_trip(b"[Uitslag \"x\"] [Wynik \"\x010.5\"] 1. 32-28 *");
}
