mod collections;
mod dialects;
mod filter;
mod paste;
mod round_trip;
mod scoresheets;

use proptest::prelude::*;

use super::*;
use crate::position::Position;

const OPENING: &str = "1. 32-28 19-23 2. 28x19 14x23 *";

fn read(text: impl AsRef<[u8]>) -> Vec<Result<GameTree, PdnError>> {
    PdnReader::new(text.as_ref()).collect()
}

fn only_game(text: impl AsRef<[u8]>) -> GameTree {
    match &read(&text)[..] {
        [Ok(game)] => game.clone(),
        other => panic!("{} gave {other:?}", text.as_ref().escape_ascii()),
    }
}

/// The game as it is written again, without its tags.
fn body(text: &str) -> String {
    let written = only_game(text).to_string();
    written.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn plies(text: &str) -> Vec<usize> {
    read(text).into_iter().map(|game| game.expect(text).main_line().count()).collect()
}

/// The main line as the variant usually writes it.
fn moves(text: &str) -> String {
    only_game(text).final_position().history_text()
}

fn played(game: &str, moves: &[&str]) -> GameTree {
    let mut position = Position::new(game.parse().unwrap());
    moves.iter().for_each(|text| _ = position.play_text(text).unwrap());
    GameTree::new(&position)
}

fn warnings(text: &str) -> String {
    let mut reader = PdnReader::new(text.as_bytes());
    reader.by_ref().for_each(drop);
    reader.take_warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

#[test]
fn moves_are_read_however_they_are_spelt() {
    for text in [
        "1.32-28 19-23 2.28x19 14x23",
        "32-28 19-23 28-19 14:23 2-0",
        "01. 32 - 28  19- 23 02. 28 x 19 14X23 4-6",
        "1. 32–28 19−23 2. 28×19 14×23 ½–½",
        "1.\u{a0}32-28,\t19-23\r2. 28x19x23 2... 14x23x19 3. - - 1/2 - 1/2",
        "1 32-28 19-23 2 28x19 14x23",
        "[Event Club night] [Site \"\"] [Round] 1. 32-28 19-23 2. 28x19 14x23 1-1",
    ] {
        assert_eq!(body(text), OPENING, "{text}");
    }
    assert_eq!(body("1. c3d4 b6c5 2. D4xB6"), "1. c3-d4 b6-c5 2. d4:b6 *");
}

#[test]
fn a_result_is_told_from_a_move() {
    assert_eq!(body("[FEN \"B:WK50:BK1\"] 1. ... 1-12 1-1"), "1... 1-12 *");
    assert_eq!(body("[FEN \"B:W50:B2\"] 1... 2-8"), "1... 2-8 *");
    assert_eq!(body("[Result \"2-8\"][FEN \"B:W50:B2\"] 2-8"), "*");
    assert_eq!(only_game("1. 32-28 0–2").tag("Result"), Some("0-2"));
    assert_eq!(only_game("1. 32-28 ½-½").tag("Result"), Some("1-1"));
}

#[test]
fn text_around_games_is_skipped() {
    let game = format!("[Event \"a\"]\n{OPENING}\n");
    let text = format!(
        "From: Jan (club)\n12-05-2024\n5-3\n\n[Event \"b\"] {OPENING}\n1. Round one\nHe tried 1. 32-28 again.\n\n{game}\n\
         -----\n[see below]\nGame 2: {OPENING}\n{game}\nRegards, Jan\n[Quoted text hidden]\n"
    );
    let plies: Vec<_> =
        read(text).into_iter().map(|game| game.unwrap().main_line().count()).collect();
    assert_eq!(plies, [4, 4, 4, 4]);
}

#[test]
fn no_game_or_tag_is_mistaken_for_stray_text() {
    assert_eq!(read(format!("First: {OPENING} Second: {OPENING} Third: {OPENING}")).len(), 3);
    assert!(matches!(&read("1. 3z-28 19-23 2. 28x19")[..], [Err(_)]));
    let game =
        only_game(format!("[White \"Ann\"]\nWhite's club: none\n[Black \"Bea\"]\n{OPENING}"));
    assert_eq!((game.tag("White"), game.tag("Black")), (Some("Ann"), Some("Bea")));
}

#[test]
fn games_need_no_terminator() {
    assert_eq!(read("1. 32-28 19-23 2. 28x19\n1. 33-28\n[Event \"c\"]\n1. 31-27").len(), 3);
    assert_eq!(read("[FEN \"W:W31:B1\"]\n[FEN \"W:W32:B1\"]\n").len(), 2);
    assert_eq!(
        body("1. 32-28 Black resigns\n\nSent at 9:15"),
        "1. 32-28 {Black resigns} {Sent at 9:15} *"
    );
}

#[test]
fn every_usual_encoding_gives_the_same_game() {
    let text = |name: &str| format!("[White \"{name}\"]\r\n1. 32–28 19-23\r\n");
    for (name, page) in
        [("Müller Éric", encoding_rs::WINDOWS_1252), ("Иванов Б.", encoding_rs::WINDOWS_1251)]
    {
        let (text, expected) = (text(name), only_game(text(name)));
        assert_eq!(expected.tag("White"), Some(name));
        assert_eq!(only_game(page.encode(&text).0), expected);
        let marked = format!("\u{feff}{text}");
        assert_eq!(only_game(&marked), expected);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(only_game(Vec::from_iter(marked.encode_utf16().flat_map(order))), expected);
        }
    }
    let unmarked = format!("[White \"Müller\"]\r\n{OPENING}");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let games = read(Vec::from_iter(unmarked.encode_utf16().flat_map(order)));
        let [Err(error)] = &games[..] else { panic!("{games:?}") };
        assert!(error.kind == PdnErrorKind::Io && error.cause.contains("--encoding utf-16"));
    }
}

#[test]
fn notes_and_variations_survive() {
    let text = "{Start} 1. 32-28!? $14 19-23 (18-23 38-32 (37-32? {Black\n  wins}) 12-18) \
                2. 28x19 {a {nested} one} % rest\n14x23 2-0 {end}";
    let clean = "{Start} 1. 32-28!? $14 19-23 ( 1... 18-23 2. 38-32 ( 2. 37-32? {Black wins} ) \
                 2... 12-18 ) 2. 28x19 {a (nested) one} {rest} 14x23 {end} *";
    assert_eq!(body(text), clean);
    assert_eq!(body(clean), clean);
}

#[test]
fn an_illegal_variation_becomes_a_comment() {
    let text = "1. 32-28 (32-23 (33-28) 18-22) 19-23";
    assert_eq!(body(text), "1. 32-28 {(32-23 (33-28) 18-22)} 19-23 *");
    assert!(warnings(text).contains("illegal move 32-23"));
}

#[test]
fn any_text_can_be_a_tag_or_a_comment() {
    let nasty = "a\"] [Event \"b\\\" } 1. 33-28 { \\";
    let mut game = played("international", &["32-28"]);
    game.set_tag("White", nasty);
    game.comment_main_line([format!("{nasty}\n").repeat(9)].into_iter());
    let again = only_game(game.to_string());
    assert_eq!((again.tag("White"), again.tag("Event")), (Some(nasty), None));
    assert!(again.main_line().eq(game.main_line()));
    assert_eq!(only_game("[Site \"\"64\", 1974\"]").tag("Site"), Some("\"64\", 1974"));
}

#[test]
fn later_moves_settle_an_ambiguous_capture() {
    let start = "[FEN \"W:WK4:B13,32,37,20\"] 1. 4x15";
    assert_eq!(body(&format!("{start} 37-41")), "1. 4x27x38x15 37-41 *");
    assert_eq!(body(&format!("{start} 32-38")), "1. 4x31x42x15 32-38 *");
    assert_eq!(body("[FEN \"W:WK4:B13,32,37,20\"] 1. 4x31x15"), "1. 4x31x42x15 *");
    assert!(warnings(start).contains("4x15 fits several captures"));
}

#[test]
fn the_hops_of_a_capture_are_joined() {
    assert_eq!(body("[FEN \"W:W38:B1,13,23,33\"] 1. 38x29 29x18 18x9 1-6"), "1. 38x9 1-6 *");
}

#[test]
fn set_ups_are_mended() {
    let text = "[GameType \"21\"]\n[FEN \"?:W2,22:B12:H0:F1.\"] 22-18";
    assert_eq!(only_game(text).tag("FEN"), Some("W:WK2,22:B12"));
    assert_eq!(warnings(text), "line 2: the man on 2 stands on its crowning row: crowned\n");
    let within = "1. 32-28 /FEN \"W:W50:B1\"/ 2. 50-44 *";
    assert_eq!(body(within), within);
}

#[test]
fn the_variant_is_inferred() {
    for (text, game) in [
        (OPENING, "international"),
        ("1. 11-15 22-18", "english"),
        ("1. 21-17 12-15", "italian"),
        ("1. c3-d4 d6-c5", "russian"),
        ("1. a3-a4 a6-a5 2. a4xa5xa7", "turkish"),
        ("1. 44-38 25-31", "canadian"),
        ("[FEN \"W:W28:B1,27\"] 1. 28x26", "frisian"),
        ("1. 19-23 32-28 2. 20-24 h23/28-22", "polish"),
        ("[GameType \"20\"][Variant \"Killer\"] 1. 32-28", "killer"),
    ] {
        assert_eq!(only_game(text).game_type().to_string(), game, "{text}");
    }
    assert!(warnings("1. c3-d4").contains("russian, though brazilian or czech would fit too"));
}

#[test]
fn later_moves_tell_where_a_turkish_king_stopped() {
    let text =
        "[GameType \"30,W,8,8,A0,0\"][FEN \"W:WKa1,h2:Ba4,g3,h8\"] 1. a1xa4 h8-g8 2. a6-b6 *";
    assert_eq!(only_game(text).main_line().next().unwrap().1.to_string(), "a1xa6");
}

#[test]
fn a_bad_game_spoils_no_other() {
    let (deep, long) = ("(".repeat(100_000), "32-28 {note}\n".repeat(200_000));
    for (moves, line, cause) in [
        ("1. 32-28 19-23\n2. 33-29 *", 4, "a capture is compulsory: 28x19"),
        ("1. 32-28 l9-23 *", 3, "`l9-23` is not a move"),
        ("1. 32-28 {open\n19-23 *", 3, "a comment is never closed"),
        ("1. 32-28 (33-28 *", 3, "a variation is never closed"),
        ("[FEN \"W:W51:B1\"]", 3, "no square 51"),
        ("[GameType \"31\"] 1. a3-a4", 1, "game type 31"),
        (&deep, 3, "nest over 64 deep"),
        (&long, 1, "longer than 1 MiB"),
    ] {
        let games = read(format!("[Event \"bad\"]\r\n\n{moves}\n\n[Event \"good\"]\n{OPENING}"));
        let [Err(problem), Ok(good)] = &games[..] else { panic!("{cause}: {games:?}") };
        assert!(problem.cause.contains(cause) && problem.line == line, "{cause}: {problem}");
        assert_eq!(good.main_line().count(), 4);
    }
}

#[test]
fn other_games_are_read_and_checked() {
    for (name, moves) in
        [("gomoku", ["h8", "a10"]), ("domineering-9x9", ["h8h9", "a1b1"]), ("rps", ["r", "s"])]
    {
        let game = played(name, &moves);
        let written = game.to_string();
        assert_eq!(only_game(&written), game);
        assert!(matches!(PdnReader::new(written.as_bytes()).draughts_only().next(), Some(Err(_))));
    }
    let with_variation = "1. b2 a1 ( 1... a2 2. a1 ) 2. a2 *";
    assert_eq!(body(&format!("[Variant \"tictactoe\"] {with_variation}")), with_variation);
    let [Err(error)] = &read("[Variant \"tictactoe\"]\n1. b2 b2")[..] else { panic!() };
    assert!(error.line == 2 && error.cause.contains("illegal move b2"), "{error}");
}

#[test]
fn notes_and_variations_keep_their_places() {
    for text in [
        "1. 32-28 ( {Or} 1. 33-28 ) {Then} 19-23 *",
        "{Solution} ( 1. 32-28 19-23 ) *",
        "1. 32-28 /FEN \"W:W50:B1\"/ ( 2. 50-45 ) *",
        "1. 32-28 ( 1. 33-28 ) ( 1. 31-27 19-23 ( 1... 18-23 ) ) *",
    ] {
        assert_eq!(body(&format!("[Event \"?\"] {text}")), text);
    }
    assert_eq!(body("1. 32-28 ({Forced}) 19-23"), "1. 32-28 {Forced} 19-23 *");
}

#[test]
fn an_edited_tree_stays_legal() {
    let mut game = played("international", &["32-28", "19-23"]);
    let [(first, opening), (second, _)] = Vec::from_iter(game.main_line())[..] else { panic!() };
    let (before, reply) = (game.clone(), game.position(first).parse_move("18-23").unwrap());
    assert!(game.add_line(first, &[reply, opening]).is_err());
    ["FEN", "gametype", "]", ""].iter().for_each(|name| game.set_tag(name, "1"));
    assert_eq!(game, before);
    game.add_line(first, &[reply]).unwrap();
    game.remove(second);
    game.set_tag("my \"tag\"", "kept");
    let again = only_game(game.to_string());
    assert!(again.final_position().history().eq([opening, reply]));
    assert_eq!(again.tag("Mytag"), Some("kept"));
}

proptest! {
    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_the_same(
        words in prop::collection::vec(prop::sample::select(vec![
            "32-28", "19-23", "28x19", "33-28", ";", "0.5-0.5", "4", "word", "1.", "2.", "...", "(", ")", "{", "}", "[", "]", "\"",
            "[Event \"e\"]", "[FEN \"W:W32:B19\"]", "\n", " ", " ", "*", "1-1", "!", "$1", "%", "é", "\\",
        ]), 0..24)
    ) {
        check_round_trip(words.concat().as_bytes());
    }
}
