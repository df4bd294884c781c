//! Which games a filter wants.

use super::*;
use crate::Error;

const SEASON: &str = r#"
[White "Voorbeeld, Anna"][Black "Zkušební, Věra"][Date "2019.03.02"][Event "Club night"]
[GameType "20"] 1. 32-28 17-21 2. 34-30 2-0
[White "V. Zkušební"][Black "Anna Voorbeeld"][Date "20.11.2024"]
[GameType "20"] 1. 34-30 17-21 2. 32-28 (2. 33-28) 21-26 1-1
[Black "Иванов, Борис"][White "O'Hara"][Date "2021.??.??"]
[GameType "21"] 1. 11-15 23-19 1-0
[GameType "25"][FEN "W:Wc7,a1:Bh6"] 1. c7-b8 /FEN "W:Wa1,c1,e1:Bh6"/ *
"#;

/// The games that a line finds, counting from 1, each of which it finds in every form.
fn found(line: &str) -> Vec<usize> {
    let (filter, mut reader) = (line.parse::<Filter>().unwrap(), PdnReader::of_text(SEASON));
    let look = |record: Skim| {
        let plies = [filter.find(&record), filter.find(&record.summary())];
        assert_eq!(plies, [filter.find(&record.into_game()); 2], "{line}");
        plies[0].is_some()
    };
    (1..=4).filter(|_| reader.skim(look).unwrap().unwrap()).collect()
}

#[test]
fn each_condition_finds_its_games() {
    for (line, games) in [
        ("", &[1, 2, 3, 4][..]),
        ("player:\"anna VOORBEELD\"", &[1, 2]),
        ("player:\"Vera Zkusebni", &[1, 2]),
        ("player:\"Vera Proef\"", &[]),
        ("player:victor", &[]),
        ("white:zkus", &[2]),
        ("white:ohara black:ivanov", &[3]),
        ("player:anna player:иванов", &[]),
        ("result:white", &[1]),
        ("result:Black", &[3]),
        ("black:voorbeeld result:draw", &[2]),
        ("since:2020", &[2, 3]),
        ("until:2019-03-02", &[1]),
        ("since:2021-06 until:2024.11.19", &[3]),
        ("moves:\"1. 32-28, 17-21; 2.34-30!\"", &[1, 2]),
        ("moves:\"34-30 17-21 33-28\"", &[]),
        ("moves:11-15", &[3]),
        ("fen:W:Wa1,c1,e1:Bh6", &[4]),
        ("fen:W:Wa1,c7:Bh6 moves:cb8", &[4]),
        ("pattern:W28,30:B26", &[2]),
        ("pattern:WKb8", &[4]),
        ("pattern:WKc7", &[]),
        ("CLUB anna white:", &[1]),
        ("věra zkušební", &[1, 2]),
    ] {
        assert_eq!(found(line), games, "{line}");
    }
}

#[test]
fn positions_are_found_on_wide_boards() {
    for (text, line) in [
        ("[GameType \"30\"] 1. h3-h4 a6-a5 2. h2-h3 *", "pattern:Wh3,h4:Ba5"),
        ("[GameType \"27\"] 1. 44-38 25-31 2. 50-44 *", "pattern:W38,44,72:B31"),
    ] {
        let filter: Filter = line.parse().unwrap();
        let found = PdnReader::of_text(text)
            .skim(|record| [filter.find(&record), filter.find(&record.summary())]);
        assert_eq!(found.unwrap().unwrap(), [Some(3); 2], "{line}");
    }
}

#[test]
fn a_filter_tells_the_sides_of_its_players() {
    let games = Vec::from_iter(PdnReader::of_text(SEASON).flatten());
    let anna = Filter::default().player("anna");
    assert_eq!([anna.sides(&games[0]), anna.sides(&games[1])], [[true, false], [false, true]]);
    assert_eq!(Filter::default().white("hara").sides(&games[2]), [false, true]);
    assert_eq!(Filter::default().sides(&games[0]), [true; 2]);
}

#[test]
fn a_bad_condition_is_named() {
    for (line, named) in [
        ("since:2019-02-29", "bad date \"2019-02-29\""),
        ("until:01/02/2024", "bad date \"01/02/2024\""),
        ("since:yesterday", "bad date \"yesterday\""),
        ("until:2019 since:2020", "2020 is later than 2019"),
        ("pattern:W99", "bad pattern \"W99\": there is no square 99"),
        ("pattern:W", "bad pattern \"W\""),
        ("pattern:Wc9", "no square c9 (the squares are the dark ones"),
        ("result:won", "bad result \"won\""),
        ("moves:\"c3-d4 d4-e5\"", "illegal move d4-e5"),
        ("whit:ann", "did you mean white?"),
    ] {
        let said = line.parse::<Filter>().unwrap_err().to_string();
        assert!(said.contains(named), "{line}: {said}");
    }
    assert!(matches!("fen:W:W99".parse::<Filter>(), Err(FilterError::Position(Error::BadFen(_)))));
}
