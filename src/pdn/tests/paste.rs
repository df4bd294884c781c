//! Text that is pasted into a game.

use super::*;

/// The games after a paste at the end of `moves`.
fn after_paste(moves: &str, text: &str) -> Result<String, PdnError> {
    let mut game = only_game(moves);
    let games = match game.paste(game.last_node(), text)?.0 {
        Paste::Games(games) => games,
        Paste::Moves(_) => vec![game],
    };
    Ok(games.iter().map(|game| game.to_string().replace('\n', "")).collect())
}

#[test]
fn a_paste_goes_where_it_fits() {
    for (text, ending) in [
        ("19-23 28x19", "1. 32-28 19-23 2. 28x19 *"),
        ("1... 19-23 {So} (1... 18-23)", "1. 32-28 19-23 {So} ( 1... 18-23 ) *"),
        ("1.32-28 17-21", "]1. 32-28 17-21 *"),
        ("1. 31-27", "1. 32-28 ( 1. 31-27 ) *"),
        (" \"w:W31-32:BK5\"\r\n", "[FEN \"W:W31,32:BK5\"]*"),
        ("W:W31:B5\r1. 31-27", "[FEN \"W:W31:B5\"]1. 31-27 *"),
        ("[White \"Ann\"] 1. c3-d4", "[GameType \"25\"]1. c3-d4 *"),
    ] {
        let games = after_paste("1. 32-28", text).unwrap();
        assert!(games.ends_with(ending), "{text}: {games}");
    }
    let games = after_paste("[FEN \"W:W46:B5\"] [GameType \"20\"]", "1. 32-28").unwrap();
    assert!(games.ends_with("[GameType \"20\"]1. 32-28 *") && !games.contains("FEN"));
}

#[test]
fn a_bad_paste_says_why() {
    for (text, cause) in [("19-23 33-29", "compulsory"), ("W:W99:B1", "99"), ("Hello", "neither")] {
        let said = after_paste("1. 32-28", text).unwrap_err().cause;
        assert!(said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn a_paste_has_a_limit() {
    let error = after_paste("1. 32-28", &" ".repeat(MAX_PASTE + 1)).unwrap_err();
    assert_eq!(error.kind, PdnErrorKind::TooLarge);
}

#[test]
fn a_pasted_variation_stays_a_variation_however_often_it_is_pasted() {
    let (moves, beyond) = ("1. 32-28 18-23 2. 37-32", "( 2. 37-32 23-29 3. 34x23 )");
    for (text, expected) in [
        (format!("{moves} {beyond}"), format!("{moves} {beyond} *")),
        ("(2... 23-29 3. 34x23)".into(), format!("{moves} {beyond} *")),
        (
            "1. 32-28 17-21 (1... 18-23 2. 37-32 23-29 3. 34x23)".into(),
            format!("1. 32-28 18-23 ( 1... 17-21 ) 2. 37-32 {beyond} *"),
        ),
    ] {
        let mut game = only_game(moves);
        for _ in 0..2 {
            game.paste(game.last_node(), &text).unwrap();
            assert_eq!(body(&game.to_string()), expected, "{text}");
        }
    }
}

#[test]
fn a_new_start_keeps_the_names_of_the_squares() {
    let game = only_game("[GameType \"21,W,8,8,A0,0\"] 1. c3-d4");
    let fresh = game.with_start(&game.final_position());
    assert_eq!((fresh.naming(), fresh.main_line().count()), (game.naming(), 0));
    assert_eq!(only_game(fresh.to_string()).final_position().fen(), game.final_position().fen());
}
