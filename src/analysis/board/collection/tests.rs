use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{Board, Filter};

/// Records as people save them. `#` stands for a number that tells each from its twins.
const RECORDS: [&str; 12] = [
    "[Event \"Closed #\"]\n[GameType \"20\"]\n1. 32-28 19-23 2-0",
    "[Event \"Open #\"]\n[White \"Émile\"]\n1. 32-28 {No end} 18-23",
    "[Event \"Diagram #\"]\n[GameType \"21\"]\n[FEN \"W:W31,27,19:B17,12,5\"]",
    "[Event \"Forfeit #\"]\n[White \"Ann\"]\n[Black \"Bea\"]\n[Result \"2-0\"]",
    "[Event \"No name but White's #\"]\n[White \"Cas\"]\n1. 11-15 23-19 *",
    "[Event \"Either board #\"]\n[FEN \"W:W31:B5\"]\n1. 31-27 *",
    "[Event \"Only Brazilian #\"]\n[FEN \"W:Wf6:Be7,c7,b4\"]\n1. f6xb6 *",
    "[Event \"Russian or Brazilian #\"]\n1. c3-d4 b6-a5 *",
    "[Event \"Typo #\"]\n[GameType \"20\"]\n1. 32-28 19-23 2. 33-29 17-22 1-1",
    "[Event \"Unreadable #\"]\n[GameType \"20\"]\n1. 32-23 *",
    "[Event \"Grid #\"]\n[Variant \"tictactoe\"]\n1. b2 a1",
    "[Event \"Between #\"]\n[GameType \"25\"]\n1. g3-h4 1-0\nGood night",
];

fn read(text: &str) -> Collection {
    Collection::read(text.as_bytes(), ReadOptions::default()).unwrap()
}

/// Every game as clean PDN, or `None` for a record that cannot be read.
fn contents(games: &Collection) -> Vec<Option<String>> {
    games.indices().map(|index| Some(games.game(index).ok()?.0.to_string())).collect()
}

fn commented(games: &Collection, index: usize) -> Option<GameTree> {
    let mut board = Board::new(games.game(index).ok()?.0);
    board.set_comment("Mine").unwrap();
    Some(board.game().clone())
}

#[test]
fn whatever_is_changed_every_other_record_reads_back_as_before() {
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let record = |number: usize| {
            RECORDS.choose(random).unwrap().replace('#', &number.to_string()) + "\n\n"
        };
        let text = String::from_iter((0..6).map(record));
        let text = if seed % 2 == 0 { text } else { text.trim_end().replace('\n', "\r\n") };
        let mut games = read(&text);
        assert_eq!((games.len(), games.to_saved().unwrap().text()), (6, &text[..]), "{seed}");
        for _ in 0..random.random_range(1..4) {
            let index = random.random_range(0..6);
            match (random.random_range(0..3), commented(&games, index)) {
                (0, Some(game)) => games.replace(index, &game).unwrap(),
                (1, Some(game)) => drop(games.add(&game).unwrap()),
                _ => games.delete(index),
            }
        }
        let saved = games.to_saved().unwrap_or_else(|error| panic!("{seed}: {error}\n{text}"));
        let again = Collection::read(&saved.file_bytes(), ReadOptions::default()).unwrap();
        assert_eq!(contents(&again), contents(&games), "{seed}\n{text}");

        let mut restored = read(&text);
        let changes = Vec::from_iter(games.unsaved().into_iter().map(|index| games.change(index)));
        assert_eq!(restored.apply(&changes), 0);
        assert_eq!(contents(&restored), contents(&games), "{seed}\n{text}");

        let exported = read(&games.export(games.indices()));
        let readable = Vec::from_iter(contents(&games).into_iter().filter(Option::is_some));
        assert_eq!(contents(&exported), readable, "{seed}\n{text}");
    }
}

#[test]
fn an_edit_after_a_record_with_no_end_keeps_its_event() {
    let mut games =
        read("[White \"Ann\"]\n[FEN \"W:W31:B5\"]\n\n[White \"Bea\"]\n[Event \"Cup\"]\n*");
    games.replace(1, &commented(&games, 1).unwrap()).unwrap();
    let saved = games.to_saved().unwrap();
    assert_eq!([0, 1].map(|index| saved.entry(index).details()), ["", "Cup"]);
}

#[test]
fn an_untagged_record_keeps_the_variant_that_its_neighbour_gave_it() {
    let mut games = read(&[RECORDS[6], RECORDS[7]].join("\n\n"));
    let brazilian = "brazilian".parse().ok();
    assert_eq!(games.entry(1).game_type(), brazilian);
    games.replace(0, &commented(&games, 0).unwrap()).unwrap();
    assert_eq!(games.to_saved().unwrap().entry(1).game_type(), brazilian);
}

#[test]
fn undoing_every_change_gives_the_file_again() {
    let text = [RECORDS[1], RECORDS[8], RECORDS[9]].join("\n\n");
    let mut games = read(&text);
    let before = games.game(1).unwrap().0;
    games.replace(1, &commented(&games, 1).unwrap()).unwrap();
    games.delete(0);
    assert_eq!(
        (games.unsaved(), games.number(2), games.index_when_saved(1)),
        (vec![0, 1], 2, Some(0))
    );
    games.undelete(0);
    games.replace(1, &before).unwrap();
    assert_eq!((games.unsaved(), games.to_saved().unwrap().text()), (vec![], &text[..]));
}

#[test]
fn the_openings_of_a_player_are_not_mixed_with_those_of_the_opponents() {
    let games = read(
        "[White \"Ton Sijbrands\"] [Black \"Ann\"] 1. 32-28 19-23 2-0\n\
         [White \"Sijbrands, Ton\"] [Black \"Bea\"] 1. 32-28 18-23 1-1\n\
         [White \"Ann\"] [Black \"Sijbrands, Ton\"] 1. 33-28 17-22 0-2\n",
    );
    let played = |filter: &Filter, moves: &[&str]| {
        let mut position = Position::new(GameType::default());
        moves.iter().for_each(|text| position.play(position.parse_move(text).unwrap()).unwrap());
        let Openings { moves, movers } = games.openings(&position, filter);
        let row = |it: &Continuation| format!("{} {}/{}", it.mv, it.results.wins, it.results.games);
        (Vec::from_iter(moves.iter().map(row)).join(", "), movers)
    };
    let his = Filter::default().player("ton sijbrands");
    assert_eq!(played(&Filter::default(), &[]), ("32-28 1/2, 33-28 0/1".into(), Movers::Anyone));
    assert_eq!(played(&his, &[]), ("32-28 1/2".into(), Movers::Player));
    assert_eq!(played(&his, &["33-28"]), ("17-22 1/1".into(), Movers::Player));
    let as_black = Filter::default().black("sijbrands");
    assert_eq!(played(&as_black, &[]), ("33-28 0/1".into(), Movers::Opponents));
}

#[test]
#[ignore = "it needs the folder that DAMIER_CORPUS names"]
fn real_files_keep_every_other_record() {
    let corpus = std::path::PathBuf::from(std::env::var_os("DAMIER_CORPUS").unwrap());
    let folders = ["pdn/mobydam", "pdn/lidraughts", "pdn/standard/succeed", "pdn/standard/fail"];
    for file in folders.iter().flat_map(|folder| corpus.join(folder).read_dir().unwrap()) {
        let path = file.unwrap().path();
        let bytes = std::fs::read(&path).unwrap();
        let mut games = Collection::read(&bytes, ReadOptions::default()).unwrap();
        if !games.was_recoded() {
            assert!(games.to_saved().unwrap().file_bytes() == bytes, "{path:?}");
        }
        for index in 0..games.len() {
            match (index % 4, commented(&games, index)) {
                (0, Some(game)) => games.replace(index, &game).unwrap(),
                (2, game) => {
                    games.delete(index);
                    game.iter().for_each(|game| _ = games.add(game).unwrap());
                }
                _ => {}
            }
        }
        let saved = games.to_saved().unwrap_or_else(|error| panic!("{path:?}: {error}"));
        for (after, before) in contents(&saved).into_iter().zip(contents(&games)) {
            assert_eq!(after, before, "{path:?}");
        }
        assert_eq!(saved.len(), games.len(), "{path:?}");
    }
}
