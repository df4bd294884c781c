use std::fs;
use std::path::Path;

use tempfile::tempdir;
use vt100::{Color, MouseProtocolMode};

use crate::pty::Pty;

pub const TWO_PEOPLE: &str = "--first person --second person";
pub const DOWN: &str = "\x1b[B";

pub fn play(home: &Path, arguments: &str) -> Pty {
    let arguments: Vec<_> = ["play"].into_iter().chain(arguments.split_whitespace()).collect();
    let mut pty = Pty::start(home, &arguments, &[]);
    pty.until(|pty| pty.text().contains("quit") || pty.text().contains("cancel"));
    pty
}

/// The text of each file in the data folder's `games`, in the order of their names.
pub fn kept_games(home: &Path) -> Vec<String> {
    let mut paths =
        Vec::from_iter(fs::read_dir(home.join("games")).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The row and column of a square of the 10x10 board on an 80x24 screen, White below.
fn place(square: u16) -> (u16, u16) {
    let row = (square - 1) / 5;
    (1 + 2 * row, 3 + 5 * ((square - 1) % 5 * 2 + (row + 1) % 2))
}

impl Pty {
    fn mouse(&mut self, square: u16, action: char) -> &mut Self {
        let (row, column) = place(square);
        self.press(&format!("\x1b[<0;{};{}{action}", column + 1, row + 1))
    }

    fn click(&mut self, square: u16) -> &mut Self {
        self.mouse(square, 'M').mouse(square, 'm')
    }

    fn colour_of(&self, square: u16) -> Color {
        let (row, column) = place(square);
        self.parser.screen().cell(row, column).unwrap().bgcolor()
    }

    #[track_caller]
    fn marks(&mut self, square: u16) -> &mut Self {
        self.until(|pty| pty.colour_of(square) != pty.colour_of(50))
    }

    fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "{modes}");
    }
}

#[test]
fn moves_by_mouse_keys_and_notation() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), TWO_PEOPLE);
    pty.click(32).marks(27).marks(28).click(28).see("1. 32-28");
    pty.mouse(19, 'M').mouse(23, 'm').see("19-23").marks(19);
    pty.press("33-29\r").see("a capture is compulsory: 28x19");
    pty.press("\t\r\x1b[A\x1b[A\x1b[C\r").see("2. 28x19").see("×");
    pty.press("14x23\r").see("14x23");
    pty.press("uu").see("White to move: a capture").press("r").see("Black to move: a capture");
    assert!(pty.press("q").ends_well());
    pty.assert_restored();
}

#[test]
fn the_engine_answers_and_advises() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), "--game tictactoe --fen x2/x1o/oox --movetime 20");
    pty.press("h").see("Hint: b2").press("b2\r").see("You win");
    pty.press("ub3\r").see("1. b3").see("Your move").press("u").see("type it");
}

#[test]
fn stays_responsive_while_the_engine_thinks() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), "--first engine --movetime 600000");
    pty.see("thinking").press("?").see("Turn the board round");
    pty.press("x ").see("Your move");
}

#[test]
fn two_engines_play_to_the_end() {
    let home = tempdir().unwrap();
    play(home.path(), "--game domineering-3x3 --first engine --second engine --movetime 20")
        .see("Vertical wins");
}

#[test]
fn an_ambiguous_capture_asks_which() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --fen W:WK4:B13,32,37,20"));
    pty.click(4).click(15).see("Which capture?").see("4x27x38x15").marks(32);
    pty.press(DOWN)
        .marks(37)
        .press("\r")
        .see("Black to move")
        .press("32-38\r")
        .see("White to move");
}

#[test]
fn a_huff_is_offered() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --game polish"));
    pty.press("19-23\r32-28\r20-24\rf").see("You may first huff").marks(23);
    pty.click(23).see("Huffing 23").click(28).click(22).see("Black (19)");
}

#[test]
fn the_engine_commits_to_a_hidden_throw() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), "--game rps-12 --option Strategy=minasi");
    assert!(!pty.see("has chosen its throw").text().contains("predict"));
    pty.press(&"r".repeat(12))
        .see("12 of 12")
        .see("predicted rock, and was right")
        .see("minasi wins");
}

#[test]
fn a_person_is_offered_a_short_match() {
    let home = tempdir().unwrap();
    play(home.path(), "--game rps").see("How long a match?").press("\r").see("0 of 20 rounds");
}

#[test]
fn a_resignation_is_kept_and_can_be_taken_back() {
    let home = tempdir().unwrap();
    let kept = || kept_games(home.path()).concat();
    let mut pty = play(home.path(), TWO_PEOPLE);
    pty.press("32-28\rg").see("Resign as Black?").press("\r").see("White wins by resignation");
    assert!(kept().contains("[Result \"2-0\"]"), "{}", kept());
    fs::write(home.path().join("copy.pdn"), kept()).unwrap();
    play(home.path(), "--load copy.pdn").see("by resignation");
    pty.press("u33-28\r").see("1. 33-28");
    assert!(kept().contains("[Result \"*\"]") && kept().contains("( 1. 32-28"), "{}", kept());
    pty.press("d").see("Black offers a draw").press("\r").see("Drawn by agreement");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_should() {
    let home = tempdir().unwrap();
    for (start, answer) in [
        ("--new", "Damier declines"),
        ("--fen W:W46:BK1,K2,K3,4,5", "likes its chances"),
        ("--fen W:WK48:BK3", "Drawn by agreement"),
    ] {
        play(home.path(), start).press("d").see(answer);
    }
}

#[test]
fn a_loaded_game_keeps_its_moves_tags_and_notes() {
    let home = tempdir().unwrap();
    let text = "[Event \"Cup\"] [White \"Ann\"] 1. 32-28 {Best} 19-23 (1... 18-23) 2. 28x19 0-2";
    fs::write(home.path().join("cup.pdn"), text).unwrap();
    play(home.path(), "--load cup.pdn").press("uu17-22\rscopy\r").see("Saved copy.pdn");
    let copy = fs::read_to_string(home.path().join("copy.pdn")).unwrap();
    let moves = "1. 32-28 {Best} 19-23 ( 1... 18-23 ) ( 1... 17-22 ) 2. 28x19";
    assert!(
        ["\"Cup\"", "\"Ann\"", "\"0-2\"", moves].iter().all(|part| copy.contains(part)),
        "{copy}"
    );
}

#[test]
fn a_clock_runs_out() {
    let home = tempdir().unwrap();
    play(home.path(), &format!("{TWO_PEOPLE} --tc 0.2")).press("32-28\r").see("White wins on time");
}

#[test]
fn the_form_checks_and_applies_its_settings() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), "");
    pty.press("o99\r")
        .see("from 1 to 10")
        .press("\x7f")
        .see("For a master")
        .press("\r")
        .see("Damier skill 9");
    pty.press("ngomoku\r").see("15 ").see("N new");
}

#[test]
fn a_game_is_offered_again_after_a_crash() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --game russian"));
    assert!(!pty.press("c3d4\rb6c5\r").see("compulsory").signal(libc::SIGKILL).ends_well());
    play(home.path(), "").see("unfinished").press("\r").see("b6-c5").see("White to move");
}

#[test]
fn a_game_kept_by_the_first_release_still_opens() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(home.path().join("games/english.pdn"), include_str!("fixtures/kept-1.pdn")).unwrap();
    play(home.path(), "")
        .press("\r")
        .see("1. 11-15")
        .see("Damier skill 3")
        .see("Your move")
        .see("compulsory");
}

#[test]
fn saving_to_a_collection_adds_to_it() {
    let home = tempdir().unwrap();
    let other = home.path().join("other.pdn");
    let text = "[White \"Ann\"] 1. 32-28 *\n[White \"Bea\"] 1. 31-27 *\n";
    fs::write(&other, text).unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --game domineering"));
    pty.press("a1a2\rsother\r").see("other.pdn exists").press("\r").see("Added the game to");
    pty.press("smine\r").see("Saved mine.pdn");
    let mine = fs::read_to_string(home.path().join("mine.pdn")).unwrap();
    assert_eq!(fs::read_to_string(&other).unwrap(), format!("{text}\n{mine}"));
    pty.press("lother\r").see("2. Bea").press(DOWN).press("\r").see("1. 31-27");
    pty.press("lmine\r").see("1. a1a2").see("Horizontal to move");
}

#[test]
fn follows_a_resize_and_survives_any_size() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), "");
    for (rows, cols, words) in
        [(8, 30, "too small"), (16, 56, "●"), (45, 140, "▄"), (24, 80, "q quit")]
    {
        pty.resize(rows, cols).see(words);
    }
    assert!(pty.signal(libc::SIGTERM).ends_well());
    pty.assert_restored();
}

#[test]
fn shows_no_colour_when_asked() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &["play"], &[("NO_COLOR", "1")]);
    pty.see("quit").click(32).see("[╭w╮]").see(">28 <");
    let screen = pty.parser.screen();
    for cell in (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column))) {
        assert_eq!((cell.fgcolor(), cell.bgcolor()), (Color::Default, Color::Default));
    }
}

#[test]
fn needs_a_terminal() {
    let output = crate::common::run(&["play"], "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
}

#[test]
fn the_wide_boards_fit_the_screen_and_the_cursor_reaches_every_turkish_square() {
    let home = tempdir().unwrap();
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --game canadian"));
    pty.see("72").press("44-38\r").see("1. 44-38");
    let mut pty = play(home.path(), &format!("{TWO_PEOPLE} --game turkish --fen W:Wd4:Ba7,h7"));
    pty.press("\t\r\x1b[C\r").see("1. d4-e4");
}
