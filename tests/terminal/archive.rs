//! `damier play` keeps every game, and says so only when it has.

use std::fs;

use tempfile::tempdir;

use crate::board::{DOWN, TWO_PEOPLE, kept_games, play};
use crate::pty::Pty;

#[test]
fn every_game_is_kept_with_its_date_and_opens_in_study() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), TWO_PEOPLE);
    pty.press("32-28\rg\r").see("by resignation").press("n\r31-27\r").see("1. 31-27");
    pty.press("l\r").see("Your games").press(DOWN).press("\r").see("by resignation");
    assert!(pty.press("u33-29\r").see("1. 33-29").press("q").ends_well());
    assert!(pty.text().contains("The game is kept in"), "{}", pty.text());

    let games = kept_games(home.path());
    assert!(games.len() == 3 && games.iter().all(|game| game.contains("[Date \"2")), "{games:?}");
    assert!(games[0].contains("[Result \"2-0\"]") && games[1].contains("1. 31-27"), "{games:?}");
    let mut study = Pty::start(home.path(), &["study", "--played"], &[]);
    study.see("3 of 3 games").press("result:white").see("1 of 3").press("\r").see("1. 32-28");
}

#[test]
fn trying_out_a_position_does_not_hide_an_adjourned_game() {
    let home = tempdir().unwrap();
    assert!(play(home.path(), TWO_PEOPLE).press("32-28\rq").ends_well());
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --fen W:W28:B23"));
    assert!(pty.press("28x19\r").see("White wins").press("q").ends_well());
    play(home.path(), "")
        .see("unfinished")
        .press("\r")
        .see("1. 32-28")
        .press("19-23\r")
        .see("compulsory");
    assert_eq!(kept_games(home.path()).len(), 2);
}

#[test]
fn two_boards_that_take_up_one_game_lose_no_move() {
    let home = tempdir().unwrap();
    assert!(play(home.path(), TWO_PEOPLE).press("32-28\rq").ends_well());
    let mut boards = [(); 2].map(|()| play(home.path(), ""));
    for board in &mut boards {
        board.press("\r").see("1. 32-28");
    }
    for (board, reply) in boards.iter_mut().zip(["17-21", "20-25"]) {
        board.press(reply).press("\r").see("White to move");
    }
    let games = kept_games(home.path());
    assert!(games[0].contains("17-21") && games[1].contains("20-25"), "{games:?}");
}

#[test]
fn a_game_that_cannot_be_kept_can_be_saved_elsewhere() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("games"), "A file is in the folder's way.").unwrap();
    let mut pty = play(home.path(), TWO_PEOPLE);
    pty.press("32-28\r").see("Not kept").press("q").see("could not be kept");
    assert!(pty.press("\rmine\r").see("Saved mine.pdn").press("q").ends_well());
    assert!(!pty.text().contains("is kept"), "{}", pty.text());
    assert!(fs::read_to_string(home.path().join("mine.pdn")).unwrap().contains("1. 32-28"));

    let mut pty = play(home.path(), TWO_PEOPLE);
    assert!(pty.press("31-27\r").see("Not kept").press("\x03").ends_well());
    assert!(
        pty.text().contains("is not kept") && pty.text().contains("1. 31-27"),
        "{}",
        pty.text()
    );
}

#[test]
fn a_ballot_is_drawn() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --ballot"));
    pty.see("english").see("The ballot is 1. ").see("White to move");
    let output = crate::common::run(&["play", "--ballot", "--game", "russian"], "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("russian has no ballots"));
}
