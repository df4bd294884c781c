//! What the engines are told, and what the referee makes of their games.

use crate::{Folder, QUICK, RANDOM, mock, text};

#[test]
fn every_game_can_be_played() {
    let games = "international killer breakthrough antidraughts frisian frysk italian spanish \
        russian giveaway brazilian czech english pool french polish canadian turkish \
        tictactoe mnk-4-5-3 gomoku \
        domineering-5x6 rps-20";
    for (index, game) in games.split_whitespace().enumerate() {
        let second = if index < 15 { "proto=hub option.strategy=random" } else { RANDOM };
        let flags = format!("--game {game} --games 2 --nodes 1 --random-plies 0");
        let run = Folder::new().play(&[RANDOM, second], &flags);
        assert!(
            run.score().starts_with("games 2 ") && run.stderr.is_empty(),
            "{game}: {}",
            run.stderr
        );
    }
}

#[test]
fn the_last_line_is_for_the_first_engine() {
    let (folder, flags) = (Folder::new(), "--game tictactoe --random-plies 0 --depth 9 --games 20");
    let [ahead, behind] = [["", RANDOM], [RANDOM, ""]].map(|engines| folder.play(&engines, flags));
    let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
    let (ahead, behind) = (words(ahead.result()), words(behind.result()));
    assert_eq!(
        [0, 2, 4, 6, 8, 10].map(|at| &ahead[at]),
        ["games", "wins", "draws", "losses", "elo", "+-"]
    );
    assert_eq!([&ahead[1], &ahead[7], &behind[3]], ["20", "0", "0"]);
    assert!(ahead[9].parse::<f64>().unwrap() > 200.0 && behind[9].parse::<f64>().unwrap() < -200.0);
}

#[test]
fn a_round_robin_has_every_pairing_and_a_gauntlet_only_the_first_engines() {
    for (tournament, pairings) in
        [("round-robin", "AB BA AC CA BC CB"), ("gauntlet", "AB BA AC CA")]
    {
        let folder = Folder::new();
        let flags =
            format!("{QUICK} --games 2 --each option.Hash=1 --tournament {tournament} --out out");
        assert!(
            folder.play(&["name=A", "name=B", "name=C"], &flags).score().starts_with("games 4 ")
        );
        let names = |game| [text(game, "p1"), text(game, "p2")].concat();
        assert_eq!(folder.games("out").iter().map(names).collect::<Vec<_>>().join(" "), pairings);
    }
}

#[test]
fn each_engine_is_told_its_own_limit() {
    for (words, expected) in [
        ("", "go nodes 1"),
        ("movetime=9000 depth=4", "go depth 4 movetime 9000"),
        ("tc=40/60+0.5", "go p1time 60000 p2time 60000 p1inc 500 p2inc 500 movestogo 40"),
        ("st=2.5 timemargin=9000", "go movetime 2500"),
        ("tc=inf", "go nodes 1"),
        ("tc=0+9", "go p1time 9000 p2time 9000 p1inc 9000 p2inc 9000"),
        ("tc=60 proto=uci", "go wtime 60000 btime 60000 winc 0 binc 0"),
    ] {
        let folder = Folder::new();
        let spec = format!("{} {words}", mock("plain"));
        folder.play(&[&spec, RANDOM], &format!("{QUICK} --games 1")).result();
        assert_eq!(
            folder.read("heard").lines().find(|line| line.starts_with("go")),
            Some(expected)
        );
    }
}

#[test]
fn an_engine_that_knows_only_uci_needs_no_telling() {
    let folder = Folder::new();
    let run = folder.play(&[&mock("uci-only"), RANDOM], &format!("{QUICK} --games 1"));
    assert!(run.stdout.contains("endings: 1 rules") && folder.read("heard").contains("ucinewgame"));
}

#[test]
fn hub_engines_get_their_clock_less_the_increment() {
    let start = format!("{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
    for (protocol, request, score) in [
        (
            "hub",
            format!("pos pos=W{start}\nlevel moves=9 time=59.000 inc=1.000\ngo think"),
            -29_993,
        ),
        ("hub1", format!("pos w{start}\nlevel 9 59000 1000\ngo"), 29_993),
    ] {
        let folder = Folder::new();
        let spec = format!("{} proto={protocol} tc=9/60+1", mock(protocol));
        folder.play(&[&spec, RANDOM], "--games 1 --nodes 1 --random-plies 0 --out out").result();
        assert!(folder.read("heard").contains(&request), "{}", folder.read("heard"));
        // The mock has only one move, which is legal once.
        let game = &folder.games("out")[0];
        assert_eq!((&game["scores"][0], &game["depths"][0]), (&score.into(), &9.into()));
        assert_eq!((text(game, "result"), text(game, "reason")), ("p2win", "illegal-move"));
    }
    let spec = mock("hub") + " proto=hub";
    let run =
        Folder::new().play(&[&spec, RANDOM], "--games 1 --nodes 1 --random-plies 0 --game frisian");
    run.fails(1, "it has no variant frisian, only normal bt");
}

#[test]
fn the_pending_throw_is_hidden() {
    let folder = Folder::new();
    folder.play(&[RANDOM, &mock("rock")], "--game rps-3 --games 1 --nodes 1 --out out").result();
    let games = folder.games("out");
    let throws: Vec<_> = text(&games[0], "moves").split(' ').collect();
    let heard = folder.read("heard");
    let told: Vec<_> =
        heard.lines().filter_map(|line| line.strip_prefix("position startpos moves ")).collect();
    assert_eq!(told, [0, 2, 4].map(|known| [&throws[..known], &["?"]].concat().join(" ")));
}

#[test]
fn the_time_that_was_used_is_reported() {
    let folder = Folder::new();
    let run = folder.play(&[&mock("slow"), RANDOM], &format!("{QUICK} --games 1 --out out"));
    let effort = &folder.games("out")[0]["effort"][0];
    let [moves, time, nodes] =
        ["moves", "time_us", "nodes"].map(|field| effort[field].as_u64().unwrap());
    assert!(moves >= 3 && time >= moves * 200_000 && nodes == moves * 7, "{effort}");
    let mean = format!(" {:.2} ", time as f64 / 1e3 / moves as f64);
    assert!(run.stdout.lines().nth(1).unwrap().contains(&mean), "{}", run.stdout);
}

#[test]
fn each_may_be_repeated() {
    let folder = Folder::new();
    folder.play(&["", ""], "--each depth=1 --each nodes=50 --games 1 --max-moves 1 --pdn games");
    assert!(folder.read("games").contains("[SearchLimit \"nodes=50 depth=1\"]"));
}

#[test]
fn a_bound_is_no_score() {
    let folder = Folder::new();
    folder.play(&[&mock("bound"), RANDOM], &format!("{QUICK} --games 1 --out out")).result();
    let game = &folder.games("out")[0];
    assert_eq!((&game["scores"][0], &game["depths"][0]), (&7.into(), &5.into()));
}

#[test]
fn games_are_adjudicated() {
    let folder = Folder::new();
    folder.write("won.fen", "W:W31-50:B1-10\n");
    for (flags, result, reason, plies) in [
        ("--openings won.fen --resign 2,500", "p1win", "adjudication", 4),
        ("--random-plies 0 --draw 2,200 --draw-after 1", "draw", "adjudication", 6),
        ("--random-plies 0 --max-moves 4", "draw", "move-limit", 8),
    ] {
        folder.write("out", "");
        folder.play(&["", ""], &format!("--games 1 --depth 3 --out out {flags}")).result();
        let game = &folder.games("out")[0];
        let played = text(game, "moves").split(' ').count();
        assert_eq!((text(game, "result"), text(game, "reason"), played), (result, reason, plies));
    }
}

#[test]
fn a_sequential_test_stops_at_the_same_game_however_it_is_run() {
    let folder = Folder::new();
    let flags = "--game tictactoe --random-plies 0 --depth 9 --games 100 --sprt 0,100";
    let alone = folder.play(&["", RANDOM], flags);
    assert!(alone.stdout.contains("H1 accepted") && !alone.result().starts_with("games 100 "));
    assert_eq!(
        folder.play(&["", RANDOM], &format!("{flags} --concurrency 3")).result(),
        alone.result()
    );
    for shard in 1..=2 {
        let run = folder.play(&["", RANDOM], &format!("{flags} --shard {shard}/2 --out {shard}"));
        assert!(run.result().starts_with("games 50 "));
    }
    assert_eq!(folder.merge("2 1").result(), alone.result());
    assert!(folder.play(&[RANDOM, ""], flags).stdout.contains("H0 accepted"));
}
