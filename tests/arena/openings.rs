//! Where games start.

use damier::{GameType, Position};

use crate::{Folder, RANDOM, common, text};

/// The first position and the opening moves of each game.
fn openings(folder: &Folder, flags: &str) -> Vec<String> {
    folder.write("out", "");
    folder.play(&[RANDOM, RANDOM], &format!("--nodes 1 --max-moves 1 --out out {flags}")).result();
    let describe =
        |game| format!("{} {}", text(game, "fen"), text(game, "opening")).trim().to_owned();
    folder.games("out").iter().map(describe).collect()
}

#[test]
fn each_line_is_played_twice_however_the_file_was_saved() {
    let clean = "# two openings\nw:w31-32:b1,2.\n\nstartpos moves 32-28 19-23\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', " \r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new();
    for bytes in [clean.as_bytes(), windows.as_bytes(), &wide, clean.replace('\n', "\r").as_bytes()]
    {
        folder.write("book", bytes);
        let expected =
            ["W:W31,32:B1,2", "W:W31,32:B1,2", "32-28 19-23", "32-28 19-23", "W:W31,32:B1,2"];
        assert_eq!(openings(&folder, "--games 5 --openings book"), expected);
    }
}

#[test]
fn pdn_gives_its_main_lines() {
    let folder = Folder::new();
    folder.write(
        "book",
        "[Event \"a\"]\n1. 32-28 (1. 31-27) 19-23 *\n[FEN \"B:W32:B1\"]\n1... 1-6 *\n",
    );
    assert_eq!(
        openings(&folder, "--games 3 --openings book"),
        ["32-28 19-23", "32-28 19-23", "B:W32:B1 1-6"]
    );
}

#[test]
fn a_shuffle_changes_only_the_order() {
    let folder = Folder::new();
    folder.write("book", (31..=40).map(|square| format!("W:W{square}:B1\n")).collect::<String>());
    let mut shuffled = openings(&folder, "--games 20 --openings book --shuffle");
    assert!(!shuffled.is_sorted());
    shuffled.sort();
    assert_eq!(shuffled, openings(&folder, "--games 20 --openings book"));
}

#[test]
fn a_bad_line_is_named_before_the_first_game() {
    for (name, book, cause) in [
        ("book.fen", "startpos\n\nW:W51:B1\n", "book.fen: line 3: bad FEN"),
        ("book.fen", "startpos moves 32-28 32-27\n", "line 1: illegal move 32-27"),
        ("book.fen", "startpos\nW:W:B1\n", "line 2: the game is already over"),
        ("book.fen", "# nothing\n", "no opening"),
        ("book.pdn", "[Event \"a\"]\n1. 32-28 19-23\n2. 28-19 11-22 *\n", "book.pdn: line 3"),
    ] {
        let folder = Folder::new();
        folder.write(name, book);
        let run = folder.play(&["", ""], &format!("--games 2 --nodes 1 --openings {name}"));
        run.fails(1, cause);
        assert_eq!(run.stdout, "");
    }
    Folder::new().play(&["", ""], "--games 2 --nodes 1 --openings absent").fails(1, "absent: ");
}

#[test]
fn random_openings_follow_the_seed() {
    let folder = Folder::new();
    let first = openings(&folder, "--games 4");
    assert!(first[0] == first[1] && first[1] != first[2] && first[2] == first[3]);
    assert_eq!(first[0].split(' ').count(), 8);
    assert_eq!(openings(&folder, "--games 4 --shard 2/2"), first[2..]);
    assert_ne!(openings(&folder, "--games 2 --seed 2"), first[..2]);
}

#[test]
fn random_openings_are_level_or_as_uneven_as_asked() {
    let folder = Folder::new();
    let is_drawn = |moves: &String| {
        let input = format!("position startpos moves {moves}\ngo depth 9\n");
        let lines = common::lines(&["--game", "tictactoe"], input);
        !lines.iter().rfind(|line| line.contains("score")).unwrap().contains("mate")
    };
    assert!(openings(&folder, "--games 12 --game tictactoe").iter().step_by(2).all(is_drawn));
    let uneven = openings(&folder, "--games 12 --game tictactoe --random-score 25000,30000");
    assert!(!uneven.iter().step_by(2).any(is_drawn));
    let impossible = "--games 2 --nodes 1 --game tictactoe --random-plies 9";
    folder.play(&["", ""], impossible).fails(1, "--random-plies");
}

#[test]
fn random_openings_of_gomoku_favour_neither_side() {
    let folder = Folder::new();
    let engines = ["nodes=400 option.Hash=1", "nodes=500 option.Hash=1"];
    folder.play(&engines, "--game gomoku --games 60 --out out").result();
    let wins = folder.games("out").iter().filter(|game| text(game, "result") == "p1win").count();
    assert!((20..=40).contains(&wins), "the first player won {wins} of 60");
}

#[test]
fn the_ballots_are_built_in() {
    let folder = Folder::new();
    let played = openings(&folder, "--game english --games 3 --openings ballots");
    assert_eq!(played, ["9-13 21-17 5-9", "9-13 21-17 5-9", "9-13 21-17 6-9"]);
    folder.play(&["", ""], "--games 2 --nodes 1 --openings ballots").fails(1, "--game english");
    folder.write("ballots", "11-15\n");
    assert_eq!(openings(&folder, "--game english --games 1 --openings ballots"), ["11-15"]);
}

#[test]
#[ignore = "needs DAMIER_CORPUS"]
fn the_ballots_are_the_three_move_deck() {
    let corpus = std::env::var("DAMIER_CORPUS").expect("DAMIER_CORPUS names the data folder");
    let deck = std::fs::read_to_string(corpus + "/ballots/english.fen").unwrap();
    let english: GameType = "english".parse().unwrap();
    let expected: Vec<_> =
        deck.lines().map(|fen| Position::from_fen(english, fen).unwrap().fen()).collect();
    assert_eq!(Vec::from_iter(english.ballots().iter().map(Position::fen)), expected);
}

#[test]
fn a_list_past_a_limit_is_refused() {
    let folder = Folder::new();
    let play = |file| {
        folder.play(&["", ""], &format!("--game tictactoe --games 1 --nodes 1 --openings {file}"))
    };
    play("/dev/zero").fails(1, "the limit of 16 MiB");
    folder.write("book", "a1\n".repeat(100_000));
    play("book").result();
    folder.write("book", "a1\n".repeat(100_001));
    play("book").fails(1, "the limit of 100000 positions");
}

#[test]
fn gomocup_brains_play_from_gomocups_openings() {
    let folder = Folder::new();
    folder.write("list", "0,0, 1,-2, -7,7\r\nh8i9\r\n");
    let flags = "--game renju --nodes 200 --games 4 --openings list --out out";
    folder.play(&["proto=gomocup", "name=native"], flags).result();
    let games = folder.games("out");
    assert!(games.iter().all(|game| game["reason"] == "rules"));
    assert_eq!([&games[0]["opening"], &games[2]["opening"]], ["h8 i10 a1", "h8 i9"]);
    folder.write("list", "0,0, 8,0\n");
    let flags = "--game gomoku --nodes 1 --games 2 --openings list";
    folder.play(&["", ""], flags).fails(1, "line 1: the offset 8,0 is off the board");
}
