use super::file::parse;

/// Each opening's start and moves, and the warnings.
fn read(game: &str, text: &str) -> Result<(Vec<String>, String), String> {
    let mut warnings = String::new();
    let read = parse(text.as_bytes(), game.parse().unwrap(), None, &mut |said| warnings += said);
    let describe = |opening: crate::Position| {
        let fen = opening.start_fen().unwrap_or_default();
        format!("{fen} {}", opening.history_text()).trim().to_owned()
    };
    Ok((read.map_err(|error| error.to_string())?.into_iter().map(describe).collect(), warnings))
}

#[test]
fn every_form_of_line_is_used_beside_every_other() {
    let hub = format!("Wb{}w", "e".repeat(48));
    let stats = [
        ("W:W31:B1 # a comment", "W:W31:B1"),
        ("W:W32:B1; id \"two\";", "W:W32:B1"),
        ("W:W33:B1 bm 33-28; id \"1. three\";", "W:W33:B1"),
        ("\"W:W34,35:B1\",,", "W:W34,35:B1"),
        ("position fen W:W36:B1 moves 36-31 // pasted", "W:W36:B1 36-31"),
        (&hub, "W:W50:B1"),
        (&format!("pos pos={hub} moves=\"50-45 1-6\""), "W:W50:B1 50-45 1-6"),
        ("32-28 19-23 {bare}", "32-28 19-23"),
        ("startpos moves 31-27", "31-27"),
        ("1. 33-28 # numbered", "33-28"),
        ("1. 34-30 20-25 2. 32-28\n25x34", "34-30 20-25 32-28 25x34"),
        ("[Event \"a\"]\n\n35-30 {as\nW:W1:B2\n32-28\n} 20-25 *", "35-30 20-25"),
        ("/FEN \"B:W37:B2\"/ 12... 2-7 *", "B:W37:B2 2-7"),
    ];
    for (first, first_read) in stats {
        for (second, second_read) in stats {
            let text = format!("{first}\n{second}\n");
            // Without a result before it, a set-up belongs to the game that is going on.
            if !(first.starts_with("1.") && second.starts_with('/')) {
                let expected = (vec![first_read.to_owned(), second_read.to_owned()], String::new());
                assert_eq!(read("international", &text), Ok(expected), "{text}");
            }
        }
    }
}

#[test]
fn other_games_have_lists_too() {
    let (openings, _) =
        read("domineering-3x3", "# list\n#2/#2/3 h # left\n3/#2/#2 h\na1a2\n").unwrap();
    assert_eq!(openings, ["#2/#2/3 h", "3/#2/#2 h", "a1a2"]);
    assert_eq!(read("tictactoe", "b2 a1\n1. a1 b2\n").unwrap().0, ["b2 a1", "a1 b2"]);
}

#[test]
fn a_line_that_is_not_used_is_named() {
    let (openings, warnings) = read("international", "W:W31:B1\n\nMy list\n1. 32-28 *\n").unwrap();
    assert!(openings.len() == 2 && warnings.starts_with("line 3: skipped `My list`"), "{warnings}");
    for text in ["W:W31:B1;W:W32:B1", "32-28;19-23;28x19", "\"W:W31:B1\";\"W:W32,33:B1\""] {
        assert!(read("international", text).unwrap().1.contains("line 1: what follows"), "{text}");
    }
    for text in ["W:W31:B1 hmvc 0; fmvn 1;", "32-28; 19-23 is best", "32-28;12", ";33-28\n32-28"] {
        assert_eq!(read("international", text).unwrap().1, "", "{text}");
    }
    for (text, cause) in [
        ("W:W31:B1\nMy list\n", "line 2: My list is no position"),
        ("1. 32-28\nW:W51:B1\n", "line 2: bad FEN"),
        ("W:W31:B1\n1. 32-28 *\n\n32-28 32-27\n", "line 4: illegal move 32-27"),
        ("W:W31:B1\n1. 32-28 19-23\n32-28 32-27\n", "line 3: illegal move 32-28"),
    ] {
        let said = read("international", text).unwrap_err();
        assert!(said.starts_with(cause), "{said}");
    }
}
