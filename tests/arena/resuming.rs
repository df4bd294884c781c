//! A match that goes on must be the same match, with the same engines.

use serde_json::Value;

use crate::common::BINARY;
use crate::{Folder, QUICK, RANDOM, mock, text};

const BOTH: [&str; 2] = [RANDOM, RANDOM];

/// The lines of a result file as release 0.1.0 would have written them.
fn as_released(games: Vec<Value>) -> String {
    let line = |mut game: Value| {
        game.as_object_mut().unwrap().remove("builds");
        let openings = format!("{}, by Damier 0.1.0", text(&game["match"], "openings"));
        game["match"]["openings"] = openings.into();
        format!("{game}\n")
    };
    games.into_iter().map(line).collect()
}

#[test]
fn an_extended_match_is_the_longer_match() {
    for engines in [&BOTH[..], &[RANDOM; 3]] {
        let folder = Folder::new();
        let whole = folder.play(engines, &format!("{QUICK} --games 8 --out whole"));
        let runs = [3, 4, 8]
            .map(|games| folder.play(engines, &format!("{QUICK} --games {games} --out out")));
        let outline = |name| -> Vec<_> {
            let fields =
                |game: &Value| ["game", "p1", "p2", "moves"].map(|field| game[field].clone());
            folder.games(name).iter().map(fields).collect()
        };
        assert_eq!(outline("out"), outline("whole"));
        assert_eq!([runs[2].result(), folder.merge("out").result()], [whole.result(); 2]);
        folder.play(engines, &format!("{QUICK} --games 6 --out out")).fails(1, "can only rise");
    }
}

#[test]
fn an_undecided_test_is_extended_to_its_verdict() {
    let folder = Folder::new();
    let flags = "--game tictactoe --random-plies 0 --depth 9 --sprt 0,100";
    let play = |more: &str| folder.play(&["", RANDOM], &format!("{flags} {more}"));
    assert!(play("--games 2 --out out").stdout.contains("undecided"));
    let extended = play("--games 100 --out out");
    assert!(extended.stdout.contains("H1 accepted"));
    assert_eq!(extended.result(), play("--games 100").result());
}

#[test]
fn every_shard_must_be_extended() {
    let folder = Folder::new();
    for (games, shard) in [(4, 1), (4, 2), (8, 1)] {
        folder
            .play(&BOTH, &format!("{QUICK} --games {games} --shard {shard}/2 --out {shard}"))
            .result();
    }
    folder.merge("2 1").fails(1, "shard 2/2 has 2 of 4 games");
}

#[test]
fn a_changed_engine_is_refused_unless_it_is_allowed() {
    let plays = "while read -r c _; do case $c in ugi) echo id name $(cat name); echo ugiok;; \
        isready) echo readyok;; go) echo bestmove r;; quit) exit;; esac; done";
    for (file, cause) in [
        ("engine", "the file of arg=engine has changed"),
        ("weights", "the file of option.EvalFile has changed"),
        ("tables/more", "the file of option.TablePath has changed"),
        ("name", "it calls itself Rock #2, not Rock"),
    ] {
        let folder = Folder::new();
        std::fs::create_dir(folder.0.path().join("tables")).unwrap();
        ["weights", "name"].into_iter().for_each(|name| folder.write(name, "Rock\n"));
        let spec =
            folder.script("engine", plays) + " option.EvalFile=weights option.TablePath=tables";
        let play =
            |flags: &str| folder.play(&[&spec, RANDOM], &format!("--game rps-2 --nodes 1 {flags}"));
        play("--games 2 --out out").result();
        play("--games 4 --shard 1/2 --out 1").result();
        let before = folder.read("out");

        folder.write(file, folder.read(file) + "\n#2");
        play("--games 4 --out out").fails(1, cause);
        if file != "name" {
            play("--games 2 --out out").fails(1, cause);
        }
        assert_eq!(folder.read("out"), before);
        play("--games 4 --shard 2/2 --out 2").result();
        folder.merge("1 2").fails(1, cause);
        for run in
            [play("--games 4 --out out --allow-changed"), folder.merge("1 2 --allow-changed")]
        {
            assert!(run.result().starts_with("games 4 "));
            assert_eq!(run.stderr.matches(cause).count(), 1, "{}", run.stderr);
        }
    }
}

#[test]
fn a_program_that_changes_during_a_match_ends_it() {
    let folder = Folder::new();
    let body =
        format!("#!/bin/sh\nsed -u '/^go/{{s/.*/quit/;q}}' | '{BINARY}'; echo >> engine; exit\n");
    let spec = folder.script("engine", &body);
    let run = folder.play(&[&spec, RANDOM], &format!("{QUICK} --games 4 --out out"));
    run.fails(1, "the file of arg=engine has changed");
    assert_eq!(folder.games("out").len(), 1);
}

#[test]
fn a_file_that_the_engine_writes_is_no_part_of_it() {
    let folder = Folder::new();
    for games in [1, 2] {
        folder
            .play(&[&mock("plain"), RANDOM], &format!("{QUICK} --games {games} --out out"))
            .result();
    }
    let files = &folder.games("out")[1]["builds"][1]["files"];
    assert_eq!((text(files, "arg=heard"), text(files, "cmd").len()), ("written", 16));
}

#[test]
fn the_results_file_may_be_called_as_a_value_is() {
    let folder = Folder::new();
    for games in [1, 2] {
        folder.play(&BOTH, &format!("{QUICK} --games {games} --out random")).result();
    }
}

#[test]
fn a_match_of_the_first_release_resumes_if_its_openings_can_be_made_again() {
    for (game, first_flags) in
        [("international", ""), ("gomoku", "--random-plies 2 --random-score 0,20000")]
    {
        let folder = Folder::new();
        let flags = format!("--game {game} --games 4 --nodes 1 --max-moves 2 --out out");
        let whole = folder.play(&BOTH, &format!("{flags} {first_flags}"));
        folder.keep_lines("out", 3);
        let mut games = folder.games("out");
        folder.write("out", as_released(games.clone()));
        let resumed = folder.play(&BOTH, &flags);
        assert_eq!(resumed.result(), whole.result());
        assert!(resumed.stderr.contains("name no build"));

        games[2]["opening"] = games[0]["opening"].clone();
        folder.write("out", as_released(games));
        folder.play(&BOTH, &flags).fails(1, "other random openings");
        folder.play(&BOTH, &format!("{flags} --allow-changed")).result();
        let games = folder.games("out");
        assert_eq!(games[3]["opening"], games[2]["opening"]);
    }
}

#[test]
fn an_odd_tournament_of_the_first_release_is_extended() {
    let (folder, engines) = (Folder::new(), [RANDOM; 3]);
    let whole = folder.play(&engines, &format!("{QUICK} --games 2"));
    folder.play(&engines, &format!("{QUICK} --games 1 --out out")).result();
    let number = |(number, mut game): (u64, Value)| {
        game["game"] = number.into();
        format!("{game}\n")
    };
    folder.write("out", (1..).zip(folder.games("out")).map(number).collect::<String>());
    assert_eq!(
        folder.play(&engines, &format!("{QUICK} --games 2 --out out")).result(),
        whole.result()
    );
    assert_eq!(folder.games("out").len(), 6);
}

#[test]
fn other_tables_in_the_data_folder_are_refused() {
    let folder = Folder::new();
    let run = |words: &str, engines: &[&str]| {
        let mut command = folder.command(words, engines);
        let output = command.env("DAMIER_HOME", folder.0.path()).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (hub, blind) = (format!("cmd='{BINARY}' proto=hub"), "option.TablePath=none");
    let play = |out: &str, spec: &str, games: u32| {
        let flags = "--game english --depth 1 --random-plies 0 --max-moves 1";
        run(&format!("match {flags} --games {games} --out {out}"), &[spec, blind])
    };
    let matches = [("own", ""), ("hub", &hub), ("blind", blind)];
    for (game, games) in [("russian", 1), ("english", 2)] {
        matches.iter().for_each(|(out, spec)| assert_eq!(play(out, spec, games).0, Some(0)));
        assert_eq!(run(&format!("tables build --game {game} --pieces 2"), &[]).0, Some(0));
    }
    for (out, spec) in &matches[..2] {
        for games in [2, 4] {
            let (status, said) = play(out, spec, games);
            assert!(status == Some(1) && said.contains("other endgame tables"), "{said}");
        }
    }
    assert_eq!(play("blind", blind, 4).0, Some(0));
}
