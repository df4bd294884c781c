use super::*;

const GAME: &str = "[White \"Ann\"] [Black \"Bea\"] [GameType \"20\"]\n\
    1. 32-28 {[%clk 0:59] Usual} 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2\n";

#[test]
fn the_engine_shows_several_lines_and_a_key_plays_one_out() {
    let home = Home::with(GAME);
    let mut pty = home.study("club.pdn");
    pty.press("g2\r").see("After 2. 37-32").see("2... 23-29 3. 34x23 17-22 4. 28x17 19x26 5. ");
    pty.until(|pty| pty.text().matches(" 2... ").count() == 3);
    pty.press("+").until(|pty| pty.text().matches(" 2... ").count() == 4);
    pty.press("p").see("The line is in the game").press(&RIGHT.repeat(5)).see("After 5. ");
    let text = home.saved_by(&mut pty);
    assert!(text.contains("23-29 ( 2... 23-29 3. 34x23") && text.ends_with("19x26 *  "), "{text}");
}

#[test]
fn variations_are_added_marked_promoted_and_deleted() {
    let home = Home::with(GAME);
    let mut pty = home.study("club.pdn");
    pty.press(RIGHT).press("cAnd sound\r").see("UsualAnd").press("u").lose("UsualAnd");
    pty.press(&format!("c{LEFT}{LEFT}{LEFT}{LEFT}{LEFT}Very \r19-23\r!\r28x19\r"))
        .see("├ 1... 19-23!");
    pty.press(&format!("{LEFT}{DOWN}")).see("After 1... 18-23").press(UP).see("After 1... 19-23");
    let text = home.saved_by(&mut pty);
    let side = "{[%clk 0:59]} {Very Usual} 18-23 ( 1... 19-23! 2. 28x19 ) 2. 37-32";
    assert!(text.contains(side), "{text}");

    pty.press("r").click_on("34x23").see("After 3. 34x23").press("x").lose("19x26");
    pty.press(&format!("i{DOWN}{DOWN}\r{ERASE}win\r"))
        .see("A result is")
        .press(ERASE)
        .press("1-1\r");
    let text = home.saved_by(pty.see("unsaved"));
    assert!(text.contains("19-23! ( 1... 18-23 2. 37-32 23-29 ) 2. 28x19 *"), "{text}");
    assert!(text.contains("[Result \"1-1\"]"), "{text}");
}

#[test]
fn the_next_mistake_is_found_even_in_a_game_without_marks() {
    let home = Home::with(GAME);
    let mut pty = home.study("club.pdn");
    pty.press("m")
        .see("Damier marked")
        .press("m")
        .see("After 2. 37-32")
        .see("37-32??")
        .see("punishes");
    pty.press("u").lose("37-32??").lose("unsaved");
}

#[test]
fn a_table_ending_shows_every_move_and_a_larger_one_how_to_build_them() {
    let home = Home::with("");
    let mut pty = home.study("--game english --fen W:WK10,K11:BK1");
    pty.see("Tables for White").see("11-15 wins in 9").see("10-6  loses in 4");
    for mv in ["10-6", "10-7", "10-14", "10-15", "11-7", "11-8", "11-15", "11-16"] {
        pty.until(|pty| pty.text().contains(&format!("{mv:<5} ")));
    }
    pty.paste("W:WK10,K11,K12:BK1,K32").see("damier tables build --game english --pieces 5");
}

#[test]
fn a_paste_is_moves_a_position_or_games() {
    let home = Home::with("");
    let mut pty = home.study("club.pdn");
    pty.paste("1. 32-28 19-23 {Sharp}\r2. 28x19").see("After 2. 28x19").see("Sharp");
    pty.paste("14x23 33-24").see("Illegal move 33-24").paste("14x23").see("After 2... 14x23");
    pty.press("W:W46:BK5\r").see("international 2/2");
    pty.paste("[White \"Cas\"]\n1. c3-d4 *").see("russian 3/3").see("Cas - ?");
    assert_eq!(home.saved_by(&mut pty).matches("[GameType").count(), 3);
}

#[test]
fn a_diagram_is_set_up_by_hand() {
    let home = Home::with("");
    let mut pty = home.study("club.pdn");
    pty.press("dx28 3 \r").see("crown").press("3 ").click_on("Black king").press("46 m");
    pty.see("B:W28:BK46").press("\r").see("Black to move: a capture");
    assert!(home.saved_by(&mut pty).contains("[FEN \"B:W28:BK46\"]"));
}

#[test]
fn a_solution_is_hidden_until_it_is_found_or_asked_for() {
    let puzzle =
        "[GameType \"21\"] [FEN \"W:W31,27,19:B17,12,5\"] {Give one} 1... 19-16 2. 12x19 27-23 *\n";
    let home = Home::with(puzzle.repeat(3));
    let mut pty = home.study("club.pdn");
    let text = pty.press(RIGHT).see("press v").text();
    assert!(!["19-16", "Give one", "Engine"].iter().any(|part| text.contains(part)), "{text}");
    pty.press("19-16\r").see("12x19").press("27-23\r").see("Solved! 1 of 1");
    pty.press("]19-15\r").see("19-15 is not it").press("19-16\r27-23\r").see("Solved! 1 of 2");
    pty.press("]").lose("27-23").press("v").see("Give one").see("27-23").see("Engine");
    assert!(pty.press("q").ends_well());
}

#[test]
fn a_right_answer_is_accepted_and_a_whole_game_is_not_hidden() {
    let kings = "[GameType \"21\"] [FEN \"W:WK18,K19:BK1\"] 1... 18-14!";
    let home = Home::with(format!(
        "{kings} (1... 19-15!) *\n{kings} *\n\
         [GameType \"20\"] [FEN \"W:W27,29,39,40,45:B2,5,7,12,17\"] 1. 40-35?? 17-22! 2. 27x18 12x43 *\n\
         [GameType \"20\"] [FEN \"B:W28,31,33-50:B1-20\"] 1... 19-23 2. 28x19 14x23 *\n"
    ));
    let mut pty = home.study("club.pdn");
    pty.press("19-15\r").see("Solved! 1 of 1").press("]19-15\r").see("19-15 is as good as 18-14");
    pty.press("]").see("Black to play").see("1. 40-35").press("17-22\r12x43\r").see("3 of 3");
    pty.press("]").see("14x23").see("Engine");
}

#[test]
fn every_variant_can_be_studied_at_any_size() {
    for game in damier::GameType::all().filter(|game| game.files() > 0) {
        let home = Home::with("");
        let mut pty = home.study(&format!("--game {game}"));
        pty.see("depth").see(" 1. ").press(" ").see("After 1. ");
        for (rows, columns) in [(16, 56), (18, 200), (50, 60), (45, 160)] {
            let is_redrawn =
                |pty: &Pty| ["Untitled", "too small"].iter().any(|it| pty.text().contains(it));
            pty.resize(rows, columns).until(is_redrawn);
        }
        assert!(pty.signal(libc::SIGTERM).ends_well(), "{game}");
    }
}

#[test]
fn a_game_just_played_is_studied_and_stays_as_it_was_kept() {
    let home = Home::with(GAME);
    let mut pty = home.run("play --first person --second person");
    pty.press("31-27\r").see("1. 31-27");
    let kept = crate::board::kept_games(home.0.path());
    pty.press("a").see("a copy of your game").press("19-23\rsclub\r").see("Add to its games");
    pty.press("\r")
        .see("Added 1 game to club.pdn")
        .see("2/2")
        .press("q")
        .see("h hint")
        .see("Black to move");
    assert_eq!(crate::board::kept_games(home.0.path()), kept);
    let text = home.read("club.pdn");
    assert!(text.starts_with(GAME) && text.contains("19-23 *"), "{text}");
}
