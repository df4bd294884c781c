//! Files as other programs and people write them.

use super::*;
use crate::types::Side;

#[test]
fn a_long_game_type_names_the_squares_and_the_colours() {
    for (tag, played, usual, winner) in [
        ("23,W,8,8,A0,0", "c3-d4 f6-g5", "11-15 22-17", "Ann"),
        ("23,B,8,8,A1,1", "c3-d4 f6-g5", "11-15 22-17", "Bea"),
        ("21,B,8,8,N1,0", "11-15 22-17", "11-15 22-17", "Bea"),
        ("21,W,8,8,N2,0", "22-18 11-16", "11-15 22-17", "Ann"),
        ("25,W,8,8,N2,0", "22-18 11-16", "c3-d4 f6-g5", "Ann"),
        ("20,W,10,10,A0,0", "d4-e5 i7-j6", "32-28 20-25", "Ann"),
        ("20,B,10,10,N1,0", "19-23 31-26", "32-28 20-25", "Bea"),
        ("28,W,8,8,N1,1", "11-15 22-18", "11-15 22-18", "Ann"),
        ("28", "11-15 22-18", "11-15 22-18", "Ann"),
    ] {
        let text = format!("[White \"Ann\"][Black \"Bea\"][GameType \"{tag}\"] 1. {played} 1-0");
        let game = only_game(&text);
        assert_eq!((moves(&text), warnings(&text)), (usual.into(), String::new()), "{tag}");
        assert_eq!((body(&text), game.tag("GameType")), (format!("1. {played} *"), Some(tag)));
        let again = only_game(game.to_string());
        assert_eq!(again.player(again.result().unwrap().winner().unwrap()), Some(winner), "{tag}");
    }
}

#[test]
fn a_set_up_and_a_complaint_are_in_the_files_own_layout() {
    let header = "[GameType \"23,W,8,8,A0,0\"][FEN \"W:Wc3:Bf6\"]";
    assert_eq!(only_game(header).final_position().fen().unwrap(), "B:W22:B11");
    let [Err(error)] = &read(format!("{header} 1. f6-g5"))[..] else { panic!() };
    assert!(error.cause.ends_with("White is to move, and has no piece on f6"), "{error}");
}

#[test]
fn the_first_player_may_sit_at_the_bottom_in_any_variant() {
    let header = "[P1 \"Ann\"][P2 \"Bea\"][Variant \"American/English\"]";
    for rest in ["1. e3-d4 d6-c5", "[FEN \"W:We3:Bd6\"] 1. e3-d4 d6-c5"] {
        let game = only_game(only_game(format!("{header} {rest}")).to_string());
        assert_eq!(game.final_position().history_text(), "10-15 23-19");
        assert_eq!((game.player(Side::First), game.naming().white()), (Some("Ann"), Side::First));
    }
    let typed = only_game("[P1 \"Ann\"][GameType \"21\"][FEN \"B:W11:B1\"]");
    assert_eq!(typed.final_position().fen().unwrap(), "B:W11:B1");
    assert_eq!(moves("[GameType \"21\"] 1. f6-e5"), "11-15");
    assert!(warnings("[GameType \"21\"] 1. c3-d4").contains("reading as GameType 21,W,8,8,A0,0"));
}

#[test]
fn attributes_that_do_not_fit_the_moves_are_named_once() {
    for tag in ["20,W,10,10,N1,0", "20,W,8,8,N2,0", "20,rubbish"] {
        let text = format!("[GameType \"{tag}\"] {OPENING}\n");
        assert_eq!(body(&text), OPENING);
        let said = warnings(&text.repeat(3));
        assert!(
            said.lines().count() == 1 && said.contains("as GameType 20,W,10,10,N2,0"),
            "{said}"
        );
    }
}

#[test]
fn nothing_between_tags_splits_a_game() {
    for gap in
        ["\\r\n", "\\r\\n", ",\n", ", ", "; ", " (sic)\n", "\n--\nby Jan\n", "\r\r\n", "',\n'"]
    {
        let tags =
            ["[Event \"e\"]", "[White \"Ann\"]", "[Event \"e\"]", "[Black \"Bea\"]"].join(gap);
        let text = format!("{tags}\n{OPENING}\n").repeat(2);
        let games: Vec<_> = read(&text).into_iter().flatten().collect();
        assert_eq!(plies(&text), [4, 4], "{gap:?}");
        assert!(games.iter().all(|game| game.player(Side::First).and(game.tag("Black")).is_some()));
    }
    let twice = format!("[Event \"a\"]\n[Site \"s\"]\n[Event \"b\"]\n{OPENING}");
    assert_eq!(only_game(&twice).tag("Event"), Some("a; b"));
    assert!(warnings(&twice).contains("line 3: the tag Event is given twice"));
    assert_eq!(plies("[FEN \"W:W31:B1\"][SetUp \"1\"][FEN \"W:W31:B1\"] 1. 31-27"), [1]);
    assert_eq!(plies("[Event \"a\"]\n\n[Event \"a\"]\n[Site \"s\"]\n1. 31-27"), [1]);
    let diagram = "[Event \"a\"]\n[FEN \"W:W31:B1\"]\n\n";
    assert_eq!(plies(&format!("{diagram}[FEN \"W:W31:B1\"]\n1. 31-27")), [1]);
    assert_eq!(plies(&format!("{diagram}{diagram}1. 31-27")), [0, 1]);
}

#[test]
fn records_of_tags_alone_stay_apart() {
    let header =
        |white, black| format!("[Event \"e\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n");
    let text = header("Ann", "Bea") + &header("Cor", "Dirk") + OPENING;
    assert_eq!(plies(&text), [0, 4]);
    assert!(warnings(&text).contains("line 1: this record has neither moves nor a set-up"));
    let diagram = |square| format!("[Event \"e\"]\n[GameType \"20\"]\n[FEN \"W:W{square}:B1\"]\n");
    let text = diagram(31) + &diagram(32) + "Number 3\n" + &diagram(33);
    assert_eq!((plies(&text), warnings(&text).contains("neither")), (vec![0; 3], false));
}

#[test]
fn a_result_that_contradicts_its_tag_is_named() {
    let game = |tag, closing| format!("[GameType \"20\"][Result \"{tag}\"]\n1. 32-28 {closing}\n");
    for (tag, closing) in [("2-0", "0-2"), ("1-1", "1-0"), ("0-2", "6-4")] {
        let text = game(tag, closing);
        assert_eq!(only_game(&text).tag("Result"), Some(tag));
        assert!(warnings(&text).contains(&format!("line 2: the result {closing} is dropped")));
    }
    for (tag, closing) in [("2-0", "1-0"), ("1-1", "½-½"), ("0-2", "*"), ("*", "2-0")] {
        assert_eq!(warnings(&game(tag, closing)), "", "{tag} {closing}");
    }
}

#[test]
fn a_star_is_a_forced_move_where_the_game_goes_on() {
    let clean = "1. 32-28 19-23 2. 28x19 $7 14x23 *";
    for text in ["2. 28x19* 14x23*", "2. 28x19*\n14x23 2-0", "2. 28x19 * 14x23 3. - 1-1"] {
        assert_eq!(body(&format!("1. 32-28 19-23 {text}")), clean);
    }
    assert_eq!(body("1. 32-28* 1... 19-23!* 2. 28x19"), "1. 32-28 $7 19-23! $7 2. 28x19 *");
    assert_eq!(plies("1. 32-28* 1. 33-28* {end}\n[Event \"c\"] 31-27 * 31-26*\nRegards"), [1; 4]);
}

#[test]
fn numbers_that_start_again_start_a_game() {
    assert_eq!(plies("1. 32-28 17-21\n\n1. 34-30 20-25 1. 31-27\n1. 35-30"), [2, 2, 1, 1]);
    for text in ["1. 32-28 1. 31-27 17-21", "1. cd4\n1. a3-b4 ba5", "1. 1115\n1. 0913 2218"] {
        assert_eq!(plies(text), [1, 2], "{text}");
    }
    for second in [" 1... 19-23", "\n1. ... 19-23", "\n1… 19-23", "\n1. 19-23", " {c} 1. 19-23"] {
        assert_eq!(plies(&format!("1. 32-28{second} 2. 28x19")), [3], "{second}");
    }
}

#[test]
fn a_leading_set_up_is_the_start_and_numbers_are_kept() {
    for header in ["", "[GameType \"20\"] {Diagram}"] {
        let game = only_game(format!("{header} /FEN \"W:W31:B1\"/\n1. 31-27 1-6"));
        assert_eq!((game.tag("FEN"), game.main_line().count()), (Some("W:W31:B1"), 2));
    }
    assert!(warnings("[FEN \"W:W32:B1\"] /FEN \"W:W31:B1\"/").contains("replaces the FEN tag"));
    let with_numbers = "23... 1-6 24. 31-27 /FEN \"W:W50:B1\"/ 1. 50-44 1-7 *";
    assert_eq!(body(&format!("[FEN \"B:W31:B1\"] {with_numbers}")), with_numbers);
    assert_eq!(body("[FEN \"W:W41:B1:H0:F24\"] 41-37"), "24. 41-37 *");
    assert_eq!(body("[FEN \"B:W41:B1\"] 1-6 25. 41-37"), "24... 1-6 25. 41-37 *");
}

#[test]
fn a_tag_is_kept_however_it_is_broken() {
    for tag in ["[\nWhite \"D'Arc, J\"]", "[White\n\"D\\'Arc, J\"\n]", "[White \"D'Arc,\nJ\"]"] {
        let text = format!("{OPENING}\n{tag}\n{OPENING}");
        assert_eq!(read(&text)[1].as_ref().unwrap().tag("White"), Some("D'Arc, J"), "{tag}");
    }
    assert!(
        warnings("[GameType \"20\"][Variant \"Odd\"] 32-28").contains("Variant Odd is dropped")
    );
    let odd = format!("[Белые \"Иванов\"]\n{OPENING}");
    assert!(body(&odd).contains("Иванов") && warnings(&odd).contains("not a tag that PDN allows"));
}

#[test]
fn short_and_joined_moves_are_read() {
    let russian = "c3-d4 b6-c5 d4xb6 a7xc5";
    assert_eq!(moves("1. cd4 bc5 2. d:b6\nac5!"), russian);
    assert_eq!(moves("1. \u{441}3-d4 b\u{441}5 2. d4:b6 \u{430}7:\u{441}5"), russian);
    assert_eq!(moves("1. 1115 2319 2. 0811\n2217 *"), "11-15 23-19 8-11 22-17");
    assert_eq!(body("1. 32-28\n1950"), "1. 32-28 {1950} *");
    for (text, cause) in [
        ("1. ce4 bc5", "no square e4"),
        ("1. c3-д4 b6-c5 2. a3-b4", "д is U+0434"),
        ("1. \u{430}3-\u{432}4 b6-c5 2. c3-d4", "U+0432"),
        ("1. 1115 1014", "move 10-14"),
    ] {
        let [Err(error)] = &read(text)[..] else { panic!("{text}") };
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn only_pdn_may_be_added_to() {
    let wide = Vec::from_iter(OPENING.encode_utf16().flat_map(u16::to_le_bytes));
    for other in [&b"{\"moves\":\"32-28 19-23\"}\n"[..], b"Dear Ann,", b"<p>1. 32-28</p>", &wide] {
        assert!(!(PDN_FILE.fits)(other), "{}", other.escape_ascii());
    }
    for pdn in ["% notes\n[Eve", "Club games\n[White \"Ann\"]\0\0", OPENING] {
        assert!((PDN_FILE.fits)(pdn.as_bytes()), "{pdn}");
    }
}
