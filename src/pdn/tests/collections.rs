//! Records keep their meaning when others are added or rewritten beside them.

use proptest::test_runner::RngSeed;

use super::*;

/// Records and other text, many of them without an end. No guess of a variant hangs on a neighbour.
const PIECES: [&str; 16] = [
    "[Event \"a\"]\n[White \"Ann\"]\n1. 32-28 19-23 2-0\n",
    "[Event \"b\"]\r\n[GameType \"21\"]\r\n1. 11-15 {x}\r\n",
    "[GameType \"21\"]\n[FEN \"W:W27,28:B12,13\"]\n",
    "[White \"Absent\"]\n[Result \"0-2\"][GameType \"20\"]",
    "[Event \"c\"]\n1. 32-28 4-6",
    "[Event \"d\"]\n1. 32-28 (33-28",
    "[Event \"e\"]\n1. 32-28 {never closed\n",
    "[Event \"f\"]\n1. 33-28 % to the end",
    "[Event \"g\"]\r1. c3-d4 d6-c5*\r",
    "1. 31-27\n",
    "{A remark}\r",
    "\n% A remark\n",
    "\nRegards, Jan\n",
    "\n[See below]\n",
    "\n",
    " ",
];

/// Each record as it is written again, or why it is bad.
fn meanings(text: &str) -> Vec<Result<String, String>> {
    let meaning = |game: Result<GameTree, PdnError>| Ok(game.map_err(|it| it.cause)?.to_string());
    PdnReader::of_text(text).map(meaning).collect()
}

fn new_game() -> String {
    let mut game = played("brazilian", &["c3-d4"]);
    game.set_tag("Site", "New");
    game.to_string()
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..6)
        .prop_map(|parts| parts.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn an_added_game_changes_no_record(text in text()) {
        let mut expected = meanings(&text);
        expected.push(Ok(new_game()));
        let longer = format!("{text}{}{}", record_separator(&text), new_game());
        prop_assert_eq!(meanings(&longer), expected);
    }

    #[test]
    fn a_replaced_game_changes_no_other_record(text in text(), place in 0..6_usize) {
        let mut reader = PdnReader::of_text(&text);
        if reader.nth(place).is_some() {
            let span = reader.last_span();
            let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
            let mut expected = meanings(&text);
            expected[place] = Ok(new_game());
            let edited = format!("{before}{}{}{after}", record_separator(before), new_game());
            prop_assert_eq!(meanings(&edited), expected);
        }
    }

    #[test]
    fn copied_records_read_the_same(text in text()) {
        let (mut reader, mut copy) = (PdnReader::of_text(&text), Vec::new());
        while reader.skim(|record| record.write(&mut copy).unwrap()).is_some() {}
        let mut expected = meanings(&text);
        expected.retain(Result::is_ok);
        let sorted = |games: Vec<Result<String, String>>| Vec::from_iter(games.into_iter().map(|game| {
            let mut lines = Vec::from_iter(game.unwrap().lines().map(String::from));
            lines.sort();
            lines
        }));
        prop_assert_eq!(sorted(meanings(str::from_utf8(&copy).unwrap())), sorted(expected));
    }
}
