//! Working with many games: preparing against a player, and tidying a file.

use super::*;

const DELETE: &str = "\x1b[3~";
const GAMES: [&str; 3] = [
    "[White \"Sijbrands, Ton\"] [Black \"Ann\"] [Date \"1972.05.01\"]\n1. 32-28 19-23 2-0\n\n",
    "[White \"Bea\"] [Black \"Ton Sijbrands\"] [Date \"1990.05.01\"]\n1. 33-28 17-22 0-2\n\n",
    "[White \"Ann\"] [Black \"Bea\"]\n1. 34-29 1-1\n\n",
];

#[test]
fn the_opening_pane_follows_the_filter() {
    let home = Home::with(GAMES.concat());
    let mut pty = home.study("club.pdn");
    pty.press("ton sijbrands").see("2 of 3").press("\ro").see("ton sijbrands: own moves");
    pty.see("32-28          1      1      0      0  100%");
    assert!(!["33-28          1", "34-29          1"].iter().any(|row| pty.text().contains(row)));

    pty.press(&format!("/{RIGHT}{RIGHT}")).see("as Black").see("1 of 3").press("\r");
    pty.see("the opponents' moves").see("33-28          1      0      0      1    0%");
    pty.press(" ").see("as Black: own moves").see("17-22          1      1      0      0  100%");
    pty.press("/ since:1991")
        .see("0 of 3")
        .press("-13")
        .until(|pty| pty.text().matches("1991-13").count() == 2);
}

#[test]
fn following_the_opening_pane_turns_to_a_game_and_edits_none() {
    let home = Home::with(GAMES.concat());
    let mut pty = home.study("club.pdn --record 1");
    pty.press("o").click_on("34-29").see("Ann - Bea").see("After 1. 34-29");
    assert!(pty.press("q").ends_well() && !pty.text().contains("unsaved"));
}

#[test]
fn a_game_is_deleted_and_brought_back() {
    let home = Home::with(GAMES.concat());
    let mut pty = home.study("club.pdn");
    pty.press(DELETE).see("2 of 2").press("\x1a").see("3 of 3").press(DOWN).press("\r").see("2/3");
    pty.press("x").see("Delete this game?").press("\r").see("Ann - Bea").see("2/2, unsaved");
    pty.press("u").see("Record 2 is back").lose("unsaved").press("x\r").see("2/2, unsaved");
    pty.signal(libc::SIGKILL).ends_well();

    home.saved_by(home.study("club.pdn").see("edits of 1 game are back"));
    assert_eq!(home.read("club.pdn"), [GAMES[0], GAMES[2]].concat());
}

#[test]
fn a_filtered_list_is_saved_or_added_to_a_collection() {
    let home = Home::with(GAMES.concat());
    let mut pty = home.study("club.pdn");
    pty.press("sijbrands\x13club\r").see("is the open file").press(ERASE).press("his\r");
    pty.see("Saved 2 games in his.pdn").press(&format!("/{ERASE}result:draw\x13his\r"));
    pty.see("Add to its games").press("\r").see("Added 1 game to his.pdn");
    let his = home.read("his.pdn");
    let games =
        Vec::from_iter(damier::PdnReader::new(his.as_bytes()).map(|it| it.unwrap().title()));
    assert_eq!(games, ["Sijbrands, Ton - Ann", "Bea - Ton Sijbrands", "Ann - Bea"]);
    assert_eq!(home.read("club.pdn"), GAMES.concat());
}

#[test]
fn one_key_plays_on_against_the_engine() {
    let home = Home::with(GAMES[0]);
    let mut pty = home.study("club.pdn");
    pty.press(RIGHT).press("y").see("against Damier").press("19-23\r").see("2. 28x19");
    pty.press("q").see("After 1. 32-28");
    assert!(pty.press("q").ends_well() && pty.text().contains("The game is kept in"));
}
