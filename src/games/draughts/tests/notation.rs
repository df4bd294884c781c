//! Squares, FENs, moves and diagrams as text.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{fen_after, legal_after, played, variant};
use crate::games::draughts::Variant;
use crate::types::{Game, Side};

fn refusal(name: &str, fen: &str, text: &str) -> String {
    variant(name).parse_move(played(name, fen, "").position(), text).unwrap_err().to_string()
}

#[test]
fn each_variant_starts_on_its_own_squares() {
    for (name, fen, opening) in [
        ("international", "W:W31-50:B1-20", "32-28"),
        ("canadian", "W:W43-72:B1-30", "44-38"),
        ("turkish", "W:W41-56:B9-24", "a3-a4"),
        ("frysk", "W:W46-50:B1-5", "46-41"),
        ("polish", "B:W31-50:B1-20", "19-23"),
        ("english", "B:W21-32:B1-12", "12-16"),
        ("italian", "W:W21-32:B1-12", "21-18"),
        ("spanish", "W:W1-12:B21-32", "9-13"),
        ("russian", "W:W21-32:B1-12", "a3-b4"),
    ] {
        assert_eq!(variant(name).parse_fen(fen), Ok(variant(name).game().start()), "{name}");
        assert!(legal_after(name, fen, "").contains(&opening.to_owned()), "{name}");
    }
}

#[test]
fn small_boards_read_both_kinds_of_name() {
    for (name, number, algebraic) in [
        ("russian", "1", "b8"),
        ("english", "29", "A1"),
        ("italian", "1", "a8"),
        ("spanish", "1", "h1"),
    ] {
        let square = named_square(name, number);
        assert!(square.is_some() && square == named_square(name, algebraic), "{name}");
    }
    for name in ["a2", "a0", "a9", "i1", "0", "33", "257", "", "+1"] {
        assert_eq!(named_square("russian", name), None, "{name}");
    }
}

#[test]
fn a_fen_is_read_as_typed_and_written_plainly() {
    for fen in ["w:wk5,31-33:b1.", " W:B01:W33, 32,K5,31,:H0:F1 ", "W:WK5-K5,31 - 33:B1:"] {
        assert_eq!(fen_after("international", fen, ""), "W:WK5,31,32,33:B1");
    }
    assert_eq!(fen_after("russian", "b:wB2,kA3,a1:bb8", ""), "B:Wa1,Ka3,b2:Bb8");
    assert_eq!(fen_after("international", "B:W:B", ""), "B:W:B");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (name, fen, cause) in [
        ("international", "", "the side to move, W or B, is missing"),
        ("international", "Z:W31:B1", "the side to move is Z"),
        ("international", "?:W31:B1", "the side to move is ?"),
        ("international", "W", "no pieces follow W"),
        ("international", "W:W51:B1", "there is no square 51"),
        ("international", "W:W31:B31", "square 31 is named twice"),
        ("international", "W:W3:B1", "the man on 3 is on its crowning row"),
        ("international", "W:W35-31:B1", "the range 35-31 runs backward"),
        ("international", "W:W31;32:B1", "31;32 is not a square"),
        ("international", "W:W31:B1:X1", "international has no field X1"),
        ("russian", "W:Wa2:Bb8", "there is no square a2"),
        ("canadian", "W:W73:B1", "the squares are 1 to 72"),
        ("turkish", "W:Wa9:Bb8", "the squares are a1 to h8"),
        ("polish", "W:W31:B1:X31", "no piece to huff on 31"),
        ("frisian", "W:WK31,32:B1:M31=4", "31=4 is not"),
        ("frisian", "W:WK31:B1:M31=2", "31 holds no king of a side that still has a man"),
        ("frisian", "W:WK31,K32,33:B1:M31=2,32=1", "the count for 32"),
    ] {
        let message = variant(name).parse_fen::<u128>(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

fn named_square(game: &str, name: &str) -> Option<u8> {
    let (rest, label) = crate::games::draughts::notation::grammar::label(name.as_bytes()).ok()?;
    variant(game).layout().square(label).filter(|_| rest.is_empty())
}

#[test]
fn fens_are_read_as_others_write_them() {
    let frisian = variant("frisian");
    let read = |fen| frisian.parse_fen::<u128>(fen).map(|position| frisian.write_fen(&position));
    let plain = "W:W31,K46:B1,K5";
    for (fen, own) in [
        ("W:W31,K46:B1,K5:H0:F1:+0+0", plain),
        ("[FEN \"W:W31,K46:B1,K5.\"]", plain),
        ("/FEN \"W:W31,\u{41a}46:B1,K5\"/", plain),
        ("W:W31,K46:B1,K5:H0:F9:+105+346", "W:W31,K46:B1,K5:M46=3,5=1"),
        ("W:W31,K46:B1,K5:+2+0", "W:W31,K46:B1,K5:M5=2"),
        ("W:WK46:B1,K5:+0+246", "W:WK46:B1,K5"),
    ] {
        assert_eq!(read(fen).as_deref(), Ok(own), "{fen}");
    }
    for (fen, cause) in [
        ("W:B:W31:B20", "the field B is given twice"),
        ("W:W31:w32:B20", "the field W is given twice"),
        ("W:W31,K46,K47:B1:+0+2", "does not say which king"),
        ("W:W31:\u{412}20", "U+0412"),
    ] {
        assert!(read(fen).unwrap_err().to_string().contains(cause), "{fen}");
    }
}

#[test]
fn a_setup_is_mended_and_says_so() {
    let english = variant("english");
    let setup = english.parse_setup(english.layout(), "?:W3,20:B1").unwrap();
    assert_eq!(english.write_fen(&setup.position), "B:WK3,20:B1");
    assert_eq!((setup.crowned, setup.side_unknown), (setup.position.kings(Side::Second), true));
}

#[test]
fn a_capture_has_many_spellings() {
    for text in ["28x8", "28x19x8", "28x8x13x23", "28x08x23x13", "28:8", "28-8", "28X8", "28x 8"] {
        assert_eq!(fen_after_one("international", "W:W28:B23,13,1", text), "B:W8:B1");
    }
    for text in ["c3xe5", "C3:E5", "c3e5", "22x15"] {
        assert_eq!(fen_after_one("russian", "W:Wc3:Bd4", text), "B:We5:B");
    }
}

fn fen_after_one(name: &str, fen: &str, text: &str) -> String {
    let (variant, record) = (variant(name), played(name, fen, ""));
    let mv = variant.parse_move(record.position(), text).unwrap();
    variant.write_fen(&variant.game().play(record.position(), mv))
}

#[test]
fn ends_that_fit_two_captures_need_the_path() {
    let fen = "W:WK4:B13,32,37,20";
    assert_eq!(legal_after("international", fen, ""), ["4x27x38x15", "4x31x42x15"]);
    let message = refusal("international", fen, "4x15");
    assert_eq!(message, "ambiguous move 4x15: it could be 4x27x38x15 or 4x31x42x15");
    assert_eq!(fen_after("international", fen, "4x15x37x13x20"), "B:WK15:B32");
}

#[test]
fn a_whole_path_beats_the_ends_of_a_longer_one() {
    assert_eq!(fen_after("russian", "W:WKf8:Bc5,e5,g5,g7", "f8xb4"), "B:WKb4:Be5,g5,g7");
}

#[test]
fn an_italian_path_meets_its_king_first() {
    let italian = variant("italian");
    for (fen, path) in
        [("W:WK30:B18,19,K26,27", "30x21x14x23x30"), ("W:WK30:B18,19,26,K27", "30x23x14x21x30")]
    {
        let position = italian.parse_fen(fen).unwrap();
        assert_eq!(
            italian.path_form(&position, italian.game().moves(&position)[0]).to_string(),
            path
        );
    }
}

#[test]
fn an_illegal_move_is_explained() {
    for (name, fen, text, reason) in [
        ("international", "W:W28,50:B23", "50-45", "a capture is compulsory: 28x19"),
        ("international", "W:W28:B23,13", "28x19", "the capture must be 28x8"),
        ("international", "startpos", "19-23", "White is to move, and has no piece on 19"),
        ("international", "startpos", "46-41", "the piece on 46 cannot move"),
        ("international", "startpos", "32-23", "the piece on 32 can only play 32-27 or 32-28"),
        ("international", "startpos", "32-51", "there is no square 51 (the squares are 1 to 50)"),
        ("international", "W:W:B1", "32-28", "the game is over"),
        ("international", "startpos", "32", "a move is written like 33-28"),
        ("frisian", "W:WK46,50:B1:M46=3", "46-41", "the king on 46 has made three moves in a row"),
        ("polish", "W:W50:B1,2:X1", "h2/50-45", "no piece on 2 can be huffed"),
        ("polish", "W:W50:B1,2:X1", "h1", "a move must follow the huff, after h1/"),
    ] {
        assert_eq!(refusal(name, fen, text), format!("illegal move {text}: {reason}"));
    }
}

#[test]
fn scrambled_text_is_read_or_refused_briefly() {
    let words = [
        "W",
        "B",
        "K",
        "X",
        "M",
        "h",
        "x",
        ":",
        ":",
        ",",
        "-",
        "=",
        "/",
        ".",
        " ",
        "?",
        "0",
        "1",
        "3",
        "23",
        "28",
        "32",
        "50",
        "99999999999999999999",
        "a1",
        "c3",
        "j0",
        "é",
        "×",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(100);
    for _ in 0..30_000 {
        let variant = Variant::ALL.choose(&mut random).unwrap();
        let length = random.random_range(0..8);
        let text: String = (0..length).map(|_| *words.choose(&mut random).unwrap()).collect();
        let position = variant.parse_fen(&format!("W:W{text}")).unwrap_or(variant.start());
        assert_eq!(variant.parse_fen(&variant.write_fen(&position)), Ok(position));
        if let Err(error) = variant.parse_move(&position, &text) {
            assert!(error.to_string().len() < 400);
        }
    }
    assert!(refusal("international", "startpos", &"32-".repeat(100_000)).len() < 200);
}

#[test]
fn a_diagram_marks_the_last_move() {
    let record = played("russian", "W:Wa1,c3:Bd4,Kh8", "c3xe5");
    let expected = "\
8     .     .     .     B
7  .     .     .     .
6     .     .     .     .
5  .     .    [w]    .
4     .     x     .     .
3  .    (.)    .     .
2     .     .     .     .
1  w     .     .     .
   a  b  c  d  e  f  g  h";
    assert_eq!(variant("russian").diagram(record.position(), Some(record.past()[0].1)), expected);
    let english = variant("english").diagram(&variant("english").start(), None);
    assert_eq!(english.lines().next(), Some("    b     b     b     b        1     2     3     4"));
}

#[test]
fn every_form_that_files_have_is_read_when_typed() {
    let read = |name: &str, fen: &str, text: &str| {
        let (variant, position) = (variant(name), variant(name).parse_fen(fen).unwrap());
        let mv = variant.parse_move(&position, text).map_err(|error| error.to_string())?;
        Ok::<_, String>(variant.write_move(&position, mv))
    };
    assert_eq!(read("russian", "W:Wc3,e3:Bh8", "cd4").unwrap(), "c3-d4");
    assert_eq!(read("russian", "W:Wc3,e3:Bh8", "Ed4").unwrap(), "e3-d4");
    assert_eq!(read("russian", "W:Wc3,g3:Bd4,f4", "c:e5").unwrap(), "c3xe5");
    assert!(read("russian", "W:Wc3,e3:Bh8", "ad4").unwrap_err().contains("must be c3-b4"));
    assert!(read("russian", "W:WKc3,Kc5:Bb8", "cd4").unwrap_err().contains("ambiguous"));
    let twins = "W:WK4:B13,20,32,37";
    assert_eq!(read("international", twins, "4x38x15").unwrap(), "4x27x38x15");
    assert!(read("international", twins, "4x22x15").is_err());
}
